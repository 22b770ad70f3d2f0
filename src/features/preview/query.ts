import { isRecord } from "../../base/locate.js";
import { toBoolean } from "../../sim/params.js";
import { PAGE_OPTIONS, type PageOptions } from "./protocol.js";

/** Options as the query of an address: `seed=4&set.radius=40&transparent=true`. */
export function toQuery(options: PageOptions): URLSearchParams {
  const query = new URLSearchParams();
  for (const name of PAGE_OPTIONS) {
    const value = options[name];
    if (value === undefined || value === false) continue;
    if (isRecord(value)) for (const [key, item] of Object.entries(value)) query.append(`${name}.${key}`, String(item));
    else for (const item of [value].flat()) query.append(name, String(item));
  }
  return query;
}

/** The options in the query of an address. Anything else in it is left out. */
export function fromQuery(query: URLSearchParams): PageOptions {
  const options: PageOptions = {};
  for (const name of PAGE_OPTIONS) {
    const values = query.getAll(name);
    if (name === "set" || !values.length) continue;
    if (name === "transparent") options[name] = toBoolean(values[0]) ?? true;
    else options[name] = name === "vary" ? values : values[0];
  }
  const settings = [...query].flatMap(([key, value]) => (key.startsWith("set.") ? [[key.slice(4), value]] : []));
  return settings.length ? { ...options, set: Object.fromEntries(settings) } : options;
}
