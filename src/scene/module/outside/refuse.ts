/** What to do in place of asking the machine. */
export const ADVICE = {
  value: "Make the value a parameter, and give it with --set.",
  chance: "Use random(), which follows the seed.",
  files: "A scene can only read files, with readFile, readFileSync, readdirSync and existsSync.",
  other: "Do that before the render, save the result in a file, and import the file.",
};

export function refuse(what: string, advice: string): never {
  throw new Error(`a scene cannot use ${what}, which would make one run differ from another. ${advice}`);
}

/**
 * A module with the members of `allowed`. Each other member of `real` is refused when it is used, and not before, since
 * many packages import what they never call.
 */
export function refusingModule(name: string, real: object, allowed: object, advice: string): object {
  const module = {};
  for (const [member, { value }] of Object.entries(Object.getOwnPropertyDescriptors(real))) {
    // Not an arrow function, so that it can be extended and constructed.
    function refused() {
      refuse(`${name}.${member}`, advice);
    }
    const get = typeof value === "function" ? () => refused : refused;
    Object.defineProperty(module, member, { get, enumerable: true, configurable: true });
  }
  return Object.defineProperties(module, Object.getOwnPropertyDescriptors(allowed));
}

export const pick = <Whole extends object>(whole: Whole, ...names: (keyof Whole)[]): object =>
  Object.fromEntries(names.map((name) => [name, whole[name]]));
