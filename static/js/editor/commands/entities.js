// Commands on a whole entity: the one chosen in the list, or else the cursor's.

import { link, merge, remove } from "../state/edits.js";
import { occurrences } from "../state/occurrences.js";
import { counted, quoted } from "../state/words.js";
import { acceptInPlace, restOfChain } from "./marking.js";

/** @import {Editor} from "../state/editor.js" */
/** @import {Entity} from "../state/layer.js" */
/** @import {Ask, Command} from "./table.js" */

const ENTITY = "Entities";

/** @type {Command[]} */
export const ENTITIES = [
  onEntity("merge", "m", "Merge…", async (editor, ask, entity) => {
    const { entities } = editor;
    const into = await ask.entity(`Merge ${quoted(entities.label(entity))} into`, {
      except: entity,
      first: editor.candidates,
    });
    if (!into) return;
    editor.edit(`Merge ${quoted(entities.label(entity))} into ${quoted(entities.label(into))}`, (draft) =>
      merge(draft, entity, into),
    );
    entities.use(into);
    editor.choose(editor.chosen && into);
  }),
  {
    id: "concordance",
    group: ENTITY,
    keys: ["c"],
    label: "Review as a list…",
    button: "entity",
    when: (editor) => editor.entity || editor.on === "suggestion",
    run: reviewAsList,
  },
  {
    id: "occurrences",
    group: ENTITY,
    keys: ["o"],
    label: "Mark all occurrences…",
    button: "more",
    when: ({ cursor }) => cursor?.ranges.length === 1,
    run: markOccurrences,
  },
  onEntity("rename", "r", "Rename…", async (editor, ask, entity) => {
    const name = await ask.text("Name", editor.entities.label(entity));
    if (name !== undefined) setDetails(editor, entity, "Rename", { name });
  }),
  {
    ...onEntity("type", "t", "Type…", async (editor, ask, entity) => {
      const types = editor.scheme.entity_types;
      const chosen = await ask.choice(`Type of ${quoted(editor.entities.label(entity))}`, [...types, "No type"]);
      if (chosen !== undefined) setDetails(editor, entity, "Set the type of", { type: types[chosen] });
    }),
    offered: ({ scheme }) => scheme.entity_types.length > 0,
  },
  {
    ...onEntity("members", "b", "Members…", async (editor, ask, entity) => {
      const member = await ask.entity(`Add to or take from the group ${quoted(editor.entities.label(entity))}`, {
        except: entity,
      });
      if (!member) return;
      const members = new Set(editor.layer.entities.get(entity)?.members);
      if (!members.delete(member)) members.add(member);
      setDetails(editor, entity, "Change the members of", { members: [...members] });
    }),
    offered: ({ scheme }) => scheme.groups,
  },
  onEntity("speaker", "@", "Commenter…", async (editor, ask, entity) => {
    const { thread, cursor } = editor;
    const here = cursor && thread.post(cursor.post);
    const posts = [here, here?.parent, ...thread.posts].filter((post) => post !== undefined);
    const speakers = [...new Set(posts.map((post) => post.speaker))];
    const chosen = await ask.choice(`Who is ${quoted(editor.entities.label(entity))}?`, [...speakers, "No commenter"]);
    const speaker =
      chosen === undefined ? undefined : thread.posts.find((post) => post.speaker === speakers[chosen])?.id;
    if (chosen !== undefined) setDetails(editor, entity, "Set the commenter of", { speaker });
  }),
  onEntity("wikidata", "w", "Wikidata…", async (editor, ask, entity) => {
    const options = { pattern: "\\s*(.*/)?[Qq][1-9][0-9]*\\s*", hint: "An id such as Q42, or the address of its page" };
    const typed = await ask.text("Wikidata id", editor.layer.entities.get(entity)?.kb_id, options);
    if (typed !== undefined)
      setDetails(editor, entity, "Set the Wikidata id of", { kb_id: typed.split("/").at(-1)?.toUpperCase() });
  }),
  {
    ...onEntity("delete-entity", "-", "Delete entity", (editor, _ask, entity) => {
      const { label, spans } = editor.entities.summary(entity);
      editor.edit(`Delete the entity ${quoted(label)}`, (draft) =>
        spans.forEach((span) => remove(draft, editor.suggestions, span)),
      );
    }),
    when: ({ entity }) => entity,
  },
];

/**
 * @param {string} id
 * @param {string} key
 * @param {string} label
 * @param {(editor: Editor, ask: Ask, entity: string) => unknown} run
 * @returns {Command}
 */
function onEntity(id, key, label, run) {
  return {
    id,
    group: ENTITY,
    keys: [key],
    label,
    button: "entity",
    when: ({ entity, on }) => entity || on === "suggestion",
    run(editor, ask) {
      if (!editor.entity) acceptInPlace(editor);
      return editor.entity && run(editor, ask, editor.entity);
    },
  };
}

/**
 * @param {Editor} editor
 * @param {string} entity
 * @param {string} verb
 * @param {Entity} fields
 */
export function setDetails(editor, entity, verb, fields) {
  editor.edit(`${verb} ${quoted(editor.entities.label(entity))}`, (draft) => draft.update("entity", entity, fields));
}

/** @param {Editor} editor @param {Ask} ask */
async function reviewAsList(editor, ask) {
  const { entity, entities, suggestions, cursor, thread } = editor;
  const spans = entity
    ? [...entities.summary(entity).spans, ...suggestions.forEntity(entity)]
    : cursor
      ? restOfChain(editor, cursor)
      : [];
  const name = quoted(entity ? entities.label(entity) : thread.words(spans[0]));
  const actions = ["Keep the ticked, remove the rest", "Move the rest to a new entity", "Leave the rest as they are"];
  const answer = await ask.spans(`Mentions of ${name}`, spans.sort(thread.order), actions);
  if (!answer) return;
  const other = entities.newKey();
  editor.edit(`Review ${name}`, (draft) => {
    suggestions.accept(
      draft,
      answer.kept.filter((span) => suggestions.pending.has(span)),
    );
    for (const span of answer.out) {
      if (answer.action === 0) remove(draft, suggestions, span);
      if (answer.action === 1) link(draft, span, other, "suggestion");
    }
  });
  if (cursor === editor.place && editor.nextSuggestion) editor.moveTo(editor.nextSuggestion);
}

/**
 * Occurrences inside a longer mention or a quotation start unticked; those marked already are left alone.
 * @param {Editor} editor
 * @param {Ask} ask
 */
async function markOccurrences(editor, ask) {
  const { cursor, thread, layer, entities, suggestions } = editor;
  if (!cursor) return;
  const words = thread.words(cursor);
  const found = [...new Set([cursor, ...occurrences(thread, words)])]
    .filter((span) => !layer.entityAt(span))
    .sort(thread.order);
  if (!found.length) return editor.say(`Every ${quoted(words)} is marked already.`);
  const entity = editor.entityOf(cursor) ?? entities.newKey();
  const doubtful = found.filter(
    (span) =>
      span !== cursor &&
      (thread.post(span.post).isQuoted(span) || layer.index.between(span.post, span.start, span.end).length),
  );
  const action = entities.exists(entity)
    ? `Link the ticked to ${quoted(entities.label(entity))}`
    : "Make the ticked a new entity";
  const answer = await ask.spans(`Occurrences of ${quoted(words)}`, found, [action], doubtful);
  if (!answer) return;
  editor.edit(`Mark ${counted(answer.kept.length, "occurrence")} of ${quoted(words)}`, (draft) => {
    for (const span of answer.kept) link(draft, span, entity, suggestions.has(span) ? "suggestion" : "hand");
  });
  editor.moveTo(cursor);
}
