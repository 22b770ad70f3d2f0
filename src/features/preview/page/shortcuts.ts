import { byId } from "./dom.js";
import type { LivePlay } from "./play/live-play.js";
import type { Player } from "./player.js";

/** Frames that Shift and an arrow key move by. */
const LONG_STEP = 10;

/** Whether a control has a use of its own for a key. One that was only clicked has none: the user is done with it. */
function ownsKey(target: HTMLElement, key: string, wasClicked: boolean): boolean {
  if (target.matches("aside [type=range]")) return key !== " ";
  if (target.matches("select")) return !wasClicked || !/^( |ArrowLeft|ArrowRight)$/.test(key);
  if (target.matches("[type=radio]")) return !wasClicked && key.startsWith("Arrow");
  if (target.matches("button, summary, [type=checkbox], [type=color]"))
    return !wasClicked && (key === " " || key === "Enter");
  return target.matches("aside input");
}

/** The buttons under the picture, and the keys that do the same. */
export function bindTransport(player: Player, live: LivePlay): void {
  const goTo = (frame: number, isPlaying = false) => {
    // A play can go on frame by frame, but what has been played cannot be played again.
    if (frame !== player.frame + 1) live.stop();
    player.seek(Math.max(0, player.isLive ? frame : Math.min(frame, player.lastFrame)), isPlaying);
  };
  const togglePlay = () => player.seek(player.frame, !player.isPlaying);
  const scrubber = byId<HTMLInputElement>("scrubber");
  scrubber.oninput = () => goTo(scrubber.valueAsNumber);
  byId("play").onclick = togglePlay;
  byId("rewind").onclick = () => goTo(0, player.isPlaying);
  byId("back").onclick = () => goTo(player.frame - 1);
  byId("forward").onclick = () => goTo(player.frame + 1);

  const shortcuts: Record<string, (step: number) => void> = {
    " ": togglePlay,
    ArrowLeft: (step) => goTo(player.frame - step),
    ArrowRight: (step) => goTo(player.frame + step),
    Home: () => goTo(0, player.isPlaying),
    End: () => goTo(player.lastFrame),
    s: () => byId("shuffle").click(),
    m: () => byId("sound").click(),
  };
  let wasClicked = false;
  const noteClick = () => {
    wasClicked = true;
  };
  addEventListener("pointerdown", noteClick, { capture: true });
  addEventListener("keydown", (event) => {
    const { key } = event;
    const target = event.target as HTMLElement;
    if (key === "Tab") wasClicked = false;
    if (target.closest("dialog[open]")) return;
    if (key === "Escape") return live.stop();
    if (ownsKey(target, key, wasClicked)) return;
    const isTaken = live.press(event);
    if (!isTaken && (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(shortcuts, key))) return;
    event.preventDefault();
    // A control that kept the focus would still act when Space comes up.
    if (wasClicked && !target.matches("canvas, [type=range]")) target.blur();
    if (!isTaken) shortcuts[key](event.shiftKey ? LONG_STEP : 1);
  });
}
