// Edits are sent only by their own document's editor, so every other page tells of those that wait in this browser.
// The keys are the outbox's: "goldthread:USER:LAYER:DOCUMENT:CHANGE".

/**
 * The keys of a user's waiting edits, by layer id.
 * @param {string[]} keys
 * @param {string} user
 * @param {string} [except] The prefix of the outbox that this page sends itself.
 */
export function waitingByLayer(keys, user, except) {
  const theirs = keys.filter((key) => key.startsWith(`goldthread:${user}:`) && !(except && key.startsWith(except)));
  const layerOf = (/** @type {string} */ key) => key.split(":")[2];
  const layers = [...new Set(theirs.map(layerOf))];
  return new Map(layers.map((layer) => [layer, theirs.filter((key) => layerOf(key) === layer)]));
}

/** @param {Element} parent @param {string} className @param {string} [except] */
export function showWaitingEdits(parent, className, except) {
  const { user } = document.body.dataset;
  if (!user) return;
  for (const keys of waitingByLayer(storedKeys(), user, except).values()) {
    const notice = Object.assign(document.createElement("div"), { className, role: "alert" });
    const edits = keys.length === 1 ? "1 edit of yours is" : `${keys.length} edits of yours are`;
    const open = Object.assign(document.createElement("a"), {
      href: JSON.parse(localStorage.getItem(keys[0]) ?? "{}").page,
      textContent: "Open the document to save",
    });
    // The document may have been deleted since.
    const discard = Object.assign(document.createElement("button"), {
      className: "quiet small",
      textContent: "Discard…",
      onclick() {
        if (!confirm("Discard these edits for good? They have not been saved.")) return;
        for (const key of keys) localStorage.removeItem(key);
        notice.remove();
      },
    });
    notice.append(`${edits} still waiting in this browser. `, open, " ", discard);
    parent.prepend(notice);
    addEventListener("storage", () => keys.some((key) => localStorage.getItem(key)) || notice.remove());
  }
}

/** A browser that is set to keep no site data refuses even to look. */
function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
