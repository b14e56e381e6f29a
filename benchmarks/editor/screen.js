// Eyes for the scripted annotator. Nothing here changes the editor: that is left to real keys and a real mouse.

window.eyes = (() => {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const scrolled = () => window.goldthread.text.panes.map(({ element }) => element.scrollTop).join();
  // A drag within so many pixels of a pane's edge makes the browser scroll under it.
  const EDGE = 20;
  let settledAt;

  /** After scrolling, the editor lays out more text and may then scroll again. */
  async function settle() {
    while (settledAt !== scrolled()) {
      settledAt = scrolled();
      await frame();
      await frame();
    }
  }

  function centre(box) {
    return [box.left + box.width / 2, box.top + box.height / 2];
  }

  function inside(box, element) {
    const { top, bottom } = element.getBoundingClientRect();
    return box && box.height > 0 && box.top >= top && box.bottom <= bottom;
  }

  function boxes(span) {
    const { text } = window.goldthread;
    return text.rangesOf(span.post, span.ranges).flatMap((range) => [...range.getClientRects()]);
  }

  function isOnScreen(span) {
    const { element, pane } = window.goldthread.text.sheetOf(span);
    return element.classList.contains("near") && inside(boxes(span)[0], pane.element);
  }

  /** A point at which this mark is the innermost, if there is one. */
  function pointOn(span) {
    const points = boxes(span).flatMap((box) => [0.5, 0.1, 0.9].map((share) => [box.left + share * box.width, centre(box)[1]]));
    return points.find((point) => document.elementFromPoint(...point)?.dataset.span === span.key);
  }

  return {
    async look() {
      await settle();
      const { editor } = window.goldthread;
      const { suggestions, layer } = editor;
      return {
        cursor: editor.cursor?.key,
        on: editor.on,
        resizing: editor.resizing?.key,
        resumes: editor.nextSuggestion?.key,
        digits: editor.candidates,
        mentions: Object.fromEntries(Array.from(layer.mentions, ([key, { entity }]) => [key, entity])),
        suggestions: [...suggestions.pending].sort(editor.thread.order).map((span) => ({
          key: span.key,
          chain: suggestions.at(span).entity,
          entity: suggestions.target(span),
          onScreen: isOnScreen(span),
          sentenceEnd: editor.tokens.sentenceEnd(span),
        })),
      };
    },

    pointOn(key) {
      const span = [...window.goldthread.editor.suggestions.pending].find((each) => each.key === key);
      return pointOn(span);
    },

    /** Where a drag over these characters starts and ends, or else how far to turn the wheel, and where. */
    async locate({ post, start, end }) {
      await settle();
      const { editor, text } = window.goldthread;
      const pane = text.sheetOf({ post, start, end }).pane.element;
      const first = boxes({ post, ranges: [[start, start + 1]] }).at(-1);
      const last = boxes({ post, ranges: [[end - 1, end]] }).at(-1);
      const view = pane.getBoundingClientRect();
      if (last.bottom > view.bottom - EDGE || (pane.scrollTop > 0 && first.top < view.top + EDGE)) {
        const distance = Math.max(Math.min(first.top - view.top - view.height / 4, view.height), -view.height);
        return { wheel: distance, at: centre(view) };
      }
      const word = editor.tokens.wordAt(post, start);
      return {
        from: [first.left + first.width / 4, centre(first)[1]],
        to: [last.right - last.width / 4, centre(last)[1]],
        isWord: word?.start === start && word?.end === end,
      };
    },

    async rowInList(entity) {
      await frame();
      const list = document.getElementById("entities");
      const rows = [...list.querySelectorAll(".entity")].filter((row) => row.dataset.entity === entity);
      return rows.map((row) => row.getBoundingClientRect()).filter((box) => inside(box, list)).map(centre)[0];
    },

    label: (entity) => window.goldthread.editor.entities.label(entity),

    /** Among the search results: a row shows an entity's label and its number of mentions. */
    result(entity) {
      const list = document.getElementById("choices");
      const { label, spans } = window.goldthread.editor.entities.summary(entity);
      const shows = ({ children }) => children[0].textContent === label && children[1].textContent === `${spans.length}`;
      const row = [...list.children].find(shows);
      const box = row?.getBoundingClientRect();
      return inside(box, list) ? { isFirst: row === list.firstChild, at: centre(box) } : undefined;
    },

    settle: () => ((settledAt = undefined), settle()),
  };
})();
