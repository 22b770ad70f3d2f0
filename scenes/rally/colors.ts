import { fade } from "../shared/color.js";
import { palette } from "../shared/palette.js";

/** The desert's own colours, beside the shared palette. */
export const colors = {
  sand: "#f0c98a",
  /** A tint, so that dunes are not islands where the sand is left out. */
  dune: fade("#b5701f", 0.11),
  verge: "#dfae6c",
  dust: "#f8e2b8",
  road: "#3d4568",
  stone: "#c97f5a",
  stoneLit: "#e3a073",
  leaf: "#1f8f76",
  leafLit: "#3dbf94",
  shadow: fade("#4a2a3a", 0.26),
  player: palette.coral,
  opponent: palette.sky,
} as const;

/** How far a shadow falls for each unit of height. */
export const SHADOW = { x: 0.6, y: 0.8 };
