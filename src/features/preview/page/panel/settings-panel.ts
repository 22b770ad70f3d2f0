import { type PageOptions, paramField } from "../../protocol.js";
import { byId, complain, create, setChoices, setText } from "../dom.js";
import { withChanges, withParam } from "../options.js";
import type { Change, Player } from "../player.js";
import { createParamControl, type ParamControl } from "./param-controls.js";

/** The options whose field holds them as they are typed. */
const TYPED = ["seed", "size", "motionBlur", "window", "canvas", "speed", "view", "caption", "hold", "seeds"] as const;
const DIRECTING = ["speed", "view", "fit", "caption", "hold", "vary", "seeds", "audio"] as const;

const input = (id: string) => byId<HTMLInputElement>(id);

/** How each field shows the options, and what typing in it changes. An empty field is undefined. */
const FIELDS: Record<string, { show(options: PageOptions): unknown; read(text?: string): PageOptions }> = {
  ...Object.fromEntries(
    [...TYPED, "fit", "audio"].map((name) => [
      name,
      { show: (options: Record<string, unknown>) => options[name], read: (text?: string) => ({ [name]: text }) },
    ]),
  ),
  duration: {
    show: ({ frames, duration }) => (frames ? `${frames} frames` : duration),
    read(text) {
      const [, frames] = /^(\d+)\s*frames?$/i.exec(text ?? "") ?? [];
      return frames ? { frames } : { duration: text };
    },
  },
  vary: {
    show: ({ vary }) => [vary ?? []].flat().join("; "),
    read: (text) => ({
      vary: text
        ?.split(";")
        .map((axis) => axis.trim())
        .filter(Boolean),
    }),
  },
};

/** The seed, the size and the other options, and a control for each of the scene's parameters. */
export class SettingsPanel {
  readonly #player: Player;
  #controls = new Map<string, ParamControl>();
  /** The parameters that the controls were made for. */
  #builtFor = "";
  /** What each field was given last. Writing a value that has not changed would undo what is being typed. */
  readonly #shown = new Map<string, string>();
  /** The field that the present fault is shown at. */
  #faulty: string | undefined;

  constructor(player: Player) {
    this.#player = player;
    for (const [id, { read }] of Object.entries(FIELDS)) {
      input(id).onchange = () => this.change(id, read(input(id).value.trim() || undefined));
    }
    input("transparent").onchange = () => this.change("transparent", { transparent: input("transparent").checked });
    input("preset").onchange = () => this.#pickPreset(input("preset").value || undefined);
    byId("reset").onclick = () => {
      for (const name of this.#controls.keys()) this.#forget(paramField(name));
      this.change("reset", { set: {} });
    };
    byId("shuffle").onclick = () => this.change("seed", { seed: 2 + Math.floor(Math.random() * 9998) });
    byId<HTMLDetailsElement>("directing").open = DIRECTING.some((name) => player.options[name] !== undefined);
  }

  change(field: string, changes: PageOptions): void {
    this.#edit(field, (options) => withChanges(options, changes));
  }

  /** Brings the controls up to date with the scene and the options. */
  show(): void {
    const { setup, options, edits } = this.#player;
    const { params = {}, presets = {}, isPage = false } = setup.scene ?? {};
    if (setup.scene && JSON.stringify(params) !== this.#builtFor) this.#build();
    const update = (field: string, value: unknown, write: () => void) => {
      if (edits.has(field) || this.#shown.get(field) === JSON.stringify(value)) return;
      if (this.#shown.has(field)) complain(field);
      this.#shown.set(field, JSON.stringify(value));
      write();
    };

    const music = [...new Set([...setup.files.audio, ...(options.audio ? [String(options.audio)] : [])])];
    setChoices("audio", [["", "None"], ...music.map((file) => [file, file])], input("audio").value);
    byId("audio-field").hidden = !music.length;
    for (const [id, { show }] of Object.entries(FIELDS)) {
      const value = String(show(options) ?? "");
      update(id, value, () => Object.assign(input(id), { value }));
    }
    input("size").placeholder = options.scale ? `${options.scale} × stage size` : "Stage size";
    if (!edits.has("transparent")) input("transparent").checked = !!options.transparent;
    for (const name of ["window", "canvas"] as const) byId(`${name}-field`).hidden = !isPage && !options[name];

    const { set = {}, preset = "" } = options;
    const presetNames = [...new Set([...Object.keys(presets), ...(preset ? [String(preset)] : [])])];
    const presetChoices = presetNames.map((name) => [name, name in presets || !setup.scene ? name : `${name} (gone)`]);
    if (!edits.has("preset")) setChoices("preset", [["", "None"], ...presetChoices], String(preset));
    byId("preset-field").hidden = !presetNames.length;
    byId("reset").hidden = !Object.keys(set).length;
    for (const [name, control] of this.#controls) {
      const [value, isChanged] = [set[name] ?? this.#unchanged(name, options), Object.hasOwn(set, name)];
      update(paramField(name), [value, isChanged], () => control.show(value, isChanged));
    }
    const absent = Object.entries(setup.scene ? set : {}).filter(([name]) => !Object.hasOwn(params, name));
    const kept = absent.map((setting) => setting.join(" = ")).join(", ");
    setText("absent", kept && `Kept for when the scene has it again: ${kept}`);

    if (this.#faulty) complain(this.#faulty);
    this.#faulty = setup.fault?.field;
    if (this.#faulty) complain(this.#faulty, setup.fault?.message);
  }

  /** A refused value stays in its field, over the reason, and the options keep the last one that worked. */
  async #edit(field: string, change: Change): Promise<void> {
    const refusal = await this.#player.edit(field, change);
    if (this.#player.edits.has(field)) return;
    if (refusal) return complain(field, refusal);
    this.#forget(field);
    this.show();
  }

  /** Lets `show` write a field whatever was typed in it. */
  #forget(field: string): void {
    complain(field);
    this.#shown.delete(field);
  }

  /** A parameter's value by the preset, or else by default. */
  #unchanged(name: string, { preset }: PageOptions): unknown {
    const { scene } = this.#player.setup;
    return scene?.presets[String(preset)]?.[name] ?? scene?.params[name]?.default;
  }

  /** Tuning stays, except of the parameters that the preset itself sets. */
  #pickPreset(preset: string | undefined): void {
    const names = Object.keys((preset && this.#player.setup.scene?.presets[preset]) || {});
    const reset = (options: PageOptions, name: string) => withParam(options, name, undefined);
    this.#edit("preset", (options) => names.reduce(reset, { ...options, preset }));
  }

  #build(): void {
    const { params = {} } = this.#player.setup.scene ?? {};
    this.#builtFor = JSON.stringify(params);
    const controlOf = (name: string) =>
      createParamControl(name, params[name], (value) =>
        this.#edit(paramField(name), (options) =>
          withParam(options, name, String(value) === String(this.#unchanged(name, options)) ? undefined : value),
        ),
      );
    this.#controls = new Map(Object.keys(params).map((name) => [name, controlOf(name)]));
    for (const name of this.#controls.keys()) this.#shown.delete(paramField(name));
    const rows = [...this.#controls.values()].map(({ element }) => element);
    byId("params").replaceChildren(...(rows.length ? rows : [create("p", {}, "This scene has none.")]));
  }
}
