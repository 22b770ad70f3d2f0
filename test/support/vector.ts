import { execFileSync } from "node:child_process";
import { PNG } from "pngjs";

/** An SVG file's bytes as a page of Chromium draws them, on nothing. */
export async function drawSvg(page, bytes) {
  const url = await page.evaluate(async (data) => {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml;base64,${data}` });
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
    canvas.getContext("2d").drawImage(image, 0, 0);
    return canvas.toDataURL();
  }, bytes.toString("base64"));
  return PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
}

/** A PDF file's bytes as poppler draws them, at a pixel to a point. */
export const drawPdf = (bytes) =>
  PNG.sync.read(execFileSync("pdftoppm", ["-r", "72", "-png"], { input: bytes, maxBuffer: 2 ** 28 }));
