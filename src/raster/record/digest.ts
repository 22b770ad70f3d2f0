const FLOAT = new Float32Array(1);
const FLOAT_BITS = new Int32Array(FLOAT.buffer);
const NAN_BITS = 0x7fc00000;

/** A running 64-bit hash, quick enough to follow every drawing call. It is not meant to withstand forgery. */
export class Digest {
  /** In a typed array, because V8 would box whole numbers of 32 bits in fields. */
  readonly #halves = new Int32Array(2);

  reset(): void {
    this.#halves.fill(0);
  }

  addInteger(word: number): void {
    const halves = this.#halves;
    const low = Math.imul(halves[0] ^ word, 0x9e3779b1) + 0x7f4a7c15;
    const high = Math.imul(halves[1] + word, 0x85ebca6b);
    halves[0] = low ^ (low >>> 15);
    halves[1] = ((high << 13) | (high >>> 19)) ^ low;
  }

  /** With the 24 bits of precision that the canvas keeps. The bits of NaN vary by processor, and -0 draws as 0. */
  addNumber(value: number): void {
    FLOAT[0] = value + 0;
    this.addInteger(Number.isNaN(value) ? NAN_BITS : FLOAT_BITS[0]);
  }

  addText(text: string): void {
    for (let i = 0; i < text.length; i++) this.addInteger(text.charCodeAt(i));
    this.addInteger(~text.length);
  }

  addBytes({ buffer, byteOffset, byteLength }: ArrayBufferView): void {
    const bytes = new DataView(buffer, byteOffset, byteLength);
    let at = 0;
    for (; at + 4 <= byteLength; at += 4) this.addInteger(bytes.getInt32(at, true));
    for (; at < byteLength; at++) this.addInteger(bytes.getUint8(at));
    this.addInteger(~byteLength);
  }

  addDigest(other: Digest): void {
    const [low, high] = [other.#halves[0], other.#halves[1]];
    this.addInteger(low);
    this.addInteger(high);
  }

  /** Sixteen hex digits. */
  toString(): string {
    return Array.from(this.#halves, (half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
  }
}
