// Runs in Chromium before a page's own scripts, and draws its text in motionsim's fonts, unless it brings its own.
const FILES = {
  sans: ["Inter-Regular.ttf", "Inter-Bold.ttf", "Inter-400-italic.woff2"],
  serif: ["STIXTwoText-400.woff2", "STIXTwoText-700.woff2", "STIXTwoText-400-italic.woff2"],
  mono: ["JetBrainsMono-Regular.ttf", "JetBrainsMono-700.woff2", "JetBrainsMono-400-italic.woff2"],
};
const DESCRIPTORS = [{}, { weight: "700" }, { style: "italic" }];
const loaded = new Set();

/** A font made of bytes is ready at once, and a request is the only way to get them in the middle of a frame. */
function load(kind) {
  for (const [index, file] of loaded.has(kind) ? [] : FILES[kind].entries()) {
    const request = new XMLHttpRequest();
    request.open("GET", `${FONTS_ADDRESS}/${file}`, false);
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send();
    const bytes = Uint8Array.from(request.responseText, (character) => character.charCodeAt(0));
    document.fonts.add(new FontFace(`motionsim-${kind}`, bytes, DESCRIPTORS[index]));
  }
  loaded.add(kind);
  return `motionsim-${kind}`;
}

function standIn(font) {
  const [, size, list] = /^(.*?px\S*) (.*)$/.exec(font);
  const own = [...document.fonts].map(({ family }) => family.replaceAll('"', "")).filter((name) => list.includes(name));
  const kind = /mono|courier|consol|menlo/i.test(list)
    ? "mono"
    : /(?<!sans-)serif|times|georgia/i.test(list)
      ? "serif"
      : "sans";
  return `${size} ${[...own.map((name) => `"${name}"`), load(kind)]}`;
}

for (const name of ["fillText", "strokeText", "measureText"]) {
  const native = CanvasRenderingContext2D.prototype[name];
  CanvasRenderingContext2D.prototype[name] = function (...args) {
    this.save();
    // Without hinting, which depends on the machine.
    Object.assign(this, { font: standIn(this.font), textRendering: "geometricPrecision" });
    const result = native.apply(this, args);
    this.restore();
    return result;
  };
}
