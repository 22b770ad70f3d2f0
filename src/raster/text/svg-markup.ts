// Edits an SVG's text in place. The canvas library parses it afterwards, and has no way to change what it has parsed.

const STYLE_ELEMENT = /(<((?:\w+:)?style)(?:\s[^>]*)?(?<!\/)>)(.*?)(<\/\2\s*>)/gs;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

export const decodeEntities = (xml: string): string =>
  xml.replace(/&(?:#(x[\da-f]+|\d+)|(\w+));/gi, (all, code, name) =>
    code ? String.fromCodePoint(Math.min(Number(`0${code}`), 0x10ffff)) : (ENTITIES[name] ?? all),
  );

const encode = (text: string): string => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** `xml` with its text replaced. If that stays the same, so does `xml`, which may use entities of the file's own. */
function replaceText(xml: string, text: string, replace: (text: string) => string, quote = ""): string {
  const replaced = replace(text);
  return replaced === text ? xml : quote + encode(replaced) + quote;
}

/** Replaces the value of each attribute of one name. */
export const replaceAttribute = (svg: string, name: string, replace: (value: string) => string): string =>
  svg.replace(
    new RegExp(`(\\s${name}\\s*=\\s*)("[^"]*"|'[^']*')(?=[^<]*>)`, "g"),
    (_, start: string, quoted: string) =>
      start + replaceText(quoted, decodeEntities(quoted.slice(1, -1)), replace, '"'),
  );

/** Replaces each style sheet and each `style` attribute. */
export function replaceCss(svg: string, replace: (css: string) => string): string {
  const withSheets = svg.replace(STYLE_ELEMENT, (_, open, _name, xml: string, close) => {
    const css = xml.includes("<![CDATA[") ? xml.replace(/<!\[CDATA\[|\]\]>/g, "") : decodeEntities(xml);
    return open + replaceText(xml, css, replace) + close;
  });
  return replaceAttribute(withSheets, "style", replace);
}
