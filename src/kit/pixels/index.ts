export type { Blend } from "./blend.js";
export { type Color, hsl, mixColors, rgb, toColor } from "./color.js";
export { drawParticles, type ParticleBatch, type ParticleStyle } from "./draw-particles.js";
export type { LayerOptions } from "./draw-pixels.js";
export { FeedbackBitmap, type FeedbackDrawOptions, type FeedbackOptions, glowKernel } from "./feedback-bitmap.js";
export type { Kernel } from "./kernel.js";
export { LightPen } from "./light-pen.js";
export { createParticles, type Particles, type ParticleValues } from "./particles.js";
