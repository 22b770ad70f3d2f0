import type { Pixels } from "../../sim/scene.js";
import { memoryLimits } from "../pool/memory-limit.js";
import { type Request, startThread, valueOfReply, type Worker } from "../pool/worker.js";
import type { EncoderTasks } from "./encoder-worker.js";
import type { PartSink } from "./part-sink.js";
import type { PartRecord } from "./parts.js";

/** Frames that wait for a lone encoder: enough that neither side stalls on the other's slow frame. */
const LEAST_FRAMES = 4;
/** Bytes of frames that wait for each further encoder. It has work only once the drawer is a chunk ahead. */
const BYTES_AN_ENCODER = 64 * 2 ** 20;

/** Frames by which a thread must be behind before another is worth its start and its first slow frames. */
const FAR_BEHIND = 8;

/** Encoders on threads of their own, which one drawer feeds through a bounded queue of frames in shared memory. */
export class EncoderThreads {
  readonly #threads: Worker[] = [];
  readonly #mostThreads: number;
  readonly #heapMb = memoryLimits().heap;
  /** The frames in the queue, each with its thread. A frame's buffer comes back when it is encoded. */
  readonly #busy = new Map<Promise<unknown>, Worker>();
  readonly #free: Int32Array[] = [];
  #failure: { error: unknown } | undefined;

  constructor(mostThreads: number) {
    this.#mostThreads = mostThreads;
  }

  /** A sink for a chunk. Its calls settle as soon as the frame is in the queue. */
  openSink(part: Parameters<EncoderTasks["open"]>[0]): Pick<PartSink, "follow" | "write" | "finish"> {
    const thread = this.#chooseThread();
    this.#call(thread, "open", part);
    return {
      follow: (pixels) => this.#enqueue(thread, "follow", pixels),
      write: (pixels, isLast) => this.#enqueue(thread, "write", pixels, isLast),
      finish: async (facts) => {
        const records = await this.#call(thread, "finish", facts);
        this.#throwIfFailed();
        return records as PartRecord[];
      },
    };
  }

  /** Ends the threads. Unfinished parts are removed. */
  async close(): Promise<void> {
    await Promise.all(this.#threads.map((thread) => this.#call(thread, "abort", {}).then(thread.stop)));
  }

  /** The thread that is least behind, or a new one if all are far behind. */
  #chooseThread(): Worker {
    const behind = (thread: Worker) => [...this.#busy.values()].filter((other) => other === thread).length;
    const [least] = this.#threads.toSorted((a, b) => behind(a) - behind(b));
    if (least && (behind(least) < FAR_BEHIND || this.#threads.length === this.#mostThreads)) return least;
    const thread = startThread("encoder-worker", this.#heapMb);
    this.#threads.push(thread);
    return thread;
  }

  async #enqueue(
    thread: Worker,
    name: "follow" | "write",
    { width, height, data }: Pixels,
    isLast = false,
  ): Promise<void> {
    const most = LEAST_FRAMES + ((this.#mostThreads - 1) * BYTES_AN_ENCODER) / data.byteLength;
    while (this.#busy.size >= most) await Promise.race(this.#busy.keys());
    this.#throwIfFailed();
    const copy = this.#free.pop() ?? new Int32Array(new SharedArrayBuffer(data.byteLength));
    copy.set(data);
    const encoding = this.#call(thread, name, { width, height, data: copy, isLast }).then(() => {
      this.#busy.delete(encoding);
      this.#free.push(copy);
    });
    this.#busy.set(encoding, thread);
  }

  /** Never rejects: the first failure is kept, for the drawer's next call. */
  async #call(thread: Worker, name: keyof EncoderTasks, input: object): Promise<unknown> {
    try {
      return valueOfReply(await thread.run({ name, input: input as Request["input"] }), this.#heapMb);
    } catch (error) {
      this.#failure ??= { error };
      return undefined;
    }
  }

  #throwIfFailed(): void {
    if (this.#failure) throw this.#failure.error;
  }
}
