import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fail, tempFolder } from "../support/cli.js";
import { decodeFrames, decodeSound, pixelAt, probe } from "../support/decode.js";
import { expectNear, marker, render } from "./support.js";

describe.each([
  // ffmpeg's own VP9 decoder drops alpha.
  { format: "webm", codec: "vp9", encoder: "libvpx-vp9", decoder: ["-c:v", "libvpx-vp9"], oddSize: [66, 50] },
  { format: "mov", codec: "prores", encoder: "prores_ks", decoder: [], oddSize: [65, 49] },
])("$format", ({ format, codec, encoder, decoder, oddSize }) => {
  test.each([
    [1, "25/1"],
    [110, "30000/1001"],
  ])("%i frames at %s fps, in BT.709, without sound", async (count, fps) => {
    const path = await render(`a.${format}`, ["--frames", count, "--fps", fps]);
    const { streams, format: container } = probe(path);
    expect(streams).toMatchObject([
      { codec_name: codec, nb_read_frames: String(count), r_frame_rate: fps, color_space: "bt709", color_range: "tv" },
    ]);
    const [numerator, denominator] = fps.split("/");
    expect(Math.abs(container.duration - (count * denominator) / numerator)).toBeLessThan(0.0011);
    expect(JSON.parse(container.tags.comment ?? container.tags.COMMENT).recipe.frames).toBe(count);
    expectNear(pixelAt(decodeFrames(path).at(-1), 8, 36), [0, 0xbd, 0xf2, 255], 3);
  });

  test("keeps straight alpha at an odd size, in every part", async () => {
    const frames = decodeFrames(
      await render(`a.${format}`, ["--transparent", "--size", "65x49", "--frames", 120]),
      decoder,
    );
    expect([frames[0].width, frames[0].height]).toEqual(oddSize);
    for (const frame of [frames[20], frames[116]]) {
      expect(pixelAt(frame, 4, 8)[3]).toBeLessThan(3);
      expectNear(pixelAt(frame, 28, 8), [224, 32, 32, 255], 6);
      expectNear(pixelAt(frame, 50, 40), [50, 50, 50, 128], 4);
    }
  });

  test("a sound cued at 2 s is heard then, and does not lengthen the file", async () => {
    const path = await render(`a.${format}`, ["--frames", 120, "--set", "beep=60"]);
    const { streams, format: container } = probe(path);
    expect(Number(streams[0].start_time)).toBe(0);
    expect(Math.abs(container.duration - 4)).toBeLessThan(0.0011);
    const onset = decodeSound(path).findIndex((sample) => Math.abs(sample) > 0.1) / 96_000;
    expect(Math.abs(onset - 2)).toBeLessThan(0.002);
  });

  test("an ffmpeg without the encoder is named before any frame", async () => {
    const cwd = tempFolder({ ffmpeg: `#!/bin/sh\nffmpeg "$@" | grep -v ${encoder}\n` });
    chmodSync(join(cwd, "ffmpeg"), 0o755);
    const stderr = await fail(1, ["render", marker, "-o", `a.${format}`], { cwd, env: { FFMPEG_PATH: "./ffmpeg" } });
    expect(stderr).toContain(`needs the encoder ${encoder}`);
    expect(readdirSync(cwd)).toEqual(["ffmpeg"]);
  });
});
