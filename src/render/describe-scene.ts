import type { LoadedScene } from "../render/load-scene.js";
import { type ParamInfo, resolveParams } from "../sim/params.js";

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

export function describeScene({ source, description, params, presets, settings }: LoadedScene): SceneInfo {
  const { width, height, rate, duration, period = null } = settings(resolveParams(params));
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

/** What a parameter accepts, such as `1 to 80`; empty where anything of its type goes. */
export function describeRange({ min, max, choices }: ParamInfo): string {
  if (choices) return choices.join(", ");
  if (min === undefined) return max === undefined ? "" : `up to ${max}`;
  return max === undefined ? `${min} or more` : `${min} to ${max}`;
}
