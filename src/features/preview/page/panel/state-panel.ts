import type { StateRow } from "../../protocol.js";
import { byId, create, setText } from "../dom.js";
import type { Player } from "../player.js";
import type { Frame } from "../server.js";

/** Children that unfolding a part shows, and that asking for more adds. */
const PAGE = 50;

/** The state at the paused frame, as a tree. What is unfolded stays so from frame to frame. */
export class StatePanel {
  readonly #player: Player;

  constructor(player: Player) {
    this.#player = player;
    player.unfolded.state = PAGE;
  }

  show(): void {
    const { isPlaying } = this.#player;
    byId("state").hidden = isPlaying;
    byId("state-note").hidden = !isPlaying;
    if (isPlaying) setText("step", "");
  }

  showFrame({ state }: Frame): void {
    if (!state) return;
    const focused = document.activeElement?.closest("#state button")?.id;
    setText("step", `after step ${state.tick}`);
    // The state itself needs a line only if it has no parts.
    const rows = state.rows.length > 1 ? state.rows.slice(1) : state.rows;
    byId("state").replaceChildren(...rows.map((row) => this.#line(row)));
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  #line({ path, depth, name, text, size, after }: StateRow): HTMLElement {
    const player = this.#player;
    const { unfolded } = player;
    const parts = [...(name ? [create("b", {}, name)] : []), create("span", {}, text)];
    const line = create(size ? "button" : "div", { title: after === undefined ? `${path}: ${text}` : "" }, ...parts);
    line.style.setProperty("--depth", `${Math.max(0, depth - 1)}`);
    if (!size) return line;
    line.id = `${after === undefined ? "fold" : "more"}-${path}`;
    if (after === undefined) line.ariaExpanded = `${!!unfolded[path]}`;
    line.onclick = () => {
      unfolded[path] = after === undefined ? (unfolded[path] ? 0 : PAGE) : after + PAGE;
      player.seek(player.frame);
    };
    return line;
  }
}
