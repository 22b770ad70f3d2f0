// The library's own dispatch has no capture phase, no window, no `on…` attributes, and the wrong `this`.
import { classes, document } from "./dom.js";
import { extend } from "./host.js";

interface Listener {
  callback: EventListenerOrEventListenerObject;
  capture: boolean;
  once: boolean;
  signal?: AbortSignal | undefined;
}

const window = globalThis;
const listeners = new WeakMap<object, Map<string, Listener[]>>();
const listenersOf = (target: object, type: string) => listeners.get(target)?.get(type) ?? [];
const captures = (options?: boolean | EventListenerOptions) =>
  Boolean(typeof options === "object" ? options?.capture : options);

/** Pages test for these to learn which events there are. Touch events are left out, as on a desktop. */
const HANDLERS = [
  ...["load", "error", "resize", "scroll", "focus", "blur", "input", "change", "click", "dblclick", "wheel"],
  ...["keydown", "keyup", "keypress", "contextmenu", "message"],
  ...["down", "up", "move", "over", "out", "enter", "leave"].flatMap((name) => [`mouse${name}`, `pointer${name}`]),
];

/** The `onclick` property, or else the attribute. Those of `<body>` for loading are the window's. */
function handlerOf(target: object, type: string): unknown {
  const name = `on${type}`;
  const element = (target === window && type === "load" ? document.body : target) as Partial<Element>;
  const handler = Reflect.get(target, name) ?? Reflect.get(element, name);
  const code = handler ? undefined : element.getAttribute?.(name);
  return code ? new Function("event", code) : handler;
}

function notify(target: object, event: Event & { _stopImmediatePropagationFlag?: boolean }, capture: boolean): void {
  Reflect.set(event, "currentTarget", target);
  const handler = capture ? undefined : handlerOf(target, event.type);
  if (typeof handler === "function" && handler.call(target, event) === false) event.preventDefault();
  for (const listener of listenersOf(target, event.type)) {
    const { callback, once, signal } = listener;
    if (event._stopImmediatePropagationFlag) return;
    if (listener.capture !== capture || signal?.aborted || !listenersOf(target, event.type).includes(listener))
      continue;
    if (once) methods.removeEventListener.call(target, event.type, callback, capture);
    if (typeof callback === "function") callback.call(target, event);
    else callback.handleEvent(event);
  }
}

/** Called without an object, as in `addEventListener("load", …)`, these are the window's. */
const methods = {
  addEventListener(
    this: object | undefined,
    type: string,
    callback: Listener["callback"] | null,
    options?: boolean | AddEventListenerOptions,
  ) {
    const [target, capture] = [this ?? window, captures(options)];
    const others = listenersOf(target, type);
    if (!callback || others.some((other) => other.callback === callback && other.capture === capture)) return;
    const { once = false, signal } = Object(options) as AddEventListenerOptions;
    const byType = listeners.get(target) ?? new Map();
    listeners.set(target, byType.set(type, [...others, { callback, capture, once, signal }]));
  },
  removeEventListener(
    this: object | undefined,
    type: string,
    callback: unknown,
    options?: boolean | EventListenerOptions,
  ) {
    const target = this ?? window;
    const left = listenersOf(target, type).filter(
      (other) => other.callback !== callback || other.capture !== captures(options),
    );
    listeners.get(target)?.set(type, left);
  },
  dispatchEvent(this: object | undefined, event: Event): boolean {
    const target = this ?? window;
    const path: object[] = [target];
    for (let node = (target as Node).parentNode; target !== window && node; node = node.parentNode) path.push(node);
    // An image's `load` must not look like the window's.
    if (path.at(-1) === document && event.type !== "load") path.push(window);
    extend(event, { target, srcElement: target, composedPath: () => path });
    const outer = Reflect.get(window, "event");
    Reflect.set(window, "event", event);
    for (const node of path.toReversed()) if (!event.cancelBubble) notify(node, event, true);
    for (const node of event.bubbles ? path : [target]) if (!event.cancelBubble) notify(node, event, false);
    Reflect.set(window, "event", outer);
    return !event.defaultPrevented;
  },
};

export const isHeard = (target: object, type: string): boolean =>
  listenersOf(target, type).length > 0 || Boolean(handlerOf(target, type));

class PageEvent extends classes.Event {
  constructor(type: string, init: EventInit = {}) {
    super(type, init);
    Object.assign(this, init, { timeStamp: performance.now() });
  }
}

const subclass = (Base: typeof PageEvent) => class extends Base {};
const UIEvent = subclass(PageEvent);
const MouseEvent = subclass(UIEvent);

export const eventClasses = {
  UIEvent,
  MouseEvent,
  PointerEvent: subclass(MouseEvent),
  WheelEvent: subclass(MouseEvent),
  KeyboardEvent: subclass(UIEvent),
  FocusEvent: subclass(UIEvent),
  MessageEvent: subclass(PageEvent),
  ProgressEvent: subclass(PageEvent),
  // Without this one, the core-js inside p5 1 replaces Promise.
  PromiseRejectionEvent: subclass(PageEvent),
  ErrorEvent: subclass(PageEvent),
};

export const fire = (target: object, type: string, fields: object = {}, Kind = PageEvent): boolean =>
  methods.dispatchEvent.call(target, new Kind(type, fields));

export function installEvents(): void {
  const element = classes.HTMLElement.prototype;
  for (const name of Object.getOwnPropertyNames(element))
    if (name.startsWith("on")) Reflect.deleteProperty(element, name);
  const handlers = Object.fromEntries(HANDLERS.map((type) => [`on${type}`, null]));
  for (const target of [element, document, window]) Object.assign(target, handlers);
  for (const target of [classes.EventTarget.prototype, window]) Object.assign(target, methods);
  Object.assign(window, eventClasses, { event: undefined });
}
