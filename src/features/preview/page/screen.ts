import { fpsValue, frameTime } from "../../../sim/timeline.js";
import type { Fault } from "../protocol.js";
import type { Connection } from "./connection.js";
import { byId, fillTrack, setText } from "./dom.js";
import type { Player } from "./player.js";
import type { Frame } from "./server.js";

type Notice = [title: string, message: string, advice: string];

const FAULTS: Record<Fault["during"], [title: string, advice: string]> = {
  load: ["The scene cannot be loaded", "This page carries on as soon as it can."],
  options: ["These settings do not work", "Change or reset them to carry on."],
  run: ["The scene stopped", "Save a fix, and it carries on from this frame."],
};

const HINTS = {
  live: "Pointer and keys go to the scene. Esc stops.",
  watching: "Click the picture to play it yourself.",
  replaying: "This is your play. Save it, or take control again.",
  scripted: "An input script is playing.",
  picking: "Drag over the part of the picture to show.",
};

/** Milliseconds over which the shown frames are counted. */
const PACE_MS = 1000;

/** The picture, and all that is read out around it. */
export class Screen {
  readonly #player: Player;
  readonly #connection: Connection;
  readonly #canvas = byId<HTMLCanvasElement>("picture");
  readonly #ctx = this.#canvas.getContext("2d") as CanvasRenderingContext2D;
  #pace = { since: 0, frames: 0 };

  constructor(player: Player, connection: Connection) {
    this.#player = player;
    this.#connection = connection;
    byId("zoom").onclick = () => setText("zoom", byId("viewport").classList.toggle("actual") ? "1:1" : "Fit");
  }

  showFrame(number: number, { image, width, height, state, notices }: Frame): void {
    const canvas = this.#canvas;
    if (canvas.style.getPropertyValue("--width") !== `${width}` || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      for (const [name, value] of Object.entries({ width, height, density: devicePixelRatio })) {
        canvas.style.setProperty(`--${name}`, `${value}`);
      }
    }
    this.#ctx.putImageData(image, 0, 0);
    const { fps = [1, 1] } = this.#player.setup.output?.spec ?? {};
    setText("frame", `${number}`);
    setText("time", `${frameTime(number, fps).toFixed(2)} s`);
    if (notices.length) setText("notices", [...new Set(notices)].join("\n"));
    setText("hash", state?.hash ?? "");
    setText("pixels", `${width} × ${height}`);

    const elapsed = performance.now() - this.#pace.since;
    this.#pace.frames++;
    if (!state && elapsed < PACE_MS) return;
    const isTimed = !state && this.#pace.frames > 1;
    const shown = isTimed ? `${Math.round((1000 * this.#pace.frames) / elapsed)} of ` : "";
    setText("pace", `${shown}${+fpsValue(fps).toFixed(2)} fps`);
    this.#pace = { since: performance.now(), frames: 0 };
  }

  show(isRecording: boolean): void {
    const { setup, frame, lastFrame, isPlaying, isLive, isOnline, waiting, liveInput, options } = this.#player;
    const { classList } = document.body;
    const flags = { playing: isPlaying, live: isLive, recording: isRecording, transparent: !!options.transparent };
    for (const [name, isOn] of Object.entries(flags)) classList.toggle(name, isOn);
    if (setup.scene) {
      setText("name", setup.scene.name);
      setText("description", setup.scene.description);
    }
    const title = `${byId("name").textContent} · preview`;
    if (document.title !== title) document.title = title;
    const doing = isLive ? "live" : liveInput ? "replaying" : options.input ? "scripted" : "watching";
    setText("hint", HINTS[classList.contains("picking") ? "picking" : doing]);
    setText("last", `${lastFrame}`);
    const position = { max: `${lastFrame}`, value: `${frame}`, ariaValueText: `Frame ${frame} of ${lastFrame}` };
    fillTrack(Object.assign(byId<HTMLInputElement>("scrubber"), position));

    byId("waiting").hidden = !waiting || !isOnline;
    const part = typeof waiting === "object" ? waiting.done / waiting.total : undefined;
    setText("waiting-text", part === undefined ? "Working…" : `To frame ${frame}: ${Math.floor(100 * part)}%`);
    Object.assign(byId("seek-progress"), { hidden: part === undefined, value: part ?? 0 });

    const notice = this.#notice();
    byId("fault").hidden = !notice;
    byId("other-scene").hidden = !this.#connection.otherScene;
    for (const [index, id] of ["fault-title", "fault-message", "fault-advice"].entries())
      setText(id, notice?.[index] ?? "");
  }

  #notice(): Notice | undefined {
    const { fault, isOnline } = this.#player;
    const { status, otherScene } = this.#connection;
    if (isOnline) return fault && [FAULTS[fault.during][0], fault.message, FAULTS[fault.during][1]];
    const kept = "This tab keeps its settings and its play, and carries on by itself.";
    if (!otherScene) return ["The preview has stopped", status?.command ?? "", `Run that in the same folder. ${kept}`];
    const advice = `Stop that preview, and start this tab's scene again on port ${location.port}. ${kept}`;
    return [`This address now shows another scene`, status?.command ?? "", advice];
  }
}
