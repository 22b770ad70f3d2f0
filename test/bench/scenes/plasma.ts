import { defineScene } from "motionsim";

/** A full-frame pixel effect through `putImageData`. */
export default defineScene({
  size: [400, 300],
  draw(ctx, _state, { time, width, height }) {
    const image = ctx.createImageData(width, height);
    const { data } = image;
    for (let y = 0, i = 0; y < height; y++) {
      for (let x = 0; x < width; x++, i += 4) {
        const wave = Math.sin(x / 37 + time) + Math.sin(y / 29 - time * 1.3) + Math.sin((x + y) / 53 + time * 0.7);
        data[i] = 128 + 127 * Math.sin(wave * 1.5);
        data[i + 1] = 128 + 42 * wave;
        data[i + 2] = 255 - (y * 160) / height;
        data[i + 3] = 255;
      }
    }
    ctx.putImageData(image, 0, 0);
  },
});
