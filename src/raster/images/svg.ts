import type { FontSet } from "../text/font-set.js";
import { decodeEntities, replaceAttribute, replaceCss } from "../text/svg-markup.js";
import { withPortableFonts } from "../text/svg-text.js";
import { findDamage } from "./broken-file.js";
import { dataUrlBytes } from "./data-url.js";

const LINK = /(<(?:\w+:)?(?:image|use|feImage)\s[^<>]*?\b(?:\w+:)?href\s*=\s*)("[^"]*"|'[^']*')/g;

const bareLength = (properties: string) =>
  new RegExp(String.raw`(?<![\w-])(?:${properties})\s*:\s*[+-]?[\d.]+(?:e[+-]?\d+)?(?=\s*(?:[;}!]|/\*|$))`, "gi");

/** Lengths without a unit that browsers take in any of an SVG's CSS, and those that they take only in a `style` attribute. */
const BARE_ANYWHERE = bareLength("stroke-width|stroke-dashoffset|[cr]?[xy]|r");
const BARE_IN_ATTRIBUTE = bareLength("font-size|width|height");

/** The library ignores such lengths, and Inkscape and Illustrator write every stroke's width so. */
function withUnits(svg: string): string {
  const mended = replaceCss(svg, (css) => css.replace(BARE_ANYWHERE, "$&px"));
  return replaceAttribute(mended, "style", (css) => css.replace(BARE_IN_ATTRIBUTE, "$&px"));
}

/** Whether a file starts as XML does, in UTF-8 or UTF-16. No other image format starts so. */
export const isSvg = (file: Buffer): boolean =>
  /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*</.test(file.toString("latin1", 0, 999).replaceAll("\0", ""));

/** The text of an XML file, by its byte order mark or the encoding that it declares, and without that declaration. */
function xmlText(file: Buffer): string {
  const start = file.toString("latin1", 0, 200);
  const marked = { "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" }[start.slice(0, 2)];
  const declared = /^<\?xml[^>]*\sencoding\s*=\s*["']((?!utf-16)[\w-]+)/i.exec(start)?.[1];
  return new TextDecoder(marked ?? declared, { fatal: true }).decode(file).replace(/^\s*<\?xml\s.*?\?>/s, "");
}

/** An SVG that is the same picture on every machine. It throws for one of which the library would leave a part out. */
export function portableSvg(file: Buffer, fonts: FontSet): Buffer {
  const svg = xmlText(file).replace(/<!--.*?-->/gs, "");
  if (/<foreignObject\b/.test(svg) && !/<switch\b/.test(svg)) {
    throw new Error(
      "it holds HTML in a <foreignObject>, which cannot be drawn. Export it with plain SVG text, or as a PNG",
    );
  }
  const linked = svg.replace(LINK, (link, start: string, quoted: string) => {
    const url = decodeEntities(quoted.slice(1, -1)).trim();
    if (url === "" || url.startsWith("#")) return link;
    const inner = dataUrlBytes(url);
    if (!inner)
      throw new Error(
        `it links to "${url}", and an SVG must hold all that it shows. Export it with its images embedded`,
      );
    const damage = findDamage(inner);
    if (damage) throw new Error(`it holds a broken image: ${damage}`);
    return isSvg(inner) ? `${start}"data:image/svg+xml;base64,${portableSvg(inner, fonts).toString("base64")}"` : link;
  });
  return Buffer.from(withPortableFonts(withUnits(linked), fonts));
}
