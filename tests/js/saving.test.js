import assert from "node:assert/strict";
import { test } from "node:test";
import { Progress } from "../../static/js/editor/saving/progress.js";
import { Failure } from "../../static/js/editor/saving/server.js";
import { MemoryStorage, open, recordsOf } from "./harness.js";

const OFFLINE = new Failure("offline", "The server cannot be reached.");

test("edits made offline are there after a reload, and are saved once", async () => {
  const tab = open("Ann saw Bob.");
  tab.site.server.failure = OFFLINE;
  for (const name of ["Ann", "Bob"]) await tab.select(name).press("n");
  const later = await tab.reloaded();
  assert.deepEqual(later.chains, [["Ann"], ["Bob"]]);
  tab.site.server.failure = undefined;
  await Promise.all([tab.store.sync(), later.store.sync()]);
  assert.deepEqual([tab.site.server.changes.length, tab.site.storage.size, later.store.refused], [2, 0, []]);
});

test("an edit whose confirmation was lost is no conflict", async () => {
  const tab = open("Ann left.");
  tab.site.server.failure = OFFLINE;
  await tab.select("Ann").press("n");
  await tab.store.sync();
  tab.site.server.failure = undefined;
  await tab.site.server.send(tab.store.waiting[0].change, 0);
  const later = tab.another();
  await later.store.sync();
  assert.deepEqual([later.chains, later.store.refused, later.store.waiting], [[["Ann"]], [], []]);
});

test("a refused edit and those that depend on it are kept, and the rest go on", async () => {
  const tab = open("Ann left. She ran. Bob stayed.");
  const elsewhere = tab.another({ storage: new MemoryStorage() });
  await elsewhere.select("Ann").press("n");
  await elsewhere.store.sync();
  await tab.select("Ann").press("n");
  await tab.select("She").press("1");
  await tab.select("Bob").press("n");
  const later = await tab.reloaded();
  assert.deepEqual(
    [tab.chains, later.chains],
    [
      [["Ann"], ["Bob"]],
      [["Ann"], ["Bob"]],
    ],
  );
  assert.deepEqual(
    later.store.refused.map(({ change }) => change.label),
    ["New entity: “Ann”", "Link “She” to “Ann”"],
  );
});

test("one user's waiting edits are not another's", async () => {
  const tab = open("Ann left.");
  tab.site.server.failure = OFFLINE;
  await tab.select("Ann").press("n");
  assert.deepEqual(tab.another({ user: "bob" }).store.waiting, []);
});

test("with the storage full an edit is still saved, and is unsafe until then", async () => {
  const tab = open("Ann left.");
  tab.site.storage.setItem = () => assert.fail("The quota is exceeded.");
  await tab.select("Ann").press("n");
  assert.equal(tab.store.outbox.isSafe, false);
  await tab.store.sync();
  assert.deepEqual([tab.store.outbox.isSafe, tab.site.server.changes.length], [true, 1]);
});

test("a server that was put back to an earlier state is noticed", async () => {
  const tab = open("Ann left.");
  await tab.select("Ann").press("n");
  await tab.store.sync();
  tab.site.server.changes = [];
  await tab.store.sync();
  assert.match(tab.store.trouble.message, /Reload/);
});

test("active time leaves out breaks", async () => {
  const reports = [];
  const progress = new Progress(open("Ann").editor, {
    request: async (_method, _path, body) => reports.push(body.seconds),
  });
  for (const seconds of [0, 5, 20, 900, 903]) progress.input(seconds * 1000);
  await progress.report();
  assert.deepEqual(reports, [23]);
});

const KEYS = [..."nnnx1122masdcobuzzzyh=+-[]", "Enter", "Enter", "Space", "ArrowDown", "Shift+ArrowRight", "Escape"];

for (let seed = 1; seed <= 12; seed++) {
  test(`random commands in three tabs, with outages and reloads, end as one layer (seed ${seed})`, async () => {
    let state = seed;
    const pick = (items) => items[(state = (state * 48271) % 2147483647) % items.length];
    const first = open("{Ann}1 met [Bob]1. {She}1 saw {{his}2 dog}3 and [him]1.", "{It}3 bit Ann and Bob.");
    const { server } = first.site;
    const tabs = [first, first.another(), first.another({ storage: new MemoryStorage() })];
    const made = new Set();
    for (let step = 0; step < 150; step++) {
      const n = pick([0, 0, 1, 2]);
      const tab = tabs[n];
      const event = pick(["key", "key", "key", "key", "key", "select", "select", "sync", "outage", "reload"]);
      if (event === "key") await pressAtRandom(tab, pick);
      if (event === "select") tab.select(pick(["Ann", "Bob", "She", "his", "dog", "him", "It", "bit Ann"]));
      if (event === "outage") server.failure = pick([OFFLINE, undefined, undefined]);
      if (event === "sync") await settle(tab);
      if (event === "reload") tabs[n] = await tab.reloaded();
      for (const { change } of tab.store.waiting) made.add(change.id);
    }
    server.failure = undefined;
    for (const tab of [...tabs, ...tabs]) await settle(tab);

    for (const tab of tabs) assert.deepEqual(recordsOf(tab.editor.layer), recordsOf(server.layer));
    const kept = [...server.changes, ...tabs.flatMap(({ store }) => store.refused.map(({ change }) => change))];
    assert.deepEqual(new Set(kept.map(({ id }) => id)), made);
  });
}

function settle({ store }) {
  store.readOutbox();
  return store.sync();
}

function pressAtRandom(tab, pick) {
  const key = pick(KEYS);
  const others = tab.editor.layer.entityKeys().filter((entity) => entity !== tab.editor.entity);
  const some = (_, spans) => ({ action: pick([0, 1]), kept: spans.slice(1), out: spans.slice(0, 1) });
  tab.answers = [{ c: some, o: some, "=": 0 }[key] ?? pick([...others, undefined])];
  return tab.press(key);
}
