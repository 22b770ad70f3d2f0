import { Console } from "node:console";
import { Writable } from "node:stream";

/** Globals of Node and browsers alike that take nothing from the machine. */
const PURE = [
  ...["TextDecoder", "TextEncoder", "URL", "URLSearchParams", "atob", "btoa", "structuredClone", "DOMException"],
  ...["Event", "EventTarget", "CustomEvent", "AbortController", "AbortSignal", "Blob"],
];

/** Defines a global that is made when it is first read. */
export function defineLazily(scope: object, name: string, make: () => unknown): void {
  const set = (value: unknown) => {
    Object.defineProperty(scope, name, { value, configurable: true, writable: true });
    return value;
  };
  Object.defineProperty(scope, name, { configurable: true, get: () => set(make()), set });
}

/** Gives a sandbox what it shares with the thread's own global scope. */
export function addOuterGlobals(scope: object, isSilent = false): void {
  for (const name of PURE) defineLazily(scope, name, () => Reflect.get(globalThis, name));
  // stdout carries results, so what a scene logs goes to stderr.
  defineLazily(
    scope,
    "console",
    () => new Console(isSilent ? new Writable({ write: (_text, _kind, done) => done() }) : process.stderr),
  );
}
