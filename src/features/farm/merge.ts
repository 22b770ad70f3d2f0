import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { MotionsimError, UsageError } from "../../base/errors.js";
import { canonicalJson } from "../../base/hashes.js";
import { entriesOf } from "../../base/lease.js";
import type { RunContext } from "../../base/run-context.js";
import { FORMATS, formatOfPath, suitsName } from "../../encode/formats.js";
import { toolchainFor } from "../../render/output/join.js";
import { isPartName, type PartRecord, partFolder, readPart, readRecord } from "../../render/output/parts.js";
import { Workspace } from "../../render/output/workspace.js";
import { planChunks } from "../../render/recipe/chunks.js";
import type { Recipe } from "../../render/recipe/recipe.js";
import { placeOutput } from "../../render/recipe/resolve-output.js";
import type { Stamp } from "../../render/recipe/stamp.js";
import { joinAndPublish, type RenderResult } from "../../render/render-outputs.js";
import { requireMusic } from "../../render/sound/music.js";
import { manifestFile, musicFile, readManifest } from "./manifest.js";

/** Faults that are spelled out. Any further parts are only named. */
const DETAILED_FAULTS = 20;

/** The id that most parts in a folder have, or failing that a manifest's. */
function prevailingId(parts: string): string {
  if (!statSync(parts, { throwIfNoEntry: false })?.isDirectory()) throw new UsageError(`There is no folder ${parts}`);
  const votes = new Map<string, number>();
  for (const file of entriesOf(parts)) {
    const name = basename(file);
    const id = isPartName(name) ? readRecord(file)?.id : /^recipe-(\w+)\.json$/.exec(name)?.[1];
    if (id && /^[0-9a-f]{16}$/.test(id)) votes.set(id, (votes.get(id) ?? 0) + 1);
  }
  const [most] = [...votes].sort(([, a], [, b]) => b - a);
  if (most) return most[0];
  throw new UsageError(`${parts} holds no parts. Make them with "render --shard", and gather them all in one folder.`);
}

/** How another part's recipe differs, as in ` (its seed differs)`, if its manifest is there to tell. */
function differences(parts: string, part: string, stamp: Stamp): string {
  const fields = ({ motionsim, recipe: { encoding, ...spec } }: Stamp) =>
    new Map(Object.entries({ "motionsim version": motionsim, ...spec, ...encoding }));
  try {
    const [own, other] = [stamp, readManifest(parts, readRecord(part)?.id ?? "")].map(fields);
    const names = [...own.keys()].filter((name) => canonicalJson(own.get(name)) !== canonicalJson(other.get(name)));
    return names.length ? `, which differs in ${names.join(", ")}` : "";
  } catch {
    return "";
  }
}

/** The record of every part, in order. Throws with the names of all that are not right. */
function gatherParts(parts: string, id: string, stamp: Stamp): PartRecord[] {
  const records: PartRecord[] = [];
  const faults: { name: string; detail: () => string }[] = [];
  const unclaimed = new Set(entriesOf(parts, isPartName));
  for (const chunk of planChunks(stamp.recipe)) {
    const [folder, part] = [partFolder(parts, chunk.index), readPart(parts, id, chunk)];
    unclaimed.delete(folder);
    const first = stamp.recipe.start + chunk.first;
    const why = () => (part === "from another recipe" ? differences(parts, folder, stamp) : "");
    if (typeof part === "object") records.push(part);
    else
      faults.push({
        name: basename(folder),
        detail: () => `(frames ${first}-${first + chunk.count - 1}) is ${part}${why()}`,
      });
  }
  // They may be all that there is so far of the render that was meant.
  for (const folder of unclaimed) {
    faults.push({ name: basename(folder), detail: () => `is from another recipe${differences(parts, folder, stamp)}` });
  }
  if (!faults.length) return records;
  const lines = faults.slice(0, DETAILED_FAULTS).map(({ name, detail }) => `${name} ${detail()}`);
  const more = faults.slice(DETAILED_FAULTS).map(({ name }) => name);
  if (more.length) lines.push(`and ${more.length} more: ${more.join(" ")}`);
  const advice = "Run the shards again with --resume, which draws only these.";
  throw new MotionsimError(`Cannot merge ${parts}:\n  ${lines.join("\n  ")}\n${advice}`);
}

function checkName({ encoding: { format } }: Recipe, out = ""): void {
  const named = formatOfPath(out);
  if (!named || suitsName(format, out)) return;
  const { extension, title } = FORMATS[format];
  const advice = `End it in ${extension} or render the shards with --format ${named}.`;
  throw new UsageError(`The parts are ${title}, but ${out} is the name of a ${FORMATS[named].title}. ${advice}`);
}

/** Joins the parts that shards left in a folder, and leaves them there. It needs no scene. */
export async function mergeParts(
  folder: string,
  given: string | undefined,
  { signal, notify }: RunContext = {},
): Promise<RenderResult> {
  const parts = resolve(folder);
  const id = prevailingId(parts);
  const stamp = readManifest(parts, id);
  const { recipe } = stamp;
  const music = musicFile(parts, recipe);
  if (music) await requireMusic(recipe.encoding, music, "Every shard writes it: copy it along with the parts.");
  checkName(recipe, given);
  const out = placeOutput(recipe, stamp.name, given);
  const records = gatherParts(parts, id, stamp);
  const [{ ffmpeg }, theirs] = [await toolchainFor(recipe), records[0].maker?.ffmpeg];
  if (ffmpeg !== theirs) {
    notify?.(
      `The parts were encoded by ffmpeg ${theirs}, and this is ${ffmpeg}: the bytes may differ from a render there.`,
    );
  }
  const partFiles = records.flatMap(({ index }) => entriesOf(partFolder(parts, index)));
  const reads = [manifestFile(parts, id), ...partFiles];
  const workspace = new Workspace({ out, format: recipe.encoding.format, reads });
  try {
    return await joinAndPublish({ recipe, parts, records, workspace, music, signal }, out);
  } finally {
    workspace.close();
  }
}
