import type { Bitmap } from "../../page-host.js";
import { load } from "../blobs.js";
import { classes, document, watchAttributes } from "../dom.js";
import { fire, isHeard } from "../events.js";
import { absolute, extend, host, later, refuseNetwork } from "../host.js";

interface Content {
  bitmap?: Bitmap;
  /** Why there is none. */
  fault?: string;
  remote?: string;
}

const contents = new WeakMap<object, Content>();

function read(address: string): Content {
  let remote: string | undefined;
  const blob = load(address, (url) => {
    remote = url;
  });
  if (remote) return { remote };
  const name = address.slice(0, 100);
  if (!blob) return { fault: `there is no image ${name}` };
  try {
    return { bitmap: host.decodeImage(blob.data) };
  } catch (error) {
    const fault = `the image ${name} cannot be read: ${(error as Error).message}`;
    host.note(`In the page, ${fault}.`);
    return { fault };
  }
}

/** An image from the network is refused only once it is used, since many only decorate the page around the canvas. */
function bitmapOf(image: object): Bitmap | undefined {
  const { bitmap, remote } = contents.get(image) ?? {};
  return remote ? refuseNetwork(remote) : bitmap;
}

function startLoading(image: HTMLImageElement): void {
  const address = image.getAttribute("src");
  const content = address ? read(address) : {};
  contents.set(image, content);
  if (!address) return;
  later(() => {
    if (contents.get(image) !== content || (content.remote && !isHeard(image, "load"))) return;
    fire(image, bitmapOf(image) ? "load" : "error");
  });
}

export function installImages(): void {
  const { prototype } = classes.HTMLImageElement;
  const natural = (image: object, side: "width" | "height") => bitmapOf(image)?.[side] ?? 0;
  for (const [side, other] of [
    ["width", "height"],
    ["height", "width"],
  ] as const) {
    Object.defineProperty(prototype, side, {
      get() {
        const [own, across] = [side, other].map((name) => Number.parseInt(this.getAttribute(name), 10));
        if (own >= 0) return own;
        return across >= 0 && this.isConnected
          ? Math.round((across * natural(this, side)) / natural(this, other)) || 0
          : natural(this, side);
      },
      set(value) {
        this.setAttribute(side, String(value | 0));
      },
    });
  }
  watchAttributes(prototype, (image, name) => name === "src" && startLoading(image));
  host.drawAs(prototype, function (this: object) {
    const fault = contents.get(this)?.fault;
    if (fault) throw new Error(fault);
    return bitmapOf(this);
  });
  extend(prototype, {
    complete: true,
    get src() {
      return this.hasAttribute("src") ? absolute(this.getAttribute("src")) : "";
    },
    set src(address: string) {
      this.setAttribute("src", String(address));
    },
    get naturalWidth() {
      return natural(this, "width");
    },
    get naturalHeight() {
      return natural(this, "height");
    },
    async decode() {
      if (!bitmapOf(this)) throw new Error(contents.get(this)?.fault ?? "the image has no src");
    },
  });

  function Image(width?: number, height?: number) {
    const image = document.createElement("img");
    if (width !== undefined) image.width = width;
    if (height !== undefined) image.height = height;
    return image;
  }
  Image.prototype = prototype;
  Object.assign(globalThis, { Image });
}

/** For an `<img>` that `innerHTML` made, which sets no attribute one by one. */
export function adoptImage(image: HTMLImageElement): void {
  if (!contents.has(image)) startLoading(image);
}
