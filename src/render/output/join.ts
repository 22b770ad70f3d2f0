import { basename, join } from "node:path";
import { ENCODERS } from "../../encode/encoders.js";
import { FORMATS } from "../../encode/formats.js";
import { checkFfmpeg } from "../../encode/video/ffmpeg-install.js";
import { copiesOf, type Recipe } from "../recipe/recipe.js";
import { encoderSettingsOf, partOf, type Toolchain, thisToolchain } from "../recipe/stamp.js";
import { writeSoundtrack } from "../sound/soundtrack.js";
import { checkSeams, type PartRecord, partFolder } from "./parts.js";
import type { Workspace } from "./workspace.js";

/** What would make a recipe's output here. It fails if that needs an ffmpeg or an encoder that is not installed. */
export async function toolchainFor({ encoding }: Recipe): Promise<Toolchain> {
  const format = FORMATS[encoding.format];
  return { ...thisToolchain(), ...(format.ffmpeg && (await checkFfmpeg(format))) };
}

export interface JoinTask {
  recipe: Recipe;
  /** The folder that holds the parts, and the record of each in order. */
  parts: string;
  records: readonly PartRecord[];
  workspace: Workspace;
  /** The path of the file that the recipe names as its music. */
  music?: string;
  signal?: AbortSignal;
}

/** Joins parts into a whole output inside the workspace, and returns its path there. */
export async function joinParts({
  recipe,
  parts: partsFolder,
  records,
  workspace,
  music,
  signal,
}: JoinTask): Promise<string> {
  checkSeams(recipe, records);
  const format = FORMATS[recipe.encoding.format];
  const once = records.map((record) => ({
    ...record,
    ...partOf(recipe, record, partFolder(partsFolder, record.index)),
  }));
  const scratch = workspace.subfolder();
  const heard = format.holds === "sound" || music || once.some(({ soundStart }) => soundStart !== null);
  const sound = heard ? join(scratch, "sound.wav") : undefined;
  if (sound) await writeSoundtrack(sound, recipe, once, music);
  const settings = encoderSettingsOf(recipe, records[0].maker ?? (await toolchainFor(recipe)));
  const copies = Array.from({ length: copiesOf(recipe) }, (_, copy) => copy * settings.frames);
  const parts = copies.flatMap((shift) => once.map((part) => ({ ...part, first: part.first + shift })));
  const target = join(workspace.subfolder(), basename(workspace.out));
  await ENCODERS[recipe.encoding.format].join(
    { ...settings, frames: copies.length * settings.frames },
    {
      parts,
      target,
      scratch,
      sound,
      signal,
    },
  );
  return target;
}
