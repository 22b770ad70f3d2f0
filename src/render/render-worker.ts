import { serve } from "./pool/serve.js";
import { renderTasks } from "./render-tasks.js";

serve(renderTasks);
