import type { ReadBytes } from "../base/files.js";
import type { Pixels } from "../sim/scene.js";
import type { Fps } from "../sim/timeline.js";
import type { Encoding } from "./encoding.js";

/** All that an encoder knows of an output. */
export interface EncoderSettings {
  width: number;
  height: number;
  fps: Fps;
  /** The number of its first frame, and how many it has. */
  start: number;
  frames: number;
  /** Frames for which the last one stays on. Only a format with `delays` gets any; the others get more `frames`. */
  hold: number;
  transparent: boolean;
  encoding: Encoding;
  /** The format's `standIn`, if that has to be used. */
  encoder?: string;
  /** The recipe as ASCII text, to store in the file. A format with a file for each frame asks for each frame's. */
  stamp(frame?: number): string;
}

/** A run of a clip's frames, encoded on its own into a folder of its own. */
export interface Part {
  folder: string;
  /** Counted from the clip's first frame. */
  first: number;
  count: number;
}

/** Turns frames into the raw video that ffmpeg reads from its pipe. */
export interface RawVideo {
  pixelFormat: string;
  width: number;
  height: number;
  /** Bytes of a frame. */
  bytes: number;
  /** The result is valid until the next call. */
  convert(pixels: Pixels): Uint8Array;
}

/** Encodes one part. The pixels that it is given are valid only until the call has finished. */
export interface PartWriter {
  /** Gets the frame before the part's first, if there is one. */
  follow?(pixels: Pixels): void;
  write(pixels: Pixels): void | Promise<void>;
  /** Takes a frame that another worker has converted with the encoder's `raw`. */
  raw?: { bytes: number; write(frame: Uint8Array): Promise<void> };
  close(): void | Promise<void>;
  /** Lets go of files and processes after a failure. */
  abort(): void | Promise<void>;
}

export interface Join {
  /** In order. A join leaves them as they are. */
  parts: Part[];
  /** The file to write, or for a sequence the folder to fill. Other files written beside it are published with it. */
  target: string;
  /** An empty folder for files that are not to be published. */
  scratch: string;
  /** A WAV file of the clip's length, if the format carries sound and any was cued. */
  sound?: string;
  signal?: AbortSignal;
}

/** Draws frames spread over the whole output, at the cost of one more run of the simulation. */
export type SampleFrames = (count: number) => AsyncIterable<Pixels>;

/** The code of one format. */
export interface Encoder {
  openPart(settings: EncoderSettings, part: Part, sample: SampleFrames): PartWriter | Promise<PartWriter>;
  /** For a video: the first stage of its encoding, which any worker can do. */
  raw?(settings: EncoderSettings): RawVideo;
  join(settings: EncoderSettings, join: Join): void | Promise<void>;
}

/** What is known of a format apart from its encoder. */
export interface Format {
  /** With the dot; "/" for a folder of files. */
  extension: string;
  /** Whether an output is a folder with a file for each frame. */
  folder?: boolean;
  /** The other files that it writes beside an output. */
  companions?(out: string): string[];
  /** The steps of `squeeze` after which its picture suffers more than it would from a lower rate or size. */
  squeezes?: number;
  /** The stamp in a file of this format, where that is not plain text. Undefined for any other file. */
  readStamp?(read: ReadBytes): string | undefined;
  /** For messages. */
  title: string;
  /** Whether it can keep a transparent background. */
  alpha: boolean;
  /** Whether it carries sound. */
  sound?: boolean;
  /** What it holds in place of frames of pixels. For "state" and "vectors", a frame is never rasterized. */
  holds?: "sound" | "state" | "vectors";
  /** Whether each frame says how long it lasts. */
  delays?: boolean;
  /** The options that apply to it, of those that only some formats take. */
  options: readonly string[];
  /** The ffmpeg encoders that it needs. */
  ffmpeg?: string[];
  /** An encoder that will do where the first of those is missing. */
  standIn?: string;
  /** Whether its bytes are the same however the frames are cut into parts. */
  seamless?: boolean;
  /** Whether odd sizes are padded to even ones. */
  even?: boolean;
  /** The highest rate that players honour. */
  maxFps?: number;
  /** Throws a `UsageError` for a clip that the format cannot hold. */
  check?(settings: Pick<EncoderSettings, "width" | "height" | "frames">): void;
}
