// A dispute and its answers, in words.

import { describe } from "../editor/state/entities.js";
import { spanOf } from "../editor/state/spans.js";
import { counted, quoted } from "../editor/state/words.js";

/** @import {Span} from "../editor/state/spans.js" */
/** @import {Dispute, Option} from "./plan.js" */
/** @import {Walk} from "./walk.js" */

/**
 * @typedef {object} Answer
 * @property {string} says
 * @property {string} [entity] The gold's entity that it names.
 * @property {string} [label] Of the entity that it names, which need not be in the gold.
 * @property {Span} [example] That entity's nearest mention.
 */

const EDGE = 36;

/** A long mention loses its middle, since its edges are what may differ. @param {string} words */
export function abridged(words) {
  const letters = [...words];
  if (letters.length < 2.5 * EDGE) return words;
  const [start, end] = [letters.slice(0, EDGE).join(""), letters.slice(-EDGE).join("")];
  return `${start.replace(/\s\S*$/, "")} … ${end.replace(/^\S*\s/, "")}`;
}

/** @param {Walk} walk @param {Dispute} dispute */
export function questionOf({ editor }, { topic, field, part, options }) {
  if (field === "head") return `Which ${editor.scheme.head}?`;
  if (field === "apposition") return "Is this in apposition?";
  if (field === "members") return "Who is in this group?";
  if (field) return `Which ${field === "kb_id" ? "Wikidata id" : field}?`;
  if (topic === "link") return options.some(({ follows }) => follows === part) ? "One entity or two?" : "Which entity?";
  const sizes = options.map(({ mentions }) => Object.keys(mentions).length);
  if (sizes.includes(0)) return Math.max(...sizes) > 1 ? "Is this an entity?" : "Is this a mention?";
  return options[0].follows ? "Which words, and which entity?" : "Which words?";
}

/** @param {Walk} walk @param {Dispute} dispute @param {Option} option @returns {Answer} */
export function answerOf(walk, dispute, option) {
  if (dispute.field) return { says: detail(walk, dispute, option) };
  const { follows } = option;
  const joins = follows && follows !== dispute.part ? leader(walk, dispute, follows) : undefined;
  if (dispute.topic === "link") return joins ? { says: "The same as", ...joins } : { says: "A separate entity" };

  const marked = Object.keys(option.mentions).map(spanOf);
  if (!marked.length) return { says: "No, leave it out" };
  const haveOtherEdges = dispute.spans.filter((span) => !(span in option.mentions)).length > 0;
  const words = marked.map((span) => `“${abridged(walk.editor.thread.words(span))}”`).join(", ");
  if (haveOtherEdges) return { says: joins ? `${words}, of` : follows ? `${words}, of a new entity` : words, ...joins };
  if (joins) return { says: "Yes, of", ...joins };
  return { says: marked.length > 1 ? `Yes, with ${counted(marked.length, "mention")}` : "Yes, of a new entity" };
}

/** The mentions that an answer would join the dispute's to. @param {Walk} walk @param {Dispute} dispute @param {string} part */
export function othersIn({ gold, editor }, dispute, part) {
  const own = new Set(dispute.spans);
  return gold
    .spansAround(part)
    .filter(({ key }) => !own.has(key))
    .sort(editor.thread.order);
}

/** @param {Walk} walk @param {Dispute} dispute @param {string} part */
function leader(walk, dispute, part) {
  const { thread, entities } = walk.editor;
  const [others, here, entity] = [othersIn(walk, dispute, part), spanOf(dispute.spans[0]), walk.gold.home(part)];
  const example = others.findLast((span) => thread.order(span, here) < 0) ?? others[0];
  return { entity, label: entity ? entities.label(entity) : describe(thread, others), example };
}

/** @param {Walk} walk @param {Dispute} dispute @param {Option} option */
function detail({ gold, editor: { thread, entities } }, dispute, option) {
  const value = gold.value(dispute, option);
  if (dispute.field === "head") return quoted(thread.post(spanOf(dispute.spans[0]).post).slice(value[0], value[1]));
  if (dispute.field === "apposition") return value ? `Yes, to ${quoted(thread.words(spanOf(value)))}` : "No";
  if (dispute.field !== "members") return value ?? "none";
  return value.map((/** @type {string} */ member) => entities.label(member)).join(" + ") || "It is no group";
}
