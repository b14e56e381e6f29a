// Times taken inside the page, in milliseconds. Something is painted at the first task after a frame that has it.

window.timing = {
  /** Since navigation began. `frame` is when the browser started on that frame. */
  painted: (isThere) =>
    new Promise((resolve) => {
      requestAnimationFrame(function look() {
        const frame = performance.now();
        if (isThere()) setTimeout(() => resolve({ frame, at: performance.now() }));
        else requestAnimationFrame(look);
      });
    }),

  /** From the next key to the paint of what it changes in the text. `work` leaves out waiting for the frame. */
  watchKey(changesText) {
    let hasChanged = !changesText;
    const observer = new MutationObserver(() => (hasChanged = true));
    observer.observe(document.querySelector("main"), { subtree: true, childList: true, attributes: true });
    this.key = new Promise((resolve, reject) => {
      setTimeout(reject, 60_000, new Error("The key changed nothing in the text."));
      let handled;
      const pressed = async ({ timeStamp }) => {
        const { frame, at } = await this.painted(() => hasChanged);
        observer.disconnect();
        resolve({ paint: at - timeStamp, work: handled - timeStamp + at - frame });
      };
      addEventListener("keydown", pressed, { capture: true, once: true });
      addEventListener("keydown", () => (handled = performance.now()), { once: true });
    });
  },

  /** The gaps between frames from now on. */
  watchFrames() {
    const gaps = (this.gaps = []);
    let last;
    requestAnimationFrame(function next(now) {
      if (last) gaps.push(now - last);
      last = now;
      requestAnimationFrame(next);
    });
  },

  /** The middle of the nth word on screen that has no mark on it. */
  freeWord(n) {
    const points = [];
    for (const paragraph of document.querySelectorAll(".sheet.near p")) {
      for (const node of paragraph.childNodes) {
        for (const { index } of node.data?.matchAll(/(?<= )[a-z]{4,}(?= )/g) ?? []) {
          const range = new Range();
          range.setStart(node, index + 1);
          range.setEnd(node, index + 2);
          const { x, y, height } = range.getBoundingClientRect();
          if (document.elementFromPoint(x, y + height / 2) === paragraph) points.push([x, y + height / 2]);
        }
      }
    }
    return points[n % points.length];
  },
};
