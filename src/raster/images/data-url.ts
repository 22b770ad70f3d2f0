/** The contents of a `data:` URL, or undefined for any other. */
export function dataUrlBytes(url: string): Buffer | undefined {
  const [, type, body] = /^\s*data:([^,]*),(.*)$/is.exec(url) ?? [];
  if (body === undefined) return undefined;
  // Byte by byte, because `decodeURIComponent` refuses a lone % and bytes that are not UTF-8.
  const text = Buffer.from(body)
    .toString("latin1")
    .replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  return Buffer.from(text, /;\s*base64\s*$/i.test(type) ? "base64" : "latin1");
}
