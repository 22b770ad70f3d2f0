import { over } from "../../base/blend.js";
import { UsageError } from "../../base/errors.js";
import { fonts } from "../../base/palette.js";
import type { LoadedAssets } from "../../raster/assets.js";
import { Framebuffer, fitStage } from "../../raster/framebuffer.js";
import { createPixels } from "../../raster/pixels.js";
import type { Context2D, Pixels } from "../../sim/scene.js";
import type { Size } from "./framing.js";

/** Pixels. Type starts no smaller than the first, and shrinks to the second for a text that would not fit. */
const [SMALL_TYPE, SMALLEST_TYPE] = [12, 8];
/** In sizes of the type. */
const [LINE_HEIGHT, PAD_ACROSS, PAD_DOWN] = [1.3, 0.6, 0.3];

/** A line as the pieces between which it may break: words with the spaces after them, and single CJK characters. */
const PIECES =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}][、。，．！？」』）ー]*\s*|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+\s*|\s+/gu;

/** Breaks a text into lines no wider than `room`: at its own line ends, between words, or else inside one. */
export function wrapText(text: string, room: number, widthOf: (line: string) => number): string[] {
  const characters = (word: string) => Array.from(new Intl.Segmenter("en").segment(word), ({ segment }) => segment);
  return text.split(/\r\n?|\n/).flatMap((paragraph) => {
    const pieces = (paragraph.match(PIECES) ?? []).flatMap((word) =>
      widthOf(word.trimEnd()) > room ? characters(word) : [word],
    );
    const lines = [""];
    for (const piece of pieces) {
      const last = lines.length - 1;
      if (lines[last] && piece.trim() && widthOf((lines[last] + piece).trimEnd()) > room) lines.push(piece);
      else lines[last] += piece;
    }
    return lines.map((line) => line.trimEnd());
  });
}

/** Lays a caption over finished frames, so that no trail or blur smears it. */
export class Captions {
  readonly #size: Size;
  readonly #fonts: LoadedAssets["fonts"];
  #result: Pixels | undefined;
  #plate: { text: string; framebuffer: Framebuffer } | undefined;

  constructor({ width, height }: Size, assets: Pick<LoadedAssets, "fonts">) {
    this.#size = { width, height };
    this.#fonts = assets.fonts;
  }

  /** The frame with its caption, valid until the next call. `frame` itself is left as it is. */
  over(frame: Pixels, caption: string | undefined): Pixels {
    const text = caption?.trim();
    if (!text) return frame;
    const { width, height } = this.#size;
    this.#result ??= createPixels(width, height);
    this.#result.data.set(frame.data);
    this.#blend(text, this.#result);
    return this.#result;
  }

  /** Paints the caption on a framebuffer, as shapes where those are being listed. */
  paintOn(framebuffer: Framebuffer, caption: string | undefined): void {
    const text = caption?.trim();
    if (!text) return;
    const { plate, left, top } = this.#place(text);
    framebuffer.observer?.("paste", [plate.record, left, top]);
    this.#blend(text, framebuffer.pixels());
  }

  #place(text: string): { plate: Framebuffer; left: number; top: number } {
    if (this.#plate?.text !== text) this.#plate = { text, framebuffer: this.#drawPlate(text) };
    const plate = this.#plate.framebuffer;
    const [across, down] = [this.#size.width - plate.size.width, this.#size.height - plate.size.height];
    return { plate, left: across >> 1, top: down - Math.min(Math.round(0.05 * this.#size.height), down >> 1) };
  }

  #blend(text: string, { width, data }: Pixels): void {
    const { plate, left, top } = this.#place(text);
    const source = plate.pixels();
    for (let y = 0, from = 0; y < source.height; y++) {
      for (let x = 0, at = (top + y) * width + left; x < source.width; x++, at++)
        data[at] = over(source.data[from++], data[at]);
    }
  }

  #open(width: number, height: number): Framebuffer {
    return new Framebuffer(width, height, fitStage({ width, height }, width, height), this.#fonts);
  }

  /** The largest type at which the text takes a third of the picture, or else the smallest, if it fits at all. */
  #layOut(text: string, ctx: Context2D): Size & { type: number; lines: string[] } {
    const { width, height } = this.#size;
    const widthOf = (line: string) => ctx.measureText(line).width;
    const usual = Math.max(SMALL_TYPE, Math.round(Math.min(Math.sqrt(width * height) / 27, height / 9)));
    // No character is under a square pixel, so a longer text need not be measured.
    for (let type = usual; type >= SMALLEST_TYPE && text.length < width * height; type = Math.floor(0.92 * type)) {
      ctx.font = fonts.label(type);
      const room = 0.94 * width - 2 * PAD_ACROSS * type;
      let lines = wrapText(text, room, widthOf);
      const plateHeight = Math.ceil((lines.length * LINE_HEIGHT + 2 * PAD_DOWN) * type);
      if (plateHeight > (type > SMALL_TYPE ? height / 3 : height)) continue;
      // Narrower lines, while they are no more, leave no single word on the last.
      for (let share = 0.95; lines.length > 1 && share > 0.5; share -= 0.05) {
        const narrower = wrapText(text, share * room, widthOf);
        if (narrower.length > lines.length || narrower.join(" ") !== lines.join(" ")) break;
        lines = narrower;
      }
      const plateWidth = Math.ceil(Math.max(...lines.map(widthOf)) + 2 * PAD_ACROSS * type);
      if (plateWidth <= width) return { width: plateWidth, height: plateHeight, type, lines };
    }
    const start = JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
    throw new UsageError(
      `The caption ${start} does not fit on ${width}x${height} pixels. Shorten it, or give a larger --size.`,
    );
  }

  #drawPlate(text: string): Framebuffer {
    const { width, height, type, lines } = this.#layOut(text.replaceAll("\t", " "), this.#open(1, 1).ctx);
    const plate = this.#open(width, height);
    const { ctx } = plate;
    // Dark enough for white type to have a contrast of 9 to 1 over a white picture.
    ctx.fillStyle = "rgba(6, 9, 20, 0.76)";
    ctx.roundRect(0, 0, width, height, 0.35 * type);
    ctx.fill();
    Object.assign(ctx, { font: fonts.label(type), fillStyle: "#fff", textAlign: "center" });
    for (const [row, line] of lines.entries()) {
      ctx.fillText(line, width / 2, Math.round((PAD_DOWN + row * LINE_HEIGHT + 1) * type));
    }
    return plate;
  }
}
