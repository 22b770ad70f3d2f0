import { FIELD_LABELS, type PageOption } from "../protocol.js";

const icon = (path: string, name = "") =>
  `<svg viewBox="0 0 20 20" class="${name}" aria-hidden="true"><path d="${path}"/></svg>`;

const ICONS = {
  start: icon("M4 4h2v12H4zM16 4v12l-9-6z"),
  back: icon("M12.5 4l1.5 1.5L9.5 10l4.5 4.5-1.5 1.5-6-6z"),
  forward: icon("M7.5 4L6 5.5l4.5 4.5L6 14.5 7.5 16l6-6z"),
  play: icon("M6 3.5v13l11-6.5z", "when-paused") + icon("M5 4h3.5v12H5zM11.5 4H15v12h-3.5z", "when-playing"),
  sound:
    icon(
      "M2 7.5h3L9.5 4v12L5 12.5H2zM12 6.8a4 4 0 010 6.4l-.9-1.2a2.5 2.5 0 000-4zM14 4a7.5 7.5 0 010 12l-.9-1.2a6 6 0 000-9.6z",
      "when-on",
    ) + icon("M2 7.5h3L9.5 4v12L5 12.5H2zM12 8l1-1 2 2 2-2 1 1-2 2 2 2-1 1-2-2-2 2-1-1 2-2z", "when-off"),
};

const FAVICON = encodeURIComponent(
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><circle cx="4" cy="12" r="2" fill="#55b9ff"/><circle cx="10" cy="6" r="5" fill="#ff6b5e"/></svg>`,
);

/** The row of an option. */
const row = (name: PageOption, controls: string) =>
  `<div class="field" id="${name}-field"><label for="${name}">${FIELD_LABELS[name]}</label>${controls}</div>`;

/** The row of an option that is typed. `hints` are offered in a list. */
function typed(name: PageOption, placeholder: string, { hints = [] as string[], button = "" } = {}): string {
  const list = hints.length ? `<datalist id="${name}-hints"><option>${hints.join("<option>")}</datalist>` : "";
  const attributes = `placeholder="${placeholder}" spellcheck="false" autocomplete="off"${list && ` list="${name}-hints"`}`;
  return row(name, `<input id="${name}" ${attributes}>${list}${button}`);
}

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
  <button id="control" title="Play the scene yourself, from its start">Take control</button>
  <button id="record" title="Play the scene yourself, and save that as an input script">Record</button>
</header>
<main>
  <div id="viewport"><canvas id="picture" tabindex="0" aria-label="The scene"></canvas></div>
  <div id="marquee" hidden></div>
  <div id="fault" role="alert" hidden>
    <h2 id="fault-title"></h2><pre id="fault-message"></pre><p id="fault-advice"></p>
    <a id="other-scene" href="/" target="_blank" hidden>Open the other scene</a>
  </div>
  <div id="waiting" hidden><span id="waiting-text"></span><progress id="seek-progress" aria-label="Seeking"></progress></div>
  <p id="toast" role="status"></p>
</main>
<footer>
  <p id="notices" role="status"></p>
  <div class="transport">
    <button id="rewind" class="icon" title="To the start (Home)" aria-label="To the start">${ICONS.start}</button>
    <button id="back" class="icon" title="One frame back (←)" aria-label="One frame back">${ICONS.back}</button>
    <button id="play" class="icon" title="Play or pause (Space)" aria-label="Play or pause">${ICONS.play}</button>
    <button id="forward" class="icon" title="One frame on (→)" aria-label="One frame on">${ICONS.forward}</button>
    <input id="scrubber" type="range" min="0" max="0" value="0" aria-label="Frame">
    <span class="position"><b id="frame">0</b> / <span id="last">0</span></span>
    <span id="time"></span>
    <button id="sound" class="icon" title="Sound on or off (M)" aria-label="Sound" aria-pressed="false">${ICONS.sound}</button>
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
      ${typed("seed", "1", { button: `<button id="shuffle" title="Try another seed (S)">Shuffle</button>` })}
      ${typed("size", "Stage size", { hints: ["480p", "720p", "1080p", "4k", "1080x1080"] })}
      ${typed("duration", "The scene's own")}
      ${typed("motionBlur", "Off", { hints: ["4", "8", "16"] })}
      ${typed("window", "1280x720")}
      ${typed("canvas", "The largest")}
      ${row("transparent", `<input id="transparent" type="checkbox">`)}
      ${row("input", `<select id="input"></select><button id="save" hidden>Save</button>`)}
      <p id="replay-note" hidden>It was played with other settings. <button id="replay" class="quiet">Use those</button></p>
    </section>
    <details id="directing">
      <summary><h2>Directing</h2></summary>
      ${typed("speed", "1", { hints: ["0.1", "0.25", "0.5", "2", "4", "10"] })}
      ${typed("view", "x,y,w,h", { button: `<button id="pick-view" title="Drag over the picture" aria-pressed="false">Select</button>` })}
      ${row("fit", `<select id="fit"><option value="">Add bars<option value="cover">Fill the picture</select>`)}
      ${typed("caption", "None")}
      ${typed("hold", "0s")}
      ${typed("vary", "name=1,2,5")}
      ${typed("seeds", "One")}
      ${row("audio", `<select id="audio"></select>`)}
    </details>
    <details id="state-section">
      <summary><h2>State <span id="step"></span></h2></summary>
      <p id="state-note">Pause to see it.</p>
      <div id="state"></div>
    </details>
    <details open>
      <summary><h2>Parameters <button id="reset" class="quiet" hidden>Reset all</button></h2></summary>
      <div class="field" id="preset-field" hidden><label for="preset">Preset</label><select id="preset"></select></div>
      <div id="params"></div>
      <p id="absent"></p>
    </details>
  </div>
  <section class="command">
    <div class="tabs" role="radiogroup" aria-label="What to render">
      <label><input type="radio" name="kind" value="video" checked>Video</label>
      <label><input type="radio" name="kind" value="gif">GIF</label>
      <label><input type="radio" name="kind" value="still">This frame</label>
      <button id="copy">Copy</button>
    </div>
    <code id="command"></code>
    <p id="unsaved" hidden>Save your play to add it to this command.</p>
    <div class="render">
      <button id="render" title="Write a new file in out/">Render</button>
      <button id="cancel" hidden>Cancel</button>
      <div><p id="render-status" role="status"></p><progress id="render-progress" aria-label="Rendering" hidden></progress></div>
    </div>
  </section>
</aside>
<dialog id="question" aria-labelledby="question-text">
  <p id="question-text">Your play is not saved. Save it first?</p>
  <button value="save" autofocus>Save it</button><button value="discard">Discard it</button><button value="">Cancel</button>
</dialog>
</body>
</html>
`;
