export { Body, type BodyOptions, type Bounds, type Pose } from "./body.js";
export { Grip, type GripOptions } from "./grip.js";
export { angleBetween, clamp, degrees, lerp, lerpAngle, radians, smoothstep, TAU, wrap } from "./numbers.js";
export { Ribbon, type RibbonOptions, type RibbonWave } from "./ribbon.js";
export { Rotation } from "./rotation.js";
export { Trail } from "./trail.js";
export { type Vec, vec } from "./vec.js";
export { bounceOffWalls, Wall, type WallOptions } from "./wall.js";
