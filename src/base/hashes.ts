import { createHash } from "node:crypto";

/** Sixteen hex digits that stand for some text or bytes. Recipes, goldens and lock files store these. */
export const shortHash = (data: string | Buffer): string =>
  createHash("sha256").update(data).digest("hex").slice(0, 16);

/** JSON with sorted keys, so that equal values give equal text. */
export const canonicalJson = (value: unknown): string =>
  JSON.stringify(value, (_key, item) =>
    item?.constructor === Object ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );

/** Sixteen hex digits that name a recipe, or any other plain value. */
export const fingerprint = (value: unknown): string => shortHash(canonicalJson(value));
