// The cascade, for the few properties that decide a canvas's size and what lies behind it.
import { CSSStyleDeclaration as Declarations, parse } from "cssomnom/parse";
import { splitList } from "../css-list.js";
import { decodeText, load } from "./blobs.js";
import { document } from "./dom.js";
import { absolute, host } from "./host.js";

interface Rule {
  selector: string;
  specificity: number;
  declarations: string;
}

/** Where the page's styles come from, in the order in which they came. */
const sheets = new Map<Element | string, { text: string; rules: Rule[] }>();
const matched = new WeakMap<Element, { key: string; declarations: string }>();
const parsed = new Map<string, Declarations>();
let version = 0;

/** Whether a media query holds for a light screen with a mouse, at one pixel to a CSS pixel. */
export function matchesMedia(query: string): boolean {
  const [width, height] = host.window;
  const numbers: Record<string, number> = { width, height, resolution: 1, "device-pixel-ratio": 1 };
  const words = /^(screen|all|(any-)?hover(: hover)?|(any-)?pointer(: fine)?|[\w-]+: (no-preference|light))$/;
  const holds = (test: string) => {
    const [, bound = "", name, sign = "", amount, unit] =
      /^(?:-webkit-)?(min-|max-)?([\w-]+?)\s*(:|[<>]=?)\s*([\d.]+)(\w*)$/.exec(test) ?? [];
    if (!name) return words.test(test) || test === `orientation: ${width > height ? "landscape" : "portrait"}`;
    const excess = numbers[name.replace("device-", "")] ?? numbers[name];
    const limit = Number(amount) * (unit.endsWith("em") ? 16 : unit === "dpi" ? 1 / 96 : 1);
    return bound === "min-" || sign[0] === ">"
      ? excess >= limit
      : bound === "max-" || sign[0] === "<"
        ? excess <= limit
        : excess === limit;
  };
  return splitList(query.toLowerCase()).some((one) => {
    const tests = one.replace(/^(not|only) /, "").split(" and ");
    return (
      !one ||
      tests.every((test) => holds(test.replace(/[()]/g, "").replace(/:\s*/, ": ").trim())) !== one.startsWith("not ")
    );
  });
}

function specificityOf(selector: string): number {
  const count = (pattern: RegExp) => selector.match(pattern)?.length ?? 0;
  return count(/#/g) * 1e4 + count(/[.[]|:(?!not|is|where)/g) * 100 + count(/(^|[\s>+~(])[a-z]/gi);
}

const skipRemote = (address: string): undefined => {
  host.note(`The page's styles ask for ${address.slice(0, 200)}, which is left out: a render never uses the network.`);
};

const URL_TOKEN = /url\(\s*["']?([^"')]+)["']?\s*\)/gi;

function addFontFace({ style }: CSSFontFaceRule, base: string): void {
  const read = (name: string) => style.getPropertyValue(name) || undefined;
  const family = read("font-family")?.replace(/["']/g, "");
  const sources = [...(read("src") ?? "").matchAll(URL_TOKEN)].filter(([, address]) => !/\.(eot|svg)\b/i.test(address));
  for (const [, address] of sources) {
    const font = load(absolute(address, base), skipRemote);
    if (!font || !family) continue;
    host.addFont(family, font.data, { weight: read("font-weight"), style: read("font-style") });
    return;
  }
}

function rulesOf(list: Iterable<CSSRule>, base: string, depth: number): Rule[] {
  return [...list].flatMap((rule): Rule[] => {
    const { selectorText, style, media, href, cssRules } = rule as CSSStyleRule & CSSImportRule;
    if (rule.type === 5) addFontFace(rule as CSSFontFaceRule, base);
    if (media && !matchesMedia(media.mediaText)) return [];
    if (href) return depth < 8 ? linkedRules(absolute(href, base), depth + 1) : [];
    if (!selectorText) return cssRules && rule.type !== 7 ? rulesOf(cssRules, base, depth) : [];
    const declarations = style.cssText.replace(URL_TOKEN, (_, address) => `url("${absolute(address, base)}")`);
    return splitList(selectorText).map((selector) => ({
      selector,
      specificity: specificityOf(selector),
      declarations,
    }));
  });
}

const parseRules = (css: string, base: string, depth = 0) =>
  rulesOf(parse(css).cssRules as unknown as CSSRule[], base, depth);

function linkedRules(address: string, depth = 0): Rule[] {
  const sheet = load(address, skipRemote);
  return sheet ? parseRules(decodeText(sheet.data), address, depth) : [];
}

/** Takes in a `<style>`, a `<link>` or plain CSS, or what has changed in it. */
export function addSheet(source: Element | string): void {
  const isLink = typeof source !== "string" && source.localName === "link";
  const text = typeof source === "string" ? source : isLink ? (source.getAttribute("href") ?? "") : source.textContent;
  if (sheets.get(source)?.text === text) return;
  const applies =
    typeof source === "string" ||
    (matchesMedia(source.getAttribute("media") ?? "") &&
      (!isLink || /^stylesheet$/i.test(source.getAttribute("rel") ?? "")));
  sheets.set(source, {
    text,
    rules: !applies || !text ? [] : isLink ? linkedRules(absolute(text)) : parseRules(text, host.address),
  });
  version++;
}

function matches(element: Element, selector: string): boolean {
  try {
    return element.matches(selector);
  } catch {
    // Such as ::before, or a vendor's pseudo-class.
    return false;
  }
}

/** All that is declared for an element, weakest first. */
function declaredFor(element: Element): string {
  for (const source of sheets.keys()) addSheet(source);
  let key = `${version}`;
  for (let node: Element | null = element; node; node = node.parentElement) key += ` ${node.id}.${node.className}`;
  let known = matched.get(element);
  if (known?.key !== key) {
    const rules = [...sheets.values()]
      .flatMap((sheet) => sheet.rules)
      .filter(({ selector }) => matches(element, selector));
    known = {
      key,
      declarations: rules
        .sort((a, b) => a.specificity - b.specificity)
        .map((rule) => rule.declarations)
        .join(";"),
    };
    matched.set(element, known);
  }
  const color = element.getAttribute("bgcolor");
  return `${color ? `background-color:${color};` : ""}${known.declarations};${element.getAttribute("style") ?? ""}`;
}

function withVariables(element: Element, text: string, depth = 0): string {
  const replace = (_: string, name: string, fallback = "") => variableOf(element, name) || fallback;
  const replaced = text.replace(/var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)/g, replace);
  return replaced === text || depth > 8 ? replaced : withVariables(element, replaced, depth + 1);
}

function variableOf(element: Element | null, name: string): string {
  if (!element) return "";
  const own = [...declaredFor(element).matchAll(/(--[\w-]+)\s*:([^;]*)/g)].findLast((match) => match[1] === name);
  return own?.[2].trim() ?? variableOf(element.parentElement, name);
}

/** The value that the page's styles give a property of one element, or "" for none. Only variables are inherited. */
export function styleOf(element: Element, property: string): string {
  if (property.startsWith("--")) return withVariables(element, variableOf(element, property));
  const declared = declaredFor(element);
  if (!declared.includes(property.split("-")[0])) return "";
  const text = withVariables(element, declared);
  let style = parsed.get(text);
  if (!style) {
    // A page that moves its elements has new text in each frame.
    if (parsed.size > 256) parsed.clear();
    style = Object.assign(new Declarations(), { cssText: text });
    parsed.set(text, style);
  }
  return style.getPropertyValue(property);
}

export function isDisplayed(element: Element | null): boolean {
  if (element === document.documentElement) return true;
  return (
    !!element &&
    !element.hasAttribute("hidden") &&
    styleOf(element, "display") !== "none" &&
    isDisplayed(element.parentElement)
  );
}
