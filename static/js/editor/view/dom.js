// Building elements. Strings always become text nodes, so nobody's words are ever read as markup.

import { colourOf } from "../state/colours.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> | string} properties Or just its classes.
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = "", ...children) {
  const made = document.createElement(tag);
  if (typeof properties !== "string") Object.assign(made, properties);
  else if (properties) made.className = properties;
  if (children.length === 1 && typeof children[0] === "string") made.textContent = children[0];
  else children.forEach((child) => child && made.append(child));
  return made;
}

/** Replace the children, leaving out those that are absent. @param {Element} parent @param {...Child} children */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** A part of the page's template. @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** The browser's selection, and whether it was made from its end to its start. */
export function readSelected() {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  const isBackward =
    range?.collapsed === false &&
    selection?.anchorNode === range.endContainer &&
    selection.anchorOffset === range.endOffset;
  return { range, isBackward };
}

/** @param {string} className @param {() => unknown} onclick @param {...Child} children */
export function button(className, onclick, ...children) {
  return element("button", { type: "button", className, onclick }, ...children);
}

/** An entity's colour and name. @param {string} entity @param {string} label */
export function chip(entity, label, colour = colourOf(entity)) {
  return element("span", `chip c${colour}`, element("bdi", "", label));
}

/**
 * Returns a function that renders only when what it is given differs from last time.
 * @template T
 * @param {(value: T) => void} render
 */
export function whenChanged(render) {
  /** @type {string | undefined} */
  let last;
  return (/** @type {T} */ value) => {
    const now = JSON.stringify([value]);
    if (now !== last) render(value);
    last = now;
  };
}

/**
 * Returns a function that, however often it is called, runs the work once at the time that `schedule` picks.
 * @param {(run: () => void) => unknown} schedule
 * @param {() => void} work
 */
export function coalesced(schedule, work) {
  let due = false;
  return () => {
    if (due) return;
    due = true;
    schedule(() => {
      due = false;
      work();
    });
  };
}

/** A background tab paints no frames, and must not wait for one. @param {(value?: unknown) => void} run */
export function afterPaint(run) {
  if (document.hidden) setTimeout(run);
  else requestAnimationFrame(() => setTimeout(run));
}
