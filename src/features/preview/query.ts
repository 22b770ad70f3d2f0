import { isRecord } from "../../base/locate.js";
import { PAGE_OPTIONS, type PageOptions } from "./protocol.js";

/** Options as the query of an address: `seed=4&set.radius=40&transparent`. An empty value stands for true. */
export function toQuery(options: PageOptions): URLSearchParams {
  const query = new URLSearchParams();
  for (const name of PAGE_OPTIONS) {
    const value = options[name];
    if (value === undefined || value === false) continue;
    if (isRecord(value)) for (const [key, item] of Object.entries(value)) query.append(`${name}.${key}`, String(item));
    else for (const item of [value].flat()) query.append(name, item === true ? "" : String(item));
  }
  return query;
}

/** The options in the query of an address. Anything else in it is left out. */
export function fromQuery(query: URLSearchParams): PageOptions {
  const options: Record<string, unknown> = {};
  for (const name of PAGE_OPTIONS) {
    const values = query.getAll(name);
    const members = [...query].filter(([key]) => key.startsWith(`${name}.`));
    if (members.length) {
      options[name] = Object.fromEntries(members.map(([key, value]) => [key.slice(name.length + 1), value]));
    } else if (values.length && name !== "set") options[name] = values.length > 1 ? values : values[0] || true;
  }
  return options;
}
