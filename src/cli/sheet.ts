import type { Command } from "./commander.js";

export function addSheet(_program: Command): void {}
