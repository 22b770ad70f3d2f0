import { resolve } from "node:path";
import { readDocument } from "../../base/document.js";
import { matchName, UsageError } from "../../base/errors.js";
import { locating } from "../../base/locate.js";
import type { InputEvent } from "../../sim/input.js";
import { parseInputScript } from "../../sim/input-script.js";
import { type ParamInfo, resolveParams } from "../../sim/params.js";
import type { Options } from "./options.js";

/** An event with its parameters under their proper names, converted and checked as `--set` values are. */
function checkEvent(event: InputEvent, infos: Record<string, ParamInfo>): InputEvent {
  if (!("set" in event)) return event;
  const params = resolveParams(infos, event.set);
  const names = Object.keys(event.set).map((typed) => matchName("parameter", typed, Object.keys(infos)));
  const stepped = names.find((name) => infos[name].choices || typeof [params[name]].flat()[0] !== "number");
  if (event.over && stepped) throw new UsageError(`"${stepped}" has no values in between, so leave out "over".`);
  return { ...event, set: Object.fromEntries(names.map((name) => [name, params[name]])) };
}

/** Checks a script's `set` events against a scene's parameters. `name` is the script's, for messages. */
export const fitScript = (events: readonly InputEvent[], infos: Record<string, ParamInfo>, name = "The input script") =>
  events.map((event) =>
    locating(
      () => `${name}, at ${event.at} s`,
      [],
      () => checkEvent(event, infos),
    ),
  );

/** The events of the `input` option, which may name a file in `folder`. */
export function resolveScript(
  input: Options["input"],
  infos: Record<string, ParamInfo>,
  folder: string,
): InputEvent[] | null {
  if (input === undefined) return null;
  if (typeof input !== "string") {
    return fitScript(
      parseInputScript(input, ([event = 0]) => `Input event ${Number(event) + 1}`),
      infos,
    );
  }
  const { data, locate } = readDocument(resolve(folder, input), "input script");
  return fitScript(parseInputScript(data, locate), infos, input);
}
