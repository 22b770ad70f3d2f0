import { all, one } from "./dom.js";

/** The pictures of one frame, which pan together. */
export class Viewer {
  readonly #element: HTMLElement;
  readonly #windows: HTMLElement[];
  /** The frame's pixel that the windows are centred on. */
  #centre: { x: number; y: number };
  /** Where this last put each window, to tell its own scrolling from the user's. */
  readonly #placed = new Map<HTMLElement, string>();
  #zoom = 0;

  /** `zoomIn` is called when the user picks a close-up. */
  constructor(element: HTMLElement, zoomIn: (article: HTMLElement) => void) {
    const article = element.parentElement as HTMLElement;
    const closeUps = all(".close-up", article);
    const pointOf = ({ dataset }: HTMLElement) => ({ x: Number(dataset.x) + 0.5, y: Number(dataset.y) + 0.5 });
    const half = (side: string) => Number(element.style.getPropertyValue(side)) / 2;
    this.#element = element;
    this.#windows = all(".window", element);
    this.#centre = closeUps.length ? pointOf(closeUps[0]) : { x: half("--width"), y: half("--height") };

    for (const button of closeUps) {
      button.addEventListener("click", () => {
        this.#centre = pointOf(button);
        zoomIn(article);
      });
    }
    for (const window of this.#windows) {
      window.addEventListener("scroll", () => this.#follow(window));
      window.addEventListener("pointerdown", (event) => {
        // A finger scrolls a zoomed window by itself.
        if (event.button || (this.#zoom && event.pointerType === "touch")) return;
        window.setPointerCapture(event.pointerId);
        this.#drag(window, event);
      });
      window.addEventListener("pointermove", (event) => {
        if (window.hasPointerCapture(event.pointerId)) this.#drag(window, event);
      });
    }
    const divider = element.querySelector("input");
    divider?.addEventListener("input", () => element.style.setProperty("--split", `${divider.value}%`));
  }

  /** Centres the windows after the zoom or the view has changed. A zoom of 0 fits the whole frame. */
  show(zoom: number): void {
    this.#zoom = zoom;
    if (!zoom) return;
    for (const window of this.#windows) {
      const { x, y } = this.#centre;
      this.#place(window, x * zoom - window.clientWidth / 2, y * zoom - window.clientHeight / 2);
    }
  }

  /** Replaces reduced pictures with the files beside the report, if they are still there. */
  loadFullSize(): void {
    for (const image of all<HTMLImageElement>("img[data-full]", this.#element)) {
      const full = Object.assign(new Image(), { src: image.dataset.full });
      delete image.dataset.full;
      full.addEventListener("load", () => {
        image.src = full.src;
        one(".reduced", image.closest("figure") as HTMLElement).remove();
      });
    }
  }

  #place(window: HTMLElement, left: number, top: number): void {
    window.scrollTo(Math.round(left), Math.round(top));
    this.#placed.set(window, `${window.scrollLeft} ${window.scrollTop}`);
  }

  #follow(leader: HTMLElement): void {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = leader;
    if (!this.#zoom || !clientWidth || this.#placed.get(leader) === `${scrollLeft} ${scrollTop}`) return;
    this.#centre = { x: (scrollLeft + clientWidth / 2) / this.#zoom, y: (scrollTop + clientHeight / 2) / this.#zoom };
    this.#placed.delete(leader);
    for (const window of this.#windows) if (window !== leader) this.#place(window, scrollLeft, scrollTop);
  }

  #drag(window: HTMLElement, { clientX, movementX, movementY }: PointerEvent): void {
    const divider = this.#element.querySelector("input");
    if (this.#zoom) window.scrollBy(-movementX, -movementY);
    else if (divider?.offsetWidth) {
      const { left, width } = window.getBoundingClientRect();
      const percent = Math.max(0, Math.min(100, (100 * (clientX - left)) / width));
      divider.valueAsNumber = percent;
      this.#element.style.setProperty("--split", `${percent}%`);
    }
  }
}
