import { sequence } from "motionsim";
import { fireworks, kite, snow } from "motionsim/scenes";

export default sequence(
  [
    { scene: snow, preset: "wide", duration: 1.5 },
    { scene: kite, fit: "cover", duration: 2 },
    { scene: fireworks, duration: 1.5 },
  ],
  { fade: 0.5 },
);
