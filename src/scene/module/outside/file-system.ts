import * as fs from "node:fs";
import { readText } from "../../../base/text.js";
import { dataUrlBytes } from "../../../raster/images/decode.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import type { SceneFiles } from "./files.js";
import { ADVICE, refuse, refusingModule } from "./refuse.js";

type Name = string | URL;
type ReadOptions = BufferEncoding | { encoding?: BufferEncoding | null } | null;
type Callback = (error: unknown, result?: unknown) => void;

/** `node:fs` for reading only, and only what the content hash counts. */
export function fileSystemFor(sandbox: Sandbox, files: SceneFiles): { promises: object } {
  function readFileSync(name: Name, options?: ReadOptions) {
    const bytes = files.read(name);
    const encoding = typeof options === "string" ? options : options?.encoding;
    if (!encoding) return bytes;
    return /^utf-?8$/i.test(encoding) ? readText(files.resolve(name)) : bytes.toString(encoding);
  }
  function readdirSync(name: Name, options?: ReadOptions) {
    if (options && typeof options === "object") refuse("the options of readdir", "Call it with a path alone.");
    return sandbox.global.JSON.parse(files.read(name).toString());
  }
  const withCallback =
    (read: typeof readFileSync) =>
    (name: Name, ...rest: [Callback] | [ReadOptions, Callback]) => {
      const callback = rest.pop() as Callback;
      sandbox.global.queueMicrotask(() => {
        let result: unknown;
        try {
          result = read(name, rest[0] as ReadOptions);
        } catch (error) {
          return callback(error);
        }
        callback(null, result);
      });
    };
  const promised = (read: typeof readFileSync) => (name: Name, options?: ReadOptions) =>
    sandbox.promise(() => read(name, options));
  const promises = { readFile: promised(readFileSync), readdir: promised(readdirSync) };
  const allowed = {
    ...{ readFileSync, readdirSync, readFile: withCallback(readFileSync), readdir: withCallback(readdirSync) },
    existsSync: (name: Name) => files.exists(name),
    constants: fs.constants,
    promises: refusingModule("fs.promises", fs.promises, promises, ADVICE.files),
  };
  return refusingModule("fs", fs, allowed, ADVICE.files) as typeof allowed;
}

/** The bytes behind a path, a `file:` URL or a `data:` URL. */
export function readAddress(files: SceneFiles, address: string): Buffer {
  if (/^(?!file:)([a-z][\w+.-]+:)?\/\//i.test(address)) {
    refuse(`the network (${address.slice(0, 100)})`, "Download the file, and read it from beside the scene.");
  }
  return dataUrlBytes(address) ?? files.read(address);
}

/** The bytes of each blob that a scene's `fetch` gave. */
export const fetchedBlobs = new WeakMap<object, Buffer>();

/** A `fetch` for local files. Node's own `Response` would settle its promises outside the sandbox. */
export function fetchFor(sandbox: Sandbox, files: SceneFiles): object {
  const { global } = sandbox;
  class Response {
    readonly ok = true;
    readonly status = 200;
    readonly statusText = "OK";
    readonly headers: Map<string, string>;
    readonly #bytes: Buffer;

    constructor(
      bytes: Buffer,
      readonly url: string,
    ) {
      this.#bytes = bytes;
      this.headers = new Map(url.endsWith?.(".wasm") ? [["Content-Type", "application/wasm"]] : []);
    }

    readonly #text = () => (this.url.startsWith("data:") ? this.#bytes.toString() : readText(files.resolve(this.url)));
    readonly text = () => sandbox.promise(this.#text);
    readonly json = () => sandbox.promise(() => global.JSON.parse(this.#text()));
    readonly bytes = () => sandbox.promise(() => new global.Uint8Array(this.#bytes));
    readonly arrayBuffer = () => sandbox.promise(() => new global.Uint8Array(this.#bytes).buffer);
    readonly blob = () =>
      sandbox.promise(() => {
        const blob = { size: this.#bytes.length, text: this.text, arrayBuffer: this.arrayBuffer };
        fetchedBlobs.set(blob, this.#bytes);
        return blob;
      });
  }
  const fetch = (name: Name) => sandbox.promise(() => new Response(readAddress(files, String(name)), String(name)));
  return { fetch, Response };
}
