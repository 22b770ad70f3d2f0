import { readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, resolve } from "node:path";
import { UsageError } from "../base/errors.js";
import { shortHash } from "../base/hashes.js";
import type { AssetFile } from "../raster/assets.js";
import { installedFonts } from "../raster/text/font-packages.js";
import { describeParams } from "../sim/params.js";
import type { Scene } from "../sim/scene.js";
import { resolveSettings, type Settings } from "../sim/settings.js";
import type { Conditions } from "../sim/simulation.js";
import { evaluateScene } from "./evaluate.js";
import { filesOf } from "./module/module-program.js";
import type { SceneFiles } from "./module/outside/files.js";
import { outputName } from "./name.js";
import { namedFiles } from "./page/compile/named-files.js";
import { programOf } from "./program.js";
import type { Sandbox } from "./sandbox/sandbox.js";
import type { SceneDescription } from "./scene-program.js";
import type { SceneSource } from "./source.js";

export interface SceneOutline extends SceneDescription {
  /** With its assets, and the content hash that covers them. */
  source: SceneSource;
}

export interface OutlineTask {
  source: SceneSource;
  timeLimit?: number;
}

const ASSET_KINDS: [AssetFile["kind"], string[]][] = [
  ["image", [".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg"]],
  ["font", [".ttf", ".otf", ".woff", ".woff2"]],
  ["sound", [".wav", ".mp3", ".ogg", ".opus", ".flac", ".m4a"]],
];

function findAsset(name: string, relativePath: string, scenePath: string): AssetFile {
  const path = resolve(dirname(scenePath), String(relativePath));
  const about = `${basename(scenePath)}: the asset "${name}"`;
  const [kind] = ASSET_KINDS.find(([, extensions]) => extensions.includes(extname(path).toLowerCase())) ?? [];
  if (!kind) throw new UsageError(`${about} must end in one of ${ASSET_KINDS.flatMap(([, ends]) => ends).join(" ")}`);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new UsageError(`${about} is missing: no file ${path}`);
  const bytes = readFileSync(path);
  // An SVG is text, whose line endings depend on who checked it out.
  const isText = extname(path).toLowerCase() === ".svg";
  return { name, kind, path, hash: shortHash(isText ? bytes.toString().replace(/\r\n?/g, "\n") : bytes) };
}

/** The scene's own assets, and those of the scenes that it holds, whose names start with their number. */
function findAssets({ definedAssets }: Sandbox, scene: Scene, path: string): AssetFile[] {
  const held = definedAssets.flatMap(({ assets, file = path }, index) =>
    assets === scene.assets ? [] : Object.entries(assets).map(([name, to]) => findAsset(`${index}/${name}`, to, file)),
  );
  return [...Object.entries(scene.assets ?? {}).map(([name, to]) => findAsset(name, to, path)), ...held];
}

/** A user's scene with all that it takes from beside its code, and the content hash that covers that. */
function withInputs(source: SceneSource, path: string, host: Sandbox, scene: Scene): SceneSource {
  const assets = findAssets(host, scene, path);
  const files = filesOf.get(host) as SceneFiles;
  const covered = new Set([...source.files, ...assets.map((asset) => asset.path)]);
  const isOutput = (file: string) => file === "out" || file.replace(/\.\w+$/, "") === outputName(source);
  for (const [folder, strings] of source.fileHints ?? []) {
    for (const named of namedFiles(strings, folder, isOutput)) if (!covered.has(named)) files.read(named);
  }
  const fontPackages = installedFonts(dirname(path));
  const read = Object.entries(files.counted).map(([file, hash]) => [
    // Where a package is installed is no part of the scene.
    files.nameOf(file).replace(/^.*node_modules\//, "node_modules/"),
    hash,
  ]);
  const hashes = [
    ...assets.map(({ name, hash }) => [name, hash]),
    ...read.sort(),
    ...fontPackages.map(({ hash }) => hash),
  ];
  const readFiles = Object.keys(files.counted).filter((file) => statSync(file).isFile());
  return {
    ...{ ...source, assets, fontPackages, readable: files.counted },
    files: [...new Set([...source.files, ...readFiles, ...fontPackages.map((font) => font.path)])],
    hash: shortHash(JSON.stringify([source.hash, ...hashes])),
  };
}

/** Runs a compiled scene's top level. */
export function outlineScene({ source, timeLimit }: OutlineTask): SceneOutline {
  const outline = programOf(source).outline?.(timeLimit);
  if (outline) return { source, ...outline };
  const { host, scene } = evaluateScene(source, { params: {}, seed: "1", input: null }, timeLimit);
  return {
    source: source.path ? withInputs(source, source.path, host, scene) : source,
    description: scene.description ?? "",
    params: describeParams(scene.params ?? {}),
    presets: scene.presets ?? {},
  };
}

/** A scene's settings under some conditions. */
export function sceneSettings(task: OutlineTask & { conditions: Conditions }): Settings {
  const { host, scene } = evaluateScene(task.source, task.conditions, task.timeLimit);
  return host.supervise(
    () => "in its settings",
    () => resolveSettings(scene, task.conditions.params, task.source.name),
  );
}
