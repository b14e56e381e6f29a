// Plays adjudications for the Python tests, which make the plans: games on standard input, results on standard output.
//
// A game is {page, moves}. A move is a key, or {layer} to answer as that layer did (with `rest`: every dispute that is
// left; with `again`: every dispute about mentions and links), or {digit}, which wraps around the answers that there
// are, or {go} to move the cursor to a span.

import { json } from "node:stream/consumers";
import { commandsOf } from "../../../static/js/adjudication/commands.js";
import { Plan } from "../../../static/js/adjudication/plan.js";
import { Walk } from "../../../static/js/adjudication/walk.js";
import { answerOf, questionOf } from "../../../static/js/adjudication/wording.js";
import { Commands } from "../../../static/js/editor/commands/table.js";
import { Outbox } from "../../../static/js/editor/saving/outbox.js";
import { Store } from "../../../static/js/editor/saving/store.js";
import { Editor } from "../../../static/js/editor/state/editor.js";
import { Layer } from "../../../static/js/editor/state/layer.js";
import { spanOf } from "../../../static/js/editor/state/spans.js";
import { Thread } from "../../../static/js/editor/state/thread.js";

async function play({ page, moves }) {
  const server = { send: () => new Promise(() => {}), history: async () => [] };
  const store = new Store(new Layer(page.records), 0, new Outbox(undefined, "game"), server);
  const editor = new Editor(new Thread(page.posts), store, page.scheme, "en");
  const walk = new Walk(editor, new Plan(page.modeData));
  const commands = new Commands(editor, { text: async () => "A note." });
  commands.add(commandsOf(walk));
  walk.begin();

  const asked = [];
  const press = (key) => commands.run(commands.forKey(key)?.id, key);
  async function answer({ layer, digit }) {
    const choices = walk.gold.choices(walk.current);
    asked.push([questionOf(walk, walk.current), ...choices.map((option) => answerOf(walk, walk.current, option).says)]);
    const theirs = choices.findIndex(({ layers }) => layers.includes(layer));
    await press(String(1 + (digit === undefined ? Math.max(theirs, 0) : digit % choices.length)));
  }

  for (const move of moves) {
    if (typeof move === "string") await press(move);
    else if (move.go) editor.moveTo(spanOf(move.go));
    else if (move.again) {
      for (const dispute of walk.plan.disputes.filter(({ field }) => !field)) {
        walk.ask(dispute);
        await answer(move);
      }
    } else if (move.rest) {
      walk.ask(walk.nextOpen(walk.current));
      while (walk.isAsking) await answer(move);
    } else if (walk.isAsking) await answer(move);
  }
  const changes = store.waiting.map(({ change }) => change);
  return { changes, asked, open: walk.open.length, current: walk.isAsking ? walk.current.key : null };
}

const results = [];
for (const game of await json(process.stdin)) results.push(await play(game));
process.stdout.write(JSON.stringify(results));
