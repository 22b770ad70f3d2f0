import { palette } from "motionsim";

/** A plot's colours. */
export interface Theme {
  /** A background that suits it, for the scene's `background`. A plot does not fill its rectangle. */
  readonly background: string;
  /** The title. */
  readonly text: string;
  /** Tick labels, axis labels and the legend. */
  readonly muted: string;
  readonly grid: string;
  readonly axis: string;
  /** For the lines or bars, in turn. */
  readonly colors: readonly string[];
}

export const themes: { readonly dark: Theme; readonly light: Theme } = {
  dark: {
    background: palette.night,
    text: palette.paper,
    muted: palette.muted,
    grid: "#1b2342",
    axis: "#3a4778",
    colors: [palette.sky, palette.coral, palette.amber, palette.mint, palette.violet, palette.paper],
  },
  light: {
    background: "#ffffff",
    text: palette.night,
    muted: "#566082",
    grid: "#e6e9f2",
    axis: "#9aa3c0",
    colors: ["#1673c4", "#dc4436", "#b97a00", "#0b946c", "#7553e0", palette.night],
  },
};

export function themeOf(theme: "dark" | "light" | Theme = "dark"): Theme {
  if (typeof theme === "object") return theme;
  if (Object.hasOwn(themes, theme)) return themes[theme];
  throw new RangeError(`A plot's theme must be "dark", "light" or a Theme, not ${JSON.stringify(theme)}`);
}
