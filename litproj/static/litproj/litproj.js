// A key presses the button, or focuses the field, that names it in data-key.
document.addEventListener("keydown", (event) => {
  const isTyping = event.target.closest("input, textarea, select");
  if (isTyping && event.key === "Escape" && !event.isComposing) event.target.blur();
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
});

// A failed request changes nothing on the page, so it has to be announced.
const trouble = document.getElementById("trouble");
function announce(text) {
  trouble.textContent = text;
  trouble.hidden = !text;
}
document.addEventListener("htmx:sendError", () => announce("The server cannot be reached. Nothing was saved."));
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) =>
  announce(
    xhr.status === 401
      ? "You have been signed out, and nothing was saved. Sign in again in another tab."
      : `The server could not do that (error ${xhr.status}). Reload the page and try again.`,
  ),
);
document.addEventListener("htmx:afterSwap", () => announce(""));

// A list that is drawn again stays where it was, with its current row in view.
let scrolled = 0;
const list = () => document.querySelector("[data-keep-scroll]");
function restoreList() {
  if (!list()) return;
  list().scrollTop = scrolled;
  list().querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}
document.addEventListener("htmx:beforeSwap", () => (scrolled = list()?.scrollTop));
document.addEventListener("htmx:afterSwap", restoreList);
restoreList();
