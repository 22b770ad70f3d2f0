import type { Encoding } from "../encoding.js";

/** Kilobits a second of a lossy sound track. It gives way with the picture, or a small budget would all go to sound. */
export const soundKbps = ({ squeeze }: Encoding): number => Math.max(32, Math.round(160 * 0.75 ** squeeze));
