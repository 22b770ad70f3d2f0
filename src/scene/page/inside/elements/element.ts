// What the library's elements lack, or take less freely than a browser's.
import { classes, document, reflect } from "../dom.js";
import { absolute, extend, idle } from "../host.js";

const { URL } = globalThis;

const COLLECTIONS = { forms: "form", images: "img", scripts: "script", links: "a[href]" };

function insertChild(parent: Element, tag: string, index = -1): Element {
  const child = document.createElement(tag);
  const before = [...parent.querySelectorAll(tag)][index];
  return before ? (before.parentElement as Element).insertBefore(child, before) : parent.appendChild(child);
}

export function installElements(): void {
  const { prototype } = classes.Element;
  const setHtml = Object.getOwnPropertyDescriptor(prototype, "innerHTML")?.set as (html: string) => void;
  const setters = {
    innerHTML(this: Element, html: unknown) {
      setHtml.call(this, html === null ? "" : String(html));
    },
    innerText(this: Element, text: unknown) {
      this.textContent = String(text);
    },
    style(this: Element, text: unknown) {
      this.setAttribute("style", String(text));
    },
  };
  for (const [name, set] of Object.entries(setters)) Object.defineProperty(prototype, name, { set });

  extend(classes.HTMLElement.prototype, {
    ...idle("scrollIntoView", "scrollTo", "setPointerCapture", "releasePointerCapture", "requestPointerLock"),
    requestFullscreen: async () => {},
    // The library has no classes of their own for tables and rows.
    insertRow(index?: number) {
      return insertChild(this, "tr", index);
    },
    insertCell(index?: number) {
      return insertChild(this, "td", index);
    },
  });
  for (const [name, selector] of Object.entries(COLLECTIONS)) {
    Object.defineProperty(document, name, { get: () => document.querySelectorAll(selector) });
  }

  // Older code takes an address apart by giving it to a link.
  const anchor = classes.HTMLAnchorElement.prototype;
  reflect(anchor, "href");
  for (const part of ["protocol", "host", "hostname", "port", "pathname", "search", "hash", "origin"] as const) {
    Object.defineProperty(anchor, part, {
      get() {
        const address = absolute(this.href);
        return URL.canParse(address) ? new URL(address)[part] : "";
      },
    });
  }
}
