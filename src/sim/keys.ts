import { looseName } from "../base/errors.js";

const ARROWS = ["Up", "Down", "Left", "Right"];

/** Keys with names longer than a character, spelled as in the browser's `KeyboardEvent.key`, apart from Space. */
export const NAMED_KEYS: readonly string[] = [
  ...ARROWS.map((direction) => `Arrow${direction}`),
  ...["Space", "Enter", "Escape", "Tab", "Backspace", "Delete", "Insert", "Home", "End", "PageUp", "PageDown"],
  ...["Shift", "Control", "Alt", "Meta", "CapsLock"],
  ...Array.from({ length: 12 }, (_, index) => `F${index + 1}`),
];

const SPELLINGS = new Map<string, string>([
  ...NAMED_KEYS.map((key) => [looseName(key), key] as const),
  ...ARROWS.map((direction) => [looseName(direction), `Arrow${direction}`] as const),
  ["esc", "Escape"],
  ["ctrl", "Control"],
  ["return", "Enter"],
  ["spacebar", "Space"],
]);

/** The one spelling of a key: a name in `NAMED_KEYS` or a lower-case character. Undefined for what is no key. */
export function canonicalKey(typed: string): string | undefined {
  if (typed === " ") return "Space";
  const character = /^(?:key|digit)?(.)$/iu.exec(typed.trim());
  return character ? character[1].toLowerCase() : SPELLINGS.get(looseName(typed));
}
