import { resolveSettings, type Settings } from "../../sim/settings.js";
import { type AnyScene, type PlayOptions, paramsOf } from "./embed.js";

/** A scene, or a scene with the options of its place in a larger one. */
export type Part<Options> = AnyScene | ({ scene: AnyScene } & Options);

export function splitPart<Options extends object>(part: Part<Options>): { scene: AnyScene; options: Options } {
  if (!part || !("scene" in part) || "draw" in part) return { scene: part as AnyScene, options: {} as Options };
  const { scene, ...options } = part;
  return { scene, options: options as unknown as Options };
}

export const settingsOf = (scene: AnyScene, options: PlayOptions): Settings =>
  resolveSettings(scene, paramsOf(scene, options), "An embedded scene");

const forParts = new WeakSet<object>();

/**
 * The `persist` of a scene that holds others. Where one of those draws as it steps, the whole is best drawn on one
 * thread, as a persistent scene is. It needs no kept canvas of its own for that.
 */
export function persistOfParts<Params>(parts: (params: Params) => Settings[]): (params: Params) => boolean {
  const persist = (params: Params) => parts(params).some(({ persist, trails }) => persist || trails > 0);
  forParts.add(persist);
  return persist;
}

export const persistsOnlyForParts = ({ persist }: AnyScene): boolean =>
  typeof persist === "function" && forParts.has(persist);
