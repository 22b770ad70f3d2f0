import { type ParamInfo, toBoolean } from "../../../../sim/params.js";
import { paramField } from "../../protocol.js";
import { create, fillTrack } from "../dom.js";
import { sliderScale } from "./slider-scale.js";

/** The row of one parameter. */
export interface ParamControl {
  element: HTMLElement;
  show(value: unknown, isChanged: boolean): void;
}

/** Hears a new value; undefined resets it. */
type Change = (value: unknown) => void;

/** One way to set a parameter. */
interface Widget {
  element: HTMLInputElement | HTMLSelectElement;
  show(value: unknown): void;
}

function slider(info: ParamInfo, change: Change): Widget {
  const scale = sliderScale(info);
  const element = create("input", { type: "range", min: "0", max: `${scale.steps}` });
  element.oninput = () => change(scale.valueAt(element.valueAsNumber));
  return {
    element,
    show(value) {
      // Neighbouring positions can round to one value, and a thumb that snapped back could never get past them.
      if (scale.valueAt(element.valueAsNumber) !== Number(value)) element.value = `${scale.positionOf(Number(value))}`;
      element.ariaValueText = String(value);
      fillTrack(element);
    },
  };
}

/** A widget whose value is its element's text. */
function field(element: Widget["element"], change: Change, event = "change"): Widget {
  element.addEventListener(event, () => change(element.value));
  return { element, show: (value) => Object.assign(element, { value: String(value) }) };
}

/** The first is the one that the label names. */
function widgetsFor(info: ParamInfo, change: Change): Widget[] {
  const { default: start, choices } = info;
  if (choices) return [field(create("select", {}, ...choices.map((item) => new Option(`${item}`, `${item}`))), change)];
  if (typeof start === "boolean") {
    const element = create("input", { type: "checkbox", onchange: () => change(element.checked) });
    return [{ element, show: (value) => Object.assign(element, { checked: toBoolean(value) }) }];
  }
  if (typeof start === "number") {
    // A field of the type "number" hides what was typed unless it is a number, which leaves nothing to complain of.
    const box = create("input", { className: "number", inputMode: "decimal", autocomplete: "off" });
    return [field(box, change), slider(info, change)];
  }
  const text = field(create("input", { spellcheck: false }), change);
  const isColor = typeof start === "string" && /^#[\da-f]{6}$/i.test(start);
  return isColor ? [text, field(create("input", { type: "color" }), change, "input")] : [text];
}

export function createParamControl(name: string, info: ParamInfo, change: Change): ParamControl {
  const widgets = widgetsFor(info, (value) => {
    // The others follow a slider or a colour picker at once, however long the scene takes to.
    if (document.activeElement !== inputs[0]) for (const widget of widgets) widget.show(value);
    change(value);
  });
  const inputs = widgets.map(({ element }) => element);
  inputs[0].id = paramField(name);
  for (const other of inputs.slice(1)) other.ariaLabel = name;
  const reset = create(
    "button",
    { className: "quiet", ariaLabel: `Reset ${name}`, onclick: () => change(undefined) },
    "Reset",
  );
  const label = create("label", { htmlFor: inputs[0].id }, name);
  const help = info.help ? [create("p", {}, String(info.help))] : [];
  const element = create("div", { className: "param" }, label, reset, ...inputs, ...help);
  return {
    element,
    show(value, isChanged) {
      element.classList.toggle("changed", isChanged);
      reset.hidden = !isChanged;
      for (const widget of widgets) widget.show(value);
    },
  };
}
