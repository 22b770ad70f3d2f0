// What `import ... from "motionsim/scenes"` gives. A scene's bundle takes only those that it names.
export { default as accelerate } from "./accelerate.js";
export { default as asteroids } from "./asteroids/index.js";
export { default as bounce } from "./bounce.js";
export { default as circle } from "./circle.js";
export { default as cloth } from "./cloth/index.js";
export { default as fireworks } from "./fireworks/index.js";
export { default as follow } from "./follow.js";
export { default as gas } from "./gas.js";
export { default as gravity } from "./gravity.js";
export { default as kite } from "./kite/index.js";
export { default as orbit } from "./orbit/index.js";
export { default as pendulum } from "./pendulum/index.js";
export { default as rally } from "./rally/index.js";
export { default as reaction } from "./reaction.js";
export { default as snow } from "./snow/index.js";
export { default as spring } from "./spring.js";
export { default as swarm } from "./swarm/index.js";
