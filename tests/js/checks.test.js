import assert from "node:assert/strict";
import { test } from "node:test";
import { CHECKS } from "../../static/js/editor/state/checks.js";
import { open } from "./harness.js";

function findings({ editor }) {
  const all = CHECKS.map(({ title, find }) => [
    title,
    find(editor)
      .map((span) => editor.thread.words(span))
      .sort(),
  ]);
  return Object.fromEntries(all.filter(([, words]) => words.length));
}

test("a complete layer has no findings", () => {
  assert.deepEqual(findings(open("[Ann]1 left. [She]1 ran.")), {});
});

test("what is unreviewed, unmarked or alone is found", () => {
  assert.deepEqual(findings(open("[Ann]1 met {Bob}2. She ran.")), {
    "Suggestions not reviewed": ["Bob"],
    "Pronouns left unmarked": ["She"],
    "Entities with one mention": ["Ann"],
  });
});

test("one author's “I” in two entities is found, and two authors' is not", () => {
  const by = (author, text) => ({ author, text });
  const tab = open(
    "News.",
    by("ann", "[I]1 love [my]1 dog."),
    by("ann", "[Me]2, [myself]2."),
    by("bob", "[I]3 hate [mine]3."),
  );
  assert.deepEqual(findings(tab), { "One author’s “I” in two entities": ["I", "Me"] });
});

test("two entities of one name are found", () => {
  assert.deepEqual(findings(open("[Ann]1, [she]1. [ANN]2, [she]2.")), { "Two entities of one name": ["ANN", "Ann"] });
});

test("mentions of one entity that cross are found", async () => {
  const tab = open("[the old]1 mayor");
  await tab.select("old mayor").press("1");
  assert.deepEqual(findings(tab), { "What CoNLL-2012 cannot hold": ["the old"] });
});

test("an “I” in quotation marks is not the author's", () => {
  assert.deepEqual(findings(open('[I]1 asked [myself]1. “[I]2 did,” [Ann]2 said. "So did [I]3," [Bob]3 said.')), {});
});

test("a pronoun whose suggestion was rejected is still unmarked, unless it may refer to nothing", async () => {
  const tab = open("{He}1 left. {It}1 rained. You know it, in the US.");
  await tab.press("d");
  assert.deepEqual(findings(tab), {
    "Pronouns left unmarked": ["He"],
    "“It”, “you” and “we” left unmarked": ["You", "it"],
  });
});

test("an unmarked “I” is found if its author has another to link it to", () => {
  const by = (author, text) => ({ author, text });
  const tab = open("News.", by("ann", "I agree."), by("bob", "Not me, i.e. no."), by("ann", "My word."));
  assert.deepEqual(findings(tab), { "Pronouns left unmarked": ["I", "My"] });
});

test("two speakers of a flat file each have an “I” of their own", () => {
  const turns = Object.entries({ 0: "Ann", 15: "Bob" }).map(([start, name]) => [Number(start), name]);
  const tab = open({ text: "[I]1 love [my]1 dog.\n[I]2 hate [my]2 cat.", turns });
  assert.deepEqual(findings(tab), {});
  assert.deepEqual(
    tab.editor.entities.all().map(({ label }) => label),
    ["Ann", "Bob"],
  );
});

test("an attribute with several values is wanted on each mention, and one with a single value is not", async () => {
  const tab = open("[Ann]1 lost [her]1 seat.");
  tab.editor.scheme = { ...tab.editor.scheme, attributes: { form: ["name", "pronoun"], metonymy: ["yes"] } };
  await tab.select("Ann").answering(0).press("i");
  assert.deepEqual(findings(tab), { "Mentions that lack an attribute": ["her"] });
});
