import { readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, resolve } from "node:path";
import { UsageError } from "../base/errors.js";
import { shortHash } from "../base/hashes.js";
import type { AssetFile } from "../raster/assets.js";
import { describeParams } from "../sim/params.js";
import { resolveSettings, type Settings } from "../sim/settings.js";
import type { Conditions } from "../sim/simulation.js";
import { evaluateScene } from "./evaluate.js";
import { programOf } from "./program.js";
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

/** Runs a compiled scene's top level. */
export function outlineScene(task: OutlineTask): SceneOutline {
  const outline = programOf(task.source).outline?.(task.timeLimit);
  if (outline) return { source: task.source, ...outline };
  const { scene } = evaluateScene(task.source, { params: {}, seed: "1", input: null }, task.timeLimit);
  const { path, hash } = task.source;
  const assets = path ? Object.entries(scene.assets ?? {}).map(([name, file]) => findAsset(name, file, path)) : [];
  const contentHash = path ? shortHash(JSON.stringify([hash, ...assets.map(({ name, hash }) => [name, hash])])) : hash;
  return {
    source: { ...task.source, assets, hash: contentHash },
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
