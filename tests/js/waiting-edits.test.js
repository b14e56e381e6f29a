import assert from "node:assert/strict";
import { test } from "node:test";
import { waitingByLayer } from "../../static/js/waiting-edits.js";

test("a user is told only of their own waiting edits, and not of those that the page sends itself", () => {
  const keys = ["theme", "goldthread:1:7:0:a", "goldthread:1:7:0:b", "goldthread:1:8:0:c", "goldthread:12:9:0:d"];
  assert.deepEqual([...waitingByLayer(keys, "1", "goldthread:1:8:0:")], [["7", keys.slice(1, 3)]]);
});
