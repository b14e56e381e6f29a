"""Run by xrenner's own Python: resolves GUM's file, given its gold trees, and prints CoNLL. The seconds go last.

It runs on rules alone, since its classifiers need releases of scikit-learn and xgboost that no longer install.
"""

import gzip
import json
import sys
import time
from collections.abc import Iterator
from typing import Any

from xrenner import Xrenner


def conllu(record: dict[str, Any]) -> Iterator[str]:
    for (start, end), speaker in zip(record["sentences"], record["speakers"], strict=True):
        if speaker:
            yield f"# speaker = {speaker}"
        for n in range(start, end):
            word, tag, head = record["tokens"][n], record["xpos"][n], max(record["head"][n] - start + 1, 0)
            yield "\t".join(map(str, (n - start + 1, word, word, tag, tag, "_", head, record["deprel"][n], "_", "_")))
        yield ""


def main() -> None:
    peer, seconds = Xrenner(override="OntoNotes", rule_based=True, no_seq=True), 0.0
    peer.lex.filters["force_single_type_chains"] = False  # it crashes on some documents, and only sets types
    with gzip.open(sys.argv[1], "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            peer.set_doc_name(record["id"])
            start = time.process_time()
            output = peer.analyze("\n".join(conllu(record)), "conll")
            seconds += time.process_time() - start
            print(output)
    print(seconds)


if __name__ == "__main__":
    main()
