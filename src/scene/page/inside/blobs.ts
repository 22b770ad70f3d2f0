// Node's own Blob answers with promises that never settle in a sandbox.
import { classes } from "./dom.js";
import { fire } from "./events.js";
import { absolute, host, later, refuseNetwork } from "./host.js";

const { TextDecoder, TextEncoder, URL, btoa } = globalThis;

export const decodeText = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

function bytesOfPart(part: unknown): Uint8Array {
  if (part instanceof Blob) return part.data;
  if (ArrayBuffer.isView(part)) return new Uint8Array(part.buffer, part.byteOffset, part.byteLength);
  return part instanceof ArrayBuffer ? new Uint8Array(part) : new TextEncoder().encode(String(part));
}

export class Blob {
  readonly data: Uint8Array<ArrayBuffer>;
  readonly type: string;

  constructor(parts: Iterable<unknown> = [], { type = "" } = {}) {
    const pieces = [...parts].map(bytesOfPart);
    this.data = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
    this.type = type;
    let offset = 0;
    for (const piece of pieces) {
      this.data.set(piece, offset);
      offset += piece.length;
    }
  }

  get size(): number {
    return this.data.length;
  }

  slice(start?: number, end?: number, type = ""): Blob {
    return new Blob([this.data.subarray(start, end)], { type });
  }

  async bytes(): Promise<Uint8Array> {
    return this.data.slice();
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return this.data.slice().buffer;
  }

  async text(): Promise<string> {
    return decodeText(this.data);
  }
}

class File extends Blob {
  readonly name: string;

  constructor(parts: Iterable<unknown>, name: string, options?: { type?: string }) {
    super(parts, options);
    this.name = name;
  }
}

class FileReader extends classes.EventTarget {
  result: unknown = null;

  readAsText({ data }: Blob): void {
    this.#finish(decodeText(data));
  }

  readAsArrayBuffer({ data }: Blob): void {
    this.#finish(data.slice().buffer);
  }

  readAsDataURL({ data, type }: Blob): void {
    this.#finish(`data:${type};base64,${btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""))}`);
  }

  #finish(result: unknown): void {
    later(() => {
      this.result = result;
      for (const type of ["load", "loadend"]) fire(this, type);
    });
  }
}

const objectUrls = new Map<string, Blob>();
let urlCount = 0;

class PageUrl extends URL {
  static override createObjectURL(blob: object): string {
    const address = `blob:${new URL(host.address).origin}/${++urlCount}`;
    objectUrls.set(address, blob as Blob);
    return address;
  }

  static override revokeObjectURL(address: string): void {
    objectUrls.delete(address);
  }
}

/** The types that libraries look at, by extension. */
const TYPES: Record<string, string> = {
  ...Object.fromEntries(["png", "jpeg", "gif", "webp"].map((name) => [name, `image/${name}`])),
  ...Object.fromEntries(["html", "css", "csv"].map((name) => [name, `text/${name}`])),
  ...Object.fromEntries(["json", "xml", "wasm"].map((name) => [name, `application/${name}`])),
  ...Object.fromEntries(["ttf", "otf", "woff", "woff2"].map((name) => [name, `font/${name}`])),
  jpg: "image/jpeg",
  svg: "image/svg+xml",
  txt: "text/plain",
};

/** What an address holds, or undefined if there is no such file. `onRemote` answers for the network. */
export function load(address: unknown, onRemote: (address: string) => undefined = refuseNetwork): Blob | undefined {
  const url = absolute(address);
  if (url.startsWith("blob:")) return objectUrls.get(url);
  const resource = host.read(url);
  if (resource.kind === "remote") return onRemote(url);
  const extension = /\.(\w+)(?:[?#].*)?$/.exec(url.slice(0, 1000))?.[1].toLowerCase() ?? "";
  const type = /^data:([^;,]*)/.exec(url)?.[1] ?? TYPES[extension] ?? "application/octet-stream";
  return resource.bytes && new Blob([resource.bytes], { type });
}

export const blobGlobals = { Blob, File, FileReader, FileList: class {}, URL: PageUrl };
