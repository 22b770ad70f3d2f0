/** The colours that the built-in scenes, sheets and pages share. */
export const palette = {
  night: "#0b1020",
  panel: "#161d36",
  line: "#2c3760",
  muted: "#8793b8",
  paper: "#f4f1ea",
  coral: "#ff6b5e",
  amber: "#ffc24b",
  mint: "#4fe0b0",
  sky: "#55b9ff",
  violet: "#a78bfa",
} as const;

/** The type that the built-in scenes, sheets and pages share; `size` is in stage units. */
export const fonts = {
  label: (size: number) => `${size}px sans-serif`,
  title: (size: number) => `bold ${size}px sans-serif`,
  figures: (size: number) => `${size}px monospace`,
};
