import type { Canvas, ImageData as SkiaImageData } from "@napi-rs/canvas";
import { skia } from "../canvas.js";
import { type Method, nativeContext, overrides, type StageHost } from "./stage.js";

/** Image data has one pixel to a stage unit at every output size, so that a larger output is the same picture. */
export function adaptImageData(canvas: Canvas, host: StageHost): void {
  const ctx = canvas.getContext("2d");
  const { method } = overrides(ctx);
  const isUnscaled = ({ scaleX, scaleY, left, top } = host.placement) => scaleX === 1 && scaleY === 1 && !left && !top;
  let scratch: Canvas | undefined;
  const scratchContext = (width: number, height: number) => {
    if (scratch?.width !== width || scratch.height !== height) scratch = skia.createCanvas(width, height);
    const context = scratch.getContext("2d");
    context.reset();
    return context;
  };

  method("getImageData", (x: number, y: number, width: number, height: number) => {
    host.beforePaint();
    if (isUnscaled()) return nativeContext.getImageData.call(ctx, x, y, width, height);
    const { scaleX, scaleY, left, top } = host.placement;
    const copy = scratchContext(Math.trunc(width), Math.trunc(height));
    copy.drawImage(canvas, x * scaleX + left, y * scaleY + top, width * scaleX, height * scaleY, 0, 0, width, height);
    return copy.getImageData(0, 0, width, height);
  });

  method("putImageData", (image: SkiaImageData, x: number, y: number, ...dirty: number[]) => {
    host.beforePaint();
    host.mayErase();
    if (isUnscaled()) return (nativeContext.putImageData as Method).call(ctx, image, x, y, ...dirty);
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
    nativeContext.drawImage.call(
      ctx,
      source.canvas,
      dirtyX,
      dirtyY,
      width,
      height,
      x + dirtyX,
      y + dirtyY,
      width,
      height,
    );
    return ctx.restore();
  });
}
