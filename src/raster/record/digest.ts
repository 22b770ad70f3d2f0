const FLOAT = new Float32Array(1);
const FLOAT_BITS = new Int32Array(FLOAT.buffer);
const NAN_BITS = 0x7fc00000;

/** A running 64-bit hash, quick enough to follow every drawing call. It is not meant to withstand forgery. */
export class Digest {
  #low = 0;
  #high = 0;

  reset(): void {
    this.#low = this.#high = 0;
  }

  addInteger(word: number): void {
    const low = (Math.imul(this.#low ^ word, 0x9e3779b1) + 0x7f4a7c15) | 0;
    const high = Math.imul(this.#high + word, 0x85ebca6b);
    this.#low = low ^ (low >>> 15);
    this.#high = ((high << 13) | (high >>> 19)) ^ low;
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
    const [low, high] = [other.#low, other.#high];
    this.addInteger(low);
    this.addInteger(high);
  }

  /** Sixteen hex digits. */
  toString(): string {
    return [this.#low, this.#high].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
  }
}
