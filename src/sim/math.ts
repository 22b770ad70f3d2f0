// The engine's own transcendental functions differ in their last bits between CPU families and Node versions.
// These are built from the operations that IEEE 754 fixes exactly, so they give the same bits everywhere.
import acos from "@stdlib/math-base-special-acos";
import acosh from "@stdlib/math-base-special-acosh";
import asin from "@stdlib/math-base-special-asin";
import asinh from "@stdlib/math-base-special-asinh";
import atan from "@stdlib/math-base-special-atan";
import atan2 from "@stdlib/math-base-special-atan2";
import atanh from "@stdlib/math-base-special-atanh";
import cbrt from "@stdlib/math-base-special-cbrt";
import cos from "@stdlib/math-base-special-cos";
import cosh from "@stdlib/math-base-special-cosh";
import exp from "@stdlib/math-base-special-exp";
import expm1 from "@stdlib/math-base-special-expm1";
import scaledHypot from "@stdlib/math-base-special-hypot";
import ln from "@stdlib/math-base-special-ln";
import log1p from "@stdlib/math-base-special-log1p";
import log2 from "@stdlib/math-base-special-log2";
import log10 from "@stdlib/math-base-special-log10";
import realPow from "@stdlib/math-base-special-pow";
import sin from "@stdlib/math-base-special-sin";
import sinh from "@stdlib/math-base-special-sinh";
import tan from "@stdlib/math-base-special-tan";
import tanh from "@stdlib/math-base-special-tanh";

function hypot(...values: number[]): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i] * values[i];
  if (sum > 1e-280 && sum < 1e280) return Math.sqrt(sum);
  if (values.some((value) => Math.abs(value) === Infinity)) return Infinity;
  return values.reduce((length, value) => scaledHypot(length, +value), 0);
}

/** Scenes' `**` is compiled to this, so it takes BigInts too. The language fixes the results for 0, NaN and infinity. */
function pow(base: number, exponent: number): number {
  if (typeof base === "bigint") return base ** exponent;
  if (exponent === 2) return base * base;
  if (!Number.isFinite(base * exponent) || base === 0 || exponent === 0) return base ** exponent;
  return realPow(+base, +exponent);
}

/** Stand-ins for every `Math` function that the language lets an engine approximate. */
export const portable = {
  acos: (x: number): number => acos(+x),
  acosh: (x: number): number => acosh(+x),
  asin: (x: number): number => asin(+x),
  asinh: (x: number): number => asinh(+x),
  atan: (x: number): number => atan(+x),
  atan2: (y: number, x: number): number => atan2(+y, +x),
  atanh: (x: number): number => atanh(+x),
  cbrt: (x: number): number => cbrt(+x),
  cos: (x: number): number => cos(+x),
  cosh: (x: number): number => cosh(+x),
  exp: (x: number): number => exp(+x),
  expm1: (x: number): number => expm1(+x),
  hypot,
  log: (x: number): number => ln(+x),
  log1p: (x: number): number => log1p(+x),
  log2: (x: number): number => log2(+x),
  log10: (x: number): number => log10(+x),
  pow,
  sin: (x: number): number => sin(+x),
  sinh: (x: number): number => sinh(+x),
  tan: (x: number): number => tan(+x),
  tanh: (x: number): number => tanh(+x),
};
