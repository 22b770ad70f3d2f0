import type { Canvas, ImageData as SkiaImageData } from "@napi-rs/canvas";
import { skia } from "../canvas.js";
import { type Method, nativeContext, overrides, type Placement, type StageHost } from "./stage.js";

/** Image data has one pixel to a stage unit at every output size, so that a larger output is the same picture. */
export function adaptImageData(canvas: Canvas, placement: Placement, host: StageHost): void {
  const ctx = canvas.getContext("2d");
  const { method } = overrides(ctx);
  const { scaleX, scaleY, left, top } = placement;
  const unscaled = scaleX === 1 && scaleY === 1 && left === 0 && top === 0;
  let scratch: Canvas | undefined;
  const scratchContext = (width: number, height: number) => {
    if (scratch?.width !== width || scratch.height !== height) scratch = skia.createCanvas(width, height);
    const context = scratch.getContext("2d");
    context.reset();
    return context;
  };

  method("getImageData", (x: number, y: number, width: number, height: number) => {
    host.beforePaint();
    if (unscaled) return nativeContext.getImageData.call(ctx, x, y, width, height);
    const copy = scratchContext(Math.trunc(width), Math.trunc(height));
    copy.drawImage(canvas, x * scaleX + left, y * scaleY + top, width * scaleX, height * scaleY, 0, 0, width, height);
    return copy.getImageData(0, 0, width, height);
  });

  method("putImageData", (image: SkiaImageData, x: number, y: number, ...dirty: number[]) => {
    host.beforePaint();
    host.mayErase();
    if (unscaled) return (nativeContext.putImageData as Method).call(ctx, image, x, y, ...dirty);
    const source = scratchContext(image.width, image.height);
    source.putImageData(image, 0, 0);
    const [dirtyX = 0, dirtyY = 0, width = image.width, height = image.height] = dirty;
    ctx.save();
    ctx.resetTransform();
    Object.assign(ctx, {
      globalAlpha: 1,
      globalCompositeOperation: "source-over",
      filter: "none",
      shadowColor: "#0000",
    });
    ctx.clearRect(x + dirtyX, y + dirtyY, width, height);
    ctx.drawImage(source.canvas, dirtyX, dirtyY, width, height, x + dirtyX, y + dirtyY, width, height);
    return ctx.restore();
  });
}
