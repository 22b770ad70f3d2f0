import { overlay } from "motionsim";
import { fireworks, snow } from "motionsim/scenes";

export default overlay(fireworks, { scene: snow, fit: "reshape", opacity: 0.8 });
