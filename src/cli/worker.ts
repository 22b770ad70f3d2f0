import type { Command } from "./commander.js";

export function addWorker(_program: Command): void {}
