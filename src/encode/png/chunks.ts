import { crc32, deflateSync } from "node:zlib";

export const PNG_SIGNATURE = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]);

/** The keyword of the text chunk that holds the stamp. */
export const STAMP_KEYWORD = "motionsim";

/** A chunk as pieces to write in turn, so that its data is not copied. */
export function pngChunk(type: string, ...data: Uint8Array[]): Uint8Array[] {
  const head = Buffer.alloc(8);
  head.writeUInt32BE(data.reduce((length, piece) => length + piece.length, 0));
  head.write(type, 4, "latin1");
  const tail = Buffer.alloc(4);
  tail.writeUInt32BE(data.reduce((sum, piece) => (piece.length ? crc32(piece, sum) : sum), crc32(type)));
  return [head, ...data, tail];
}

/** Characters up to which a stamp is stored as it is. What zlib makes of it differs between Node versions. */
const SHORT_STAMP = 4096;

const stampChunk = (stamp: string): Uint8Array[] =>
  pngChunk(
    "zTXt",
    Buffer.from(`${STAMP_KEYWORD}\0\0`),
    deflateSync(stamp, stamp.length > SHORT_STAMP ? {} : { level: 0 }),
  );

/** The signature, the header of an 8-bit RGB or RGBA image, and the stamp if there is one. */
export function pngHead(width: number, height: number, alpha: boolean, stamp?: string): Uint8Array[] {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, alpha ? 6 : 2, 0, 0, 0]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  return [PNG_SIGNATURE, ...pngChunk("IHDR", header), ...(stamp ? stampChunk(stamp) : [])];
}

export const PNG_END: Uint8Array[] = pngChunk("IEND");
