// The edits that reach over several records. Each writes to a draft, which removes what they leave dangling.

import { holds } from "./spans.js";

/** @import {Draft} from "./draft.js" */
/** @import {Span} from "./spans.js" */
/** @import {Suggestions} from "./suggestions.js" */

/** The key of the mark that says that a suggestion is not wanted. @param {Span} span */
export function rejection(span) {
  return `rejected:${span.key}`;
}

/**
 * Mark a span as a mention of an entity, or move the mention that is there.
 * @param {Draft} draft
 * @param {Span} span
 * @param {string} entity
 */
export function link(draft, span, entity, origin = "hand") {
  draft.update("mention", span.key, { entity, origin: draft.mention(span)?.origin ?? origin });
  draft.set("mark", rejection(span), null);
}

/**
 * Delete a mention or reject a suggestion. A deleted mention is not suggested again.
 * @param {Draft} draft
 * @param {Suggestions} suggestions
 * @param {Span} span
 */
export function remove(draft, suggestions, span) {
  draft.set("mention", span.key, null);
  if (suggestions.has(span)) draft.set("mark", rejection(span), {});
}

/**
 * Give a mention another span, which must be free.
 * @param {Draft} draft
 * @param {Suggestions} suggestions
 * @param {Span} from
 * @param {Span} to
 */
export function resize(draft, suggestions, from, to) {
  const mention = draft.mention(from);
  draft.update("mention", to.key, { ...mention, head: mention?.head && holds(to, mention.head) && mention.head });
  draft.set("mark", rejection(to), null);
  for (const key of draft.appositives()) {
    if (draft.get("mention", key).apposition === from.key) draft.update("mention", key, { apposition: to.key });
  }
  draft.set("mention", from.key, null);
  if (suggestions.has(from)) supersede(draft, from, to);
}

/**
 * Reject a suggestion in favour of a mention with other edges, which the rest of its chain then follows.
 * @param {Draft} draft
 * @param {Span} suggested
 * @param {Span} mention
 */
export function supersede(draft, suggested, mention) {
  draft.set("mark", rejection(suggested), { for: mention.key });
}

/**
 * Move all of one entity into another, which keeps its own details and takes those it lacks.
 * @param {Draft} draft
 * @param {string} from
 * @param {string} into
 */
export function merge(draft, from, into) {
  const [gone, kept] = [draft.entity(from) ?? {}, draft.entity(into) ?? {}];
  const note = [...new Set([kept.note, gone.note])].filter(Boolean).join("\n");
  draft.update("entity", into, { ...gone, ...kept, note, members: [...(kept.members ?? []), ...(gone.members ?? [])] });
  for (const span of draft.spansOf(from)) draft.set("mention", span.key, { ...draft.mention(span), entity: into });
  for (const group of draft.groups()) {
    const members = draft.entity(group)?.members?.map((member) => (member === from ? into : member));
    draft.update("entity", group, { members });
  }
  draft.set("entity", from, null);
}
