import { fpsValue, frameTime } from "../../../sim/timeline.js";
import type { Commands, Fault } from "../protocol.js";
import { byId, fillTrack, setText } from "./dom.js";
import type { Player, ShownFrame } from "./player.js";

const FAULTS: Record<Fault["during"], [title: string, advice: string]> = {
  load: ["The scene cannot be loaded", "This page carries on as soon as it can."],
  options: ["These settings do not work", "Change or reset them to carry on."],
  run: ["The scene stopped", "Save a fix, and it carries on from this frame."],
};

const HINTS = {
  live: "Pointer and keys go to the scene. Esc stops.",
  watching: "Click the picture to play it yourself.",
  replaying: "This is your play. Save it, or take control again.",
};

/** Milliseconds over which the shown frames are counted. */
const PACE_MS = 1000;

/** The picture, and all that is read out around it. */
export class Screen {
  readonly #player: Player;
  readonly #canvas = byId<HTMLCanvasElement>("picture");
  readonly #ctx = this.#canvas.getContext("2d") as CanvasRenderingContext2D;
  #pace = { since: 0, frames: 0 };

  constructor(player: Player) {
    this.#player = player;
    byId("zoom").onclick = () => setText("zoom", byId("viewport").classList.toggle("actual") ? "1:1" : "Fit");
  }

  showFrame({ frame, image, hash }: ShownFrame): void {
    const canvas = this.#canvas;
    const { width, height } = image;
    if (canvas.style.getPropertyValue("--width") !== `${width}` || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      for (const [name, value] of Object.entries({ width, height, density: devicePixelRatio })) {
        canvas.style.setProperty(`--${name}`, `${value}`);
      }
    }
    this.#ctx.putImageData(image, 0, 0);
    const { fps = [1, 1] } = this.#player.setup.spec ?? {};
    setText("frame", `${frame}`);
    setText("time", `${frameTime(frame, fps).toFixed(2)} s`);
    setText("hash", hash);
    setText("pixels", `${width} × ${height}`);

    const elapsed = performance.now() - this.#pace.since;
    this.#pace.frames++;
    if (!hash && elapsed < PACE_MS) return;
    const isTimed = !hash && this.#pace.frames > 1;
    const shown = isTimed ? `${Math.round((1000 * this.#pace.frames) / elapsed)} of ` : "";
    setText("pace", `${shown}${+fpsValue(fps).toFixed(2)} fps`);
    this.#pace = { since: performance.now(), frames: 0 };
  }

  showState(isRecording: boolean): void {
    const { setup, fault, frame, lastFrame, isPlaying, isLive, isWaiting, liveInput, choice } = this.#player;
    const flags = {
      playing: isPlaying,
      live: isLive,
      recording: isRecording,
      transparent: !!choice.options.transparent,
    };
    for (const [name, isOn] of Object.entries(flags)) document.body.classList.toggle(name, isOn);
    if (setup.scene) {
      setText("name", setup.scene.name);
      setText("description", setup.scene.description);
    }
    const title = `${byId("name").textContent} · preview`;
    if (document.title !== title) document.title = title;
    setText("hint", HINTS[isLive ? "live" : liveInput ? "replaying" : "watching"]);
    setText("last", `${lastFrame}`);
    fillTrack(Object.assign(byId<HTMLInputElement>("scrubber"), { max: `${lastFrame}`, value: `${frame}` }));

    const kind = document.querySelector<HTMLInputElement>("[name=kind]:checked")?.value as keyof Commands;
    if (setup.commands) setText("command", setup.commands[kind] + (kind === "still" ? ` ${frame}` : ""));

    byId("waiting").hidden = !isWaiting;
    byId("fault").hidden = !fault;
    if (!fault) return;
    setText("fault-title", FAULTS[fault.during][0]);
    setText("fault-message", fault.message);
    setText("fault-advice", FAULTS[fault.during][1]);
  }
}
