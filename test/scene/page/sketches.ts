// Pages that between them use what sketches commonly do. Each is compared with Chromium.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../support/cli.js";
import { P5_1, P5_2, tile } from "./support.js";

const DRAWING = `
  let slider, kind, layer, walkers = [];
  function begin() {
    createCanvas(240, 160);
    slider = createSlider(0, 30, 12.4);
    kind = createSelect();
    kind.option("round");
    kind.option("square");
    kind.selected("square");
    createButton("again").mousePressed(() => {});
    createP("A label");
    layer = createGraphics(240, 160);
    for (let i = 0; i < data.walkers; i++) walkers.push(p5.Vector.random2D().mult(random(60)));
  }
  function draw() {
    background(240, 235, 220);
    layer.fill(random(255), 90, 160, 90);
    layer.circle(noise(frameCount / 9) * 240, randomGaussian(80, 30), 14);
    image(layer, 0, 0);
    image(picture, 8, 8);
    fill(picture.get(5, 9));
    for (const walker of walkers) {
      walker.rotate(deltaTime / 400);
      (kind.value() === "square" ? square : circle)(120 + walker.x, 80 + walker.y, slider.value());
    }
    rect(0, 150, millis() / 5, lines.length * 3);
  }`;

export const FILES = {
  "data/tile.png": tile(),
  "data/world.json": '{ "walkers": 9 }',
  "data/lines.txt": "one\ntwo\nthree",
  "data/mono.ttf": readFileSync(join(root, "fonts/JetBrainsMono-Regular.ttf")),
  "drawing.js": DRAWING,
  "style.css": "html, body { margin: 0; padding: 0 } canvas { display: block }",

  "editor.html": `<!DOCTYPE html><html><head>${P5_1}
    <script src="https://cdnjs.cloudflare.com/ajax/libs/p5.js/1.9.4/addons/p5.sound.min.js"></script>
    <link rel="stylesheet" href="style.css"></head><body><main></main><script src="drawing.js"></script><script>
    let picture, data, lines, font;
    function preload() {
      picture = loadImage("data/tile.png");
      data = loadJSON("data/world.json");
      lines = loadStrings("data/lines.txt");
      font = loadFont("data/mono.ttf");
    }
    function setup() { begin(); layer.textFont(font).textSize(20).text("one", 180, 24); }
    </script></body></html>`,

  "async.html": `${P5_2}<script src="drawing.js"></script><script>
    let picture, data, lines;
    async function setup() {
      picture = await loadImage("data/tile.png");
      data = await loadJSON("data/world.json");
      lines = await loadStrings("data/lines.txt");
      const font = await loadFont("data/mono.ttf");
      begin();
      layer.textFont(font);
      layer.textSize(20);
      layer.text("two", 180, 24);
    }</script>`,

  "instance.html": `${P5_1}<script src="https://unpkg.com/matter-js@0.20.0/build/matter.min.js"></script>
    <style>:root { --paper: #234 } #holder { background: var(--paper) }</style><div id="holder"></div><script>
    new p5((p) => {
      const engine = Matter.Engine.create();
      p.setup = () => {
        p.createCanvas(200, 120);
        p.frameRate(30);
        const balls = Array.from({ length: 8 }, () => Matter.Bodies.circle(p.random(200), p.random(60), 9));
        Matter.Composite.add(engine.world, balls);
      };
      p.draw = () => {
        Matter.Engine.update(engine);
        p.clear();
        for (const { position } of engine.world.bodies) p.circle(position.x, position.y, 18);
        p.loadPixels();
        for (let i = 0; i < 200 * 8 * 4; i++) p.pixels[i] = i % 4 === 3 ? 255 : (i * p.frameCount) % 251;
        p.updatePixels();
      };
    }, "holder");</script>`,

  "late.js": 'order.push("deferred", document.readyState);',
  "plain.html": `<!doctype html><script>var order = [String(document.body)];</script><script defer src="late.js"></script>
    <script async src="https://www.googletagmanager.com/gtag/js"></script>
    <style>body { background: #cde } #box { width: 25vw; height: 120px } @media (max-width: 500px) { #box { width: 9px } }</style>
    <body onload="order.push('load'); start()"><div id="box"><canvas id="view"></canvas></div><img id="art" src="data/tile.png">
    <input id="size" type="range" min="2" max="11" step="3"><script>
    const { fillRect } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillRect = function (x, y, w, h) { fillRect.call(this, x, y && y + 3, w, h); };
    CanvasRenderingContext2D.prototype.dot ??= function (x) { this.fillRect(x, Math.random() * 99, 4, 4); };
    class Map { constructor() { this.cells = 3; } }
    document.addEventListener("DOMContentLoaded", () => order.push("ready"));
    Promise.resolve().then(() => order.push("promise"));
    function start() {
      view.width = box.clientWidth;
      view.height = box.getBoundingClientRect().height;
      const ctx = view.getContext("2d");
      const request = new XMLHttpRequest();
      request.open("GET", "data/world.json");
      request.onload = () => ctx.fillRect(0, 0, JSON.parse(request.responseText).walkers * new Map().cells, 9);
      request.send();
      ctx.dot(300);
      const [label, link] = [document.createElement("b"), Object.assign(document.createElement("a"), { href: "?n=1" })];
      label.innerHTML = 7;
      order.push(label.textContent, link.search, document.images.length);
      [...order.join()].forEach((letter, i) => ctx.fillRect(i * 4, 20, 3, letter.charCodeAt(0) - 90));
      setInterval(() => ctx.drawImage(art, Math.random() * 300, 50 + Math.random() * 20), 45);
      requestAnimationFrame(function frame(time) {
        ctx.fillStyle = \`hsl(\${Date.now() % 360} 80% 40%)\`;
        ctx.fillRect(time / 2, 90 + 2 ** (time / 150), size.value, size.valueAsNumber);
        requestAnimationFrame(frame);
      });
    }</script>`,

  "lib/shared.js":
    "export const world = { count: 0, data: await (await fetch(new URL('../data/world.json', import.meta.url))).json() };",
  "main.js": `import { world } from "shared";
    import p5 from "p5";
    new p5((p) => {
      p.setup = () => p.createCanvas(120, 80);
      p.draw = () => p.circle(p.frameCount * 3, 40, world.count * world.data.walkers);
    });`,
  "modules.html": `<script type="importmap">{ "imports": { "shared": "./lib/shared.js",
    "p5": "https://cdn.jsdelivr.net/npm/p5@2.1.0/lib/p5.esm.min.js" } }</script>
    <script type="module">import { world } from "./lib/shared.js"; world.count += 3;</script>
    <script type="module" src="main.js"></script>`,

  "dense.html": `${P5_2}<script>
    function setup() { createCanvas(120, 80); pixelDensity(2); }
    function draw() { background(255); noFill(); for (let i = 1; i < 9; i++) circle(60, 40, i * 9 + frameCount / 7); }
    </script>`,

  "backgrounds.html": `<!doctype html><style>
    html, body { margin: 0; height: 100% }
    body { background: radial-gradient(circle at 30% 40%, #fc6, transparent 60%), linear-gradient(to bottom right, #135, #a48 70%, teal) }
    canvas { display: block; background: url(data/tile.png) right 25% / 32px no-repeat rgba(0, 0, 0, 0.2) }
    </style><canvas id="c"></canvas><script>
    c.width = innerWidth; c.height = innerHeight; c.getContext("2d").fillRect(20, 20, 30, 30);</script>`,

  "events.html": `<body style="margin: 0"><canvas id="c" width="60" height="40"></canvas><script>
    var log = [];
    const fields = ["type", "clientX", "offsetY", "button", "buttons", "which", "key", "code", "keyCode", "shiftKey"];
    for (const type of "pointermove mousemove pointerdown mousedown pointerup mouseup click keydown keypress keyup".split(" ")) {
      addEventListener(type, (event) => log.push(fields.map((name) => event[name]).join() + event.target.localName));
    }
    document.addEventListener("click", function () { log.push("capture " + (this === document)); }, true);
    c.onclick = () => log.push("handler");</script>`,
};
