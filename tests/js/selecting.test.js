import assert from "node:assert/strict";
import { test } from "node:test";
import { makeSpan, spanOf } from "../../static/js/editor/state/spans.js";
import { open } from "./harness.js";

/** The words that a selection between two bars becomes, where tokens are what spaces part. */
function snapped(marked) {
  const [before, inside] = marked.split("|").map((piece) => [...piece].length);
  const { tokens, thread } = open(marked.replaceAll("|", "")).editor;
  tokens.load([["article", { tokens: thread.post("article").find(/\S+/g), sentences: [], phrases: [] }]]);
  const span = tokens.trim("article", [before, before + inside]);
  return span && thread.words(tokens.snap(span));
}

for (const [marked, words] of [
  ["the ma|yor le|ft", "mayor left"],
  ["So | I| did", "I"],
  ["So|\u00a0I |did", "I"],
  ["the |U.S|. Senate", "U.S."],
  ["ask @|ann| now", "@ann"],
  ["Obama.|He| left", "He"],
  ["pro-T|rum|p voters", "Trump"],
  ["👩🏽‍🚀 Ann said s|h|e left", "she"],
  ["他说|北京|是很大的城市", "北京"],
  ["one| |two", undefined],
]) {
  test(`the selection ${marked} is ${words}`, () => assert.equal(snapped(marked), words));
}

test("a selection can end inside a token on purpose", async () => {
  const tab = open("Obamacare passed.");
  tab.editor.select(makeSpan("article", [0, 5]));
  assert.equal(tab.cursor, "Obamacare");
  await tab.press("e");
  assert.equal(tab.cursor, "Obama");
});

test("a step of one letter takes a joined emoji whole", async () => {
  const tab = open("Ann👩🏽‍🚀 left");
  await tab.select("Ann").press(">");
  assert.equal(tab.cursor, "Ann👩🏽‍🚀");
});

test("a clicked noun takes its possessive, and a pronoun leaves its verb", () => {
  const { tokens, thread } = open("Ann’s sure it’s fine").editor;
  assert.deepEqual(
    [1, 12].map((at) => thread.words(tokens.wordAt("article", at))),
    ["Ann’s", "it"],
  );
});

test("growing goes from phrase to larger phrase", async () => {
  const tab = open("the mayor of Leeds left");
  tab.editor.tokens.of("article").phrases = [
    [0, 18],
    [0, 9],
    [13, 18],
  ];
  await tab.select("mayor").press("g");
  assert.equal(tab.cursor, "the mayor");
  await tab.press("g");
  assert.equal(tab.cursor, "the mayor of Leeds");
});

test("arrows walk by word from post to post, and an end stops at its post's edge", async () => {
  const tab = open("One two", "three");
  await tab.press("ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight");
  assert.equal(tab.cursor, "One two");
  await tab.press("ArrowRight", "ArrowRight");
  assert.equal(tab.cursor, "three");
});

test("a post's id may hold colons and dashes", () => {
  const { post, ranges } = spanOf("tag:blog-1:c2:4-6,9-12");
  assert.deepEqual(
    [post, ranges],
    [
      "tag:blog-1:c2",
      [
        [4, 6],
        [9, 12],
      ],
    ],
  );
});
