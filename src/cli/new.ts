import type { Command } from "./commander.js";

export function addNew(_program: Command): void {}
