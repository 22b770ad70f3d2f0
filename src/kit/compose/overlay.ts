import { describeParams, type ParamSpecs, type Params } from "../../sim/params.js";
import type { Context2D, DrawContext, Scene } from "../../sim/scene.js";
import { resolveSettings } from "../../sim/settings.js";
import {
  type Embedded,
  type EmbeddedLook,
  type EmbedOptions,
  embed,
  type PlayOptions,
  paramsOf,
  startEmbedded,
} from "./embed.js";
import { type Part, persistOfParts, settingsOf, splitPart } from "./parts.js";

/** A function that draws on the stage, or a scene. A scene's background is left out unless `transparent` is false. */
export type Layer = ((ctx: Context2D, context: DrawContext) => void) | Part<EmbedOptions & EmbeddedLook>;

export interface OverlayState {
  base: Embedded;
  /** Null for a layer that is a function. */
  layers: (Embedded | null)[];
}

/**
 * A scene that draws `layers` over `base`, in order. It has the base's stage, length, parameters and presets, and
 * passes the user's input on to it.
 */
export function overlay(base: Part<PlayOptions>, ...layers: Layer[]): Scene<ParamSpecs, OverlayState> {
  const { scene, options } = splitPart<PlayOptions>(base);
  const defaults = paramsOf(scene, options);
  const infos = Object.entries(describeParams(scene.params ?? {}));
  const baseSettings = (params: Params) => resolveSettings(scene, params, "The base of an overlay");
  const members = layers.map((layer) => {
    if (typeof layer === "function") return { draw: layer };
    const { scene, options } = splitPart<EmbedOptions & EmbeddedLook>(layer);
    const { opacity, blend, ...place } = options;
    const open = () => embed(scene, { transparent: true, ...place });
    return { open, look: { opacity, blend }, settings: settingsOf(scene, place) };
  });
  return {
    description: scene.description,
    params: Object.fromEntries(infos.map(([name, info]) => [name, { ...info, default: defaults[name] }])),
    presets: scene.presets,
    size: scene.size,
    background: scene.background,
    rate: scene.rate,
    duration: scene.duration,
    persist: persistOfParts((params) => [baseSettings(params), ...members.flatMap(({ settings }) => settings ?? [])]),
    init: ({ params }) => ({
      base: startEmbedded(scene, { input: "shared", ...options, params }, true),
      layers: members.map(({ open }) => open?.() ?? null),
    }),
    step(state) {
      for (const part of [state.base, ...state.layers]) part?.step();
    },
    draw(ctx, state, context) {
      state.base.draw(ctx);
      members.forEach(({ draw, look }, index) => {
        state.layers[index]?.draw(ctx, look);
        if (!draw) return;
        ctx.save();
        draw(ctx, context);
        ctx.restore();
        ctx.beginPath();
      });
    },
  };
}
