export interface Progress {
  /** Frames drawn so far, and in all. */
  done: number;
  total: number;
}

/** Tells the user of something that is no error. */
export type Notify = (message: string) => void;

/** How any piece of work is watched and stopped. */
export interface RunContext {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  notify?: Notify;
  /** Seconds that one call into a scene may take. */
  timeLimit?: number;
}
