import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { bytesOf } from "../../base/bytes.js";
import { createPixels } from "../../raster/pixels.js";
import type { Encoder, Part } from "../format.js";
import { type Adler, ZLIB_HEADER, zlibTrailer } from "../png/adler.js";
import { PNG_END, pngChunk, pngHead } from "../png/chunks.js";
import { posterizer } from "../posterize.js";
import { atlasPath, spriteAtlas } from "./atlas.js";
import { spriteLayout } from "./layout.js";
import { Strip } from "./strip.js";

/** A finished strip: its checksum as a line of JSON, then its chunk. */
const stripFile = ({ folder }: Part, row: number) => join(folder, `strip-${row}`);
/** The pixels of a frame whose strip is shared with another part. The join encodes those few strips. */
const looseFile = ({ folder }: Part, index: number) => join(folder, `frame-${index}`);

function finishStrip(strip: Strip): Buffer {
  const { chunk, adler } = strip.finish();
  return Buffer.concat([Buffer.from(`${JSON.stringify(adler)}\n`), chunk]);
}

export const sprites: Encoder = {
  openPart(settings, part) {
    const { columns } = spriteLayout(settings);
    const posterize = posterizer(settings);
    const strip = new Strip(settings);
    let index = part.first;
    return {
      write(source) {
        const [frame, row] = [posterize(source), Math.floor(index / columns)];
        const end = Math.min(settings.frames, (row + 1) * columns);
        if (row * columns < part.first || end > part.first + part.count) {
          writeFileSync(looseFile(part, index), bytesOf(frame.data));
        } else {
          strip.place(index % columns, frame);
          if (index + 1 === end) writeFileSync(stripFile(part, row), finishStrip(strip));
        }
        index++;
      },
      close() {},
      abort() {},
    };
  },

  join(settings, { parts, target }) {
    const { columns, rows } = spriteLayout(settings);
    const [strip, frame] = [new Strip(settings), createPixels(settings.width, settings.height)];
    const partOf = (index: number) => parts.find(({ first, count }) => index < first + count) as Part;
    const readStrip = (row: number) => {
      const finished = stripFile(partOf(row * columns), row);
      if (existsSync(finished)) return readFileSync(finished);
      for (let index = row * columns; index < Math.min(settings.frames, (row + 1) * columns); index++) {
        bytesOf(frame.data).set(readFileSync(looseFile(partOf(index), index)));
        strip.place(index % columns, frame);
      }
      return finishStrip(strip);
    };

    const head = pngHead(columns * settings.width, rows * settings.height, settings.transparent, settings.stamp());
    writeFileSync(target, Buffer.concat([...head, ...pngChunk("IDAT", ZLIB_HEADER)]));
    const sums: Adler[] = [];
    for (let row = 0; row < rows; row++) {
      const bytes = readStrip(row);
      const chunkStart = bytes.indexOf("\n") + 1;
      sums.push(JSON.parse(bytes.toString("utf8", 0, chunkStart)));
      appendFileSync(target, bytes.subarray(chunkStart));
    }
    appendFileSync(target, Buffer.concat([...pngChunk("IDAT", zlibTrailer(sums)), ...PNG_END]));
    writeFileSync(atlasPath(target), spriteAtlas(settings, basename(target)));
  },
};
