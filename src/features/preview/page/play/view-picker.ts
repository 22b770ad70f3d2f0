import { byId } from "../dom.js";
import type { StageMap } from "./stage-map.js";

/** Pixels. A smaller drag is a slip of the hand. */
const SMALLEST = 8;

/** Lets the user drag a rectangle on the picture. `onPick` gets it as `--view` takes it. */
export function bindViewPicker(stage: StageMap, onPick: (view: string) => void): void {
  const [button, viewport, marquee] = ["pick-view", "viewport", "marquee"].map((id) => byId(id));
  let first: { event: PointerEvent; point: readonly number[] } | undefined;
  const setPicking = (isPicking: boolean) => {
    button.ariaPressed = `${isPicking}`;
    document.body.classList.toggle("picking", isPicking);
    [first, marquee.hidden] = [undefined, true];
  };
  button.onclick = () => setPicking(button.ariaPressed !== "true");
  addEventListener("keydown", ({ key }) => key === "Escape" && setPicking(false));

  const begin = (event: PointerEvent) => {
    if (button.ariaPressed !== "true") return;
    // Or the picture would take it for the start of a play.
    event.stopPropagation();
    viewport.setPointerCapture(event.pointerId);
    first = { event, point: stage.pointOf(event) };
  };
  viewport.addEventListener("pointerdown", begin, { capture: true });
  viewport.onpointermove = ({ clientX, clientY }) => {
    if (!first) return;
    const { clientX: x, clientY: y } = first.event;
    const box = { left: Math.min(x, clientX), top: Math.min(y, clientY), width: x - clientX, height: y - clientY };
    for (const [name, value] of Object.entries(box)) marquee.style.setProperty(name, `${Math.abs(value)}px`);
    marquee.hidden = false;
  };
  viewport.onpointerup = (event) => {
    if (!first) return;
    const isLarge = Math.min(marquee.offsetWidth, marquee.offsetHeight) >= SMALLEST;
    const [[x, y], [toX, toY]] = [first.point, stage.pointOf(event)].map((point) => point.map(Math.round));
    setPicking(false);
    if (isLarge) onPick([Math.min(x, toX), Math.min(y, toY), Math.abs(toX - x), Math.abs(toY - y)].join());
  };
}
