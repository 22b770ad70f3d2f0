const icon = (path: string, name = "") =>
  `<svg viewBox="0 0 20 20" class="${name}" aria-hidden="true"><path d="${path}"/></svg>`;

const ICONS = {
  start: icon("M4 4h2v12H4zM16 4v12l-9-6z"),
  back: icon("M12.5 4l1.5 1.5L9.5 10l4.5 4.5-1.5 1.5-6-6z"),
  forward: icon("M7.5 4L6 5.5l4.5 4.5L6 14.5 7.5 16l6-6z"),
  play: icon("M6 3.5v13l11-6.5z", "when-paused") + icon("M5 4h3.5v12H5zM11.5 4H15v12h-3.5z", "when-playing"),
};

const FAVICON = encodeURIComponent(
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><circle cx="4" cy="12" r="2" fill="#55b9ff"/><circle cx="10" cy="6" r="5" fill="#ff6b5e"/></svg>`,
);

/** The page. It is the same for every scene: whatever comes from one is set as text by the script. */
export const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>motionsim</title>
<link rel="icon" href="data:image/svg+xml,${FAVICON}">
<link rel="stylesheet" href="/preview.css">
<script defer src="/preview.js"></script>
<body>
<header>
  <h1 id="name">motionsim</h1>
  <p id="description"></p>
  <button id="control" title="Play the scene yourself, from its start">LiveInput control</button>
  <button id="record" title="Play the scene yourself, and save that as an input script">Record</button>
</header>
<main>
  <div id="viewport"><canvas id="picture" tabindex="0" aria-label="The scene"></canvas></div>
  <div id="fault" role="alert" hidden><h2 id="fault-title"></h2><pre id="fault-message"></pre><p id="fault-advice"></p></div>
  <p id="waiting" hidden>Working…</p>
  <p id="toast" role="status"></p>
</main>
<footer>
  <div class="transport">
    <button id="rewind" class="icon" title="To the start (Home)" aria-label="To the start">${ICONS.start}</button>
    <button id="back" class="icon" title="One frame back (←)" aria-label="One frame back">${ICONS.back}</button>
    <button id="play" class="icon" title="Play or pause (Space)" aria-label="Play or pause">${ICONS.play}</button>
    <button id="forward" class="icon" title="One frame on (→)" aria-label="One frame on">${ICONS.forward}</button>
    <input id="scrubber" type="range" min="0" max="0" value="0" aria-label="Frame">
    <span class="position"><b id="frame">0</b> / <span id="last">0</span></span>
    <span id="time"></span>
  </div>
  <div class="status">
    <span id="hint"></span>
    <span id="keys"></span>
    <span id="hash" title="The state hash, as motionsim trace prints it"></span>
    <span id="pace" title="Frames shown in a second"></span>
    <span id="pixels"></span>
    <button id="zoom" title="Fit the window, or show pixel for pixel">Fit</button>
  </div>
</footer>
<aside>
  <div class="settings">
    <section>
      <h2>Run</h2>
      <div class="field">
        <label for="seed">Seed</label><input id="seed" placeholder="1" spellcheck="false">
        <button id="shuffle" title="Try another seed (S)">Shuffle</button>
      </div>
      <div class="field">
        <label for="size">Size</label><input id="size" list="sizes" placeholder="Stage size" spellcheck="false">
        <datalist id="sizes"><option>480p<option>720p<option>1080p<option>4k<option>1080x1080</datalist>
      </div>
      <div class="field"><label for="duration">Length</label><input id="duration" placeholder="The scene's own" spellcheck="false"></div>
      <div class="field"><label for="motionBlur">Motion blur</label><input id="motionBlur" type="number" min="1" max="64" placeholder="Off"></div>
      <div class="field"><label for="transparent">Transparent</label><input id="transparent" type="checkbox"></div>
      <div class="field" id="input-field" hidden>
        <span>Input</span><span id="input"></span>
        <button id="save">Save</button><button id="drop" title="Let the scene play itself again">Clear</button>
      </div>
    </section>
    <section>
      <h2>Parameters <button id="reset" class="quiet" hidden>Reset all</button></h2>
      <div class="field" id="preset-field" hidden><label for="preset">Preset</label><select id="preset"></select></div>
      <div id="params"></div>
    </section>
  </div>
  <section class="command">
    <div class="tabs">
      <label><input type="radio" name="kind" value="video" checked>Video</label>
      <label><input type="radio" name="kind" value="gif">GIF</label>
      <label><input type="radio" name="kind" value="still">This frame</label>
      <button id="copy">Copy</button>
    </div>
    <code id="command"></code>
    <p id="unsaved" hidden>Save your play to add it to this command.</p>
  </section>
</aside>
</body>
</html>
`;
