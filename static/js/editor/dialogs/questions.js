// The short questions that commands put: which entity, which of these, what text.

import { fold, leadingDigits } from "../state/words.js";
import { chip, element, fill } from "../view/dom.js";
import { keyCap } from "../view/keys.js";
import { dialog } from "./dialog.js";

/** @import {Editor} from "../state/editor.js" */
/** @import {Child} from "../view/dom.js" */

const SHOWN = 30;

/**
 * @param {Editor} editor
 * @param {string} title
 * @param {{except?: string, typed?: string, first?: string[]}} options With `typed`, even an empty one, the annotator
 *   has asked to search, and so a digit never chooses a row.
 */
export function askEntity({ entities, thread }, title, { except, typed, first = [] } = {}) {
  /** @param {string} query */
  const find = (query) => {
    const found = (query.trim() ? entities.search(query) : entities.all()).map(({ key }) => key);
    const likely = query.trim() ? first.filter((key) => fold(entities.label(key)).startsWith(fold(query))) : first;
    return [...new Set([...likely, ...found])].filter((key) => key !== except);
  };
  const inNames = typed === undefined ? leadingDigits(entities.all().map(({ label }) => label)) : new Set("123456789");
  return choose(title, typed ?? "", inNames, find, (key) => {
    const { label, spans } = entities.summary(key);
    const others = new Set(
      spans
        .slice(0, 20)
        .map((span) => thread.words(span))
        .filter((words) => words !== label),
    );
    return [
      chip(key, label),
      element("span", "count", String(spans.length)),
      element("bdi", "also", [...others].join(", ")),
    ];
  });
}

/** Answers with the label's index. @param {string} title @param {string[]} labels */
export function askChoice(title, labels) {
  const find = (/** @type {string} */ query) =>
    [...labels.keys()].filter((n) => fold(labels[n]).includes(fold(query.trim())));
  return choose(title, "", leadingDigits(labels), find, (n) => [element("bdi", "chip plain", labels[n])]);
}

/**
 * What was typed is kept also when the annotator clicks elsewhere. Esc and Close drop it.
 * @param {string} title
 * @param {string} value
 * @param {{pattern?: string, hint?: string}} options
 * @returns {Promise<string | undefined>}
 */
export function askText(title, value = "", { pattern = ".*", hint = "" } = {}) {
  return dialog(title, "question", (answer, onLeaving) => {
    const input = element("input", {
      value,
      pattern,
      title: hint,
      maxLength: 2000,
      dir: "auto",
      ariaLabel: title,
      autofocus: true,
    });
    input.select();
    const form = element(
      "form",
      "stack",
      input,
      hint && element("p", "muted small", hint),
      element("button", "primary", "Save"),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      answer(input.value.trim());
    });
    onLeaving(() => answer(input.value !== value && input.checkValidity() ? input.value.trim() : undefined));
    return [form];
  });
}

/**
 * A list that typing narrows. Arrows and Enter choose, and so does a digit while nothing is typed.
 * @template T
 * @param {string} title
 * @param {string} typed
 * @param {Set<string>} inNames Digits that may begin a search, and so choose nothing.
 * @param {(query: string) => T[]} find
 * @param {(item: T) => Child[]} show
 * @returns {Promise<T | undefined>}
 */
function choose(title, typed, inNames, find, show) {
  return dialog(title, "question", (answer) => {
    const input = element("input", {
      value: typed,
      role: "combobox",
      ariaExpanded: "true",
      ariaLabel: "Search",
      placeholder: "Type to search",
      dir: "auto",
      autofocus: true,
    });
    const list = element("div", { id: "choices", role: "listbox", ariaLabel: title, tabIndex: -1 });
    input.setAttribute("aria-controls", list.id);
    /** @type {T[]} */
    let items = [];
    let current = 0;
    const chooses = (/** @type {string} */ key) => /^[1-9]$/.test(key) && !input.value && !inNames.has(key);

    /** @param {number} n */
    const moveTo = (n) => {
      current = Math.max(Math.min(n, items.length - 1), 0);
      [...list.children].forEach((option, m) => (option.ariaSelected = String(m === current)));
      if (current) list.children[current].scrollIntoView({ block: "nearest" });
      else if (list.isConnected) list.scrollTop = 0;
      input.setAttribute("aria-activedescendant", list.children[current]?.id ?? "");
    };
    const search = () => {
      items = find(input.value).slice(0, SHOWN);
      const option = (/** @type {T} */ item, /** @type {number} */ n) =>
        element(
          "div",
          { id: `choice-${n}`, role: "option", onclick: () => answer(item) },
          chooses(String(n + 1)) && keyCap(String(n + 1)),
          ...show(item),
        );
      fill(list, ...items.map(option));
      moveTo(0);
    };

    input.addEventListener("input", search);
    input.addEventListener("keydown", (event) => {
      const { key } = event;
      const chosen = key === "Enter" ? current : chooses(key) ? Number(key) - 1 : -1;
      if (event.isComposing) return;
      if (chosen in items) answer(items[chosen]);
      else if (key === "ArrowDown" || key === "ArrowUp") moveTo(current + (key === "ArrowDown" ? 1 : -1));
      else return;
      event.preventDefault();
    });
    search();
    return [input, list];
  });
}
