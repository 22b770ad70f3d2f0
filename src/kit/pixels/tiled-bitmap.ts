import type { Convolver } from "./kernel.js";

/** A tile is one row high and 2 to this power pixels wide. */
const TILE_BITS = 3;

/** 0xRRGGBB pixels that know which of their tiles are black, so that a convolution can skip those. */
export class TiledBitmap {
  readonly data: Int32Array;
  readonly #width: number;
  readonly #height: number;
  readonly #tilesAcross: number;
  /** 0 for each tile that is surely black. */
  readonly #lit: Uint8Array;
  /** For one row: the tiles that the kernel can bring light into. */
  readonly #reached: Uint8Array;

  constructor(width: number, height: number) {
    this.data = new Int32Array(width * height);
    this.#width = width;
    this.#height = height;
    this.#tilesAcross = ((width - 1) >> TILE_BITS) + 1;
    this.#lit = new Uint8Array(this.#tilesAcross * height);
    this.#reached = new Uint8Array(this.#tilesAcross);
  }

  set(x: number, y: number, color: number): void {
    this.data[y * this.#width + x] = color;
    this.#lit[y * this.#tilesAcross + (x >> TILE_BITS)] = 1;
  }

  /** Makes this the convolution of `source`. */
  convolveFrom(source: TiledBitmap, convolver: Convolver): void {
    const [across, reached] = [this.#tilesAcross, this.#reached];
    this.data.fill(0);
    this.#lit.fill(0);
    for (let y = 0; y < this.#height; y++) {
      source.#findReached(y, convolver, reached);
      for (let tile = 0; tile < across; tile++) {
        if (reached[tile] === 0) continue;
        const first = tile;
        while (tile < across && reached[tile] !== 0) tile++;
        const [from, to] = [first << TILE_BITS, Math.min(this.#width, tile << TILE_BITS)];
        convolver.run(source.data, this.data, y, from, to);
        this.#findLit(y, from, to);
      }
    }
  }

  #findReached(y: number, { reachX, reachY }: Convolver, reached: Uint8Array): void {
    const across = this.#tilesAcross;
    const lit = this.#lit;
    const spread = Math.ceil(reachX / (1 << TILE_BITS));
    const top = Math.max(0, y - reachY) * across;
    const end = Math.min(this.#height, y + reachY + 1) * across;
    let lastLit = -Infinity;
    for (let tile = 0; tile < across + spread; tile++) {
      let any = 0;
      if (tile < across) for (let at = top + tile; at < end; at += across) any |= lit[at];
      if (any !== 0) lastLit = tile;
      if (tile >= spread) reached[tile - spread] = tile - lastLit <= 2 * spread ? 1 : 0;
    }
  }

  #findLit(y: number, from: number, to: number): void {
    const data = this.data;
    const row = y * this.#width;
    for (let x = from; x < to; x += 1 << TILE_BITS) {
      const end = row + Math.min(to, x + (1 << TILE_BITS));
      let at = row + x;
      while (at < end && data[at] === 0) at++;
      if (at < end) this.#lit[y * this.#tilesAcross + (x >> TILE_BITS)] = 1;
    }
  }
}
