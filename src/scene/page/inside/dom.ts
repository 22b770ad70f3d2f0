import * as linkedom from "linkedom";

/** The library's classes, under the types that a browser's have. */
export const classes = linkedom as unknown as typeof globalThis;

export const document: Document = new classes.DOMParser().parseFromString("<!doctype html><html></html>", "text/html");

/** The library's classes that a page finds as globals. */
export const domGlobals = (): object =>
  Object.fromEntries(Object.entries(linkedom).filter(([name]) => /^(?!Facades|HTMLClasses)[A-Z]/.test(name)));

/** The prototype that defines a member, for the library's base classes that it does not export. */
export function ownerOf(object: object, member: string): object {
  return Object.hasOwn(object, member) ? object : ownerOf(Object.getPrototypeOf(object), member);
}

/** Makes properties stand for the attributes of the same name. */
export function reflect(prototype: Element, ...names: string[]): void {
  for (const name of names) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      get() {
        return this.getAttribute(name.toLowerCase()) ?? "";
      },
      set(value) {
        this.setAttribute(name.toLowerCase(), String(value));
      },
    });
  }
}

/** Calls `changed` after `setAttribute` on one kind of element. */
export function watchAttributes<Kind extends Element>(
  prototype: Kind,
  changed: (element: Kind, name: string) => void,
): void {
  const inherited = prototype.setAttribute;
  prototype.setAttribute = function (this: Kind, name, value) {
    inherited.call(this, name, value);
    changed(this, name.toLowerCase());
  };
}
