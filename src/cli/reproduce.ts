import type { Command } from "./commander.js";

export function addReproduce(_program: Command): void {}
