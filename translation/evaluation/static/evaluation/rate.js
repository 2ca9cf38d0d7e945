// Keys 1–5 score the current text and move to the next. Scoring the last one sends the sheet.
const sheet = document.querySelector("form.sheet");
const cards = [...(sheet?.querySelectorAll("fieldset") ?? [])];
const isScored = (card) => card.querySelector(":checked") !== null;
let current;

function mark(card) {
  current?.classList.remove("current");
  current = card;
  card.classList.add("current");
}

function moveTo(card) {
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "nearest" });
}

const neighbour = (step) => cards[cards.indexOf(current) + step];

function score(value) {
  current.querySelector(`input[value="${value}"]`).checked = true;
  const next = neighbour(1) ?? cards.find((card) => !isScored(card));
  if (next) moveTo(next);
  else sheet.requestSubmit();
}

function comment() {
  current.querySelector("details").open = true;
  current.querySelector("textarea").focus();
}

const actions = { j: () => moveTo(neighbour(1)), k: () => moveTo(neighbour(-1)), c: comment };
for (const value of "12345") actions[value] = () => score(value);

if (cards.length) {
  mark(cards.find((card) => !isScored(card)) ?? cards[0]);
  sheet.addEventListener("focusin", ({ target }) => mark(target.closest("fieldset") ?? current));
  document.addEventListener("keydown", (event) => {
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    const action = actions[event.key.toLowerCase()];
    if (!action || isModified || event.repeat || event.target.closest("textarea")) return;
    event.preventDefault();
    action();
  });
}
