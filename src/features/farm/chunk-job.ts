import { join } from "node:path";
import * as v from "valibot";
import { MotionsimError, UsageError } from "../../base/errors.js";
import { fingerprint } from "../../base/hashes.js";
import { LIMITS } from "../../base/limits.js";
import { VERSION } from "../../base/package.js";
import { partsId } from "../../render/output/parts.js";
import { type Chunk, planChunks } from "../../render/recipe/chunks.js";
import { type Recipe, specOf } from "../../render/recipe/recipe.js";
import { hash, integer, label, parseRecipe, parseStrictly } from "../../render/recipe/schema.js";

export const QUEUE_NAME = "motionsim";

/** What a job on the queue carries: one chunk of the outputs that show the same frames. It holds no code, and no place to write. */
export interface ChunkJob {
  motionsim: string;
  recipes: Recipe[];
  /** The index of the chunk. */
  chunk: number;
  /** Of a user's scene: the names along its path, and the hash of its sources alone, which is known before it runs. */
  file: { path: string[]; hash: string } | null;
  timeLimit?: number;
  checksums?: boolean;
}

/** What a job returns. A fault in the scene is returned, since no attempt would mend it; others are thrown, and retried. */
export interface Outcome {
  sceneFault?: { message: string; code?: string };
}

const pathName = v.pipe(label, v.regex(/^(?!\.\.?$)[^/\\]+$/, "Expected the name of a file or folder"));

const chunkJobSchema = v.strictObject({
  motionsim: label,
  recipes: v.pipe(v.array(v.unknown()), v.minLength(1), v.maxLength(1000)),
  chunk: integer(0, LIMITS.frames),
  file: v.nullable(v.strictObject({ path: v.pipe(v.array(pathName), v.minLength(1), v.maxLength(100)), hash })),
  timeLimit: v.optional(v.pipe(v.number(), v.minValue(0.001), v.maxValue(86_400))),
  checksums: v.optional(v.boolean()),
});

/** Checks a job's data, which anyone who can reach the server may have written. */
export function parseChunkJob(data: unknown): Omit<ChunkJob, "chunk"> & { chunk: Chunk } {
  const { motionsim } = parseStrictly(v.object({ motionsim: label }), data, "The job");
  if (motionsim !== VERSION)
    throw new MotionsimError(`The job is from motionsim ${motionsim}, but the worker has ${VERSION}.`);
  const chunkJob = parseStrictly(chunkJobSchema, data, "The job");
  const recipes = chunkJob.recipes.map((recipe) => parseRecipe(recipe, "The job's recipe"));
  const chunk = planChunks(...recipes)[chunkJob.chunk];
  const specs = new Set(recipes.map((recipe) => fingerprint(specOf(recipe))));
  if (!chunk || specs.size > 1 || recipes[0].scene.builtin !== (chunkJob.file === null)) {
    throw new UsageError("The job is not valid. Its recipes, chunk and scene do not belong together.");
  }
  return { ...chunkJob, recipes, chunk };
}

/** Where under the shared folder the parts of each recipe go. The names are hashes, so a job cannot choose them. */
export const sharedFolders = (shared: string, recipes: Recipe[], checksums = false): string[] => {
  const chunks = planChunks(...recipes).length;
  return recipes.map((recipe) => join(shared, fingerprint([partsId(recipe), chunks, checksums])));
};
