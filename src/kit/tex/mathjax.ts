import { createRequire } from "node:module";
import { join } from "node:path";
import { requirePackage } from "../../base/package.js";

const PACKAGE = "@mathjax/src";

/** The TeX packages that are on, by folder and configuration file. None of them reads a file or writes HTML. */
const TEX_PACKAGES = {
  base: "Base",
  ams: "Ams",
  boldsymbol: "Boldsymbol",
  braket: "Braket",
  cancel: "Cancel",
  color: "Color",
  mathtools: "Mathtools",
  newcommand: "Newcommand",
  textmacros: "TextMacros",
};

/** An element of the SVG that MathJax makes. Text nodes have no attributes or children, but a value. */
export interface SvgNode {
  kind: string;
  attributes?: Record<string, string>;
  children?: SvgNode[];
  value?: string;
}

/** The path of MathJax's package.json in the project that holds `folder`, or else beside motionsim. */
function findMathJax(folder: string): string | undefined {
  for (const require of [createRequire(join(folder, "scene.js")), requirePackage]) {
    try {
      return require.resolve(`${PACKAGE}/package.json`);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw error;
    }
  }
  return undefined;
}

/** The version that would typeset for a scene in `folder`, if MathJax is installed. */
export function mathJaxVersion(folder: string): string | undefined {
  const manifest = findMathJax(folder);
  return manifest && requirePackage(manifest).version;
}

function loadMathJax(manifest: string): (source: string) => SvgNode {
  const require = createRequire(manifest);
  const load = (file: string) => require(`${PACKAGE}/js/${file}.js`);
  const { mathjax } = load("mathjax");
  // Rarer letters are in files of their own, which MathJax asks for as it meets them, and gives to one output only.
  Object.assign(mathjax, { asyncLoad: require, asyncIsSynchronous: true });
  const OutputJax = new (load("output/svg").SVG)({ fontCache: "none" });
  load("handlers/html").RegisterHTMLHandler(load("adaptors/liteAdaptor").liteAdaptor());
  for (const [name, file] of Object.entries(TEX_PACKAGES)) load(`input/tex/${name}/${file}Configuration`);
  return (source) => {
    // A new parser each time, so that one formula's \newcommand cannot change the next.
    const InputJax = new (load("input/tex").TeX)({
      packages: Object.keys(TEX_PACKAGES),
      formatError(_: unknown, { message }: { message: string }) {
        throw new SyntaxError(`${message}, in the TeX ${source}`);
      },
    });
    return mathjax.document("", { InputJax, OutputJax }).convert(source, { display: true }).children[0];
  };
}

const loaded = new Map<string, (source: string) => SvgNode>();

/** Typesets with MathJax, which the first call loads, and returns the `svg` element. */
export function texToSvg(source: string, folder: string): SvgNode {
  const manifest = findMathJax(folder);
  if (!manifest) throw new Error(`TeX needs MathJax. Install it in your project: npm install ${PACKAGE}@4`);
  const convert = loaded.get(manifest) ?? loadMathJax(manifest);
  loaded.set(manifest, convert);
  return convert(source);
}
