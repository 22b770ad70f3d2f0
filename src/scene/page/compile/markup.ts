import type { DefaultTreeAdapterTypes as Tree } from "parse5";
import { packagePath, requirePackage } from "../../../base/package.js";
import type { MarkupElement } from "../page-source.js";

/** A parsed page, with each of its elements in order and where its contents start, counted from 0. */
export interface Markup {
  root: MarkupElement;
  elements: { element: MarkupElement; line: number; column: number }[];
}

export const textOf = ({ children }: MarkupElement): string =>
  children.filter((child) => typeof child === "string").join("");

/** Parses HTML as a browser does, which supplies the `<html>`, `<head>` and `<body>` that a file leaves out. */
export function parseMarkup(html: string): Markup {
  const parse5: typeof import("./parse5.lazy.js") = requirePackage(packagePath("dist/parse5.lazy.cjs"));
  const elements: Markup["elements"] = [];
  const convert = (node: Tree.Element): MarkupElement => {
    const attributes = Object.fromEntries(node.attrs.map(({ name, value }) => [name, value]));
    const element: MarkupElement = { tag: node.tagName, attributes, children: [] };
    if (node.namespaceURI.endsWith("/svg")) element.isSvg = true;
    const { endLine = 1, endCol = 1 } = node.sourceCodeLocation?.startTag ?? {};
    elements.push({ element, line: endLine - 1, column: endCol - 1 });
    // What a template holds is inert, so its scripts are not among the page's.
    const count = elements.length;
    for (const child of ((node as Tree.Template).content ?? node).childNodes) {
      if ("tagName" in child) element.children.push(convert(child));
      else if ("value" in child) element.children.push(child.value);
    }
    if (node.tagName === "template") elements.length = count;
    return element;
  };
  const { childNodes } = parse5.parse(html, { sourceCodeLocationInfo: true });
  return { root: convert(childNodes.find((node) => "tagName" in node) as Tree.Element), elements };
}

/** A page that holds nothing but scripts. */
export function pageOfScripts(scripts: Record<string, string>[]): Markup {
  const element = (tag: string, attributes = {}, ...children: MarkupElement[]) => ({ tag, attributes, children });
  const children = scripts.map((attributes) => element("script", attributes));
  return {
    root: element("html", {}, element("head"), element("body", { style: "margin: 0" }, ...children)),
    elements: children.map((child) => ({ element: child, line: 0, column: 0 })),
  };
}
