import { request } from "node:http";
import { text } from "node:stream/consumers";

/** Through `http`, since `fetch` would correct the host and the path. */
export function ask(url, path, { body, headers } = {}) {
  const { hostname, port, origin } = new URL(url);
  const own = body === undefined ? {} : { method: "POST", headers: { origin } };
  return new Promise((resolve, reject) => {
    request({ hostname, port, path, ...own, ...(headers && { headers }) }, async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, text: await text(response) }),
    )
      .on("error", reject)
      .end(typeof body === "object" ? JSON.stringify(body) : body);
  });
}
