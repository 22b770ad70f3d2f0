import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { fingerprint, shortHash } from "../../../base/hashes.js";
import { packagePath } from "../../../base/package.js";
import { readText } from "../../../base/text.js";
import { filesRead } from "../../../render/recipe/resolve-output.js";
import type { SceneSource } from "../../../scene/source.js";
import type { Change } from "../changes.js";

/** What a scene was made of. */
export interface Sources {
  /** Hashes, by path from the scene's folder. */
  files: Record<string, string>;
  /** By name: the version, a space, and a hash of the files that the scene uses. */
  packages: Record<string, string>;
}

/** Files that are listed by name. The rest share one hash. */
const MOST_FILES = 200;
const IN_PACKAGE = /^.*[\\/]node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)(?=[\\/])/;

/** The same whichever system saved the file. It may be no text, such as a picture, so it is read byte by byte. */
function hashFile(path: string): string {
  const bytes = existsSync(path) ? readFileSync(path, "latin1") : "";
  return shortHash(bytes.replace(/^\xEF\xBB\xBF/, "").replace(/\r\n?/g, "\n")).slice(0, 8);
}

function versionOf(folder: string): string {
  const manifest = join(folder, "package.json");
  return (existsSync(manifest) && JSON.parse(readText(manifest)).version) || "unversioned";
}

const withSlashes = (path: string) => path.replaceAll(sep, "/");

export function sourcesOf(source: SceneSource): Sources {
  const files: [name: string, hash: string][] = [];
  const packages = new Map<string, { folders: Set<string>; hashes: string[] }>();
  // What motionsim itself adds to a scene goes by motionsim's version.
  for (const path of new Set(filesRead(source).filter((path) => !path.startsWith(packagePath("dist") + sep)))) {
    const [folder, name] = IN_PACKAGE.exec(path) ?? [];
    if (!folder) files.push([withSlashes(relative(dirname(source.path ?? path), path)), hashFile(path)]);
    else {
      const used = packages.get(name) ?? { folders: new Set(), hashes: [] };
      used.folders.add(folder);
      used.hashes.push(hashFile(path));
      packages.set(name, used);
    }
  }
  const others = files.sort().splice(MOST_FILES);
  if (others.length) files.push([`one of the files after ${files[MOST_FILES - 1][0]}`, fingerprint(others)]);
  const described = [...packages].map(([name, { folders, hashes }]) => {
    const versions = [...new Set([...folders].map(versionOf))].sort().join(",");
    return [withSlashes(name), `${versions} ${fingerprint(hashes.sort()).slice(0, 8)}`];
  });
  return { files: Object.fromEntries(files), packages: Object.fromEntries(described) };
}

function differing(was: Record<string, string>, now: Record<string, string>) {
  const [before, after] = [was, now].map((values) => new Map(Object.entries(values)));
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((name) => ({ name, was: before.get(name) ?? "none", now: after.get(name) ?? "none" }))
    .filter(({ was, now }) => was !== now);
}

export function sourceChanges(was: Sources, now: Sources): Change[] {
  const files = differing(was.files, now.files).map(({ name, ...hashes }) => ({
    what: `the file ${name}`,
    ...hashes,
    file: name,
  }));
  const packages = differing(was.packages, now.packages).map(({ name, ...both }) => {
    const [before, after] = [both.was, both.now].map((text) => text.split(" ")[0]);
    const now = before === after ? `${after} with other contents` : after;
    return { what: `the package ${name}`, was: before, now, package: name };
  });
  return [...files, ...packages];
}
