import "./report.css";
import "./pictures.css";
import { all, chosen, one } from "./dom.js";
import { Viewer } from "./viewer.js";

const { body } = document;

/** Makes a change of layout, and keeps a frame where it is on screen: the given one, or the first that is mostly in view. */
function keepingInView(change: () => void, given?: HTMLElement): void {
  const top = one("nav").getBoundingClientRect().bottom;
  const isInView = ({ top: from, bottom, height }: DOMRect) =>
    height > 0 && from < innerHeight && bottom - top > Math.min(height, innerHeight - top) / 2;
  const article = given ?? all("article").find((element) => isInView(element.getBoundingClientRect()));
  const before = article?.getBoundingClientRect();
  change();
  if (!article || !before) return;
  const after = article.getBoundingClientRect();
  // Of a frame that is partly scrolled away, the same share stays away.
  const wanted = before.top < top ? top - ((top - before.top) * after.height) / before.height : before.top;
  scrollBy(0, after.top - wanted);
}

function startViewers(): void {
  const viewers = new Map(all(".pictures").map((element) => [element, new Viewer(element, zoomIn)]));
  // Full-size files can be large, so each is loaded only when it is zoomed and near the screen.
  const nearScreen = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) {
      if (isIntersecting) viewers.get(target as HTMLElement)?.loadFullSize();
    }
  });
  function showChoices(article?: HTMLElement): void {
    const zoom = Number(chosen("zoom"));
    keepingInView(() => {
      body.dataset.view = chosen("view");
      body.classList.toggle("zoomed", zoom > 0);
      body.style.setProperty("--zoom", String(zoom));
    }, article);
    nearScreen.disconnect();
    for (const [element, viewer] of viewers) {
      viewer.show(zoom);
      if (zoom) nearScreen.observe(element);
    }
  }
  function zoomIn(article: HTMLElement): void {
    if (chosen("zoom") === "0") one<HTMLInputElement>("[name=zoom][value='8']").checked = true;
    showChoices(article);
    one(".pictures", article).scrollIntoView({ block: "nearest" });
  }
  one("nav").addEventListener("change", () => showChoices());
  // A browser may restore the controls on a reload, and a window that was hidden has lost its place.
  addEventListener("pageshow", () => showChoices());
  one(".overview").addEventListener("input", () => showChoices());
}

function startFilter(): void {
  const [search, rows] = [one<HTMLInputElement>("[type=search]"), all(".index li")];
  const filter = () => {
    const statuses = all<HTMLInputElement>("[name=status]:checked").map(({ value }) => value);
    const words = search.value.trim().toLowerCase();
    for (const article of all("article")) article.hidden = !statuses.includes(article.className);
    all("section").forEach((section, index) => {
      const isNamed = one("h2 b", section).textContent?.toLowerCase().includes(words);
      section.hidden = rows[index].hidden = !isNamed || !section.querySelector("article:not([hidden])");
    });
    one("#nothing").hidden = rows.some((row) => !row.hidden);
  };
  one(".overview").addEventListener("input", filter);
  addEventListener("pageshow", filter);
}

function startToolbar(): void {
  const pause = (isPaused: boolean) => {
    body.classList.toggle("paused", isPaused);
    one("#pause").textContent = isPaused ? "Play" : "Pause";
  };
  pause(matchMedia("(prefers-reduced-motion: reduce)").matches);
  one("#pause").addEventListener("click", () => pause(!body.classList.contains("paused")));
  one("#swap").addEventListener("click", () => {
    pause(true);
    body.classList.toggle("swapped");
  });
  one("#checkers").addEventListener("click", () => body.classList.toggle("other-checkers"));

  addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, target }) => {
    if (ctrlKey || metaKey || altKey || (target as HTMLInputElement).type === "search") return;
    all("[name=view]")[Number(key) - 1]?.click();
  });
  // An entry's name sticks below the toolbar, which wraps on a narrow screen.
  const nav = one("nav");
  new ResizeObserver(() => document.documentElement.style.setProperty("--toolbar", `${nav.offsetHeight}px`)).observe(
    nav,
  );
}

// The report of a check that stopped early has no controls.
if (document.querySelector("nav")) {
  startFilter();
  startViewers();
  startToolbar();
}
