// The entry point of the process that `swapFrames` starts.
import { finishSwap } from "./frame-swap.js";

finishSwap(process.argv[2]);
