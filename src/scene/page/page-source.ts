import type { PackageFont } from "../../raster/text/font-packages.js";
import type { ParamValue } from "../../sim/params.js";

export type Size = readonly [width: number, height: number];

/** The canvas that is rendered, as it is at frame 0. */
export interface Stage {
  /** As it is shown, in CSS pixels. */
  size: Size;
  /** Its own `width` and `height`. */
  bitmap: Size;
  /** Whether its styles ask for its pixels to show as squares. */
  isPixelated: boolean;
}

/** An element as the HTML parser gave it. Strings are text. */
export interface MarkupElement {
  tag: string;
  attributes: Record<string, string>;
  children: (MarkupElement | string)[];
  isSvg?: boolean;
  /** What a `<script>` runs: a place in `PageSource.scripts` or among the bundled modules, or our silent p5.sound. */
  runs?: { script: number; isDeferred: boolean } | { module: number } | { sound: true };
}

/** A classic script, ready to run. */
export interface PageScript {
  code: string;
  /** The absolute path of its file, and where in that it starts, counted from 0. */
  path: string;
  line: number;
  column: number;
  /** Whether it is somebody else's, such as p5. An error inside it is shown where the page called it. */
  isLibrary: boolean;
}

/** What a compiled page has beside a scene's `code` and `map`, which hold its modules. */
export interface PageSource {
  /** The HTML file's absolute path, also where a lone sketch has none. Addresses are relative to it. */
  document: string;
  title: string;
  markup: MarkupElement;
  scripts: PageScript[];
  /** Of its markup, scripts and modules alone. */
  codeHash: string;
  /** The top-level variables that start as literals. */
  variables: Record<string, ParamValue>;
  /** The hash of each file that the page may read as it runs, by its path from the page's folder. */
  readable: Record<string, string>;
  /** Styles that its modules import. */
  styles: string;
  fontPackages: PackageFont[];
  notices: string[];
  /** The scripts that it names and that do not exist, by absolute path. */
  missing: string[];
  /** What a first run, with nothing set, has shown. */
  defaults?: { stage: Stage; params: Record<string, ParamValue> };
}

/** The global through which rewritten scripts reach the host. */
export const HOOKS = "__motionsim";

export const DEFAULT_WINDOW: Size = [1280, 720];
