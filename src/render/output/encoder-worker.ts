import type { Pixels } from "../../sim/scene.js";
import type { FrameWork } from "../frames/frame-work.js";
import { serve } from "../pool/serve.js";
import type { Chunk } from "../recipe/chunks.js";
import { type ChunkFacts, openPartSink, type PartSink, type PartTarget } from "./part-sink.js";

let sink: PartSink | undefined;

/** Requests are sent ahead, so some come after a failure. Those find no sink, and no part is finished with a frame short. */
async function withSink<Result>(work: (open: PartSink) => Result): Promise<Awaited<Result> | undefined> {
  try {
    return sink && (await work(sink));
  } catch (error) {
    await abort();
    throw error;
  }
}

async function abort(): Promise<void> {
  await sink?.abort();
  sink = undefined;
}

const tasks = {
  async open({ work, chunk }: { work: FrameWork & { outputs: PartTarget[] }; chunk: Chunk }) {
    sink = undefined;
    sink = await openPartSink(work.outputs, chunk, async function* (count) {
      yield* (await import("../frames/frame-source.js")).sampleFrames(work, count);
    });
  },
  follow: (pixels: Pixels) => withSink((open) => open.follow(pixels)),
  write: (frame: Pixels & { isLast: boolean }) => withSink((open) => open.write(frame, frame.isLast)),
  finish: (facts: ChunkFacts) => withSink((open) => open.finish(facts)),
  abort,
};
export type EncoderTasks = typeof tasks;

serve(tasks);
