import { overlay } from "motionsim";
import { rally, snow } from "motionsim/scenes";

export default overlay(rally, { scene: snow, fit: "reshape", params: { radius: 5 } });
