import "./preview.css";
import { palette } from "../../../base/palette.js";
import type { Status } from "../protocol.js";
import { addressWriter, readAddress } from "./address.js";
import { Connection, fetchStatus } from "./connection.js";
import { setText } from "./dom.js";
import { OutputPanel } from "./panel/output-panel.js";
import { SettingsPanel } from "./panel/settings-panel.js";
import { StatePanel } from "./panel/state-panel.js";
import { LivePlay } from "./play/live-play.js";
import { Plays } from "./play/plays.js";
import { StageMap } from "./play/stage-map.js";
import { bindViewPicker } from "./play/view-picker.js";
import { Player } from "./player.js";
import { Screen } from "./screen.js";
import { bindTransport } from "./shortcuts.js";
import { Speaker } from "./speaker.js";

function start(status: Status): void {
  const address = readAddress();
  const scene = address?.scene ?? status.scene;
  const show = () => {
    live.show();
    plays.show();
    output.show();
    state.show();
    screen.show(live.isRecording);
    writeAddress();
  };
  const player: Player = new Player(address ?? { options: status.options, frame: 0, isPlaying: true }, new Speaker(), {
    onState: show,
    onSetup() {
      // The next frame brings those that still hold.
      setText("notices", "");
      settings.show();
      show();
    },
    onFrame(number, frame) {
      stage.placements = frame.placements;
      screen.showFrame(number, frame);
      state.showFrame(frame);
      show();
    },
  });
  const writeAddress = addressWriter(scene, player);
  const connection = new Connection(scene, player, status);
  const screen = new Screen(player, connection);
  const stage = new StageMap();
  const plays = new Plays(player);
  const live = new LivePlay(player, plays, stage);
  const settings = new SettingsPanel(player);
  const state = new StatePanel(player);
  const output = new OutputPanel(player, connection, () => live.stop());
  bindTransport(player, live);
  bindViewPicker(stage, (view) => settings.change("view", { view }));
  if (player.isOnline) plays.restoreDraft();
  connection.run(show);
  player.run();
}

for (const [name, color] of Object.entries(palette)) document.documentElement.style.setProperty(`--${name}`, color);
fetchStatus().then((status) => (status ? start(status) : location.reload()));
