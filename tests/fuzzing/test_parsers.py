"""Damaged input is refused with a GoldthreadError, or gives something that the rest of the product can use.

FUZZ_ROUNDS=5000 makes a long run of it. A failure names its round, which is the seed of its damage.
"""

import json
import logging
import os
import random
from pathlib import Path
from uuid import UUID

import pytest

from annotator.change_format import check_format
from annotator.records import to_records
from coref.errors import GoldthreadError
from coref.formats import WRITABLE, read_documents, write_documents
from coref.metrics import score_documents
from coref.report import Report
from corpus.sources import Found, read_without_following
from tests.coref.formats.awkward import awkward_document
from tests.fuzzing.mutations import mutated, with_other_value
from tests.sources import blog_page

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "20"))
SEEDS = {path.name: path.read_bytes() for path in sorted(Path(__file__).with_name("seeds").iterdir())}
SEEDS["page.html"] = blog_page(
    comments=[(1, "At last."), (2, "<blockquote>At last.</blockquote> Yes."), (3, "No.")]
).encode()


def survives(attempt, rounds=ROUNDS):
    """One failure of each kind is shown."""
    faults = {}
    for number in range(rounds):
        try:
            attempt(random.Random(number))
        except GoldthreadError:
            pass
        except Exception as error:
            place = pytest.ExceptionInfo.from_exception(error).traceback.filter(lambda e: ".venv" not in str(e.path))[
                -1
            ]
            faults.setdefault(f"{type(error).__name__} at {place.path}:{place.lineno + 1}", (number, str(error)[:100]))
    assert not faults, "\n".join(f"{kind}, round {number}: {said}" for kind, (number, said) in faults.items())


def use(documents, folder, choose):
    for document in documents:
        lengths = {post.id: len(post.text) for post in document.thread.posts}
        assert all(0 <= m.span.start < m.span.end <= lengths[m.span.post] for _, m in document.mentions())
    format = choose.choice(list(WRITABLE))
    write_documents(documents, folder / f"written-{format}", format, Report())
    score_documents([(document, document) for document in documents])


@pytest.mark.parametrize("format", [name for name, format in WRITABLE.items() if format.readable])
def test_annotated_formats(tmp_path, format):
    originals = []
    for seed in range(4):
        folder = tmp_path / str(seed)
        target = folder if WRITABLE[format].folder else folder / f"a{WRITABLE[format].suffix}"
        write_documents([awkward_document(seed)], target, format, Report())
        originals += [(path, path.read_bytes()) for path in sorted(folder.iterdir()) if path.suffix != ".conf"]

    def attempt(choose):
        path, data = choose.choice(originals)
        path.write_bytes(mutated(data, choose))
        try:
            use(list(read_documents(path.parent, Report())), tmp_path, choose)
        finally:
            path.write_bytes(data)

    survives(attempt)


@pytest.mark.parametrize("name", SEEDS)
def test_sources(tmp_path, caplog, name):
    """A batch outlives any error, but logs one that no reader foresaw, as it can only name its type."""
    caplog.set_level(logging.DEBUG, "corpus.sources.failures")

    def attempt(choose):
        caplog.clear()
        (tmp_path / name).write_bytes(mutated(SEEDS[name], choose))
        results = list(read_without_following([tmp_path / name]))
        for record in caplog.records:
            if record.exc_info:
                raise record.exc_info[1]
        use([result.document for result in results if isinstance(result, Found)], tmp_path, choose)

    survives(attempt)


def test_changes():
    records = to_records(awkward_document(1).entities)
    steps = [
        {"kind": kind, "key": key, "before": None, "after": value}
        for kind in records
        for key, value in records[kind].items()
    ]
    extras = {"note": "n", "unsure": True, "confidence": 0.5, "candidates": [["0", 0.5]], "apposition": "article:0-1"}
    steps[0]["after"] |= extras
    steps.append({"kind": "mark", "key": "rejected:article:0-1", "before": None, "after": {"note": "n"}})

    def attempt(choose):
        change = {
            "id": str(UUID(int=1)),
            "undoes": None,
            "label": "Link",
            "records": [steps[0], *choose.sample(steps[1:], 2)],
        }
        change = with_other_value(change, choose) if choose.random() < 0.7 else _in_bytes(change, choose)
        check_format(change)
        stored = json.dumps(change["records"], ensure_ascii=False, allow_nan=False).encode()
        assert b"\0" not in stored

    survives(attempt, 10 * ROUNDS)


def _in_bytes(value, choose):
    try:
        return json.loads(mutated(json.dumps(value).encode(), choose))
    except ValueError:
        return value
