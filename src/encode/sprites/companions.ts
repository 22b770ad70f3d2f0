import { existsSync, readFileSync, statSync } from "node:fs";
import { UsageError } from "../../base/errors.js";
import type { FormatName } from "../encoding.js";

/** The atlas that goes beside a sprite sheet. */
export const atlasPath = (sheet: string): string => `${sheet.replace(/\.png$/i, "")}.json`;

/** The other files that a format writes beside its output. */
export const companionsOf = (format: FormatName, out: string): string[] =>
  format === "sprites" ? [atlasPath(out)] : [];

const isOurs = (path: string) => statSync(path).isFile() && /"app":\s*"motionsim"/.test(readFileSync(path, "utf8"));

/** Refuses an output whose companions have no place: on stdout (null), or over a file that the user did not name. */
export function checkCompanions(format: FormatName, out: string | null): void {
  for (const path of companionsOf(format, out ?? "")) {
    if (out === null) throw new UsageError("A sprite sheet is two files, so it cannot be written to stdout.");
    if (existsSync(path) && !isOurs(path)) {
      throw new UsageError(`The atlas would replace ${path}, which motionsim did not write. Choose another name.`);
    }
  }
}
