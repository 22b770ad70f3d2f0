import { defineScene } from "motionsim";
import { palette } from "../shared/palette.js";
import { autopilot } from "./autopilot.js";
import { drawGame, prepare } from "./draw.js";
import { createGame, stepGame } from "./game.js";
import { params } from "./params.js";
import { drawStarfield } from "./starfield.js";

export default defineScene({
  description: "A ship shoots its way through waves of splitting rocks",
  size: [550, 400],
  duration: 35,
  background: palette.night,
  params,
  init: (setup) => createGame(setup),
  step: (game, step) => stepGame(game, step.hasInput ? step.keys : autopilot(game, step), step),
  prepare,
  backdrop: drawStarfield,
  draw: drawGame,
});
