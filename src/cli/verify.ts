import type { Command } from "./commander.js";

export function addVerify(_program: Command): void {}
