// `fetch` and `XMLHttpRequest`, for the page's own files.
import { Blob, decodeText, load } from "./blobs.js";
import { classes } from "./dom.js";
import { fire } from "./events.js";
import { absolute, later, nothing, refuse } from "./host.js";

type HeaderList = Iterable<[string, string]> | Record<string, string>;

class Headers extends Map<string, string> {
  constructor(list: HeaderList = []) {
    super(Symbol.iterator in list ? list : Object.entries(list));
  }

  override get(name: string): string {
    return super.get(name.toLowerCase()) ?? (null as never);
  }

  override has(name: string): boolean {
    return super.has(name.toLowerCase());
  }

  override set(name: string, value: string): this {
    return super.set(name.toLowerCase(), value);
  }

  append(name: string, value: string): void {
    this.set(name, value);
  }
}

class Request {
  readonly url: string;
  readonly method: string;
  readonly headers: Headers;

  constructor(from: unknown, { method, headers }: { method?: string; headers?: HeaderList } = {}) {
    const other = from instanceof Request ? from : undefined;
    this.url = other?.url ?? absolute(from);
    this.method = method ?? other?.method ?? "GET";
    this.headers = new Headers(headers ?? other?.headers);
  }
}

class Response {
  url = "";
  readonly status: number;
  readonly headers: Headers;
  readonly #body: Blob;

  constructor(body?: unknown, { status = 200, headers }: { status?: number; headers?: HeaderList } = {}) {
    this.#body = body instanceof Blob ? body : new Blob([body ?? ""]);
    this.status = status;
    this.headers = new Headers(headers ?? { "content-type": this.#body.type, "content-length": `${this.#body.size}` });
  }

  get ok(): boolean {
    return this.status < 300;
  }

  get statusText(): string {
    return this.status === 404 ? "Not Found" : "OK";
  }

  clone = () => this;
  blob = async () => this.#body;
  bytes = () => this.#body.bytes();
  arrayBuffer = () => this.#body.arrayBuffer();
  text = () => this.#body.text();
  json = async () => JSON.parse(await this.text());
}

async function fetch(from: unknown): Promise<Response> {
  const { url } = new Request(from);
  const body = load(url);
  // An answer never comes before the script that asked for it has ended, and those that follow it have run.
  await new Promise<void>(later);
  return Object.assign(new Response(body, { status: body ? 200 : 404 }), { url });
}

class XMLHttpRequest extends classes.EventTarget {
  static readonly DONE = 4;
  readonly DONE = 4;
  readonly upload = new classes.EventTarget();
  readyState = 0;
  status = 0;
  statusText = "";
  responseType = "";
  responseURL = "";
  withCredentials = false;
  #isAsync = true;
  #body = new Blob();

  setRequestHeader = nothing;
  overrideMimeType = nothing;
  abort = nothing;
  getResponseHeader = (name: string) => (name.toLowerCase() === "content-type" ? this.#body.type : null);
  getAllResponseHeaders = () => `content-type: ${this.#body.type}\r\n`;

  get responseText(): string {
    return decodeText(this.#body.data);
  }

  get responseXML(): Document | null {
    const { type } = this.#body;
    return /xml|html/.test(type)
      ? new classes.DOMParser().parseFromString(this.responseText, type as "text/xml")
      : null;
  }

  get response(): unknown {
    if (this.responseType === "arraybuffer") return this.#body.data.buffer;
    if (this.responseType === "blob") return this.#body;
    if (this.responseType === "document") return this.responseXML;
    if (this.responseType === "json") return this.status === 200 ? JSON.parse(this.responseText) : null;
    return this.responseText;
  }

  open(_method: string, address: unknown, isAsync = true): void {
    this.responseURL = absolute(address);
    this.#isAsync = isAsync;
    this.readyState = 1;
  }

  send(): void {
    const body = load(this.responseURL);
    const finish = () => {
      this.#body = body ?? new Blob();
      [this.readyState, this.status, this.statusText] = body ? [4, 200, "OK"] : [4, 404, "Not Found"];
      for (const type of ["readystatechange", "load", "loadend"]) fire(this, type);
    };
    if (this.#isAsync) later(finish);
    else finish();
  }
}

const connection = (name: string) =>
  class {
    constructor() {
      refuse(`it opens a ${name}, but a render never uses the network.`);
    }
  };

export const requestGlobals = {
  fetch,
  Headers,
  Request,
  Response,
  XMLHttpRequest,
  FormData: class extends Map {
    append = this.set;
  },
  WebSocket: connection("WebSocket"),
  EventSource: connection("stream of events (EventSource)"),
  RTCPeerConnection: connection("WebRTC connection"),
};
