import { looseName } from "../../../base/errors.js";
import type { PageOptions } from "../protocol.js";
import { byId, create } from "./dom.js";
import { createParamControl, type ParamControl } from "./param-controls.js";
import type { Player } from "./player.js";

const TEXT_OPTIONS = ["seed", "size", "duration", "motionBlur"] as const;
/** Setting the first of each pair displaces the second. */
const RIVALS: Record<string, string> = { size: "scale", duration: "frames" };

const input = (id: string) => byId<HTMLInputElement>(id);
const named = (typed: string, names: string[]) =>
  names.includes(typed) ? typed : names.find((name) => looseName(name) === looseName(typed));

/** The seed, the size and the other options, and a control for each of the scene's parameters. */
export class SettingsPanel {
  readonly #player: Player;
  #controls = new Map<string, ParamControl>();
  /** What the controls were made for, and the values that they show. */
  #shown = { scene: "", options: "" };

  constructor(player: Player) {
    this.#player = player;
    for (const name of TEXT_OPTIONS) {
      const displaced = name in RIVALS ? { [RIVALS[name]]: undefined } : {};
      input(name).onchange = () => this.#change({ ...displaced, [name]: input(name).value.trim() || undefined });
    }
    input("transparent").onchange = () => this.#change({ transparent: input("transparent").checked });
    input("preset").onchange = () => this.#change({ preset: input("preset").value || undefined, set: {} });
    byId("reset").onclick = () => this.#change({ set: {} });
    byId("shuffle").onclick = () => this.#change({ seed: 2 + Math.floor(Math.random() * 9998) });
  }

  /** Brings the controls up to date with the scene and the player's choice. */
  show(): void {
    const { setup, choice } = this.#player;
    const shown = { scene: JSON.stringify(setup.scene ?? null), options: JSON.stringify(choice.options) };
    if (setup.scene && shown.scene !== this.#shown.scene) this.#build();
    // Writing values that have not changed would undo what is being typed.
    else if (shown.options === this.#shown.options) return;
    this.#shown = { ...shown, scene: setup.scene ? shown.scene : this.#shown.scene };

    const { options } = choice;
    for (const name of TEXT_OPTIONS) input(name).value = String(options[name] ?? "");
    input("size").placeholder = options.scale ? `${options.scale} × stage size` : "Stage size";
    input("duration").placeholder = options.frames ? `${options.frames} frames` : "The scene's own";
    input("transparent").checked = !!options.transparent;
    input("preset").value = String(options.preset ?? "");
    const { set = {} } = options;
    byId("reset").hidden = !Object.keys(set).length;
    if (!setup.scene) return;
    for (const [name, control] of this.#controls) control.show(set[name] ?? this.#unchanged(name), name in set);
  }

  /** A parameter's value by the preset, or else by default. */
  #unchanged(name: string): unknown {
    const { setup, choice } = this.#player;
    return setup.scene?.presets[choice.options.preset ?? ""]?.[name] ?? setup.scene?.params[name].default;
  }

  #change(changes: PageOptions): void {
    Object.assign(this.#player.choice.options, changes);
    this.show();
    this.#player.refresh();
  }

  #setParam(name: string, value: unknown): void {
    const { [name]: _, ...others } = this.#player.choice.options.set ?? {};
    const isChanged = value !== undefined && String(value) !== String(this.#unchanged(name));
    this.#change({ set: isChanged ? { ...others, [name]: value } : others });
  }

  #build(): void {
    const { params = {}, presets = {} } = this.#player.setup.scene ?? {};
    const [names, presetNames] = [Object.keys(params), Object.keys(presets)];
    this.#controls = new Map(
      names.map((name) => [name, createParamControl(name, params[name], (value) => this.#setParam(name, value))]),
    );
    const rows = [...this.#controls.values()].map(({ element }) => element);
    byId("params").replaceChildren(...(rows.length ? rows : [create("p", {}, "This scene has none.")]));
    byId("preset").replaceChildren(new Option("None", ""), ...presetNames.map((name) => new Option(name, name)));
    byId("preset-field").hidden = !presetNames.length;

    // An edit may have removed a parameter or a preset that is in use.
    const { options } = this.#player.choice;
    const before = JSON.stringify(options);
    const settings = Object.entries(options.set ?? {}).map(([typed, value]) => [named(typed, names), value]);
    if (options.set) options.set = Object.fromEntries(settings.filter(([name]) => name !== undefined));
    if (options.preset) options.preset = named(String(options.preset), presetNames);
    if (JSON.stringify(options) !== before) this.#player.refresh();
  }
}
