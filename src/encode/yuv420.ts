import type { Pixels } from "../sim/scene.js";
import type { RawVideo } from "./video.js";

/** Opaque frames as BT.709 limited-range 4:2:0, padded to an even size by repeating the last row and column. */
export class Yuv420 implements RawVideo {
  readonly pixelFormat = "yuv420p";
  readonly width: number;
  readonly height: number;

  constructor(width: number, height: number) {
    this.width = width + (width & 1);
    this.height = height + (height & 1);
  }

  convert({ width, height, data }: Pixels): Uint8Array {
    const area = this.width * this.height;
    const planes = new Uint8Array(area * 1.5);
    for (let y = 0, chroma = area; y < height; y += 2) {
      for (let x = 0; x < width; x += 2, chroma++) {
        let [red, green, blue] = [0, 0, 0];
        for (let corner = 0; corner < 4; corner++) {
          const [across, down] = [x + (corner & 1), y + (corner >> 1)];
          const pixel = data[Math.min(down, height - 1) * width + Math.min(across, width - 1)];
          const [r, g, b] = [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255];
          planes[down * this.width + across] = (11966 * r + 40254 * g + 4064 * b + 0x108000) >> 16;
          [red, green, blue] = [red + r, green + g, blue + b];
        }
        planes[chroma] = (-6596 * red - 22188 * green + 28784 * blue + 0x2020000) >> 18;
        planes[chroma + area / 4] = (28784 * red - 26145 * green - 2639 * blue + 0x2020000) >> 18;
      }
    }
    return planes;
  }
}
