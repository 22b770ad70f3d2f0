import type { SKRSContext2D } from "@napi-rs/canvas";
import { nativeContext } from "../context/stage.js";
import { splitFont, withoutFontUnits } from "./css-font.js";

/** What scene code set, where the library's context holds something else. It is replaced, never changed. */
export interface TextSettings {
  readonly font: string;
  readonly lang: string;
  /** The library applies these two after a `save`, but no longer reads them back. */
  readonly letterSpacing: string;
  readonly wordSpacing: string;
  /** The font that the library was given in place of `font`, if any. */
  readonly applied?: string;
}

const DEFAULTS: TextSettings = { font: "10px sans-serif", lang: "inherit", letterSpacing: "0px", wordSpacing: "0px" };

/** Left to inherit, the language that shapes text would be the machine's. */
const shapingLanguage = (lang: string) => (lang === "inherit" ? "en" : lang);

/** Lets a context's text settings read back as in a browser, while the library draws with our own families. */
export class TextState {
  readonly #ctx: SKRSContext2D;
  readonly #owner: { current: { text?: TextSettings } };

  /** `owner.current` is saved, restored and reset with the context. */
  constructor(ctx: SKRSContext2D, owner: { current: { text?: TextSettings } }) {
    this.#ctx = ctx;
    this.#owner = owner;
    const define = (name: string, get: () => string, set: (value: string) => void) =>
      Object.defineProperty(ctx, name, { get, set: (value) => set(`${value}`), configurable: true });

    define(
      "font",
      // `fontVariantCaps` shows in the part before the families.
      () => `${splitFont(this.#read("font")).styleAndSize} ${splitFont(this.settings.font).list}`,
      (value) => {
        this.#write("font", withoutFontUnits(value));
        const font = this.#read("font");
        // Given what is no font, the library keeps the one that it has.
        if (!font.includes('"motionsim ')) this.#change({ font, applied: undefined });
      },
    );
    define(
      "lang",
      () => this.settings.lang,
      (lang) => this.#change({ lang, applied: undefined }),
    );
    for (const name of ["letterSpacing", "wordSpacing"] as const) {
      define(
        name,
        () => this.settings[name],
        (value) => {
          this.#write(name, value);
          this.#change({ [name]: this.#read(name) || this.settings[name] });
        },
      );
    }
  }

  get settings(): TextSettings {
    return this.#owner.current.text ?? DEFAULTS;
  }

  /** Makes the library draw with `font`, until scene code sets another. */
  apply(font: string): void {
    const { applied, lang } = this.settings;
    if (font === applied) return;
    // Setting the font or the language resets these two.
    const [stretch, caps] = [this.#read("fontStretch"), this.#read("fontVariantCaps")];
    this.#write("font", font);
    this.#write("lang", shapingLanguage(lang));
    if (stretch !== "normal") this.#write("fontStretch", stretch);
    if (caps !== this.#read("fontVariantCaps")) this.#write("fontVariantCaps", caps);
    this.#change({ applied: font });
  }

  #change(changes: Partial<TextSettings>): void {
    this.#owner.current.text = { ...this.settings, ...changes };
  }

  #read(name: string): string {
    return Reflect.get(nativeContext, name, this.#ctx);
  }

  #write(name: string, value: string): void {
    Reflect.set(nativeContext, name, value, this.#ctx);
  }
}

/** Each setting that shapes or places text, but the font, with its default. */
const SHAPING = Object.entries({
  fontStretch: "normal",
  textAlign: "start",
  textBaseline: "alphabetic",
  direction: "ltr",
  letterSpacing: "0px",
  wordSpacing: "0px",
  textRendering: "auto",
  fontKerning: "auto",
  fontVariationSettings: "normal",
  fontFeatureSettings: "normal",
  fontVariantLigatures: "normal",
  fontVariantNumeric: "normal",
  fontVariantPosition: "normal",
  fontSizeAdjust: "none",
  fontOpticalSizing: "auto",
}) as [keyof SKRSContext2D, string][];

/** Makes a fresh context of the library's lay out text as an adapted one does, given the font that was resolved for it. */
export function copyTextSettings(from: SKRSContext2D, to: SKRSContext2D, font: string): void {
  to.lang = shapingLanguage(from.lang);
  to.font = font;
  to.fontVariantCaps = from.fontVariantCaps;
  for (const [name, initial] of SHAPING) {
    const value = from[name];
    if (value !== initial) Reflect.set(to, name, value);
  }
}
