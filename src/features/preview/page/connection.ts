import type { Status } from "../protocol.js";
import { toast } from "./dom.js";
import { withNewFlags } from "./options.js";
import type { Player } from "./player.js";
import { TAB } from "./server.js";

const POLL_MS = 200;

/** Undefined if the server does not answer. */
export const fetchStatus = (): Promise<Status | undefined> =>
  fetch("/status")
    .then((response) => response.json())
    .catch(() => undefined);

/**
 * Follows the server: its saves, its renders, its going and its coming back. It polls, because a browser has six
 * connections for all tabs together, and a stream for each tab would use them up.
 */
export class Connection {
  /** The last that a server of this tab's scene gave. */
  status: Status | undefined;
  /** What the server at this address shows, if that is not this tab's scene. */
  otherScene: string | undefined;
  readonly #scene: string;
  readonly #player: Player;

  constructor(scene: string, player: Player, first: Status) {
    this.#scene = scene;
    this.#player = player;
    this.take(first);
    addEventListener("pagehide", () => {
      fetch("/leave", { method: "POST", body: JSON.stringify({ tab: TAB, options: {} }), keepalive: true }).catch(
        () => {},
      );
    });
  }

  async run(onStatus: () => void): Promise<never> {
    for (;;) {
      await new Promise((resolve) =>
        document.hidden
          ? document.addEventListener("visibilitychange", resolve, { once: true })
          : setTimeout(resolve, POLL_MS),
      );
      this.take(await fetchStatus());
      onStatus();
    }
  }

  take(status: Status | undefined): void {
    const [player, before] = [this.#player, this.status];
    const wasOnline = player.isOnline;
    player.isOnline = status?.scene === this.#scene;
    this.otherScene = player.isOnline ? undefined : status?.scene;
    if (!status || !player.isOnline) return;
    this.status = status;
    if (wasOnline && status.revision === (before ?? status).revision) return;
    if (before) player.options = withNewFlags(player.options, before.options, status.options);
    toast(wasOnline ? "Reloaded" : "Connected again");
    player.refresh();
  }
}
