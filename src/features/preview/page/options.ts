import { findName, type PageOption, type PageOptions, type Setup } from "../protocol.js";

/** Pairs that say the same thing in two ways. */
const RIVALS: PageOption[][] = [
  ["size", "scale"],
  ["duration", "frames"],
];

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** `changes` over `options`. Either of a rival pair displaces both, and undefined removes an option. */
export function withChanges(options: PageOptions, changes: PageOptions): PageOptions {
  const displaced = RIVALS.filter((pair) => pair.some((name) => name in changes)).flat();
  return { ...options, ...Object.fromEntries(displaced.map((name) => [name, undefined])), ...changes };
}

/** The options with a parameter set, or with undefined reset. */
export function withParam(options: PageOptions, name: string, value: unknown): PageOptions {
  const { [name]: _, ...others } = options.set ?? {};
  return { ...options, set: value === undefined ? others : { ...options.set, [name]: value } };
}

/** The options with parameters and the preset spelled as the scene spells them. Those that it lacks stay. */
export function underOwnNames(options: PageOptions, scene: Setup["scene"]): PageOptions {
  const own = (typed: string, named: object = {}) => findName(typed, Object.keys(named)) ?? typed;
  const { set, preset } = options;
  return {
    ...options,
    set: set && Object.fromEntries(Object.entries(set).map(([typed, value]) => [own(typed, scene?.params), value])),
    preset: preset && own(String(preset), scene?.presets),
  };
}

/** What differs between two sets of values, leaving out a value that has gone where `now` has its own. */
function differences(before: Record<string, unknown>, after: Record<string, unknown>, now: Record<string, unknown>) {
  const names = Object.keys({ ...before, ...after }).filter((name) =>
    name in after ? !isSame(before[name], after[name]) : isSame(before[name], now[name]),
  );
  return Object.fromEntries(names.map((name) => [name, after[name]]));
}

/** The options once the server is started with other flags: those that differ apply, and other tuning stays. */
export function withNewFlags(options: PageOptions, before: PageOptions, after: PageOptions): PageOptions {
  const settings = Object.entries(differences(before.set ?? {}, after.set ?? {}, options.set ?? {}));
  const changed = withChanges(options, { ...differences(before, after, options), set: options.set });
  return settings.reduce((result, [name, value]) => withParam(result, name, value), changed);
}
