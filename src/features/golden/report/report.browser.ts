import "./report.css";

const { body } = document;
const views = [...document.querySelectorAll<HTMLInputElement>("input[name=view]")];
const zoom = document.querySelector("select") as HTMLSelectElement;

function showChoices(): void {
  body.dataset.view = views.find((view) => view.checked)?.value;
  body.classList.toggle("zoomed", zoom.value !== "fit");
  body.style.setProperty("--zoom", zoom.value);
}

document.querySelector("header")?.addEventListener("change", showChoices);
// A browser may restore the controls on a reload.
addEventListener("pageshow", showChoices);

addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
  if (!(ctrlKey || metaKey || altKey)) views[Number(key) - 1]?.click();
});

for (const divider of document.querySelectorAll<HTMLInputElement>(".divider")) {
  divider.addEventListener("input", () => divider.parentElement?.style.setProperty("--split", `${divider.value}%`));
}
