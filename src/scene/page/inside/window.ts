// The window's own members. What would show a dialog, scroll or navigate does nothing.
import { Blob, load } from "./blobs.js";
import { classes, document } from "./dom.js";
import { refuseCamera } from "./elements/media.js";
import { eventClasses, fire } from "./events.js";
import { doWithout, extend, host, idle, later } from "./host.js";
import { matchesMedia } from "./styles.js";

const { setTimeout, setInterval, clearTimeout, requestAnimationFrame, cancelAnimationFrame } = globalThis;

/** Classes that libraries put after `instanceof` without asking whether they exist. */
const ONLY_TESTED_FOR = [
  "Window",
  "Storage",
  "MediaStream",
  "SVGSVGElement",
  "SVGImageElement",
  "CSSStyleDeclaration",
  "WebGLTexture",
];

/** A browser drops the fraction of a delay, so that an interval of 1000 / 60 comes every 16 ms. */
const inWholeMs =
  (start: typeof setInterval) =>
  (callback: () => void, delay?: number, ...values: []) =>
    start(callback, Number(delay) | 0, ...values);

/** p5 2 would ask a CDN for the translations of its messages, unless it finds them stored under such a key. */
const P5_MESSAGES = /^en-US-\d+\.\d+\.\d+/;

/** Starts empty in every run, so that no run depends on another. */
function createStorage(): object {
  const items = Object.create({
    getItem: (key: string) => (Object.hasOwn(items, key) ? String(items[key]) : P5_MESSAGES.test(key) ? "{}" : null),
    setItem: (key: string, value: unknown) => void Object.assign(items, { [key]: String(value) }),
    removeItem: (key: string) => void delete items[key],
    clear: () => void Object.keys(items).map(items.removeItem),
    key: (index: number) => Object.keys(items)[index] ?? null,
    get length() {
      return Object.keys(items).length;
    },
  });
  return items;
}

/** Reports each element once, as a browser does when it starts to observe one. Nothing moves afterwards. */
class Observer {
  readonly #callback: (entries: object[], observer: Observer) => void;

  constructor(callback: (entries: object[]) => void) {
    this.#callback = callback;
  }

  observe(target: Element): void {
    later(() => {
      const contentRect = target.getBoundingClientRect();
      const sizes = [{ inlineSize: contentRect.width, blockSize: contentRect.height }];
      const boxes = { contentBoxSize: sizes, borderBoxSize: sizes, devicePixelContentBoxSize: sizes };
      this.#callback([{ target, contentRect, ...boxes, isIntersecting: true, intersectionRatio: 1 }], this);
    });
  }

  unobserve(): void {}
  disconnect(): void {}
}

class FontFace {
  status = "loaded";
  readonly family: string;
  readonly #source: unknown;
  readonly #descriptors: Record<string, string>;
  #isAdded = false;

  constructor(family: string, source: unknown, descriptors: Record<string, string> = {}) {
    Object.assign(this, { style: "normal", weight: "normal", stretch: "normal" }, descriptors);
    this.family = family;
    this.#source = source;
    this.#descriptors = descriptors;
  }

  get loaded(): Promise<this> {
    return this.load();
  }

  async load(): Promise<this> {
    if (this.#isAdded) return this;
    const source = this.#source;
    const address = typeof source === "string" && (/url\(\s*["']?([^"')]+)/.exec(source)?.[1] ?? source);
    const font = address ? load(address) : new Blob([source]);
    if (!font) throw new Error(`there is no font ${address}`);
    const { weight, style, stretch } = this.#descriptors;
    // Browsers differ in whether quotes are a part of the name, and p5 2 gives some.
    for (const family of new Set([this.family, this.family.replace(/["']/g, "")])) {
      host.addFont(family, font.data, { weight, style, stretch });
    }
    this.#isAdded = true;
    return this;
  }
}

function createFontSet(): object {
  const faces = new Set<FontFace>();
  return Object.assign(faces, idle("addEventListener", "removeEventListener"), {
    status: "loaded",
    ready: Promise.resolve(faces),
    check: () => true,
    load: async () => [...faces],
    add(face: FontFace) {
      face.load();
      return Set.prototype.add.call(faces, face);
    },
  });
}

function getRandomValues<View extends ArrayBufferView>(view: View): View {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  for (let i = 0; i < bytes.length; i++) bytes[i] = Math.random() * 256;
  return view;
}

const randomUUID = () =>
  "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => Math.floor(Math.random() * 16).toString(16));

/** A page that looks for workers before it uses one may then draw nothing. This hears it look, and finds nothing either. */
function watchForWorkers(): void {
  const parent = Object.getPrototypeOf(globalThis);
  const heard = <Key>(key: Key) => {
    if (key === "Worker") doWithout("Worker");
    return key;
  };
  const watcher = new Proxy(Object.create(Object.getPrototypeOf(parent)), {
    has: (target, key) => Reflect.has(target, heard(key)),
    get: (target, key, receiver) => Reflect.get(target, heard(key), receiver),
  });
  Object.setPrototypeOf(parent, watcher);
}

export function installWindow(): void {
  watchForWorkers();
  const window = globalThis;
  const [width, height] = host.window;
  const location = Object.assign(new URL(host.address), idle("reload", "assign", "replace"));
  const userAgent =
    "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36";
  const { MutationObserver, customElements } = document.defaultView as Window & typeof globalThis;
  Object.assign(
    window,
    idle("alert", "print", "focus", "blur", "scroll", "scrollTo", "scrollBy", "open", "close", "stop"),
    {
      ...{
        window,
        self: window,
        top: window,
        parent: window,
        frames: window,
        document,
        location,
        origin: location.origin,
      },
      ...{ innerWidth: width, innerHeight: height, outerWidth: width, outerHeight: height, devicePixelRatio: 1 },
      ...{ scrollX: 0, scrollY: 0, pageXOffset: 0, pageYOffset: 0, screenX: 0, screenY: 0, name: "", status: "" },
      screen: {
        width,
        height,
        availWidth: width,
        availHeight: height,
        colorDepth: 24,
        orientation: { angle: 0, ...idle("addEventListener") },
      },
      navigator: {
        ...{
          userAgent,
          appVersion: userAgent.slice(8),
          appName: "Netscape",
          vendor: "Google Inc.",
          platform: "Linux x86_64",
        },
        ...{
          language: "en-US",
          languages: ["en-US"],
          onLine: false,
          maxTouchPoints: 0,
          hardwareConcurrency: 1,
          plugins: [],
        },
        mediaDevices: { getUserMedia: refuseCamera, getDisplayMedia: refuseCamera, enumerateDevices: async () => [] },
        getUserMedia: refuseCamera,
        getGamepads: () => [],
      },
      history: { length: 1, state: null, ...idle("pushState", "replaceState", "back", "forward", "go") },
      localStorage: createStorage(),
      sessionStorage: createStorage(),
      crypto: { getRandomValues, randomUUID },
      setTimeout: inWholeMs(setTimeout),
      setInterval: inWholeMs(setInterval),
      confirm: () => false,
      prompt: (_question: string, answer?: string) => answer ?? null,
      getSelection: () => idle("removeAllRanges", "addRange", "empty"),
      matchMedia: (media: string) => ({
        media,
        matches: matchesMedia(media),
        ...idle("addListener", "removeListener", "addEventListener", "removeEventListener"),
      }),
      postMessage: (data: unknown) =>
        void setTimeout(() => fire(window, "message", { data, source: window }, eventClasses.MessageEvent)),
      requestIdleCallback: (callback: (deadline: object) => void) =>
        setTimeout(callback, 1, { didTimeout: false, timeRemaining: () => 0 }),
      cancelIdleCallback: clearTimeout,
      // Older pages look for these first, or for nothing else.
      webkitRequestAnimationFrame: requestAnimationFrame,
      webkitCancelAnimationFrame: cancelAnimationFrame,
      ...{ ResizeObserver: Observer, IntersectionObserver: Observer, MutationObserver, customElements, FontFace },
      ...{ HTMLDocument: classes.Document, HTMLCollection: classes.NodeList },
      ...Object.fromEntries(ONLY_TESTED_FOR.map((name) => [name, class {}])),
      [Symbol.toStringTag]: "Window",
    },
  );
  extend(document, {
    ...{ defaultView: window, location, URL: location.href, baseURI: location.href, referrer: "", cookie: "" },
    ...{ compatMode: "CSS1Compat", hidden: false, visibilityState: "visible", fonts: createFontSet() },
    hasFocus: () => true,
    get activeElement() {
      return this.body;
    },
    getElementsByName: (name: string) => document.querySelectorAll(`[name="${name}"]`),
    implementation: {
      hasFeature: () => true,
      createHTMLDocument: () =>
        new classes.DOMParser().parseFromString("<html><head></head><body></body></html>", "text/html"),
    },
  });
}
