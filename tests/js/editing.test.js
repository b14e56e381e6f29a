import assert from "node:assert/strict";
import { test } from "node:test";
import { restore, takeBack } from "../../static/js/editor/state/history.js";
import { open } from "./harness.js";

test("two of four mentions move to a new entity in one command", async () => {
  const tab = open("[Ann]1 saw [Bob]1. [She]1 hid. [He]1 left.");
  await tab.select("Bob").press("Space", "ArrowDown", "ArrowDown", "Space", "n");
  assert.deepEqual(tab.chains, [
    ["Ann", "She"],
    ["Bob", "He"],
  ]);
  assert.equal(tab.store.history().length, 1);
});

test("a merge can be taken back after more edits and a reload, and the edits stay", async () => {
  let tab = open("[Ann]1 saw [Bob]2. [She]1 hid. [He]2 left. a b c d e f g h i j");
  await tab.select("Bob").answering(tab.entityOf("Ann")).press("m", "u");
  for (const word of "abcdefghij") await tab.select(word).press("n");
  tab = await tab.reloaded();
  while (tab.store.hasEarlier) await tab.store.loadEarlier();
  tab.editor.edit("Take back", (draft) => takeBack(draft, tab.store.history()[0]));
  assert.deepEqual(tab.chains.slice(0, 3), [["Ann", "She"], ["Bob", "He"], ["a"]]);
  assert.ok(tab.editor.layer.mentions.get(tab.span("Bob").key).unsure);
});

test("an earlier state can be restored, and the restoring undone", async () => {
  const tab = open("Ann saw Bob and Tom.");
  for (const name of ["Ann", "Bob", "Tom"]) await tab.select(name).press("n");
  tab.editor.edit("Restore", (draft) => restore(draft, tab.store.history().slice(1)));
  assert.deepEqual(tab.chains, [["Ann"]]);
  await tab.press("z");
  assert.equal(tab.chains.length, 3);
});

test("undo and redo go on after a reload, across pages of history", async () => {
  let tab = open("a b c d e");
  for (const word of "abcde") await tab.select(word).press("n");
  await tab.press("z", "z", "z", "z");
  tab = await tab.reloaded();
  await tab.press("y", "y", "y", "y");
  assert.equal(tab.chains.length, 5);
  tab = await tab.reloaded();
  await tab.press(..."zzzzz");
  assert.deepEqual(tab.chains, []);
});

test("a resized mention keeps its entity, and never lands on another", async () => {
  const tab = open("[Ann]1 is the [mayor]1. [The [town]3]2 is glad.");
  await tab.select("mayor").press("[", "Enter");
  assert.deepEqual(tab.chains[0], ["Ann", "the mayor"]);
  await tab.select("town").press("[", "Enter");
  assert.deepEqual(tab.chains.slice(1), [["The town"], ["town"]]);
  assert.match(tab.editor.notice, /already a mention/);
});

test("all occurrences are whole words in any case, and one undo takes them back", async () => {
  const tab = open("[Ann]1 and Anna met ANN at Ann’s.");
  await tab
    .select("Ann")
    .answering((_, spans) => ({ action: 0, kept: spans, out: [] }))
    .press("o");
  assert.deepEqual(tab.chains, [["Ann", "ANN", "Ann"]]);
  await tab.press("z");
  assert.deepEqual(tab.chains, [["Ann"]]);
});

test("a mention can be in parts", async () => {
  const tab = open("Bill and Hillary Clinton left.");
  await tab.select("Bill").press("n");
  await tab.select("Clinton").press("+");
  assert.deepEqual(tab.chains, [["Bill … Clinton"]]);
});

test("a group keeps only members that exist, through merging and deleting", async () => {
  const tab = open("[Ann]1 met [Bob]2. [They]3 left.");
  const members = () => tab.editor.layer.entities.get(tab.entityOf("They")).members;
  await tab.select("They").answering(tab.entityOf("Ann"), tab.entityOf("Bob")).press("b", "b");
  await tab.select("Ann").answering(tab.entityOf("Bob")).press("m");
  assert.deepEqual(members(), [tab.entityOf("Bob")]);
  await tab.press("z");
  await tab.select("Bob").press("x");
  assert.deepEqual(members(), [tab.entityOf("Ann")]);
});

test("an apposition follows its head through a resize, and goes when the head is deleted", async () => {
  const tab = open("Ms [Lee]1, [the mayor]2, left.");
  const head = () => tab.editor.layer.mentions.get(tab.span("the mayor").key).apposition;
  await tab.select("the mayor").answering(0).press("=");
  await tab.select("Lee").press("[", "Enter");
  assert.equal(head(), tab.span("Ms Lee").key);
  await tab.press("x");
  assert.equal(head(), undefined);
});

test("a selection inside a mention becomes its head", async () => {
  const tab = open("[The old mayor]1 left.");
  await tab.select("mayor").press("h");
  assert.deepEqual(tab.editor.layer.mentions.get("article:0-13").head, [8, 13]);
});

test("setting the head of a suggestion accepts it, in one change", async () => {
  const tab = open("{The old mayor}1 left.");
  await tab.select("mayor").press("h");
  assert.deepEqual(tab.editor.layer.mentions.get("article:0-13").head, [8, 13]);
  await tab.press("z");
  assert.deepEqual(tab.pending, ["The old mayor"]);
});

test("a merge keeps the details of both entities", async () => {
  const tab = open("[Ann]1 is [the mayor]2.");
  await tab
    .select("Ann")
    .answering("https://www.wikidata.org/wiki/q42", tab.entityOf("the mayor"), "Ann Lee")
    .press("w", "m", "r");
  assert.deepEqual([...tab.editor.layer.entities.values()], [{ kb_id: "Q42", name: "Ann Lee" }]);
});

test("a read-only layer takes no edit", async () => {
  const tab = open("[Ann]1 left.");
  tab.editor.readOnly = true;
  await tab.select("Ann").press("x", "n", "-");
  assert.deepEqual(tab.store.history(), []);
});

test("growing from a mention and pressing a digit adds a mention around it", async () => {
  const tab = open("[Ann]1 is [his]2 mother.");
  await tab.select("his").press("Shift+ArrowRight");
  await tab.press(tab.digitFor("Ann"));
  assert.deepEqual(tab.chains, [["Ann", "his mother"], ["his"]]);
});

test("splitting off all of an entity leaves it, and its name, as they are", async () => {
  const tab = open("[Ann]1 left.");
  await tab.select("Ann").answering("Ann Lee").press("r", "n");
  assert.equal(tab.editor.entities.label(tab.entityOf("Ann")), "Ann Lee");
  assert.equal(tab.store.history().length, 1);
});
