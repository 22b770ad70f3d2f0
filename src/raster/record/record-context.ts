import type { SKRSContext2D } from "@napi-rs/canvas";
import { type Method, nativeContext, overrides } from "../context/stage.js";
import type { StageState } from "../context/stage-state.js";
import { codeOf, DrawingRecord } from "./record.js";

/** Members that change nothing. What `create…` makes is recorded when it is drawn with. */
const QUERY = /^(get|is|create|measure|canvas$|constructor$|__)/;
const MEMBERS = Object.getOwnPropertyNames(nativeContext).filter((name) => !QUERY.test(name));

/**
 * Hears of each call before it is made. A framebuffer adds `clear`, `resetState` and `pixels`. Code that is about to take
 * the pixels only to paint another framebuffer over them says `paste`, with that one's record and its left and top.
 */
export type CallObserver = (name: string, args: readonly unknown[]) => void;

/** The calls that made and changed each gradient and pattern of an observed context. */
export const paintCalls = new WeakMap<object, unknown[][]>();

/** Passes every call and assignment that scene code makes on an adapted context to a record. */
export function recordContext(
  ctx: SKRSContext2D,
  state: StageState,
  record: DrawingRecord,
  observer?: CallObserver,
): void {
  const { method } = overrides(ctx);
  /** The adapter's own calls on the context depend on the scale, so they are left out. */
  let inside = false;
  const recording = (name: string, perform: Method): Method => {
    const code = codeOf(name);
    const style = /^fill(Rect|Text)?$/.test(name) ? "fillStyle" : /^stroke(Rect|Text)?$/.test(name) && "strokeStyle";
    return (...args) => {
      if (inside) return perform.apply(ctx, args);
      inside = true;
      try {
        observer?.(name, args);
        perform.apply(ctx, args);
      } finally {
        inside = false;
      }
      record.callByCode(code, args);
      // A gradient or pattern can change after it is assigned.
      if (style && state.current[style]) record.add(state.current[style]);
      return undefined;
    };
  };

  for (const name of MEMBERS) {
    const member = Object.getOwnPropertyDescriptor(ctx, name) ?? Object.getOwnPropertyDescriptor(nativeContext, name);
    if (!member?.set) {
      if (member?.value) method(name, recording(name, member.value));
      continue;
    }
    const assign = member.set as Method;
    const assignStyle = (value: unknown) => {
      assign.call(ctx, value);
      const paint = typeof value === "object" && value && DrawingRecord.find(value) ? value : undefined;
      // The context ignores text that is no colour, and then keeps its gradient.
      if (paint || (state.current[name as "fillStyle"] && typeof member.get?.call(ctx) === "string")) {
        state.current[name as "fillStyle"] = paint;
      }
    };
    const set = recording(name, name === "fillStyle" || name === "strokeStyle" ? assignStyle : assign);
    Object.defineProperty(ctx, name, { get: member.get, set, configurable: true });
  }

  const getImageData = ctx.getImageData as Method;
  method("getImageData", (...args: unknown[]) => {
    record.readsPixels = true;
    return getImageData.apply(ctx, args);
  });

  for (const name of [
    "createLinearGradient",
    "createRadialGradient",
    "createConicGradient",
    "createPattern",
  ] as const) {
    const create = ctx[name] as Method;
    const change = name === "createPattern" ? "setTransform" : "addColorStop";
    method(name, (...args: unknown[]) => {
      const paint = create.apply(ctx, args) as Record<string, Method> | null;
      if (!paint) return paint;
      const [own, apply] = [DrawingRecord.of(paint), paint[change]];
      own.call(name, args);
      if (observer) paintCalls.set(paint, [[name, ...args]]);
      overrides(paint).method(change, (...values: unknown[]) => {
        apply.apply(paint, values);
        own.call(change, values);
        paintCalls.get(paint)?.push(values);
      });
      return paint;
    });
  }
}
