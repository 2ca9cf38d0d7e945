// A key presses the button, or focuses the field, that lists it in data-key.
document.addEventListener("keydown", (event) => {
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (event.target.closest("input:not([type=radio], [type=checkbox]), textarea, select")) {
    if (key === "escape") event.target.blur();
    return;
  }
  if (document.querySelector("dialog[open]")) return;
  if (key === "enter" && event.target.closest("a, button, summary")) return;
  const control = document.querySelector(`[data-key~="${CSS.escape(key)}"]`);
  // A key that is held down may move through a list, but must not decide term after term.
  if (!control || (event.repeat && !control.matches("a"))) return;
  event.preventDefault();
  if (control.matches("input:not([type=radio], [type=checkbox]), textarea")) control.focus();
  else control.click();
});

document.addEventListener("click", ({ target }) => {
  document.getElementById(target.closest("[data-dialog]")?.dataset.dialog)?.showModal();
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

// Read for each request, as signing in again in another tab changes the token.
const token = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];
document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers["X-CSRFToken"] = token()));

// A failed request changes nothing on the page, so it has to be announced.
const trouble = document.getElementById("trouble");
const CAUSES = {
  0: "The server cannot be reached. What you typed is still here; try again in a moment.",
  401: "You have been signed out. Sign in again in another tab, then try again here.",
  403: "That is not allowed: the novel is archived, or your role has changed.",
  404: "That is no longer there. Reload the page.",
};
function announce({ detail: { xhr } }) {
  // Our own explanations are plain text. A proxy's are pages.
  const isExplained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const cause = isExplained ? xhr.responseText : `The server failed (error ${xhr.status}).`;
  // A browser that has dropped its cookies is refused before its login is looked at.
  const status = xhr.status === 403 && !token() ? 401 : xhr.status;
  trouble.textContent = CAUSES[status] ?? `${cause} What you typed is still here.`;
  trouble.hidden = false;
}
document.addEventListener("htmx:sendError", announce);
document.addEventListener("htmx:responseError", announce);
document.addEventListener("htmx:afterSwap", () => (trouble.hidden = true));
