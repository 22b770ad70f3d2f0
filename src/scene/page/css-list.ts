/** Splits at the commas that are outside brackets. */
export function splitList(list: string): string[] {
  const items = [""];
  let depth = 0;
  for (const character of list) {
    depth += Number("([".includes(character)) - Number(")]".includes(character));
    if (character === "," && depth === 0) items.push("");
    else items[items.length - 1] += character;
  }
  return items.map((item) => item.trim());
}
