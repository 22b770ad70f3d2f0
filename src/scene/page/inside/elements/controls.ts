// Sliders, boxes and lists: the values that a browser gives them, and their use as parameters.
import type { ParamInfo, ParamValue } from "../../../../sim/params.js";
import { classes, document, reflect } from "../dom.js";
import { fire } from "../events.js";
import { extend, host } from "../host.js";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const values = new WeakMap<object, string>();
const checks = new WeakMap<object, boolean>();
/** The ids of the controls that have been given the user's value. Until then they only read as it. */
const applied = new Set<string>();

const pendingValue = ({ id }: Element): ParamValue | undefined =>
  Object.hasOwn(host.overrides, id) && !applied.has(id) ? host.overrides[id] : undefined;

const numberIn = (element: Element, name: string): number | undefined => {
  const value = Number.parseFloat(element.getAttribute(name) ?? "");
  return Number.isFinite(value) ? value : undefined;
};

function rangeOf(slider: Element) {
  const min = numberIn(slider, "min") ?? 0;
  const step = slider.getAttribute("step") === "any" ? 0 : Math.max(0, numberIn(slider, "step") ?? 1) || 1;
  return { min, max: Math.max(min, numberIn(slider, "max") ?? 100), step };
}

/** A slider starts in the middle, stays in its range, and stops only on its steps. */
function sliderValue(slider: Element, text: string): number {
  const { min, max, step } = rangeOf(slider);
  const given = text.trim() && Number.isFinite(Number(text)) ? Number(text) : (min + max) / 2;
  const value = Math.min(max, Math.max(min, given));
  // p5 asks for a slider without steps by giving it one far below this.
  if (step < 1e-12) return value;
  const exact = (number: number) => Number(number.toPrecision(14));
  const stop = exact(min + Math.round(exact((value - min) / step)) * step);
  return stop > max ? exact(stop - step) : stop;
}

function installInputs(): void {
  const { prototype } = classes.HTMLInputElement;
  reflect(prototype, "min", "max", "step");
  extend(prototype, {
    get type() {
      return this.getAttribute("type")?.toLowerCase() ?? "text";
    },
    set type(type: string) {
      this.setAttribute("type", type);
    },
    get value() {
      const isBox = this.type === "checkbox" || this.type === "radio";
      if (isBox) return values.get(this) ?? this.getAttribute("value") ?? "on";
      const text = String(pendingValue(this) ?? values.get(this) ?? this.getAttribute("value") ?? "");
      if (this.type === "color") return /^#[\da-f]{6}$/i.test(text) ? text.toLowerCase() : "#000000";
      return this.type === "range" ? String(sliderValue(this, text)) : text;
    },
    set value(value: string) {
      values.set(this, String(value ?? ""));
    },
    get valueAsNumber() {
      return Number.parseFloat(this.value);
    },
    set valueAsNumber(value: number) {
      this.value = String(value);
    },
    get checked() {
      return Boolean(pendingValue(this) ?? checks.get(this) ?? this.hasAttribute("checked"));
    },
    set checked(checked: boolean) {
      const group = checked && this.type === "radio" ? document.querySelectorAll("input") : [];
      for (const other of group) if (other.type === "radio" && other.name === this.name) checks.set(other, false);
      checks.set(this, Boolean(checked));
    },
    select() {},
  });
}

function installSelects(): void {
  const option = classes.HTMLOptionElement.prototype;
  extend(option, {
    get value() {
      return this.getAttribute("value") ?? this.text;
    },
    set value(value: string) {
      this.setAttribute("value", String(value));
    },
    get text() {
      return this.textContent.trim();
    },
    set text(text: string) {
      this.textContent = text;
    },
  });
  extend(classes.HTMLSelectElement.prototype, {
    get length() {
      return this.options.length;
    },
    get selectedIndex() {
      const [options, wanted] = [[...this.options], pendingValue(this)];
      const index = options.findLastIndex((item) => (wanted === undefined ? item.selected : item.value === wanted));
      return index < 0 && options.length ? 0 : index;
    },
    set selectedIndex(index: number) {
      for (const [place, item] of [...this.options].entries())
        item.toggleAttribute("selected", place === Number(index));
    },
    get selectedOptions() {
      return [...this.options].filter((_, place) => place === this.selectedIndex);
    },
    get value() {
      return this.options[this.selectedIndex]?.value ?? "";
    },
    set value(value: string) {
      this.selectedIndex = [...this.options].findIndex((item) => item.value === String(value));
    },
    add(item: HTMLOptionElement) {
      this.append(item);
    },
  });
  // p5 reads a list's options as `select[0]`.
  const indexed = new Proxy(Object.getPrototypeOf(classes.HTMLSelectElement.prototype), {
    get: (inherited, name, select) =>
      typeof name === "string" && /^\d+$/.test(name) ? select.options[name] : Reflect.get(inherited, name, select),
  });
  Object.setPrototypeOf(classes.HTMLSelectElement.prototype, indexed);
  function Option(text = "", value = text, _default = false, selected = false) {
    return Object.assign(document.createElement("option"), { text, value, selected });
  }
  Object.assign(globalThis, { Option });
}

export function installControls(): void {
  installInputs();
  installSelects();
}

const controlsWithIds = () => document.querySelectorAll<Control>("input[id], select[id], textarea[id]");

function describeControl(control: Control): ParamInfo | undefined {
  const { value, localName } = control;
  const type = localName === "input" ? control.type : localName;
  if (type === "select")
    return value
      ? { default: value, choices: [...(control as HTMLSelectElement).options].map((item) => item.value) }
      : undefined;
  if (type === "checkbox" || type === "radio") return { default: (control as HTMLInputElement).checked };
  if (type === "range") {
    const { min, max, step } = rangeOf(control);
    return {
      default: Number(value),
      min,
      max,
      ...(step >= 1 && Number.isInteger(step + min) && Number.isInteger(min) && { integer: true }),
    };
  }
  if (type === "number" && Number.isFinite(Number.parseFloat(value))) return { default: Number.parseFloat(value) };
  return /^(button|submit|reset|file|image|hidden|password)$/.test(type) || value.length > 200
    ? undefined
    : { default: value };
}

/** The controls that have an id, as parameters. */
export const describeControls = (): [string, ParamInfo][] =>
  [...controlsWithIds()].flatMap((control) => {
    const info = describeControl(control);
    return info && !(control.id in Object.prototype) ? [[control.id, { ...info, help: "A control of the page" }]] : [];
  });

/** Makes `applyControls` set a control again. */
export const resetControl = (id: string): void => void applied.delete(id);

/** Sets the controls that the user gave values for, with the events of someone using them. */
export function applyControls(): void {
  for (const id of Object.keys(host.overrides)) {
    const control = applied.has(id) ? undefined : [...controlsWithIds()].find((candidate) => candidate.id === id);
    if (!control) continue;
    const value = host.overrides[id];
    applied.add(id);
    if (typeof value === "boolean") Object.assign(control, { checked: value });
    else control.value = String(value);
    for (const type of typeof value === "boolean" ? ["click", "input", "change"] : ["input", "change"])
      fire(control, type, { bubbles: true });
  }
}
