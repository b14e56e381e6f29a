// For test_repainting.py: acts on the paragraphs on screen, and paints copies of them with nothing remembered.

window.onScreen = (() => {
  const { editor, text, pointer } = window.goldthread;
  const frame = () => new Promise(requestAnimationFrame);
  const pick = (list, share) => list[Math.floor(share * list.length)];
  let suggested = {};

  /** By the browser's own measure, whatever the editor takes to be on screen. */
  function isSeen(element) {
    const [box, pane] = [element.getBoundingClientRect(), element.closest(".pane").getBoundingClientRect()];
    return box.height && box.bottom > pane.top && box.top < pane.bottom;
  }

  function blocks() {
    const sheets = text.sheets.filter(({ element, chapter }) => isSeen(chapter.element) && isSeen(element));
    return sheets.flatMap((sheet) => sheet.blocks).filter(({ element }) => isSeen(element));
  }

  function looks({ element }) {
    const pieces = Array.from(element.querySelectorAll("span"), ({ textContent, className, title, dataset }) =>
      [textContent, dataset.span, className, title, className.includes("tag-at") && dataset.tag].join("|"),
    );
    return [element.textContent, ...pieces];
  }

  function forgetful() {
    const [entities, suggestions] = [editor.entities, editor.suggestions].map(
      (cache) => new cache.constructor(editor.thread, editor.layer),
    );
    suggestions.load(suggested);
    return Object.assign(Object.create(editor), { entities, suggestions });
  }

  return {
    frame,

    suggest(records) {
      editor.suggestions.load((suggested = records));
      editor.refresh();
    },

    /** Select two words. Returns them, and what the editor takes them for. */
    select(share) {
      const { element } = pick(blocks(), share);
      const { index, 0: words } = pick([...element.textContent.matchAll(/\p{L}+ \p{L}+/gu)], (share * 1000) % 1);
      const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      const places = [];
      while (walker.nextNode())
        for (let at = 0; at < walker.currentNode.length; at++) places.push([walker.currentNode, at]);
      const [node, at] = places[index + words.length - 1];
      getSelection().setBaseAndExtent(...places[index], node, at + 1);
      pointer.readSelection();
      return [words, editor.thread.words(editor.exact)];
    },

    /** What the very next frame shows, and what it should. */
    async after(action, share) {
      const { paintMarks } = await import("/static/js/editor/view/marks.js");
      const { element: pane } = pick(text.panes, (share * 1000) % 1);
      if (action === "scroll") pane.scrollTop = share * pane.scrollHeight;
      if (action === "fold") pick([...document.querySelectorAll(".sheet.near .fold")], share)?.click();
      await frame();
      const [shown, fresh] = [blocks(), forgetful()];
      const anew = shown.map(
        ({ constructor, post, start, end }) => new constructor(post, post.toUnits(start), post.toUnits(end)),
      );
      for (const block of anew) paintMarks(fresh, block, undefined, Infinity);
      return [shown.map(looks), anew.map(looks)];
    },
  };
})();
