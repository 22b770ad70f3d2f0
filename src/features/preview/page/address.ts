import { LIMITS } from "../../../base/limits.js";
import { fromQuery, toQuery } from "../query.js";
import type { Place } from "./player.js";

/** Browsers stop following a page that rewrites its address much more often than this. */
const WRITE_MS = 400;

/** What the page's address holds. The bare one that the server prints holds nothing. */
export function readAddress(): (Place & { scene: string | null }) | undefined {
  const query = new URLSearchParams(location.search);
  if (!query.size) return undefined;
  const frame = Math.max(0, Math.min(LIMITS.frames - 1, Math.floor(Number(query.get("frame"))) || 0));
  return { scene: query.get("scene"), options: fromQuery(query), frame, isPlaying: !query.has("paused") };
}

/** Gives a function that brings the address up to date with `place`. */
export function addressWriter(scene: string, place: Place): () => void {
  let isResting = false;
  const write = () => {
    if (isResting) return;
    const query = new URLSearchParams([["scene", scene], ...toQuery(place.options), ["frame", `${place.frame}`]]);
    // Slashes and commas need no escape in a query, and are easier to read without.
    const search = `?${query}${place.isPlaying ? "" : "&paused"}`.replace(/%2[CF]/g, decodeURIComponent);
    if (search === location.search) return;
    history.replaceState(null, "", search);
    isResting = true;
    setTimeout(() => {
      isResting = false;
      write();
    }, WRITE_MS);
  };
  return write;
}
