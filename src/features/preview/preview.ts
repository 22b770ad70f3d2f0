import { readFileSync, statSync } from "node:fs";
import type { ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import * as v from "valibot";
import { pathArgument } from "../../base/command-line.js";
import { UsageError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { packagePath } from "../../base/package.js";
import { type GivenOptions, parseValue, wholeNumber } from "../../render/recipe/options.js";
import { isScenePath, sceneStem } from "../../scene/name.js";
import { parseInputScript } from "../../sim/input-script.js";
import { commandsFor } from "./commands.js";
import { LOOPBACK, listen, type Routes, send, sendJson } from "./http.js";
import { PAGE } from "./page/markup.js";
import {
  type Choice,
  FAULT,
  type FrameRequest,
  HASH_HEADER,
  PAGE_OPTIONS,
  type Recording,
  SEND_AGAIN,
} from "./protocol.js";
import { saveRecording, tidyEvents } from "./recording.js";
import { SceneHost } from "./scene-host.js";

export interface PreviewSettings {
  /** What the page starts with. */
  choice: Choice;
  /** 0 for any free one. */
  port: number;
  /** Seconds that one call into the scene may take. */
  timeLimit: number;
}

export interface Preview {
  url: string;
  close(): Promise<void>;
}

const RATE = v.pipe(
  v.number("must be a number"),
  v.gtValue(0, "must be over 0"),
  v.maxValue(LIMITS.rate, "is too high"),
);

function pageRoutes(): Routes {
  const [script, styles] = ["js", "css"].map((type) => readFileSync(packagePath(`dist/preview.browser.${type}`)));
  return {
    "GET /": (response) => send(response, "text/html; charset=utf-8", PAGE),
    "GET /preview.js": (response) => send(response, "text/javascript; charset=utf-8", script),
    "GET /preview.css": (response) => send(response, "text/css; charset=utf-8", styles),
  };
}

function sceneRoutes(scene: string, host: SceneHost, first: Choice): Routes {
  const argument = isScenePath(scene) ? pathArgument(scene.trim()) : scene;
  const scripts = new Set([undefined, first.script]);
  const listeners = new Set<ServerResponse>();
  host.onChange = () => {
    for (const listener of listeners) listener.write("data: changed\n\n");
  };
  const optionsOf = (choice: Choice): GivenOptions => {
    if (typeof choice?.options !== "object" || !choice.options) throw new UsageError("The request has no options.");
    if (!scripts.has(choice.script)) throw new UsageError("That input script is not one of this preview's.");
    return { ...Object.fromEntries(PAGE_OPTIONS.map((name) => [name, choice.options[name]])), input: choice.script };
  };

  return {
    "GET /choice": (response) => sendJson(response, first),
    "GET /changes"(response) {
      response.writeHead(200, { "content-type": "text/event-stream" }).write("retry: 1000\n\n");
      listeners.add(response.on("close", () => listeners.delete(response)));
    },
    async "POST /setup"(response, choice: Choice) {
      sendJson(response, { ...(await host.setUp(optionsOf(choice))), commands: commandsFor(argument, choice) });
    },
    async "POST /frame"(response, request: FrameRequest) {
      const options = optionsOf(request);
      const frame = parseValue("The frame", wholeNumber(0, LIMITS.frames), request.frame);
      const reply = await host.draw(options, { ...request, frame });
      if ("sendAgain" in reply) return sendJson(response, {}, SEND_AGAIN);
      if ("fault" in reply) return sendJson(response, reply.fault, FAULT);
      send(response.setHeader(HASH_HEADER, reply.hash ?? ""), "application/octet-stream", reply.pixels);
    },
    "POST /recordings"(response, recording: Recording) {
      const { options } = recording;
      optionsOf(recording);
      const played = parseInputScript(recording.events, () => "The recording");
      const events = tidyEvents(played, parseValue("The rate", RATE, recording.rate));
      const script = saveRecording(
        sceneStem(argument),
        events,
        (name) => commandsFor(argument, { options, script: name }).video,
      );
      scripts.add(script);
      sendJson(response, { options, script } satisfies Choice);
    },
  };
}

/** Serves the preview of a scene. A fault in the scene's file shows on the page; wrong usage is thrown. */
export async function startPreview(scene: string, { choice, port, timeLimit }: PreviewSettings): Promise<Preview> {
  const host = new SceneHost(scene, timeLimit);
  try {
    const { fault } = await host.setUp({ ...choice.options, input: choice.script });
    const canBeMended = isScenePath(scene) && statSync(scene.trim(), { throwIfNoEntry: false })?.isFile();
    if (fault && (fault.during === "options" || !canBeMended)) throw new UsageError(fault.message);
    const server = await listen({ ...pageRoutes(), ...sceneRoutes(scene, host, choice) }, port);
    return {
      url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
      async close() {
        server.close().closeAllConnections();
        await host.close();
      },
    };
  } catch (error) {
    await host.close();
    throw error;
  }
}
