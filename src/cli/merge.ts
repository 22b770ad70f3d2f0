import type { Command } from "./commander.js";

export function addMerge(_program: Command): void {}
