import * as crypto from "node:crypto";
import { bytesOf } from "../../../base/bytes.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { ADVICE, pick, refuse, refusingModule } from "./refuse.js";

/** The global `crypto`, whose random values come from the scene's seeded stream. */
export function webCryptoFor({ random }: Sandbox) {
  const getRandomValues = <View extends ArrayBufferView>(view: View): View => {
    const bytes = bytesOf(view);
    for (let i = 0; i < bytes.length; i++) bytes[i] = random.int(0, 255);
    return view;
  };
  const digit = (from: number, to: number) => random.int(from, to).toString(16);
  return {
    getRandomValues,
    randomUUID: () =>
      "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (kind) => (kind === "x" ? digit(0, 15) : digit(8, 11))),
    get subtle() {
      return refuse("crypto.subtle", 'Use createHash from "node:crypto".');
    },
  };
}

/** `node:crypto`, with its hashes and the same seeded values. */
export function nodeCryptoFor(sandbox: Sandbox): object {
  const webcrypto = webCryptoFor(sandbox);
  const { getRandomValues, randomUUID } = webcrypto;
  const allowed = {
    ...pick(crypto, "createHash", "createHmac", "hash", "pbkdf2Sync", "scryptSync", "timingSafeEqual"),
    ...{ webcrypto, getRandomValues, randomUUID },
    randomBytes(size: number, callback?: (error: null, bytes: Buffer) => void) {
      const bytes = getRandomValues(Buffer.alloc(size));
      if (callback) sandbox.global.queueMicrotask(() => callback(null, bytes));
      return bytes;
    },
    randomFillSync(view: ArrayBufferView, offset = 0, size?: number) {
      const unit = (view as Uint8Array).BYTES_PER_ELEMENT ?? 1;
      getRandomValues(bytesOf(view).subarray(offset * unit, size === undefined ? undefined : (offset + size) * unit));
      return view;
    },
    randomInt: (first: number, second?: number) =>
      second === undefined ? sandbox.random.int(0, first - 1) : sandbox.random.int(first, second - 1),
  };
  return refusingModule("crypto", crypto, allowed, ADVICE.chance);
}
