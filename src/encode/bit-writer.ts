/** Packs bits into bytes, lowest first, as deflate and lossless WebP do. */
export class BitWriter {
  protected view = new DataView(new ArrayBuffer(0));
  /** Whole bytes written, and the bits after them. */
  protected length = 0;
  protected pending = 0;
  protected pendingBits = 0;

  /** Starts again, with room for at least so many bytes. */
  protected restart(room: number): void {
    if (this.view.byteLength < room) this.view = new DataView(new ArrayBuffer(room));
    this.length = this.pending = this.pendingBits = 0;
  }

  /** Up to 24 bits. */
  protected put(value: number, count: number): void {
    const pending = this.pending | (value << this.pendingBits);
    const bits = this.pendingBits + count;
    this.view.setInt32(this.length, pending, true);
    this.length += bits >> 3;
    this.pending = pending >> (bits & 24);
    this.pendingBits = bits & 7;
  }

  /** A copy of the whole bytes. */
  protected written(): Buffer {
    return Buffer.from(this.view.buffer.slice(0, this.length));
  }
}
