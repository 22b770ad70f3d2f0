export const all = <Kind extends HTMLElement = HTMLElement>(selector: string, root: ParentNode = document): Kind[] => [
  ...root.querySelectorAll<Kind>(selector),
];

/** An element that the page is known to have. */
export const one = <Kind extends HTMLElement = HTMLElement>(selector: string, root: ParentNode = document): Kind =>
  root.querySelector(selector) as Kind;

export const chosen = (name: string): string => one<HTMLInputElement>(`[name=${name}]:checked`).value;
