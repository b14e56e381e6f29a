// The behaviour that ordinary pages ask for with attributes.

import { showWaitingEdits } from "./waiting-edits.js";

const REFRESH_MS = 1000;

const main = document.querySelector("main");
if (main) showWaitingEdits(main, "notice error");

/** An element with an id and `data-live` is kept like its fresh copy, until that comes without the attribute. */
async function refreshLiveParts() {
  const parts = [...document.querySelectorAll("[data-live]")];
  if (!parts.length) return;
  const response = document.hidden ? null : await fetch(location.href).catch(() => null);
  if (response?.ok) {
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const part of parts) {
      const copy = fresh.getElementById(part.id);
      if (copy) update(part, copy);
    }
  }
  setTimeout(refreshLiveParts, REFRESH_MS);
}
setTimeout(refreshLiveParts, REFRESH_MS);

/**
 * Changes only what differs. A link that was replaced would lose the focus, a selection, or a click that is half done.
 * @param {Node} node
 * @param {Node} copy
 */
function update(node, copy) {
  if (node.isEqualNode(copy)) return;
  if (!(node instanceof Element && copy instanceof Element)) {
    node.nodeValue = copy.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) if (!copy.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of copy.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);

  let left = [...node.childNodes];
  for (const child of [...copy.childNodes]) {
    // Text may only take the place of the next node, or white space would skip over elements that are to stay.
    const at = (child instanceof Element ? left : left.slice(0, 1)).findIndex((old) => kindOf(old) === kindOf(child));
    if (at < 0) {
      node.insertBefore(child, left[0] ?? null);
      continue;
    }
    for (const gone of left.slice(0, at)) gone.remove();
    update(left[at], child);
    left = left.slice(at + 1);
  }
  for (const gone of left) gone.remove();
}

/** @param {Node} node */
function kindOf(node) {
  return node instanceof Element ? `${node.tagName} ${node.className} ${node.getAttribute("href")}` : node.nodeName;
}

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
