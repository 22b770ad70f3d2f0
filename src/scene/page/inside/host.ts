// This folder is evaluated afresh inside each page's sandbox, so its module-level variables belong to one page.
import type { PageHost } from "../page-host.js";

export let host: PageHost;

export function connect(to: PageHost): void {
  host = to;
}

/** The first thing that the page asked for and cannot have. */
export let refusal: Error | undefined;

/** Fails the render even if the page catches the error, since it would then go on to a picture that its author never saw. */
export function refuse(message: string): never {
  const error = new Error(message);
  refusal ??= error;
  throw error;
}

/** What the page has had to do without, each as a sentence to add to a later error. */
export const lacks = new Set<string>();

/** For what a page may only be trying, and get on without. Whether it does cannot be known, so the user is told. */
export function doWithout(name: string, hint?: string): void {
  host.note(`The page asks for ${name}, and is told that there is none.`);
  if (hint) lacks.add(hint);
}

export const refuseNetwork = (address: string): never =>
  refuse(
    `it loads ${address.slice(0, 200)}, but a render never uses the network. Save the file beside the page, and load that copy.`,
  );

// A page may replace any global, so those that are needed later are taken now.
const { setTimeout, URL } = globalThis;

/** Calls back in a task of its own, at the same time on the clock. */
export const later = (callback: () => void): void => void setTimeout(callback, 0);

export const absolute = (address: unknown, base = host.address): string =>
  URL.canParse(String(address), base) ? new URL(String(address), base).href : String(address);

/** Adds members to an object as they are written, getters too. Inside them, `this` is that kind of object. */
export function extend<Target extends object>(target: Target, members: object & ThisType<Target>): void {
  Object.defineProperties(target, Object.getOwnPropertyDescriptors(members));
}

export const nothing = (): void => {};

/** Methods that do nothing. */
export const idle = (...names: string[]): object => Object.fromEntries(names.map((name) => [name, nothing]));
