/** Below full scale by enough that a lossy audio codec's overshoot does not clip either. */
export const CEILING = 0.8;
/** Floats in one step of the gain: 5 ms of stereo. */
const WINDOW = 480;
/** How much the gain may recover in a window: 34 dB a second. */
const RELEASE = 1.02;

const windowsOf = (block: Float32Array) =>
  Array.from({ length: Math.ceil(block.length / WINDOW) }, (_, i) => block.subarray(i * WINDOW, (i + 1) * WINDOW));

/** The highest gain, up to 1, that keeps the samples under the ceiling. */
function safeGain(samples: Float32Array): number {
  let peak = CEILING;
  for (let i = 0; i < samples.length; i++) peak = Math.max(peak, Math.abs(samples[i]));
  return CEILING / peak;
}

/**
 * A look-ahead limiter: the gain is already down when a peak arrives, so loud mixes get quieter and never clip.
 * It changes the blocks in place, and yields each once it is finished.
 */
export function* limit(blocks: Iterable<Float32Array>): Generator<Float32Array> {
  let gain = 1;
  const finish = (block: Float32Array, next: Float32Array = new Float32Array()) => {
    const windows = windowsOf(block);
    const safe = [...windows, next.subarray(0, WINDOW)].map(safeGain);
    windows.forEach((samples, index) => {
      const from = Math.min(gain, safe[index]);
      gain = Math.min(from * RELEASE, safe[index], safe[index + 1]);
      for (let i = 0; i < samples.length; i++) samples[i] *= from + ((gain - from) * i) / samples.length;
    });
    return block;
  };
  let held: Float32Array | undefined;
  for (const block of blocks) {
    if (held) yield finish(held, block);
    held = block;
  }
  if (held) yield finish(held);
}
