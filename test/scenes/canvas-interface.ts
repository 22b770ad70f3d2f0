// Every part of the Canvas 2D interface, each in a cell of its own. The same functions run in Chromium.
export const CELL = 48;
export const COLUMNS = 12;

/** Four coloured squares on a canvas, drawn as shapes or written as image data. */
function tile(side = 12) {
  const ctx = new OffscreenCanvas(side, side).getContext("2d");
  ["#e33", "#3c3", "#36f", "#fc08"].forEach((color, i) => {
    ctx.fillStyle = color;
    ctx.fillRect(((i % 2) * side) / 2, ((i >> 1) * side) / 2, side / 2, side / 2);
  });
  return ctx.canvas;
}

function ramp(width, height) {
  const image = new ImageData(width, height);
  for (let i = 0; i < width * height; i++) {
    image.data.set([((i % width) * 255) / width, ((i / width) * 255) / height, (i % 2) * 255, 255], 4 * i);
  }
  return image;
}

function disc(ctx, x = 24, y = 24, radius = 14) {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
}

function zigzag(ctx, style = {}) {
  Object.assign(ctx, { lineWidth: 6 }, style);
  ctx.moveTo(8, 38);
  ctx.lineTo(18, 16);
  ctx.lineTo(28, 36);
  ctx.lineTo(40, 10);
  ctx.stroke();
}

function fillWith(ctx, style, transform?) {
  if (style.addColorStop) for (const [i, color] of ["red", "#0f08", "blue"].entries()) style.addColorStop(i / 2, color);
  if (transform) style.setTransform(transform);
  ctx.fillStyle = style;
  ctx.fillRect(4, 4, 40, 40);
}

function write(ctx, style, ...more) {
  Object.assign(ctx, { font: "16px Face" }, style);
  ctx.fillText("AVg", style.textAlign ? 36 : 4, 24, ...more);
}

/** Shows numbers as bars, so that what a call returns is compared too. */
function bars(ctx, ...lengths) {
  for (const [i, length] of lengths.entries()) ctx.fillRect(2, 2 + 6 * i, Math.round(Number(length)), 4);
}

const each = (prefix, values, draw) => values.map((value) => [`${prefix} ${value}`, (ctx) => draw(ctx, value)]);

const OPERATIONS = `source-over source-in source-out source-atop destination-over destination-in destination-out
  destination-atop lighter copy xor multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light
  difference exclusion hue saturation color luminosity`.split(/\s+/);

const FILTERS =
  `blur(3px);blur(0.2em);blur(2pt);brightness(0.5);contrast(2);drop-shadow(5px -4px 2px #10e5cc);grayscale(1);\
hue-rotate(90deg);invert(1);opacity(0.4);saturate(3);sepia(1);blur(1px) invert(80%)`.split(";");

/** `x` and `y` are the cell's corner, for the calls that ignore the transform. */
export const CASES = [
  ...Object.entries({
    rectangles(ctx) {
      ctx.fillRect(6, 6, 20, 30);
      ctx.clearRect(10, 10, 8, 8);
      ctx.lineWidth = 2;
      ctx.strokeRect(42, 42, -10, -20);
    },
    curves(ctx) {
      ctx.moveTo(4, 40);
      ctx.quadraticCurveTo(4, 4, 20, 10);
      ctx.bezierCurveTo(30, 40, 40, -10, 44, 20);
      ctx.arcTo(44, 44, 20, 44, 12);
      ctx.closePath();
      ctx.fill();
    },
    ellipse(ctx) {
      ctx.ellipse(24, 24, 20, 10, 0.6, 1, 2, true);
      ctx.fill();
    },
    evenodd(ctx) {
      ctx.roundRect(4, 4, 40, 40, [4, { x: 16, y: 8 }]);
      ctx.rect(14, 14, 20, 20);
      ctx.fill("evenodd");
    },
    Path2D(ctx) {
      const path = new Path2D("M6 6h14v10a8 8 0 0 1 -14 0z");
      path.addPath(new Path2D(path), new DOMMatrix().translate(30, 14).rotate(30));
      ctx.fill(path);
    },
    round: (ctx) => zigzag(ctx, { lineCap: "round", lineJoin: "round" }),
    square: (ctx) => zigzag(ctx, { lineCap: "square", lineJoin: "bevel" }),
    miter: (ctx) => zigzag(ctx, { miterLimit: 2.3 }),
    dashes(ctx) {
      ctx.setLineDash([7, 3, 2]);
      zigzag(ctx, { lineDashOffset: ctx.getLineDash().length });
    },
    alpha: (ctx) => zigzag(ctx, { globalAlpha: 0.4, strokeStyle: "hsl(40 100% 50% / 0.8)" }),
    clip(ctx) {
      ctx.save();
      disc(ctx);
      ctx.clip();
      ctx.clip(new Path2D("M0 0h30v48h-30z"));
      ctx.fillRect(0, 0, 48, 30);
      ctx.restore();
      ctx.fillRect(2, 40, 44, 4);
    },
    transforms(ctx) {
      ctx.translate(24, 8);
      ctx.rotate(0.5);
      ctx.scale(2, 1);
      ctx.transform(1, 0.2, -0.2, 1, 0, 0);
      ctx.setTransform(ctx.getTransform());
      ctx.fillRect(0, 0, 10, 20);
    },
    setTransform(ctx, x, y) {
      ctx.setTransform({ m41: x + 4, m42: y + 4, m11: 2 });
      ctx.fillRect(0, 0, 10, 10);
      ctx.setTransform(1, 0, 0, 2, x + 30, y);
      ctx.setTransform(Number.NaN, 0, 0, 1, 0, 0);
      ctx.fillRect(0, 2, 10, 10);
      ctx.resetTransform();
      ctx.fillRect(x + 4, y + 30, 10, 10);
    },
    hitTests(ctx, x, y) {
      disc(ctx);
      ctx.lineWidth = 4;
      const path = new Path2D("M0 0h10v10h-10z");
      const hits = [12, 8].flatMap((at) => [ctx.isPointInPath(x + at, y + 24), ctx.isPointInPath(path, x + at, y + 5)]);
      bars(
        ctx,
        ...[...hits, ctx.isPointInStroke(x + 11, y + 24), ctx.isPointInStroke(x + 14, y + 24)].map(
          (hit) => 9 + 30 * hit,
        ),
      );
    },
    readBack(ctx, x) {
      Object.assign(ctx, { shadowBlur: 7, shadowOffsetX: 12, filter: "blur(3px)" });
      ctx.save();
      ctx.shadowBlur = 1;
      ctx.restore();
      ctx.shadowBlur = -1;
      ctx.filter = "blurred";
      const lengths = [ctx.shadowBlur, ctx.shadowOffsetX, ctx.filter.length, ctx.getTransform().e - x + 9];
      ctx.filter = "none";
      bars(ctx, ...lengths, ctx.canvas.width / 16, ctx.createImageData(11, 3).width);
    },
    linear: (ctx) => fillWith(ctx, ctx.createLinearGradient(8, 8, 40, 30)),
    radial: (ctx) => fillWith(ctx, ctx.createRadialGradient(18, 18, 3, 24, 24, 20)),
    conic: (ctx) => fillWith(ctx, ctx.createConicGradient(0, 24, 24)),
    patternIdentity: (ctx) => fillWith(ctx, ctx.createPattern(tile(), "repeat"), new DOMMatrix()),
    patternMoved: (ctx) => fillWith(ctx, ctx.createPattern(tile(), "repeat-x"), { m41: 3, m42: 20 }),
    shadow(ctx) {
      ctx.scale(2, 2);
      Object.assign(ctx, { shadowColor: "#0ff", shadowBlur: 6, shadowOffsetX: 6, shadowOffsetY: -4 });
      ctx.fillRect(4, 8, 10, 10);
    },
    imageShadow(ctx) {
      Object.assign(ctx, { shadowColor: "#0ff", shadowBlur: 3, shadowOffsetX: 8, shadowOffsetY: 8 });
      ctx.drawImage(tile(24), 6, 6);
    },
    drawImage(ctx) {
      ctx.drawImage(tile(), 2, 2);
      ctx.drawImage(tile(24), 20, 2, 12, 12);
      ctx.drawImage(tile(24), 6, 6, 30, 30, 2, 18, 30, 30);
    },
    drawItself(ctx, x, y) {
      ctx.fillRect(4, 4, 10, 16);
      ctx.drawImage(ctx.canvas, x, y, 20, 20, 22, 22, 20, 20);
    },
    enlargeImageData(ctx) {
      const small = new OffscreenCanvas(5, 5);
      small.getContext("2d").putImageData(ramp(5, 5), 0, 0);
      ctx.drawImage(small, 4, 4, 40, 20);
      ctx.imageSmoothingEnabled = false;
      ctx.drawImage(small, 4, 26, 40, 20);
    },
    putImageData(ctx, x, y) {
      disc(ctx, 24, 24, 4);
      ctx.clip();
      Object.assign(ctx, { globalAlpha: 0.2, filter: "invert(1)" });
      ctx.putImageData(ramp(30, 30), x + 8.7, y + 8.7);
    },
    dirtyRectangle(ctx, x, y) {
      ctx.fillRect(2, 2, 44, 44);
      ctx.putImageData(ramp(10, 10), x + 8, y + 8, -5, -5, 30, 30);
      ctx.putImageData(ramp(20, 20), x + 22, y + 22, 18, 18, -10, -12);
    },
    getImageData(ctx, x, y) {
      ctx.drawImage(tile(), 5, 5);
      bars(ctx, ctx.getImageData(x + 10.6, y + 10.6, 1, 1).data[0] / 6);
      ctx.putImageData(ctx.getImageData(x + 17, y + 17, -12, -10), x + 24, y + 24);
      ctx.putImageData(ctx.getImageData(-4, -4, 12, 12), x + 4, y + 24);
    },
    feedback(ctx, x, y) {
      ctx.putImageData(ramp(20, 20), x + 2, y + 12);
      for (let step = 0; step < 20; step++) {
        ctx.putImageData(ctx.getImageData(x + 2 + step, y + 12, 20, 20), x + 3 + step, y + 12);
      }
    },
    resize(ctx) {
      const canvas = tile();
      canvas.getContext("2d").translate(5, 5);
      canvas.width = 30;
      canvas.getContext("2d").fillRect(2, 2, 26, 8);
      ctx.fillRect(0, 20, 48, 20);
      ctx.drawImage(canvas, 8, 24);
    },
    "text maxWidth": (ctx) => write(ctx, {}, 20),
    "text aligned": (ctx) => write(ctx, { textAlign: "end", direction: "ltr" }),
    "text spaced": (ctx) => write(ctx, { letterSpacing: "4px", fontKerning: "none" }),
    "text x-large": (ctx) => write(ctx, { font: "x-large Face" }, 42),
    "text stroked"(ctx) {
      Object.assign(ctx, { font: "36px Face", lineWidth: 2 });
      ctx.strokeText("R", 10, 38);
    },
    measureText(ctx) {
      ctx.font = "20px Face";
      const { width, fontBoundingBoxAscent } = ctx.measureText("mil");
      bars(ctx, width, fontBoundingBoxAscent, ctx.font.length);
    },
  }),
  ...each("pattern", ["repeat", "repeat-y", "no-repeat"], (ctx, how) => fillWith(ctx, ctx.createPattern(tile(), how))),
  ...each("filter", FILTERS, (ctx, filter) => {
    Object.assign(ctx, { filter, fillStyle: "#c64" });
    ctx.fillRect(12, 12, 24, 24);
  }),
  ...each("composite", OPERATIONS, (ctx, operation) => {
    ctx.drawImage(tile(28), 4, 4);
    Object.assign(ctx, { globalCompositeOperation: operation, fillStyle: "#7adc" });
    ctx.fillRect(14, 14, 28, 28);
  }),
];

export const size = [COLUMNS * CELL, Math.ceil(CASES.length / COLUMNS) * CELL];

export function draw(ctx) {
  for (const [index, [, paint]] of CASES.entries()) {
    const [x, y] = [(index % COLUMNS) * CELL, Math.floor(index / COLUMNS) * CELL];
    ctx.save();
    ctx.translate(x, y);
    ctx.clip(new Path2D(`M0 0h${CELL}v${CELL}h-${CELL}z`));
    ctx.beginPath();
    ctx.fillStyle = ctx.strokeStyle = "#eee";
    paint(ctx, x, y);
    ctx.restore();
  }
}

export default { size, assets: { Face: "../../fonts/JetBrainsMono-Regular.ttf" }, draw };
