import type { CommandSpec } from "./command.js";
import { table } from "./reporter.js";

export const doctor: CommandSpec = {
  name: "doctor",
  description: "show what is installed, and how to fix what is not",
  async run({ reporter }) {
    const checks = await (await import("../features/doctor/checkup.js")).checkInstallation();
    const rows = checks.map(({ ok, required, name, detail }) => [
      ok ? "ok" : required ? "BROKEN" : "missing",
      name,
      detail,
    ]);
    reporter.result(checks, table(rows));
    if (checks.some(({ ok, required }) => required && !ok)) process.exitCode = 1;
  },
};
