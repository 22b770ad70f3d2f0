import { renderTasks } from "./render-worker.js";
import { sampleSize } from "./size-sample.js";
import { serve } from "./workers.js";

/** What threads offer when an output may have a size budget. */
export const budgetTasks = { ...renderTasks, sampleSize };
export type BudgetTasks = typeof budgetTasks;

export default serve(budgetTasks);
