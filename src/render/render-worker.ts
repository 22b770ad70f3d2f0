import { renderTasks } from "./render-tasks.js";
import { serve } from "./serve.js";

serve(renderTasks);
