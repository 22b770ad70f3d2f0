import { serve } from "../pool/serve.js";
import { renderTasks } from "../render-tasks.js";
import { sampleSize } from "./sample.js";

/** What workers offer when an output may have a size budget. */
export const budgetTasks = { ...renderTasks, sampleSize };
export type BudgetTasks = typeof budgetTasks;

serve(budgetTasks);
