// The parts of the kit that scenes call in their inner loops. V8 inlines no call from one realm to another, which
// doubles the cost of such a loop, so each sandbox evaluates these for itself.
export * from "../../kit/game/index.js";
export * from "../../kit/motion/index.js";
export * from "../../kit/pixels/index.js";
