import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { shortHash } from "../../base/hashes.js";
import { readText } from "../../base/text.js";

/** This scope has every Google font, as one whole file for each weight. */
export const FONT_SCOPE = "@expo-google-fonts";

/** One file of an installed font package. */
export interface PackageFont {
  /** Without the scope: "noto-sans-jp". */
  package: string;
  weight: number;
  italic: boolean;
  path: string;
  /** Stands for the file's contents, wherever it is installed. */
  hash: string;
}

const DEPENDENCY = new RegExp(`(?<="${FONT_SCOPE}/)[\\w-]+(?="\\s*:)`, "g");
/** "NotoSansJP_700Bold.ttf", "Lora_400Regular_Italic.ttf". */
const FONT_FILE = /_(\d00)[a-z]+(_italic)?\.ttf$/i;

/** The files of the font packages that code in `folder` could import, in an order that is the same everywhere. */
export function installedFonts(folder: string): PackageFont[] {
  const require = createRequire(resolve(folder, "scene.js"));
  return [...new Set(packageNames(resolve(folder)))].sort().flatMap((name) => {
    let root: string;
    try {
      root = dirname(require.resolve(`${FONT_SCOPE}/${name}/package.json`));
    } catch {
      // It is declared and not installed. Text that needs it gets an error that says how to install it.
      return [];
    }
    return filesIn(root).flatMap((path) => {
      const [, weight, italic] = FONT_FILE.exec(path) ?? [];
      return weight ? { package: name, weight: Number(weight), italic: !!italic, path, hash: hashFont(path) } : [];
    });
  });
}

/** Those in a node_modules at or above `folder`, and those in a package.json, since Yarn PnP has no node_modules. */
function packageNames(folder: string): string[] {
  const [scope, manifest] = [join(folder, "node_modules", FONT_SCOPE), join(folder, "package.json")];
  return [
    ...(existsSync(scope) ? readdirSync(scope) : []),
    ...((existsSync(manifest) && readText(manifest).match(DEPENDENCY)) || []),
    ...(dirname(folder) === folder ? [] : packageNames(dirname(folder))),
  ];
}

const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true })
    .map((file) => join(folder, String(file)))
    .sort();

/** A TrueType file begins with a checksum of each of its tables, so its start stands for all its many megabytes. */
function hashFont(path: string): string {
  const start = Buffer.alloc(1024);
  const file = openSync(path, "r");
  try {
    readSync(file, start, 0, start.length, 0);
  } finally {
    closeSync(file);
  }
  return shortHash(`${statSync(path).size} ${start.toString("hex")}`);
}
