export { Camera, type CameraOptions, type CameraTarget } from "./camera.js";
export { Outline } from "./outline.js";
export { Skidder } from "./skidder.js";
export { Timer } from "./timer.js";
