// Which options go together. The command line, the library, the project file and the preview all choose from these.

/** What decides the simulation. */
export const SIMULATION_OPTIONS = ["seed", "set", "preset", "input", "window", "canvas"] as const;
/** When each frame is. */
export const CLOCK_OPTIONS = ["fps", "speed"] as const;
/** Which frames there are. */
export const RANGE_OPTIONS = ["frames", "duration", "start"] as const;
/** The order that they are shown in. */
export const ORDER_OPTIONS = ["loop", "hold"] as const;
export const SIZE_OPTIONS = ["size", "scale"] as const;
/** How a frame is drawn. */
export const PICTURE_OPTIONS = [
  ...SIZE_OPTIONS,
  "view",
  "fit",
  "caption",
  "transparent",
  "motionBlur",
  "shutter",
] as const;
/** Several simulations side by side. */
export const GRID_OPTIONS = ["vary", "seeds"] as const;
/** All that decides one frame's pixels. */
export const FRAME_OPTIONS = [...SIMULATION_OPTIONS, ...CLOCK_OPTIONS, ...PICTURE_OPTIONS, ...GRID_OPTIONS] as const;
export const FILE_OPTIONS = ["out", "format", "quality", "maxSize", "mute", "audio", "fields"] as const;
export const ANIMATED_IMAGE_OPTIONS = ["plays", "colors", "dither", "lossy", "matte"] as const;
export const WORK_OPTIONS = ["jobs", "timeLimit"] as const;
