import type { Command } from "./commander.js";

export function addPreview(_program: Command): void {}
