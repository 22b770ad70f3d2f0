import type * as Commander from "commander";
import { requirePackage } from "../base/package.js";

// Loaded as CommonJS, which it is: going through its ES module wrapper would slow every start.
export const { Command, CommanderError, Option }: typeof Commander = requirePackage("commander");
export type Command = Commander.Command;
