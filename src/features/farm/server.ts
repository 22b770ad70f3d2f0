import { isIP } from "node:net";
import type { Redis, RedisOptions } from "ioredis";
import { MotionsimError, messageOf, UsageError } from "../../base/errors.js";
import { requirePackage } from "../../base/package.js";

/** A Redis or Valkey server. */
export interface Server {
  /** Its address without the user and password, for messages. */
  name: string;
  options: Pick<RedisOptions, "host" | "port" | "db" | "username" | "password" | "tls">;
}

export const ANSWER_MS = 4000;
const RECONNECT_MS = 500;

/** Reads a `redis://` or `rediss://` URL. No complaint quotes it: a mistyped one may have its password anywhere. */
export function parseServer(text: string, password = process.env.MOTIONSIM_QUEUE_PASSWORD): Server {
  try {
    const url = new URL(text.trim());
    const [, db] = /^\/?(\d*)$/.exec(url.pathname) ?? [];
    if (/^rediss?:$/.test(url.protocol) && url.hostname && db !== undefined && !url.search && !url.hash) {
      const host = url.hostname.replace(/^\[|\]$/g, "");
      const options = {
        host,
        port: Number(url.port || 6379),
        db: Number(db),
        username: decodeURIComponent(url.username) || undefined,
        password: decodeURIComponent(url.password) || password,
        // Servers behind one address tell their clients apart by the name in the handshake.
        tls: url.protocol === "rediss:" ? { servername: isIP(host) ? undefined : host } : undefined,
      };
      return { name: `${url.protocol}//${url.hostname}:${options.port}${options.db ? `/${options.db}` : ""}`, options };
    }
  } catch {
    // The complaint is the same.
  }
  throw new UsageError(
    "--queue must be redis://[user:password@]host[:port][/db], or rediss:// for TLS. Percent-encode / ? # and % in a password.",
  );
}

/** A client's error as text. A server may quote the command that it refused, password and all. */
export function describeFault({ options: { password } }: Server, error: unknown): string {
  const text = messageOf(error) || String((error as NodeJS.ErrnoException).code);
  return password ? text.replaceAll(password, "***") : text;
}

function requirePeer(name: "bullmq" | "ioredis") {
  try {
    requirePackage.resolve(name);
  } catch {
    throw new MotionsimError(
      "A queue needs two more packages. Install them beside motionsim: npm install bullmq ioredis",
    );
  }
  return requirePackage(name);
}

export const loadBullmq = (): typeof import("bullmq") => requirePeer("bullmq");

/** Connects, or says within seconds why it cannot. Once connected, the client reconnects for as long as it is open. */
export async function connect(
  server: Server,
  options: Pick<RedisOptions, "enableOfflineQueue" | "commandTimeout"> = {},
): Promise<Redis> {
  const ioredis: typeof import("ioredis") = requirePeer("ioredis");
  const client = new ioredis.Redis({
    ...server.options,
    ...options,
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
    connectTimeout: ANSWER_MS,
    disconnectTimeout: 0,
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error(`no answer in ${ANSWER_MS / 1000} s`)), ANSWER_MS);
      // The event has the cause; `connect` only says that the connection closed.
      client.on("error", reject);
      client.connect().then(resolve, reject);
    });
    return client;
  } catch (error) {
    client.disconnect();
    throw new MotionsimError(`Cannot reach the queue at ${server.name}: ${describeFault(server, error)}`);
  } finally {
    clearTimeout(timer);
  }
}
