// Builds the document as a browser's parser does, running each script where it stands.
import { isAnalytics } from "../address.js";
import { HOOKS, type MarkupElement } from "../page-source.js";
import { decodeText, load } from "./blobs.js";
import { classes, document, ownerOf } from "./dom.js";
import { adoptImage } from "./elements/image.js";
import { fire } from "./events.js";
import { extend, host, later, refuse } from "./host.js";
import { adjustP5 } from "./p5.js";
import { addSilentP5Sound } from "./silence.js";
import { addSheet } from "./styles.js";
import { variable } from "./variables.js";

const SVG = "http://www.w3.org/2000/svg";
const window = globalThis;
/** Scripts that have run, or are the parser's to run. */
const started = new WeakSet<Element>();
let modules: (() => Promise<unknown>)[] | undefined;
/** Where `document.write` writes: the parent of the script that is running. */
let currentScript: Element | null = null;

/** An element with an id is a global variable, unless the page or the window has one of that name. */
function nameOnWindow({ id }: Element): void {
  if (!id || id in window) return;
  Object.defineProperty(Object.getPrototypeOf(window), id, {
    configurable: true,
    get: () => document.getElementById(id) ?? undefined,
    set: (value) => Object.defineProperty(window, id, { value, writable: true, configurable: true, enumerable: true }),
  });
}

function runInserted(script: Element): void {
  const [src, type] = [script.getAttribute("src"), script.getAttribute("type") ?? ""];
  if (started.has(script) || isAnalytics(src ?? "") || !/^$|script|module/i.test(type)) return;
  started.add(script);
  if (type === "module") refuse("it adds a module to the page as it runs. Put that <script> in the HTML file.");
  if (!src) {
    host.runText(script.textContent);
    return;
  }
  const file = load(src);
  later(() => {
    if (file) host.runText(decodeText(file.data));
    fire(script, file ? "load" : "error");
  });
}

function adopt(element: Element): void {
  nameOnWindow(element);
  const tag = element.localName;
  if (tag === "style" || tag === "link") addSheet(element);
  else if (tag === "img") adoptImage(element as HTMLImageElement);
  else if (tag === "script") runInserted(element);
  for (const child of [...element.children]) adopt(child);
}

function watchInsertions(): void {
  const parent = ownerOf(document.documentElement, "insertBefore") as Node;
  const { insertBefore } = parent;
  parent.insertBefore = function <Added extends Node>(this: Node, node: Added, before: Node | null) {
    const added = node.nodeType === node.DOCUMENT_FRAGMENT_NODE ? [...node.childNodes] : [node];
    insertBefore.call(this, node, before);
    for (const child of added) if (child instanceof classes.Element && child.isConnected) adopt(child);
    return node;
  };
}

function startModule(index: number): Promise<unknown> {
  if (!modules) host.defineModules();
  return (modules as NonNullable<typeof modules>)[index]();
}

/** What the page's rewritten scripts call. */
const hooks = {
  variable,
  setModules(starters: typeof modules) {
    modules = starters;
  },
  importer: (index: number) => () => startModule(index),
  importComputed: () =>
    refuse("it imports a module by a name that it works out as it runs. Give import() a plain string."),
  meta: (url: string) => ({ url, resolve: (address: string) => new URL(address, url).href }),
};

function run(script: Element, runs: NonNullable<MarkupElement["runs"]>): void {
  currentScript = "script" in runs ? script : null;
  if ("module" in runs) startModule(runs.module);
  else if ("script" in runs) host.runScript(runs.script);
  else addSilentP5Sound();
  currentScript = null;
  adjustP5();
  host.runPromises();
  if (script.hasAttribute("src")) fire(script, "load");
}

function build(
  { attributes, children }: MarkupElement,
  element: Element,
  attach: () => void,
  deferred: (() => void)[],
): void {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  // These are read as they are added, so their text goes in first.
  const isText = element.localName === "script" || element.localName === "style";
  if (isText) element.textContent = children.join("");
  started.add(element);
  attach();
  for (const child of isText ? [] : children) {
    if (typeof child === "string") {
      element.append(child);
      continue;
    }
    const node = child.isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
    build(child, node, () => element.append(node), deferred);
    const { runs } = child;
    if (runs && ("module" in runs || ("script" in runs && runs.isDeferred))) deferred.push(() => run(node, runs));
    else if (runs) run(node, runs);
  }
}

/** Loads the page, up to and including its `load` event. */
export function loadDocument(): void {
  const setState = (readyState: string) => {
    Object.assign(document, { readyState });
    fire(document, "readystatechange");
  };
  const write = (...html: string[]) =>
    (currentScript?.parentElement ?? document.body).insertAdjacentHTML("beforeend", html.join(""));
  const child = (tag: string) =>
    [...document.documentElement.children].find(({ localName }) => localName === tag) ?? null;
  extend(document, {
    readyState: "loading",
    write,
    writeln: write,
    get currentScript() {
      return currentScript;
    },
    // The library would make these when they are asked for, ahead of the parser.
    get head() {
      return child("head");
    },
    get body() {
      return child("body");
    },
  });
  Object.defineProperty(window, HOOKS, { value: hooks });
  watchInsertions();

  const deferred: (() => void)[] = [];
  build(host.markup, document.documentElement, () => {}, deferred);
  if (host.styles) addSheet(host.styles);
  setState("interactive");
  for (const runScript of deferred) runScript();
  fire(document, "DOMContentLoaded", { bubbles: true });
  host.runTimers();
  setState("complete");
  fire(window, "load");
  host.runTimers();
}
