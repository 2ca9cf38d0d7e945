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
