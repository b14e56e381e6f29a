import json

import pytest

from coref.alignment import transfer
from coref.errors import GoldthreadError
from coref.formats import read_documents
from coref.report import Report
from tests.marked import doc, partition


def saved(path, end=2, indent=2):
    words = [["Gordon", "Brown", "(", "PM", ")", "quit"], ["“", "He", "did", "”"]]
    tokens = [[{"word": {"“": "``"}.get(word, word), "originalText": word} for word in each] for each in words]
    mentions = [
        {"sentNum": 1, "startIndex": 1, "endIndex": 3, "headIndex": 2},
        {"sentNum": 2, "startIndex": 2, "endIndex": end + 1, "headIndex": 2},
    ]
    output = {"sentences": [{"tokens": each} for each in tokens], "corefs": {"4": mentions}}
    path.write_text(json.dumps(output, indent=indent))
    return path


@pytest.mark.parametrize("indent", [2, None])
def test_saved_json_is_aligned_to_its_thread(tmp_path, indent):
    key = doc("[Gordon Brown]1 (PM) quit", "“[He]1 did”")
    [read] = read_documents(saved(tmp_path / "thread.txt.json", indent=indent), Report())
    assert partition(transfer(read, key.thread, Report())) == partition(key)


def test_a_mention_outside_its_sentence_is_refused(tmp_path):
    with pytest.raises(GoldthreadError, match="not in the text"):
        list(read_documents(saved(tmp_path / "out.json", end=9), Report()))
