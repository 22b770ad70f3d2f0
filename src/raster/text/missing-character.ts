import { SceneError } from "../../base/errors.js";
import { FONT_SCOPE } from "./font-packages.js";

/** Unicode scripts whose font package is "noto-sans-" and their name. */
const SCRIPTS = `Arabic Hebrew Devanagari Thai Bengali Tamil Telugu Kannada Malayalam Gujarati Gurmukhi Oriya Sinhala Lao
  Khmer Myanmar Armenian Georgian Ethiopic Thaana Syriac Mongolian Cherokee Canadian_Aboriginal Tifinagh Javanese
  Balinese Sundanese Tagalog Yi Vai Adlam Ol_Chiki Meetei_Mayek Coptic Runic Ogham Gothic Glagolitic Cuneiform
  Egyptian_Hieroglyphs`;

/** Characters that are meant to be in colour, and the package that has them so. */
export const EMOJI_PACKAGE = "noto-color-emoji";
export const EMOJI = /\p{Emoji_Presentation}|\p{Emoji}\ufe0f/u;

const usedIn = (text: string, ...scripts: string[]) =>
  new RegExp(scripts.map((script) => `\\p{Script_Extensions=${script}}`).join("|"), "u").test(text);

/** Chinese, Japanese and Korean share characters and shape them differently: the language or the other text decides. */
function eastAsianRegion(text: string, lang: string): string {
  if (/\p{Script=Hiragana}|\p{Script=Katakana}/u.test(text)) return "jp";
  if (/\p{Script=Hangul}/u.test(text)) return "kr";
  if (/^ja\b/i.test(lang)) return "jp";
  if (/^ko\b/i.test(lang)) return "kr";
  return /^zh-(hant|tw|hk|mo)\b/i.test(lang) ? "tc" : "sc";
}

/** The font package, without its scope, that is made for a character of `text`. */
export function packageFor(character: string, text: string, lang: string): string | undefined {
  if (EMOJI.test(character)) return EMOJI_PACKAGE;
  // A combining mark belongs to many scripts, and its letter to one.
  const [first] = character;
  if (/\p{Script=Hangul}/u.test(first)) return "noto-sans-kr";
  if (usedIn(first, "Han", "Hiragana", "Katakana", "Bopomofo") || /[\u3000-\u33ff\uff00-\uffef]/.test(first)) {
    return `noto-sans-${eastAsianRegion(text, lang)}`;
  }
  if (usedIn(first, "Latin", "Greek", "Cyrillic")) return "noto-sans";
  if (usedIn(first, "Tibetan")) return "noto-serif-tibetan";
  const script = SCRIPTS.split(/\s+/).find((name) => usedIn(first, name));
  if (script) return `noto-sans-${script.toLowerCase().replace("_", "-")}`;
  if (/\p{Emoji}/u.test(first)) return EMOJI_PACKAGE;
  if (/[\u{1d000}-\u{1d24f}]/u.test(first)) return "noto-music";
  return /\p{Symbol}/u.test(first) ? "noto-sans-symbols-2" : undefined;
}

/** The error that stands in for a box. `install` is a package that is not installed yet and should have the character. */
export function missingCharacter(character: string, text: string, install: string | undefined): SceneError {
  const codes = [...character].map((part) => `U+${part.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`);
  const characters = [...text];
  const excerpt = characters.length > 40 ? `${characters.slice(0, 40).join("")}…` : text;
  const others =
    install === "noto-sans-sc"
      ? ` (for Japanese ${FONT_SCOPE}/noto-sans-jp, for traditional Chinese ${FONT_SCOPE}/noto-sans-tc)`
      : "";
  const fix = install
    ? `Install a font that has it, in the scene's folder or above${others}: npm install ${FONT_SCOPE}/${install}`
    : "Add a font that has it to the scene's assets, and name that font in ctx.font.";
  return new SceneError(
    `No font has "${character}" (${codes.join(" ")}), in the text ${JSON.stringify(excerpt)}. ${fix}`,
  );
}
