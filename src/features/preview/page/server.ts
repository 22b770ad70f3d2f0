import type { Progress } from "../../../base/run-context.js";
import {
  FAULT,
  type Fault,
  type FrameInfo,
  type FrameRequest,
  PARTS_HEADER,
  SEEKING,
  SEND_AGAIN,
} from "../protocol.js";

/** Names this tab to the server. */
export const TAB = crypto.randomUUID();

/** The server did not answer. */
export class Unreachable extends Error {}

const unreachable = (): never => {
  throw new Unreachable("the preview's server does not answer.");
};

async function send(path: string, body: object, signal?: AbortSignal): Promise<Response> {
  const request = { method: "POST", body: JSON.stringify({ ...body, tab: TAB }), signal };
  const response = await fetch(path, request).catch(unreachable);
  if (response.ok || response.status === FAULT || response.status === SEND_AGAIN) return response;
  throw new Error((await response.text()).trim());
}

/** Gives the server's answer, or throws its complaint. */
export const post = async <Answer>(path: string, body: object = {}): Promise<Answer> =>
  (await send(path, body)).json().catch(unreachable);

export interface Frame extends FrameInfo {
  image: ImageData;
  /** Interleaved stereo, one for each of `sound.starts`. */
  samples: Float32Array[];
}

async function readFrame(response: Response): Promise<Frame> {
  const body = await response.arrayBuffer();
  const [pixelBytes, ...soundBytes] = String(response.headers.get(PARTS_HEADER)).split(",").map(Number);
  let offset = pixelBytes;
  const samples = soundBytes.map((bytes) => {
    offset += bytes;
    return new Float32Array(body, offset - bytes, bytes / Float32Array.BYTES_PER_ELEMENT);
  });
  const info: FrameInfo = JSON.parse(new TextDecoder().decode(new Uint8Array(body, offset)));
  return { ...info, samples, image: new ImageData(new Uint8ClampedArray(body, 0, pixelBytes), info.width) };
}

export type FrameAnswer = { frame: Promise<Frame> } | { seeking: Progress } | { fault: Fault } | { sendAgain: true };

/** Resolves once the server has drawn the frame, so that it can draw the next while this one's pixels arrive. */
export async function requestFrame(request: Omit<FrameRequest, "tab">, signal: AbortSignal): Promise<FrameAnswer> {
  const response = await send("/frame", request, signal);
  if (response.status === SEND_AGAIN) return { sendAgain: true };
  if (response.status === FAULT) return { fault: await response.json().catch(unreachable) };
  if (response.status === SEEKING) return { seeking: await response.json().catch(unreachable) };
  return { frame: readFrame(response) };
}
