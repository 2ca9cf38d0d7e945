// Selecting Chinese offers it as a term. Selecting some of the translation then names it.
const offer = document.getElementById("selection");
document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  const text = selection.toString().trim();
  const prose = selection.anchorNode?.parentElement?.closest(".passage p.prose");
  if (!offer || !prose || !text || text.length > 60) return;
  offer.elements[prose.lang === "zh" ? "source" : "rendering"].value = text;
  if (prose.lang === "zh") {
    offer.elements.rendering.value = "";
    offer.hidden = false;
  }
});
offer?.addEventListener("reset", () => (offer.hidden = true));

document.addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  if (key === "Enter" && (ctrlKey || metaKey) && target.matches("textarea")) target.form.requestSubmit();
});

document.addEventListener("passageChanged", ({ detail }) => {
  // The reader's own edit doesn't count as a change that they haven't seen. Someone else's does.
  const approval = document.getElementById("approval");
  if (approval?.elements.version && detail.version <= Number(approval.elements.version.value) + 1) {
    approval.elements.version.value = detail.version;
  }
  // In a queue, a change brings up whatever is next.
  if (document.querySelector("#flags:not(:has(textarea))")) {
    const address = new URL(location);
    address.searchParams.set("made", detail.revision);
    htmx.ajax("GET", address.href, { target: "#flags", select: "#flags", swap: "outerHTML" });
  }
});

// Every term beside an open editor is a link, so a stray click must not take an edit with it.
addEventListener("beforeunload", (event) => {
  const isUnsaved = (box) => box.value !== box.defaultValue || box.matches(".passage:has(.error) *");
  if ([...document.querySelectorAll(".passage textarea")].some(isUnsaved)) event.preventDefault();
});
