import { looseName, UsageError, unknownName } from "../../base/errors.js";
import { isScenePath, sceneStem } from "../../scene/name.js";
import type { Entry } from "./project.js";

/** What an entry is called: its own name, or its scene's without folder or extension. */
export const entryName = ({ name, scene }: Entry): string => name ?? sceneStem(scene);

/** The entries that any of `filters` names, by scene or by name; all of them without a filter. */
export function selectEntries<Kind extends Entry>(entries: readonly Kind[], filters: readonly string[]): Kind[] {
  const namesOf = (entry: Entry) => [entryName(entry), sceneStem(entry.scene)];
  const matches = (entry: Entry, filter: string) =>
    namesOf(entry).some((name) => looseName(name) === looseName(isScenePath(filter) ? sceneStem(filter) : filter));
  const idle = filters.find((filter) => !entries.some((entry) => matches(entry, filter)));
  if (idle !== undefined)
    throw new UsageError(unknownName("scene or name", idle, [...new Set(entries.flatMap(namesOf))]));
  return entries.filter((entry) => !filters.length || filters.some((filter) => matches(entry, filter)));
}
