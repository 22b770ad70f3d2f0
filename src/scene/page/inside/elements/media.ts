// `<audio>` plays in silence. `<video>` may stand in the page, but is refused once the page turns to it.
// An `<iframe>` stays empty.
import { classes, document, reflect } from "../dom.js";
import { fire } from "../events.js";
import { doWithout, extend, host, later, nothing, refuse } from "../host.js";
import { noteSilence } from "../silence.js";

const refuseVideo = () =>
  refuse("it plays a video, which needs a browser. Export the video's frames as images, and load those.");

export const refuseCamera = (): never =>
  refuse("it asks for a camera, a microphone or the screen, which a render does not have.");

const PROTOTYPES = new Map<string, object>([
  ["audio", classes.HTMLAudioElement.prototype],
  ["video", classes.HTMLVideoElement.prototype],
]);

export function installMedia(): void {
  const [audio, video] = [classes.HTMLAudioElement.prototype, classes.HTMLVideoElement.prototype];
  for (const prototype of [audio, video]) {
    Object.setPrototypeOf(prototype, classes.HTMLMediaElement.prototype);
    reflect(prototype, "src");
  }
  extend(classes.HTMLMediaElement.prototype, {
    ...{ paused: true, ended: false, currentTime: 0, duration: 0, volume: 1, readyState: 4, load: nothing },
    canPlayType: () => "maybe",
    pause() {
      Object.assign(this, { paused: true });
    },
    async play() {
      noteSilence();
      Object.assign(this, { paused: false });
    },
  });
  extend(video, { play: refuseVideo, load: refuseVideo, addEventListener: refuseVideo });
  for (const name of ["videoWidth", "videoHeight", "readyState"])
    Object.defineProperty(video, name, { get: refuseVideo });
  host.drawAs(video, refuseVideo);
  extend(classes.HTMLIFrameElement.prototype, {
    get contentDocument() {
      doWithout("an iframe's document", "It looks into an <iframe>, which needs a browser.");
      return null;
    },
  });

  // The library makes plain elements for these tags.
  const create = document.createElement;
  document.createElement = function (this: Document, tag: string, options?: ElementCreationOptions) {
    const name = String(tag).toLowerCase();
    const element = create.call(this, name, options);
    const prototype = PROTOTYPES.get(name);
    if (prototype) Object.setPrototypeOf(element, prototype);
    // Pages wait for these before they start.
    const announce = () =>
      ["loadedmetadata", "loadeddata", "canplay", "canplaythrough"].map((type) => fire(element, type));
    if (name === "audio") later(announce);
    return element;
  };
  function Audio(src = "") {
    return Object.assign(document.createElement("audio"), { src });
  }
  Audio.prototype = audio;
  Object.assign(globalThis, { Audio });
}
