import { messageOf } from "../../base/errors.js";
import { CANVAS_VERSION, requirePackage, VERSION } from "../../base/package.js";
import { FORMATS } from "../../encode/formats.js";
import { checkFfmpeg, probeFfmpeg, requireFfmpeg } from "../../encode/video/ffmpeg-install.js";
import { defaultJobs } from "../../render/pool/cores.js";

export interface Check {
  name: string;
  ok: boolean;
  /** Whether nothing can be rendered without it. */
  required: boolean;
  /** What was found, or how to fix it. */
  detail: string;
}

async function check(
  name: string,
  required: boolean,
  find: () => string | Promise<string>,
  advice?: string,
): Promise<Check> {
  try {
    return { name, ok: true, required, detail: await find() };
  } catch (error) {
    return { name, ok: false, required, detail: advice ?? messageOf(error) };
  }
}

export async function checkInstallation(): Promise<Check[]> {
  const reinstall = "It does not load. Reinstall without --omit=optional: npm install";
  const ffmpeg = await check("ffmpeg", false, async () => {
    const path = requireFfmpeg("Video");
    return `${(await probeFfmpeg(path)).version} at ${path}`;
  });
  const formats = Object.values(FORMATS)
    .filter((format) => format.ffmpeg && ffmpeg.ok)
    .map((format) =>
      check(format.title, false, async () => {
        const [usual, ...others] = format.ffmpeg ?? [];
        return [(await checkFfmpeg(format)).encoder ?? usual, ...others].join(", ");
      }),
    );
  return Promise.all([
    check(
      "motionsim",
      true,
      () => `${VERSION} on Node ${process.versions.node}, ${process.platform}-${process.arch}, ${defaultJobs()} cores`,
    ),
    check("canvas", true, () => import("../../raster/context/stage-context.js").then(() => CANVAS_VERSION), reinstall),
    check(
      "esbuild",
      true,
      () =>
        requirePackage("esbuild")
          .transform("")
          .then(() => requirePackage("esbuild").version),
      reinstall,
    ),
    ffmpeg,
    ...formats,
    check(
      "queue",
      false,
      () => `bullmq ${requirePackage("bullmq/package.json").version}`,
      "Only --queue needs it: npm install bullmq ioredis",
    ),
  ]);
}
