import { requirePackage } from "../../base/package.js";
import * as kit from "../../kit/index.js";
import { texTypesetter } from "../../kit/tex/typeset.js";
import type { Scene } from "../../sim/scene.js";
import { compileModule, type Sandbox } from "../sandbox/sandbox.js";
import type { SceneProgram } from "../scene-program.js";
import type { SceneSource } from "../source.js";
import { addModuleGlobals } from "./globals.js";
import { SceneFiles } from "./outside/files.js";
import { requireFor } from "./outside/node-modules.js";
import { Places, SCENE_FILE } from "./places.js";
import { UsersCode } from "./users-code.js";

/** What the scene in each sandbox has read. */
export const filesOf = new WeakMap<Sandbox, SceneFiles>();

/** A scene that is the default export of a bundled module. */
export function moduleProgram(source: SceneSource): SceneProgram {
  const script = compileModule(source.code, SCENE_FILE);
  const ownText = (source.ownCode ?? []).map((range) => source.code.slice(...range)).join("");
  const places = new Places(source);
  return {
    locate: places.locate,
    evaluate(sandbox, spec) {
      const files = new SceneFiles(source);
      filesOf.set(sandbox, files);
      addModuleGlobals(sandbox, { source, spec, files, places });

      if (source.path) sandbox.ownCode = new UsersCode(ownText, sandbox.global);

      const defineScene = (scene: Scene) => {
        if (scene?.assets) sandbox.definedAssets.push({ assets: scene.assets, file: places.caller()?.file });
        return scene;
      };
      const require = requireFor(sandbox, files, {
        motionsim: () => ({
          ...kit,
          ...sandbox.runBundle<object>("kit"),
          defineScene,
          typesetTex: texTypesetter(files.folder),
        }),
        "@napi-rs/canvas": () => requirePackage("@napi-rs/canvas"),
      });
      const [exports] = sandbox.settle(
        sandbox.runModule<Promise<[{ default?: { default?: unknown } }]>>(script, require),
      );
      // CommonJS that was compiled from an ES module has a default export inside its default export.
      return exports.default?.default ?? exports.default ?? exports;
    },
  };
}
