import { readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { resolve } from "node:path";
import * as v from "valibot";
import { bytesOf } from "../../base/bytes.js";
import { commandLine } from "../../base/command-line.js";
import { looseName, UsageError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { isRecord } from "../../base/locate.js";
import { packagePath } from "../../base/package.js";
import { when, wholeNumber } from "../../render/recipe/option-values.js";
import { parseOptions, parseValue, stillOptions } from "../../render/recipe/options.js";
import { isScenePath, sceneStem } from "../../scene/name.js";
import { parseInputScript } from "../../sim/input-script.js";
import { commandsFor, flagsOf, optionsFor } from "./commands.js";
import { type Routes, send, sendJson, whenAbandoned } from "./http.js";
import { PAGE } from "./page/markup.js";
import {
  FAULT,
  type Fault,
  FILE_CHOICES,
  type FrameRequest,
  OUTPUT_KINDS,
  PAGE_OPTIONS,
  PARTS_HEADER,
  type PageOptions,
  type Recording,
  type RenderRequest,
  SEEKING,
  SEND_AGAIN,
  type Setup,
  type SetupAnswer,
  type Status,
  type TabRequest,
} from "./protocol.js";
import { playedWith, savedPlays, saveRecording, tidyEvents } from "./recording.js";
import { RenderJob } from "./render-job.js";
import type { SceneThreads } from "./scene-threads.js";

/** What the routes serve. */
export interface Served {
  /** As a command names it. */
  scene: string;
  /** The flags that the server was started with. */
  options: PageOptions;
  /** Seconds, if the user gave a limit. */
  timeLimit?: number;
  threads: SceneThreads;
  /** The latest one. */
  render?: RenderJob;
}

const RATE = v.pipe(
  v.number("must be a number"),
  v.gtValue(0, "must be over 0"),
  v.maxValue(LIMITS.rate, "is too high"),
);

export function pageRoutes(): Routes {
  const [script, styles] = ["js", "css"].map((type) => readFileSync(packagePath(`dist/preview.browser.${type}`)));
  return {
    "GET /": (response) => send(response, "text/html; charset=utf-8", PAGE),
    "GET /preview.js": (response) => send(response, "text/javascript; charset=utf-8", script),
    "GET /preview.css": (response) => send(response, "text/css; charset=utf-8", styles),
  };
}

/** A request with only the options that a page may set. */
function checked<Request extends TabRequest>(request: Request): Request {
  if (!isRecord(request?.options)) throw new UsageError("The request has no options.");
  const given = PAGE_OPTIONS.filter((name) => request.options[name] !== undefined);
  const options = Object.fromEntries(given.map((name) => [name, request.options[name]]));
  return { ...request, tab: String(request.tab), options };
}

export function sceneRoutes(served: Served): Routes {
  const { scene, threads, timeLimit } = served;
  const stem = isScenePath(scene) ? sceneStem(resolve(scene)) : looseName(scene);
  /** The file of each play that was saved, by the play's id. */
  const saved = new Map<string, string>();

  const offered = (): SetupAnswer["files"] => {
    const given = (name: keyof PageOptions) => (served.options[name] ? [String(served.options[name])] : []);
    return { input: [...new Set([...given("input"), ...savedPlays(stem)])], audio: given("audio") };
  };
  const foreignFile = ({ options }: TabRequest): Fault | undefined => {
    const isOffered = (name: (typeof FILE_CHOICES)[number]) =>
      [undefined, served.options[name]].includes(options[name]) || offered()[name].includes(options[name] as string);
    const field = FILE_CHOICES.find((name) => !isOffered(name));
    if (!field) return undefined;
    const message = `${JSON.stringify(options[field])} is no file of this preview's. Pick another, or start the preview with it as --${field}.`;
    return { message, during: "options", field };
  };
  const sendStatus = (response: ServerResponse) => {
    const { options, render } = served;
    const command = commandLine(
      "preview",
      scene,
      ...flagsOf({ ...options, timeLimit, port: response.socket?.localPort }),
    );
    sendJson(response, {
      scene,
      options,
      command,
      revision: threads.revision,
      render: render?.status,
    } satisfies Status);
  };

  return {
    "GET /status": sendStatus,
    "POST /leave"(response, request: TabRequest) {
      threads.leave(checked(request).tab);
      sendJson(response, {});
    },
    async "POST /setup"(response, body: TabRequest) {
      const request = checked(body);
      const fault = foreignFile(request);
      // The page still needs the scene's outline, to show the controls that mend the fault.
      const setup = await threads.setUp(fault ? { ...request, options: {} } : request, whenAbandoned(response));
      const answer: SetupAnswer = { ...(fault ? { scene: setup.scene, fault } : setup), files: offered() };
      if (answer.output && answer.options) {
        answer.commands = commandsFor(scene, answer.options, answer);
        answer.playedWith = playedWith(answer.options.input);
      }
      sendJson(response, answer);
    },
    async "POST /frame"(response, body: FrameRequest) {
      const request = checked(body);
      const frame = parseValue("The frame", wholeNumber(0, LIMITS.frames), request.frame);
      const fault = foreignFile(request);
      const reply = fault ? { fault } : await threads.draw({ ...request, frame }, whenAbandoned(response));
      if ("sendAgain" in reply) return sendJson(response, {}, SEND_AGAIN);
      if ("fault" in reply) return sendJson(response, reply.fault, FAULT);
      if ("seeking" in reply) return sendJson(response, reply.seeking, SEEKING);
      const parts = [reply.pixels, ...reply.samples.map(bytesOf)];
      response.setHeader(PARTS_HEADER, parts.map(({ length }) => length).join());
      send(response, "application/octet-stream", [...parts, JSON.stringify(reply.info)]);
    },
    async "POST /recordings"(response, body: Recording) {
      const request = checked(body);
      const played = parseInputScript(request.events, () => "The recording");
      const rate = parseValue("The rate", RATE, request.rate);
      // Nothing here asks the scene, so a play can be saved while the scene is broken.
      const commandFor = (input: string) => commandsFor(scene, { ...request.options, input }).video;
      const name = saved.get(request.id) ?? saveRecording(stem, tidyEvents(played, rate), request.options, commandFor);
      saved.set(request.id, name);
      sendJson(response, name);
    },
    async "POST /render"(response, body: RenderRequest) {
      const request = checked(body);
      const { kind, frame, events } = request;
      if (!OUTPUT_KINDS.includes(kind)) throw new UsageError(`The kind must be one of ${OUTPUT_KINDS.join(", ")}.`);
      const foreign = foreignFile(request);
      const setup: Setup = foreign ? { fault: foreign } : await threads.setUp(request);
      if (setup.fault) throw new UsageError(setup.fault.message);
      const given = optionsFor(kind, setup.options ?? {}, setup);
      const input = events ? parseInputScript(events, () => "The play") : given.input;
      const options = {
        ...parseOptions({ ...given, input, timeLimit }),
        ...(kind === "still" && stillOptions(parseValue("The frame", when, frame))),
      };
      if (served.render?.status.state === "running") throw new UsageError("Another render is under way.");
      served.render = new RenderJob(scene, stem, options);
      sendStatus(response);
    },
    async "POST /cancel"(response) {
      await served.render?.cancel();
      sendStatus(response);
    },
  };
}
