// The queue is drawn again with each term. It stays where it was, with the current row in view.
let scrolled = 0;
const queue = () => document.getElementById("queue");
function restoreQueue() {
  queue().scrollTop = scrolled;
  queue().querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}
document.addEventListener("htmx:beforeSwap", () => (scrolled = queue().scrollTop));
document.addEventListener("htmx:afterSwap", restoreQueue);
restoreQueue();

// Enter leaves the filters, but only once their result is there, as the next key decides a term.
const filters = document.querySelector(".filters");
let isLeaving = false;
filters.addEventListener("keydown", ({ key, isComposing }) => {
  isLeaving = key === "Enter" && !isComposing;
  if (isLeaving) htmx.trigger(filters, "input");
});
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (!isLeaving || detail.requestConfig.parameters.q !== filters.elements.q.value) return;
  isLeaving = false;
  document.activeElement.blur();
});

// A button that the mouse pressed keeps no focus, or Enter would press it again.
document.addEventListener("click", ({ target, detail: clicks }) => {
  if (clicks) target.closest("#workspace button")?.blur();
});

// A note or comment that was not sent is there again whenever its term is drawn, unless someone
// has changed the saved text since.
const unsent = new Map();
const slot = (box) => `${box.form.getAttribute("hx-post").split("?")[0]} ${box.defaultValue}`;
document.addEventListener("input", ({ target }) => {
  if (target.matches("textarea")) unsent.set(slot(target), target.value);
});
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const sent = detail.requestConfig.elt.querySelector("textarea");
  if (sent && detail.shouldSwap) unsent.delete(slot(sent));
});
document.addEventListener("htmx:afterSwap", () => {
  for (const box of document.querySelectorAll("textarea")) box.value = unsent.get(slot(box)) ?? box.value;
});
