// The list of entities. Only its first rows exist; more are made as it is scrolled.

import { linkTo } from "../commands/marking.js";
import { counted } from "../state/words.js";
import { button, chip, element, fill, part, whenChanged } from "./dom.js";

/** @import {Editor} from "../state/editor.js" */
/** @import {Summary} from "../state/entities.js" */

/** @typedef {string | [key: string, label: string, count: number]} Row A heading or an entity. */

const PAGE = 40;
const RECENT = 4;
// In a list that fits the panel, a section of recent ones would only repeat it.
const SHORT_LIST = 12;

/** Returns the function that renders it. @param {Editor} editor @param {() => void} beforeLinking */
export function entityList(editor, beforeLinking) {
  const list = part("entities");
  const search = /** @type {HTMLInputElement} */ (part("entity-search"));
  let limit = PAGE;
  /** @type {Row[] | undefined} */
  let rows;
  editor.layer.changed.listen(() => (rows = undefined));

  /** @param {Row} row */
  function rowElement(row) {
    if (typeof row === "string") return element("h3", "", row);
    const [key, label, count] = row;
    const name = button("name", () => show(editor, key), chip(key, label), element("span", "count", String(count)));
    const link = button("link", () => (beforeLinking(), linkTo(editor, key)), "Link");
    name.title = label;
    link.ariaLabel = `Link to ${label}`;
    link.tabIndex = -1;
    const made = element("div", "entity", name, link);
    made.dataset.entity = key;
    return made;
  }

  const showRows = whenChanged((/** @type {Row[]} */ shown) => {
    const nothing = search.value
      ? "No entity has these words."
      : "None yet. Each thing that the text refers to will be listed here.";
    // Rows that have not changed stay in place, and so keep the focus.
    const old = new Map(Array.from(list.children, (child) => [child.getAttribute("data-row"), child]));
    const wanted = shown.map((row) => {
      const name = JSON.stringify(row);
      const kept = old.get(name) ?? rowElement(row);
      old.delete(name);
      kept.setAttribute("data-row", name);
      return kept;
    });
    const keep = new Set(wanted);
    for (const child of [...list.children]) if (!keep.has(child)) child.remove();
    wanted.forEach((row, n) => list.children[n] === row || list.insertBefore(row, list.children[n] ?? null));
    if (!shown.length) fill(list, element("p", "muted small", nothing));
  });

  function render() {
    rows ??= search.value.trim() ? editor.entities.search(search.value).map(toRow) : sections(editor);
    showRows(rows.slice(0, limit));
    part("entity-count").textContent = counted(editor.layer.entityCount, "entity", "entities");
    list.classList.toggle("linkable", !editor.readOnly && editor.targets.length > 0);
    const { entity } = editor;
    for (const row of list.querySelectorAll("div")) row.classList.toggle("current", row.dataset.entity === entity);
  }

  search.addEventListener("input", () => {
    [rows, limit] = [undefined, PAGE];
    render();
  });
  search.addEventListener("keydown", ({ key }) => {
    const [first] = key === "Enter" ? editor.entities.search(search.value) : [];
    if (first) show(editor, first.key);
    if (first || key === "Escape") search.blur();
  });
  // The next key is meant for the entity that was clicked, not for the search.
  list.addEventListener("click", () => search.blur());
  list.addEventListener("scroll", () => {
    if (list.scrollTop + 2 * list.clientHeight < list.scrollHeight || limit >= (rows?.length ?? 0)) return;
    limit += PAGE;
    render();
  });
  return render;
}

/** Light an entity. Choosing it again goes through its mentions. @param {Editor} editor @param {string} key */
function show(editor, key) {
  const { spans } = editor.entities.summary(key);
  if (editor.chosen === key)
    editor.moveTo(spans[(spans.findIndex((span) => span === editor.cursor) + 1) % spans.length]);
  editor.choose(key);
}

/** @param {Editor} editor @returns {Row[]} */
function sections({ entities }) {
  const all = entities.all();
  const recent =
    all.length > SHORT_LIST
      ? entities
          .recent()
          .slice(0, RECENT)
          .map((key) => entities.summary(key))
      : [];
  /** @type {[string, Summary[]][]} */
  const groups = [
    ["Recent", recent],
    ["In the article", all.filter(({ inArticle }) => inArticle)],
    ["Only in comments", all.filter(({ inArticle }) => !inArticle)],
  ];
  return groups.flatMap(([heading, members]) => (members.length ? [heading, ...members.map(toRow)] : []));
}

/** @param {Summary} summary @returns {Row} */
function toRow({ key, label, spans }) {
  return [key, label, spans.length];
}
