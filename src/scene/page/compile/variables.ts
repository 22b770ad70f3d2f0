import type { AnyNode, Program } from "acorn";
import type { ParamValue } from "../../../sim/params.js";
import { HOOKS } from "../page-source.js";
import type { Edit } from "./syntax.js";

/** Longer text and lists are data rather than settings, and every output's stamp would carry them. */
const [MOST_CHARACTERS, MOST_ITEMS] = [200, 32];

function scalarOf(node: AnyNode | null): number | string | boolean | undefined {
  if (node?.type === "UnaryExpression" && node.operator === "-") {
    const value = scalarOf(node.argument);
    return typeof value === "number" && value !== 0 ? -value : undefined;
  }
  const value = node?.type === "Literal" ? node.value : undefined;
  if (typeof value === "string") return value.length <= MOST_CHARACTERS && !/\p{Cc}/u.test(value) ? value : undefined;
  return typeof value === "boolean" || Number.isFinite(value) ? (value as number | boolean) : undefined;
}

function literalOf(node: AnyNode): ParamValue | undefined {
  if (node.type !== "ArrayExpression") return scalarOf(node);
  const items = node.elements.map(scalarOf);
  const isListOf = (type: string) => items.every((item) => typeof item === type);
  const fits = items.length > 0 && items.length <= MOST_ITEMS && (isListOf("number") || isListOf("string"));
  return fits ? (items as number[] | string[]) : undefined;
}

/** The top-level variables that start as literals, and the edits that let `--set` give them other values. */
export function findVariables({ body }: Program): { variables: [string, ParamValue][]; edits: Edit[] } {
  const variables: [string, ParamValue][] = [];
  const edits: Edit[] = [];
  for (const statement of body) {
    const declaration = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
    if (declaration?.type !== "VariableDeclaration") continue;
    for (const { id, init } of declaration.declarations) {
      const value = init ? literalOf(init) : undefined;
      if (!init || value === undefined || id.type !== "Identifier" || id.name in Object.prototype) continue;
      variables.push([id.name, value]);
      const setter = declaration.kind === "const" ? "" : `,${HOOKS}=>${id.name}=${HOOKS}`;
      edits.push([init.start, init.start, `${HOOKS}.variable("${id.name}",`], [init.end, init.end, `${setter})`]);
    }
  }
  return { variables, edits };
}
