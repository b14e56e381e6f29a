"""Random layers and random choices, through the server's plan and the browser's decisions. No database is needed."""

import json
import random
from dataclasses import asdict, replace

import pytest

from annotator.adjudication.marks import DECISION, dispute_key
from annotator.adjudication.payload import plan_as_json
from annotator.change_format import check_format
from annotator.editor.payload import posts
from annotator.records import to_entities, to_records
from coref.adjudication.plan import plan_adjudication
from coref.adjudication.rebasing import rebase
from coref.document import Document, Entity, Mention, Span
from coref.formats import read_documents
from coref.report import Report
from coref.schemes import SCHEMES
from tests.annotator.adjudication.adjudicating import play
from tests.marked import doc, partition
from tests.public_data import DATA, needs_public_data

EVERYTHING = replace(SCHEMES["ace"], groups=True, apposition=True)
THREAD = doc("aa bb cc dd ee ff gg hh", "ii jj kk ll mm nn").thread
WORDS = [(post.id, at) for post in THREAD.posts for at in range(0, len(post.text), 3)]


def random_layer(chance, like):
    """Mostly `like`, which gives each word's entity."""
    mentions = {}
    for (post, at), usual in zip(WORDS, like, strict=True):
        if chance.random() < 0.8:
            span = Span(post, ((max(at - 3, 0) if chance.random() < 0.15 else at, at + 2),))
            mentions[span] = str(chance.randrange(6) if chance.random() < 0.25 else usual)

    def mention(span):
        other = chance.choice(list(mentions))
        return Mention(
            span,
            head=(span.end - chance.choice((1, 1, 1, 2)), span.end),
            attributes={"metonymy": "yes"} if chance.random() < 0.1 else {},
            apposition=other if other != span and chance.random() < 0.1 else None,
        )

    entities = [
        Entity(
            key,
            tuple(mention(span) for span in mentions if mentions[span] == key),
            type=chance.choice(("PER", "PER", "ORG")),
            members=tuple(other for other in "012345" if other != key and chance.random() < 0.05),
        )
        for key in "012345"
    ]
    return Document(THREAD).with_entities(entities)


def random_layers(seed, count):
    chance = random.Random(seed)
    like = [chance.randrange(4) for _ in WORDS]
    return [random_layer(chance, like) for _ in range(count)]


def random_moves(seed):
    chance = random.Random(seed)
    keys = ("s", "s", "p", "p", "z", "y", "a", "0", "x", "n", "Enter")
    return [{"digit": chance.randrange(6)} if chance.random() < 0.6 else chance.choice(keys) for _ in range(30)]


def results(games, scheme=EVERYTHING):
    """For each (layers, moves): the plan, what the player says, and the gold. Every step must leave a valid layer."""
    plans = [plan_adjudication(layers[0].thread, layers, scheme) for layers, _ in games]
    starts = [json.loads(json.dumps(to_records(plan.agreed.entities))) | {"mark": {}} for plan in plans]
    pages = [
        {
            "posts": posts(plan.agreed.thread),
            "records": {kind: list(found.items()) for kind, found in records.items()},
            "scheme": asdict(scheme),
            "modeData": plan_as_json(plan),
        }
        for plan, records in zip(plans, starts, strict=True)
    ]
    played = play([{"page": page, "moves": moves} for page, (_, moves) in zip(pages, games, strict=True)])
    for plan, records, result in zip(plans, starts, played, strict=True):
        for change in result["changes"]:
            apply(records, change)
        yield plan, result, plan.agreed.with_entities(to_entities(records, plan.agreed.thread))


def apply(records, change):
    check_format(change)
    for record in change["records"]:
        assert records[record["kind"]].pop(record["key"], None) == record["before"]
        if record["after"] is not None:
            records[record["kind"]][record["key"]] = record["after"]
    mentions, entities = records["mention"], records["entity"]
    assert {mention["entity"] for mention in mentions.values()} == entities.keys()
    assert all(mention.get("apposition", key) in mentions for key, mention in mentions.items())
    assert all(set(entity.get("members", ())) <= entities.keys() - {key} for key, entity in entities.items())


def described(layer):
    """All but its ids."""
    spans = {entity.id: frozenset(mention.span for mention in entity.mentions) for entity in layer.entities}
    return {
        mention.span: (mention, spans[entity.id], entity.type, {spans[member] for member in entity.members})
        for entity, mention in layer.mentions()
    }


@pytest.mark.parametrize("count", [2, 3])
def test_answering_as_one_layer_gives_that_layer_with_its_details_in_whatever_order(count):
    games = []
    for seed in range(60):
        skips = random.Random(seed).choices([{"layer": seed % count}, "s"], k=20)
        games.append((random_layers(seed, count), [*skips, {"layer": seed % count, "rest": True}]))
    for seed, (_, result, gold) in enumerate(results(games)):
        assert result["open"] == 0
        assert described(gold) == described(games[seed][0][seed % count]), seed


@pytest.mark.parametrize("count", [2, 3])
def test_any_mix_of_answers_undos_and_edits_leaves_a_valid_layer_and_can_be_finished(count):
    games = [(random_layers(seed, count), [*random_moves(seed), {"digit": seed, "rest": True}]) for seed in range(60)]
    for plan, result, gold in results(games):
        assert result["open"] == 0
        assert described(rebase(gold, plan.agreed, plan.agreed, (), "new")) == described(gold)


def test_taking_in_other_layers_gives_what_they_agree_on_and_keeps_what_was_decided():
    games = [(random_layers(seed, 2), [{"digit": seed}] * (seed % 5)) for seed in range(60)]
    for seed, (before, result, gold) in enumerate(results(games)):
        now = plan_adjudication(THREAD, random_layers(seed, 3), EVERYTHING)
        assert described(rebase(before.agreed, before.agreed, now.agreed, (), "new")) == described(now.agreed), seed

        marked = {record["key"] for change in result["changes"] for record in change["records"]}
        decided = {span for d in before.disputes if DECISION + dispute_key(d) in marked for span in d.spans}
        rebased = rebase(gold, before.agreed, now.agreed, decided, "new")
        assert described(rebased).keys() & decided == described(gold).keys() & decided, seed


def test_changing_every_answer_gives_the_other_layer():
    games = [(random_layers(seed, 2), [{"layer": 0, "rest": True}, {"layer": 1, "again": True}]) for seed in range(60)]
    for seed, (_, _, gold) in enumerate(results(games)):
        assert partition(gold) == partition(games[seed][0][1]), seed


@needs_public_data
@pytest.mark.parametrize("aim", [0, 1])
def test_each_layer_of_the_real_threads_is_reached_with_at_most_a_key_a_dispute(aim):
    pairs = list(zip(*(read_documents(DATA / "threads" / f"{name}.jsonl", Report()) for name in "ab"), strict=True))
    games = [(pair, [{"layer": aim, "rest": True}]) for pair in pairs]
    for pair, (plan, result, gold) in zip(pairs, results(games, SCHEMES["ontonotes"]), strict=True):
        assert partition(gold) == partition(pair[aim])
        assert len(result["asked"]) <= len(plan.disputes)
