export { type Embedded, type EmbeddedLook, type EmbedOptions, embed, type PlayOptions } from "./embed.js";
export { type GridOptions, grid } from "./grid.js";
export { type Layer, overlay } from "./overlay.js";
export { type SequenceOptions, sequence } from "./sequence.js";
