import type { Command } from "./commander.js";
import { addReportFlags, type Flags } from "./flags.js";
import { Reporter, table } from "./reporter.js";

export function addDoctor(program: Command): void {
  const command = program.command("doctor").description("show what is installed, and how to fix what is not");
  addReportFlags(command).action(async (flags: Flags) => {
    const checks = await (await import("../features/doctor/checkup.js")).checkInstallation();
    const rows = checks.map(({ ok, required, name, detail }) => [
      ok ? "ok" : required ? "BROKEN" : "missing",
      name,
      detail,
    ]);
    new Reporter(flags).result(checks, table(rows));
    if (checks.some(({ ok, required }) => required && !ok)) process.exitCode = 1;
  });
}
