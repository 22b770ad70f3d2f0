import type { PageHost } from "../page-host.js";
import { installAtan2 } from "./atan2.js";
import { Blob, blobGlobals } from "./blobs.js";
import { domGlobals } from "./dom.js";
import { backingOf, installCanvas } from "./elements/canvas.js";
import { applyControls, describeControls, installControls } from "./elements/controls.js";
import { installElements } from "./elements/element.js";
import { installImages } from "./elements/image.js";
import { installMedia } from "./elements/media.js";
import { installEvents } from "./events.js";
import { connect, lacks, refusal } from "./host.js";
import { installLayout, sideOf } from "./layout.js";
import { loadDocument } from "./loading.js";
import { requestGlobals } from "./requests.js";
import { backgroundOf, findCanvases, ignoredStyles, isP5Loading, stageOf } from "./shown-canvas.js";
import { audioGlobals } from "./silence.js";
import { setKeys, setPointer } from "./user-input.js";
import { setParam } from "./variables.js";
import { installWindow } from "./window.js";

/** Makes this global scope a browser's window, and returns what drives it. */
export function createWindow(host: PageHost) {
  connect(host);
  // The page's own line is often further out than the usual ten frames, with p5's in between.
  Error.stackTraceLimit = 60;
  Object.assign(globalThis, domGlobals(), blobGlobals, requestGlobals, audioGlobals);
  for (const install of [
    installAtan2,
    installEvents,
    installWindow,
    installLayout,
    installElements,
    installCanvas,
    installImages,
    installMedia,
    installControls,
  ])
    install();
  return {
    ...{ loadDocument, applyControls, describeControls, setParam, setKeys, setPointer },
    ...{ findCanvases, isP5Loading, stageOf, backingOf, backgroundOf, ignoredStyles, sideOf },
    blobBytes: (value: unknown) => (value instanceof Blob ? value.data : undefined),
    refusal: () => refusal,
    lacks,
  };
}

export type PageWindow = ReturnType<typeof createWindow>;
