import { messageOf } from "../../../../base/errors.js";
import { formatBytes } from "../../../../base/units.js";
import type { OutputKind, RenderStatus, Status } from "../../protocol.js";
import type { Connection } from "../connection.js";
import { byId, create, onSingleClick, setText, toast } from "../dom.js";
import type { Player } from "../player.js";
import { post } from "../server.js";

const chosenKind = () => document.querySelector<HTMLInputElement>("[name=kind]:checked")?.value as OutputKind;

function describe(render: RenderStatus): string {
  const { out, notices } = render;
  if (render.state === "running")
    return `Rendering ${out}${render.total ? `: ${render.done} of ${render.total}` : "…"}`;
  if (render.state === "done") return [`Wrote ${out} (${formatBytes(render.bytes)})`, ...notices].join("\n");
  return render.state === "failed" ? `Not rendered: ${render.message}` : "Cancelled. Nothing was written.";
}

/** The command that renders what is shown, and the button that does so. */
export class OutputPanel {
  readonly #player: Player;
  readonly #connection: Connection;

  /** `endPlay` ends any live play, so that the clip has a length. */
  constructor(player: Player, connection: Connection, endPlay: () => void) {
    this.#player = player;
    this.#connection = connection;
    for (const tab of document.getElementsByName("kind")) tab.onchange = () => this.show();
    byId("copy").onclick = async () => {
      await navigator.clipboard.writeText(byId("command").textContent);
      toast("Copied the command");
    };
    onSingleClick("render", async () => {
      endPlay();
      // Playing would take the processor from the render.
      player.seek(player.frame, false);
      // A click here may be what ended the typing in a field.
      if (player.edits.size) await player.edit("render", (options) => options);
      const request = { options: player.options, events: player.liveInput?.events };
      this.#ask("/render", { ...request, kind: chosenKind(), frame: this.#stillFrame() });
    });
    onSingleClick("cancel", () => this.#ask("/cancel"));
  }

  show(): void {
    const { setup, isOnline } = this.#player;
    const kind = chosenKind();
    const command = setup.commands && setup.commands[kind] + (kind === "still" ? ` ${this.#stillFrame()}` : "");
    if (byId("command").textContent !== (command ?? "")) {
      // A line would otherwise break at a flag's hyphens.
      const parts = (command ?? "").split(/(--[\w-]{1,20})/);
      byId("command").replaceChildren(...parts.map((part, index) => (index % 2 ? create("span", {}, part) : part)));
    }
    byId<HTMLButtonElement>("copy").disabled = !command;
    byId<HTMLButtonElement>("render").disabled = !command || !isOnline;

    const render = isOnline ? this.#connection.status?.render : undefined;
    const isRunning = render?.state === "running";
    byId("render").hidden = isRunning;
    byId("cancel").hidden = !isRunning;
    Object.assign(byId("render-progress"), {
      hidden: !isRunning,
      value: isRunning ? render.done / (render.total || 1) : 0,
    });
    setText("render-status", render ? describe(render) : "");
    byId("render-status").className = render?.state ?? "";
  }

  /** A frame of the hold is the last one that moves. */
  #stillFrame(): number {
    const { frame, isLive, setup } = this.#player;
    return isLive ? frame : Math.min(frame, (setup.output?.spec.frames ?? Infinity) - 1);
  }

  async #ask(path: string, body?: object): Promise<void> {
    try {
      this.#connection.take(await post<Status>(path, body));
      this.show();
    } catch (error) {
      toast(`Not done: ${messageOf(error)}`);
    }
  }
}
