import { grid } from "motionsim";
import { bounce, orbit, spring } from "motionsim/scenes";

const params = { labels: false };

export default grid([
  { scene: bounce, params, label: "Collision" },
  { scene: spring, params, label: "Oscillation" },
  { scene: orbit, params, label: "Rotation" },
]);
