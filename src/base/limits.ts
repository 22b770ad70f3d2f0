/** What motionsim refuses at once. Each is well above real use. */
export const LIMITS = {
  /** Pixels a side, of an output or a stage. */
  side: 8192,
  /** Pixels of an image that is loaded: a gigabyte once decoded. */
  imagePixels: 2 ** 28,
  /** Frames; frame numbers have six digits. */
  frames: 999_999,
  /** Frames a second. */
  fps: 1000,
  /** Steps a second. */
  rate: 10_000,
  /** Steps before the last frame of one render. */
  steps: 1_000_000_000,
  /** Simulated seconds in a second of output; and one over the slowest. */
  speed: 10_000,
  /** A GIF's frame lasts 655 seconds at most. */
  holdSeconds: 300,
  captionCharacters: 1000,
  /** Simulations side by side in one output. */
  panels: 64,
  /** Of a CSV file. A spreadsheet has 16,384. */
  columns: 10_000,
  jobs: 256,
  motionBlurSamples: 64,
  trailSeconds: 10,
  soundSeconds: 3600,
  inputEvents: 200_000,
  /** Bytes of a project file or an input script. */
  documentBytes: 16 * 1024 * 1024,
} as const;

/** Seconds that one call into a scene may take, unless `--time-limit` says otherwise. */
export const DEFAULT_TIME_LIMIT = 30;
