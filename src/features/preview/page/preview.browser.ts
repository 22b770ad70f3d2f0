import "./preview.css";
import { palette } from "../../../base/palette.js";
import type { Choice } from "../protocol.js";
import { byId, toast } from "./dom.js";
import { LivePlay } from "./live-play.js";
import { Player } from "./player.js";
import { Screen } from "./screen.js";
import { SettingsPanel } from "./settings-panel.js";

/** Frames that Shift and an arrow key move by. */
const LONG_STEP = 10;

function bindTransport(player: Player, live: LivePlay): void {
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
  };
  addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (event.key === "Escape") return live.stop();
    // A slider has no use for Space, so it still plays and pauses after tuning.
    if (target.matches("aside input, select") && !(event.key === " " && target.matches("[type=range]"))) return;
    if (live.press(event)) return event.preventDefault();
    const isButtonPress = event.key === " " && target.matches("button");
    if (isButtonPress || event.ctrlKey || event.metaKey || event.altKey || !shortcuts[event.key]) return;
    event.preventDefault();
    shortcuts[event.key](event.shiftKey ? LONG_STEP : 1);
  });
  // A button that was clicked would keep the focus, and take Space for itself.
  addEventListener("click", ({ target, detail }) => detail && (target as Element).closest("button")?.blur());
}

function start(choice: Choice): void {
  const showState = () => {
    live.show();
    screen.showState(live.isRecording);
  };
  const player: Player = new Player(choice, {
    onState: showState,
    onSetup() {
      settings.show();
      showState();
    },
    onFrame(frame) {
      screen.showFrame(frame);
      showState();
    },
  });
  const screen = new Screen(player);
  const settings = new SettingsPanel(player);
  const live = new LivePlay(player);
  bindTransport(player, live);
  for (const tab of document.getElementsByName("kind")) tab.onchange = showState;
  byId("copy").onclick = async () => {
    await navigator.clipboard.writeText(byId("command").textContent);
    toast("Copied the command");
  };

  const changes = new EventSource("/changes");
  changes.onopen = changes.onerror = () => player.refresh();
  changes.onmessage = () => {
    toast("Reloaded");
    player.refresh();
  };
  player.run();
}

for (const [name, color] of Object.entries(palette)) document.documentElement.style.setProperty(`--${name}`, color);
fetch("/choice")
  .then((response) => response.json())
  .then(start);
