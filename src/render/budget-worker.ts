import { renderTasks } from "./render-tasks.js";
import { serve } from "./serve.js";
import { sampleSize } from "./size-sample.js";

/** What workers offer when an output may have a size budget. */
export const budgetTasks = { ...renderTasks, sampleSize };
export type BudgetTasks = typeof budgetTasks;

serve(budgetTasks);
