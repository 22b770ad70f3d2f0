import { type LoadedScene, loadScene } from "../render/load-scene.js";
import { type ParamInfo, resolveParams } from "../sim/params.js";
import { withRenderPool } from "./render-pool.js";

/** A scene as `list` and `info` show it, with its default parameters. */
export interface SceneInfo {
  name: string;
  description: string;
  /** The content hash. */
  hash: string;
  size: [width: number, height: number];
  rate: number;
  duration: number;
  period: number | null;
  params: Record<string, ParamInfo>;
  presets: Record<string, Record<string, unknown>>;
}

async function describeScene({ source, description, params, presets, settings }: LoadedScene): Promise<SceneInfo> {
  const { width, height, rate, duration, period = null } = await settings({ params: resolveParams(params) });
  return {
    name: source.name,
    description,
    hash: source.hash,
    size: [width, height],
    rate,
    duration,
    period,
    params,
    presets,
  };
}

export const describeScenes = (scenes: string[]): Promise<SceneInfo[]> =>
  withRenderPool(1, (pool) => Promise.all(scenes.map(async (scene) => describeScene(await loadScene(scene, pool)))));

/** What a parameter accepts, such as `1 to 80`; empty where anything of its type goes. */
export function describeRange({ min, max, choices }: ParamInfo): string {
  if (choices) return choices.join(", ");
  if (min === undefined) return max === undefined ? "" : `up to ${max}`;
  return max === undefined ? `${min} or more` : `${min} to ${max}`;
}
