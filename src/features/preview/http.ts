import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { messageOf, UsageError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";

/** Handlers by method and path, such as "GET /". A POST's handler gets its parsed JSON. */
export type Routes = Record<string, (response: ServerResponse, body: never) => unknown>;

export const LOOPBACK = "127.0.0.1";

const HEADERS = {
  "cache-control": "no-store",
  "content-security-policy":
    "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

type Body = string | Uint8Array;

export function send(response: ServerResponse, type: string, body: Body | Body[], status = 200): void {
  const parts = Array.isArray(body) ? body : [body];
  const length = parts.reduce((sum, part) => sum + Buffer.byteLength(part), 0);
  response.writeHead(status, { "content-type": type, "content-length": length }).cork();
  for (const part of parts) response.write(part);
  response.end();
}

/** Aborts if the page stops waiting for this answer. */
export function whenAbandoned(response: ServerResponse): AbortSignal {
  const abandoned = new AbortController();
  response.on("close", () => response.writableEnded || abandoned.abort());
  return abandoned.signal;
}

export const sendJson = (response: ServerResponse, value: unknown, status = 200): void =>
  send(response, "application/json", JSON.stringify(value), status);

/**
 * Any site that the user has open can send requests to loopback. Its origin gives it away, or, if it has pointed
 * a name of its own at this address, the host does.
 */
function isOwn({ method, headers: { host, origin }, socket }: IncomingMessage): boolean {
  const hosts = [LOOPBACK, "localhost"].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  return hosts.includes(host ?? "") && (origin === undefined ? method === "GET" : origin === `http://${host}`);
}

async function answer(routes: Routes, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const refuse = (status: number, cause: string) => send(response, "text/plain; charset=utf-8", `${cause}\n`, status);
  for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
  if (!isOwn(request)) return refuse(403, "The preview answers only its own page.");
  const route = routes[`${request.method} ${request.url?.split("?")[0]}`];
  if (!route) return refuse(404, "Not found.");
  const isPost = request.method === "POST";
  if (isPost && !(Number(request.headers["content-length"]) <= LIMITS.documentBytes)) {
    return refuse(413, `A request must state its length, of at most ${LIMITS.documentBytes} bytes.`);
  }
  try {
    await route(response, (isPost ? await json(request) : undefined) as never);
  } catch (error) {
    refuse(error instanceof UsageError || error instanceof SyntaxError ? 400 : 500, messageOf(error));
  }
}

/** Serves `routes` on loopback, at the first of `ports` that can be had. Port 0 is any free one. */
export async function listen(routes: Routes, [port, ...others]: number[]): Promise<Server> {
  const server = createServer((request, response) => answer(routes, request, response)).listen(port, LOOPBACK);
  try {
    await once(server, "listening");
    return server;
  } catch (error) {
    if (others.length) return listen(routes, others);
    const cause = (error as NodeJS.ErrnoException).code === "EADDRINUSE" ? "it is in use" : messageOf(error);
    throw new UsageError(`Cannot listen on port ${port}: ${cause}. Give another --port, or none.`);
  }
}
