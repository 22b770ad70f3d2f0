// A page is told an address that is the same on every machine. Its folder lies some levels down in that, so that
// `../lib/a.js` leads somewhere.
const ORIGIN = "https://page.invalid";
const LEVEL = "_";
const DEPTH = 8;

/** The address of a file, by its path from the page's folder. */
export const addressOf = (path: string): string =>
  new URL(path.split("/").map(encodeURIComponent).join("/"), `${ORIGIN}/${`${LEVEL}/`.repeat(DEPTH)}`).href;

/** The path from the page's folder that an address stands for. Undefined if it is not one of the page's files. */
export function pathOf({ origin, protocol, pathname }: URL): string | undefined {
  if (origin !== ORIGIN || protocol !== "https:") return undefined;
  const parts = pathname.slice(1).split("/");
  let levels = 0;
  while (levels < DEPTH && parts[levels] === LEVEL) levels++;
  // An address that starts with a slash is taken from the page's folder, as a server started there would take it.
  const up = levels ? "../".repeat(DEPTH - levels) : "";
  return up + parts.slice(levels).map(decodeEscapes).join("/");
}

/** A lone % stays as it is, where `decodeURIComponent` would throw. */
const decodeEscapes = (part: string) =>
  part.replace(/(%[0-9a-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll("%", ""), "hex").toString());

/** Whether a script only counts visitors. Published pages often have one, and draw the same without it. */
export const isAnalytics = (address: string): boolean =>
  /^(https?:)?\/\/([\w-]+\.)*(googletagmanager\.com|google-analytics\.com|cloudflareinsights\.com|plausible\.io)\//.test(
    address,
  );
