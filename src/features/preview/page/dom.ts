/** An element of the page's markup. */
export const byId = <Type extends HTMLElement = HTMLElement>(id: string): Type => document.getElementById(id) as Type;

/** A new element. Strings among its children become text, never markup. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Changes an element only if its text differs, which keeps a selection in it and spares a layout. */
export function setText(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Fills a slider's track up to its thumb. */
export function fillTrack(slider: HTMLInputElement): void {
  const part = (slider.valueAsNumber - Number(slider.min)) / (Number(slider.max) - Number(slider.min));
  slider.style.setProperty("--filled", `${100 * part || 0}%`);
}

/** Shows a message over the picture for a moment. */
export function toast(message: string): void {
  setText("toast", message);
  byId("toast").animate({ opacity: [0, 1, 1, 0], offset: [0, 0.05, 0.85, 1] }, 1200 + 50 * message.length);
}

/** Hears a click, but not the second of a double click, which would undo or repeat the first. */
export function onSingleClick(id: string, listener: () => unknown): void {
  byId(id).onclick = ({ detail }) => void (detail > 1 || listener());
}

/** Gives a select these pairs of value and text, and chooses one. An open list is left alone unless they differ. */
export function setChoices(id: string, choices: string[][], chosen: string): void {
  const select = byId<HTMLSelectElement>(id);
  if (JSON.stringify([...select.options].map(({ value, text }) => [value, text])) !== JSON.stringify(choices)) {
    select.replaceChildren(...choices.map(([value, text]) => new Option(text, value)));
  }
  if (select.value !== chosen) select.value = chosen;
}

/** Says under a field what is wrong with it; without a message, takes that away. */
export function complain(id: string, message?: string): void {
  const field = document.getElementById(id);
  const noteId = `complaint-${id}`;
  document.getElementById(noteId)?.remove();
  if (!field) return;
  field.ariaInvalid = message ? "true" : null;
  field.removeAttribute("aria-describedby");
  if (!message) return;
  const note = create("p", { id: noteId, className: "complaint", role: "alert" }, message);
  field.setAttribute("aria-describedby", noteId);
  field.parentElement?.append(note);
  note.scrollIntoView({ block: "nearest" });
}
