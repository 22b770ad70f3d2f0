import type { Command } from "./commander.js";

export function addBatch(_program: Command): void {}
