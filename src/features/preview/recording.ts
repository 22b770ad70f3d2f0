import { readdirSync, writeFileSync } from "node:fs";
import { readText } from "../../base/text.js";
import { type InputEvent, isPlayEvent } from "../../sim/input.js";
import { INPUT_SCRIPT_VERSION } from "../../sim/input-script.js";
import type { PageOptions } from "./protocol.js";
import { fromQuery, toQuery } from "./query.js";

/** Starts the comment that holds the options which a play was played with. */
const PLAYED_WITH = "# Played with: ";

/** Live play presses a key anew on every step. This joins such presses, and rounds times as far as steps allow. */
export function tidyEvents(events: readonly InputEvent[], rate: number): InputEvent[] {
  const ticks = (seconds: number) => Math.round(seconds * rate);
  const decimals = Math.max(0, Math.ceil(Math.log10(rate)) + 1);
  const seconds = (tick: number) => +(tick / rate).toFixed(decimals);
  const latest = new Map<string, { at: number; key: string; for: number }>();
  return events.flatMap((event): InputEvent[] => {
    const tick = ticks(event.at);
    if (!isPlayEvent(event)) return [event];
    if (!("key" in event)) return [{ ...event, at: seconds(tick) }];
    const press = latest.get(event.key);
    if (press && ticks(press.at) + ticks(press.for) === tick) {
      press.for = seconds(ticks(press.for) + ticks(event.for));
      return [];
    }
    const fresh = { at: seconds(tick), key: event.key, for: seconds(ticks(event.for)) };
    latest.set(event.key, fresh);
    return [fresh];
  });
}

function scriptText(events: readonly InputEvent[], options: PageOptions, command: string): string {
  const field = ([name, value]: [string, unknown]) =>
    `${name}: ${Array.isArray(value) ? `[${value.join(", ")}]` : JSON.stringify(value)}`;
  return [
    "# Recorded in the preview. To replay it:",
    `#   ${command.replace(/[\p{Cc}\u2028\u2029\uFFFD]/gu, " ")}`,
    PLAYED_WITH + toQuery({ ...options, input: undefined, audio: undefined }),
    `version: ${INPUT_SCRIPT_VERSION}`,
    `events:${events.length ? "" : " []"}`,
    ...events.map((event) => `  - { ${Object.entries(event).map(field).join(", ")} }`),
    "",
  ].join("\n");
}

/** Writes an input script into the working directory under the first free name, and returns that name. */
export function saveRecording(
  stem: string,
  events: readonly InputEvent[],
  options: PageOptions,
  commandFor: (name: string) => string,
): string {
  for (let number = 1; ; number++) {
    const name = `./${stem}-play-${number}.yaml`;
    try {
      writeFileSync(name, scriptText(events, options, commandFor(name)), { flag: "wx" });
      return name;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
}

/** The scripts that `saveRecording` has written here for a scene, in this run or an earlier one, oldest first. */
export function savedPlays(stem: string): string[] {
  const prefix = `${stem}-play-`;
  return readdirSync(".", { withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.startsWith(prefix))
    .filter(({ name }) => /^\d+\.yaml$/.test(name.slice(prefix.length)))
    .map(({ name }) => `./${name}`)
    .sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
}

/** The options that an input script was recorded with, if the preview recorded it. */
export function playedWith(script: unknown): PageOptions | undefined {
  const lines = typeof script === "string" ? readText(script).split("\n", 5) : [];
  const comment = lines.find((line) => line.startsWith(PLAYED_WITH.trim()));
  return comment === undefined ? undefined : fromQuery(new URLSearchParams(comment.slice(PLAYED_WITH.length).trim()));
}
