import * as d3 from "d3-ease";

/** Maps progress from 0 to 1 onto a curve from 0 to 1. Progress outside that range counts as its nearer end. */
export type Easing = (progress: number) => number;

const clamped =
  (curve: Easing): Easing =>
  (progress) =>
    progress <= 0 ? 0 : progress >= 1 ? 1 : curve(progress);

/** `In` starts slowly, `Out` ends slowly, and `InOut` does both. */
export const ease = {
  linear: clamped(d3.easeLinear),
  quadIn: clamped(d3.easeQuadIn),
  quadOut: clamped(d3.easeQuadOut),
  quadInOut: clamped(d3.easeQuadInOut),
  cubicIn: clamped(d3.easeCubicIn),
  cubicOut: clamped(d3.easeCubicOut),
  cubicInOut: clamped(d3.easeCubicInOut),
  sinIn: clamped(d3.easeSinIn),
  sinOut: clamped(d3.easeSinOut),
  sinInOut: clamped(d3.easeSinInOut),
  expIn: clamped(d3.easeExpIn),
  expOut: clamped(d3.easeExpOut),
  expInOut: clamped(d3.easeExpInOut),
  circleIn: clamped(d3.easeCircleIn),
  circleOut: clamped(d3.easeCircleOut),
  circleInOut: clamped(d3.easeCircleInOut),
  backIn: clamped(d3.easeBackIn),
  backOut: clamped(d3.easeBackOut),
  backInOut: clamped(d3.easeBackInOut),
  elasticIn: clamped(d3.easeElasticIn),
  elasticOut: clamped(d3.easeElasticOut),
  elasticInOut: clamped(d3.easeElasticInOut),
  bounceIn: clamped(d3.easeBounceIn),
  bounceOut: clamped(d3.easeBounceOut),
  bounceInOut: clamped(d3.easeBounceInOut),
};
