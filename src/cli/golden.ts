import type { Command } from "./commander.js";

export function addGolden(_program: Command): void {}
