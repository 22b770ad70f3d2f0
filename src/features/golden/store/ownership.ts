import { existsSync, realpathSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { UsageError } from "../../../base/errors.js";
import type { Project } from "../../project/project.js";
import type { Golden } from "./manifest.js";

/** Several project files may share a folder of goldens. This tells which records are one project's to change. */
export class Ownership {
  /** What this project's records say. */
  readonly project: string;
  readonly #folder: string;
  readonly #path: string;

  constructor({ name, goldenDir }: Project) {
    this.#folder = goldenDir;
    this.#path = realpathSync.native(name);
    this.project = relative(goldenDir, name).replaceAll(sep, "/");
  }

  /** `nobody`: version 1 did not say, or the project file has since been renamed or removed. */
  ownerOf({ project }: Golden): "this" | "another" | "nobody" {
    const path = project && resolve(this.#folder, project);
    if (!path || !existsSync(path)) return "nobody";
    return realpathSync.native(path) === this.#path ? "this" : "another";
  }

  /** The error for recording over another project's golden. */
  clash(file: string, { project = "" }: Golden): UsageError {
    const [path, owner] = [file, project].map((name) => relative(".", join(this.#folder, name)));
    return new UsageError(
      `${path} belongs to ${owner}, so nothing was recorded. Give the entry a name of its own, or this project file ` +
        `another golden-dir. If the entry has moved here, update the goldens of ${owner} first.`,
    );
  }
}
