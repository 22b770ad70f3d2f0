export { Body, type BodyOptions, type Bounds, type Pose } from "./body.js";
export { angleBetween, clamp, degrees, lerp, lerpAngle, radians, smoothstep, TAU, wrap } from "./numbers.js";
export { Rotation } from "./rotation.js";
export { type Vec, vec } from "./vec.js";
