import { createHash } from "node:crypto";

/** Sixteen hex digits that stand for some text or bytes. Recipes, goldens and lock files store these. */
export const shortHash = (data: string | Buffer): string =>
  createHash("sha256").update(data).digest("hex").slice(0, 16);
