import assert from "node:assert/strict";
import { test } from "node:test";
import { acceptUpTo } from "../../static/js/editor/commands/marking.js";
import { open } from "./harness.js";

test("one key accepts or rejects, and the cursor moves on", async () => {
  const tab = open("{Ann}1 left. {It}2 rained. {She}1 ran.");
  await tab.press("Enter", "x");
  assert.equal(tab.cursor, "She");
  await tab.press("Enter");
  assert.deepEqual([tab.chains, tab.pending], [[["Ann", "She"]], []]);
});

test("one key accepts the rest of the post, the paragraph or the sentence", async () => {
  const tab = open("{Ann}1 met {Bob}2. Then {he}2 left.\n\n{She}1 stayed.\n\n{Her}1 tea got cold.", "Poor {woman}1.");
  await tab.press("s");
  assert.equal(tab.cursor, "he");
  await tab.press("p");
  assert.equal(tab.cursor, "She");
  await tab.press("a");
  assert.deepEqual([tab.cursor, tab.pending], ["woman", ["woman"]]);
});

test("accepting up to a suggestion stops on it", () => {
  const tab = open("{Ann}1 met {Bob}2. {It}3 rained. {She}1 left.");
  acceptUpTo(tab.editor, tab.span("It"));
  assert.deepEqual([tab.cursor, tab.pending], ["It", ["It", "She"]]);
});

test("the rest of a chain follows a relink", async () => {
  const tab = open("[Bob]1 came. {He}2 sat. {His}2 tea got cold.");
  await tab.press(tab.digitFor("Bob"), "Enter");
  assert.deepEqual(tab.chains, [["Bob", "He", "His"]]);
});

test("a name stays with its entity when a pronoun of its chain is relinked", async () => {
  const tab = open("[Tom]1 met {Bob}2. {He}2 smiled at {Bob}2.");
  await tab.press("Enter");
  await tab.press(tab.digitFor("Tom"), "Enter");
  assert.deepEqual(tab.chains, [
    ["Tom", "He"],
    ["Bob", "Bob"],
  ]);
});

test("the rest of a chain follows a merge", async () => {
  const tab = open("[The mayor]1 spoke. {Ann}2 left. {She}2 ran.");
  await tab.press("Enter");
  await tab.answering(tab.entityOf("The mayor")).press("m", "Enter");
  assert.deepEqual(tab.chains, [["The mayor", "Ann", "She"]]);
});

test("a new model run with other keys still leads to the annotator's entities", async () => {
  const tab = open("{Ann}1 left. She ran.");
  await tab.press("Enter");
  const rerun = ["Ann", "She"].map((words) => [tab.span(words).key, { entity: "other", origin: "model" }]);
  tab.editor.suggestions.load({ mention: rerun });
  assert.deepEqual([tab.pending, tab.entityOf("She")], [["She"], tab.entityOf("Ann")]);
});

test("marking what was missed returns to the review", async () => {
  const tab = open("{Ann}1 left her bag with {Bob}2.");
  await tab.press("Enter");
  await tab.select("her").press("1");
  assert.deepEqual([tab.chains, tab.cursor], [[["Ann", "her"]], "Bob"]);
});

test("the cursor does not return to a suggestion that is out of sight", async () => {
  const tab = open("{Ann}1 left.", "Bob did not.");
  tab.editor.isVisible = () => false;
  await tab.select("Bob").press("n", "Enter");
  assert.deepEqual([tab.cursor, tab.pending], ["Ann", ["Ann"]]);
});

test("a resized suggestion is accepted, and leads the rest of its chain", async () => {
  const tab = open("The {mayor}1 left. {She}1 ran.");
  await tab.press("[", "Enter", "Enter");
  assert.deepEqual([tab.chains, tab.pending], [[["The mayor", "She"]], []]);
});

test("linking a selection replaces a suggestion that only had the wrong edges", async () => {
  const tab = open("{Ann}1 left. The {mayor}1 ran.");
  await tab.press("Enter");
  await tab.select("The mayor").press("1");
  assert.deepEqual([tab.chains, tab.pending], [[["Ann", "The mayor"]], []]);
});

test("a deleted mention is not suggested again, until that is undone", async () => {
  const tab = open("{Ann}1 left.");
  await tab.press("Enter", "x");
  assert.deepEqual([tab.chains, tab.pending], [[], []]);
  await tab.press("z", "z");
  assert.deepEqual(tab.pending, ["Ann"]);
});

test("the concordance accepts what is ticked and removes the rest", async () => {
  const tab = open("{Acme}1 grew. {It}1 rained. {Its}1 shares rose.");
  await tab.answering((_, [acme, it, its]) => ({ action: 0, kept: [acme, its], out: [it] })).press("c");
  assert.deepEqual([tab.chains, tab.pending], [[["Acme", "Its"]], []]);
});

test("a suggestion that is given a note, a flag or a name is accepted, and the review goes on", async () => {
  const tab = open("{Ann}1 met {Bob}2 and {Cy}3. {She}1 left.");
  await tab.answering("Which Ann?", "Cyrus").press(";", "Enter", "u", "Enter", "r", "Enter");
  const { layer, entities } = tab.editor;
  assert.equal(layer.mentions.get(tab.span("Ann").key).note, "Which Ann?");
  assert.equal(layer.mentions.get(tab.span("Bob").key).unsure, true);
  assert.equal(entities.label(tab.entityOf("Cy")), "Cyrus");
  assert.equal(tab.cursor, "She");
});

test("merging a suggestion that would start an entity takes its chain along", async () => {
  const tab = open("[Ann]1 left. {The mayor}2 said {she}2 would.");
  await tab.answering(tab.entityOf("Ann")).press("m", "a");
  assert.deepEqual(tab.chains, [["Ann", "The mayor", "she"]]);
});
