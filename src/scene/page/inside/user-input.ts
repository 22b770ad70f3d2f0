// Turns the simulation's pointer and keys into the events that a mouse and a keyboard would send.
import { document } from "./dom.js";
import { eventClasses, fire } from "./events.js";
import { host } from "./host.js";

const { MouseEvent, PointerEvent, KeyboardEvent } = eventClasses;

/** `keyCode`, which p5 1 and most older pages go by. */
const KEY_CODES: Record<string, number> = {
  ...{
    Backspace: 8,
    Tab: 9,
    Enter: 13,
    Shift: 16,
    Control: 17,
    Alt: 18,
    CapsLock: 20,
    Escape: 27,
    Space: 32,
    PageUp: 33,
  },
  ...{
    PageDown: 34,
    End: 35,
    Home: 36,
    ArrowLeft: 37,
    ArrowUp: 38,
    ArrowRight: 39,
    ArrowDown: 40,
    Insert: 45,
    Delete: 46,
    Meta: 91,
  },
};

/** `code` and `keyCode` on a US keyboard. */
const PUNCTUATION: Record<string, [string, number]> = {
  ...{ ";": ["Semicolon", 186], "=": ["Equal", 187], "+": ["Equal", 187], ",": ["Comma", 188], "-": ["Minus", 189] },
  ...{ ".": ["Period", 190], "/": ["Slash", 191], "`": ["Backquote", 192], "[": ["BracketLeft", 219] },
  ...{ "\\": ["Backslash", 220], "]": ["BracketRight", 221], "'": ["Quote", 222] },
};

function codesOf(name: string): [code: string, keyCode: number] {
  const upper = name.toUpperCase();
  if (/^[a-z\d]$/.test(name)) return [`${/\d/.test(name) ? "Digit" : "Key"}${upper}`, upper.charCodeAt(0)];
  if (/^F\d+$/.test(name)) return [name, 111 + Number(name.slice(1))];
  return PUNCTUATION[name] ?? [/^(Shift|Control|Alt|Meta)$/.test(name) ? `${name}Left` : name, KEY_CODES[name] ?? 0];
}

let held: string[] = [];
let last: { x: number; y: number } | undefined;
let isDown = false;

const common = () => ({
  ...{ bubbles: true, cancelable: true, isTrusted: true, view: globalThis },
  ...{
    shiftKey: held.includes("Shift"),
    ctrlKey: held.includes("Control"),
    altKey: held.includes("Alt"),
    metaKey: held.includes("Meta"),
  },
});

function send(target: Element, type: string, fields: object, Kind: typeof MouseEvent): void {
  fire(target, type, { ...common(), ...fields }, Kind);
  host.runPromises();
}

function sendKey(type: string, name: string): void {
  const [code, keyCode] = codesOf(name);
  const key = name === "Space" ? " " : name.length === 1 && held.includes("Shift") ? name.toUpperCase() : name;
  send(document.body, type, { key, code, keyCode, which: keyCode, charCode: 0, repeat: false }, KeyboardEvent);
  if (type !== "keydown" || (key.length > 1 && key !== "Enter")) return;
  const charCode = key === "Enter" ? keyCode : key.charCodeAt(0);
  send(
    document.body,
    "keypress",
    { key, code, keyCode: charCode, which: charCode, charCode, repeat: false },
    KeyboardEvent,
  );
}

/** Takes the keys that are held now. */
export function setKeys(keys: string[]): void {
  const before = held;
  held = keys;
  for (const name of before) if (!keys.includes(name)) sendKey("keyup", name);
  for (const name of keys) if (!before.includes(name)) sendKey("keydown", name);
}

/** Takes the pointer's place over `canvas`, in CSS pixels, and its button. */
export function setPointer(canvas: Element, x: number, y: number, down: boolean): void {
  const from = last ?? { x, y };
  const fields = (isButton: boolean) => ({
    ...{
      x,
      y,
      clientX: x,
      clientY: y,
      pageX: x,
      pageY: y,
      screenX: x,
      screenY: y,
      offsetX: x,
      offsetY: y,
      layerX: x,
      layerY: y,
    },
    ...{ movementX: isButton ? 0 : x - from.x, movementY: isButton ? 0 : y - from.y },
    ...{ button: 0, buttons: Number(isDown), which: Number(isButton || isDown), detail: Number(isButton) },
  });
  const sendBoth = (name: string, isButton = false, bubbles = true) => {
    const pointer = {
      pointerId: 1,
      pointerType: "mouse",
      isPrimary: true,
      pressure: isDown ? 0.5 : 0,
      button: isButton ? 0 : -1,
    };
    send(canvas, `pointer${name}`, { ...fields(isButton), ...pointer, bubbles }, PointerEvent);
    send(canvas, `mouse${name}`, { ...fields(isButton), bubbles }, MouseEvent);
  };
  if (!last) {
    sendBoth("over");
    sendBoth("enter", false, false);
  }
  if (!last || x !== last.x || y !== last.y) sendBoth("move");
  last = { x, y };
  if (down === isDown) return;
  isDown = down;
  sendBoth(down ? "down" : "up", true);
  if (!down) send(canvas, "click", { ...fields(true), pointerType: "mouse" }, PointerEvent);
}
