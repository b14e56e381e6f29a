// The behaviour that ordinary pages ask for with attributes.

const REFRESH_MS = 1000;

/** An element with an id and `data-live` is replaced by its fresh copy, until that comes without the attribute. */
async function refreshLiveParts() {
  const parts = [...document.querySelectorAll("[data-live]")];
  if (!parts.length) return;
  const response = document.hidden ? null : await fetch(location.href).catch(() => null);
  if (response?.ok) {
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const part of parts) {
      const copy = fresh.getElementById(part.id);
      if (copy && !copy.isEqualNode(part)) part.replaceWith(copy);
    }
  }
  setTimeout(refreshLiveParts, REFRESH_MS);
}
setTimeout(refreshLiveParts, REFRESH_MS);

// A submit button with `data-confirm` asks first.
addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// A button with `data-copy` copies that text.
addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement && target.dataset.copy)) return;
  await navigator.clipboard.writeText(target.dataset.copy);
  target.textContent = "Copied";
});

// A checkbox with `data-tick-all` sets the checkboxes of that name.
addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.dataset.tickAll)) return;
  for (const box of document.querySelectorAll("input")) {
    if (box.name === target.dataset.tickAll) box.checked = target.checked;
  }
});
