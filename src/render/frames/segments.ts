// A video cannot be cut into many more chunks, since each begins with a key frame. So where there are workers to spare,
// each draws a segment of a chunk ahead, and hands its frames to the chunk's own worker through a local socket.
// That worker draws whatever does not come, so the bytes are the same, and nobody can be left waiting.
import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { setTimeout } from "node:timers/promises";
import { ENCODERS } from "../../encode/encoders.js";
import { TaskProgress } from "../pool/task-progress.js";
import { specOf } from "../recipe/recipe.js";
import { encoderSettingsOf } from "../recipe/stamp.js";
import { openSequence } from "./frame-sequence.js";
import type { FrameWork } from "./frame-work.js";

/** A run of frames inside a chunk, and the socket at which they may be had. */
export interface Segment {
  first: number;
  count: number;
  socket: string;
}

/** Bytes of frames that are drawn before anybody has asked for them. */
const AHEAD_BYTES = 128 * 2 ** 20;
const POLL_MS = 5;

/** Draws a segment, and serves its frames as the encoder takes them. It ends early when its `progress` is cancelled. */
export async function serveSegment(
  task: FrameWork & { segment: Segment; progress?: SharedArrayBuffer },
): Promise<void> {
  const { source, outputs, timeLimit, segment } = task;
  const [{ recipe }, progress] = [outputs[0], new TaskProgress(task.progress)];
  const waiting: Uint8Array[] = [];
  let client: Socket | undefined;
  const server = createServer((socket) => {
    client = socket.on("error", () => {});
    for (const frame of waiting.splice(0)) socket.write(frame);
  });
  const isOver = () => progress.isCancelled || client?.destroyed;
  const until = async (condition: () => unknown) => {
    while (!isOver() && !condition()) await setTimeout(POLL_MS);
  };
  // Without a socket, the chunk's own worker draws these frames.
  if (!(await once(server.listen(segment.socket), "listening").catch(() => false))) return;
  try {
    const raw = ENCODERS[recipe.encoding.format].raw?.(encoderSettingsOf(recipe));
    const sequence = await openSequence(source, specOf(recipe), timeLimit);
    for await (const { pixels } of sequence.frames(segment.first, segment.first + segment.count)) {
      if (!raw || isOver()) return;
      const frame = raw.convert(pixels).slice();
      if (client) client.write(frame);
      else waiting.push(frame);
      await until(() => (client?.writableLength ?? waiting.length * frame.length) < AHEAD_BYTES);
    }
    await until(() => client && !client.writableLength);
  } finally {
    client?.destroy();
    server.close();
  }
}

/** Those of a segment's frames that its worker delivers, of `bytes` each. Each is valid until the next is asked for. */
export async function* receiveSegment({ socket: path }: Segment, bytes: number): AsyncGenerator<Uint8Array> {
  const frame = Buffer.allocUnsafeSlow(bytes);
  let filled = 0;
  let arrived: (isWhole: boolean) => void = () => {};
  // Reading straight into the frame spares copying it together from a stream's small pieces.
  const onread = {
    buffer: () => frame.subarray(filled),
    callback(length: number) {
      filled = (filled + length) % bytes;
      if (filled === 0) arrived(true);
      return filled > 0;
    },
  };
  const socket = connect({ path, onread })
    .on("error", () => {})
    .on("close", () => arrived(false));
  try {
    while (!socket.destroyed && (await new Promise((resolve) => (arrived = resolve)))) {
      yield frame;
      socket.resume();
    }
  } finally {
    socket.destroy();
  }
}
