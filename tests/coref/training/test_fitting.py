import gzip
import json

import numpy as np
import pytest

from coref.errors import GoldthreadError
from coref.parsing import parse
from coref.resolvers.chains import as_entities
from coref.resolvers.neural import find_chains, train
from coref.resolvers.neural.checkpoint import Affine
from coref.resolvers.neural.encoder import load_encoder
from coref.resolvers.neural.encoding import encode
from coref.resolvers.neural.sizes import WIDTH
from coref.resolvers.neural.weights import read_model, write_model
from coref.schemes import SCHEMES
from coref.training.examples import make_example
from tests.marked import chains, doc

torch = pytest.importorskip("torch", reason="torch comes with the train extra")

from coref.training import recipe  # noqa: E402
from coref.training.adapting import UpperLayers, _Matrix, _Product  # noqa: E402

ONTONOTES = SCHEMES["ontonotes"]


def found(gold, model):
    return chains(gold.with_entities(as_entities(find_chains(gold, ONTONOTES, model), gold, ONTONOTES)))


def test_tuning_learns_a_projects_own_habit():
    gold, steps = parse(doc("[Cats]1 sleep all day. [Dogs]1 bark at night.")), []
    model = train([gold] * 8, ONTONOTES, lambda *step: steps.append(step))
    assert found(gold, None) != found(gold, model) == chains(gold)
    assert steps == [(n, 12) for n in range(1, 13)]


def test_tuning_without_entities_is_refused():
    with pytest.raises(GoldthreadError, match="no entities"):
        train([parse(doc("[Ann]1 left."))], ONTONOTES)


def test_tuning_twice_gives_the_same_weights():
    gold = parse(doc("[Ann]1 left. [She]1 ran."))
    assert train([gold], ONTONOTES) == train([gold], ONTONOTES)


def test_the_layers_that_learn_are_those_that_resolve():
    windows = make_example(parse(doc("Ann Lee sold her boat.", "Why did she sell it?", "No!")), {}).windows
    scaling, adapters, _ = read_model(None)
    frozen = np.concatenate([load_encoder().frozen(window.readings[0]) for window in windows])
    learning = UpperLayers().encode(windows, frozen, {name: torch.tensor(array) for name, array in adapters.items()})

    def agreement(encoding):
        upper = [scaling.standardised(np.asarray(each.states))[:, WIDTH:].ravel() for each in (learning, encoding)]
        return min(np.corrcoef(upper)[0, 1], np.corrcoef(learning.attention.ravel(), encoding.attention.ravel())[0, 1])

    without_the_last = adapters | {"8.narrow.up": 0 * adapters["8.narrow.up"]}
    assert agreement(encode(windows, adapters)) > 0.995 > agreement(encode(windows, without_the_last))


def test_the_gradient_passes_through_eight_bits():
    draw = np.random.default_rng(0)
    weight, x, above = (draw.normal(size=shape).astype(np.float32) for shape in ((40, 30), (5, 40), (5, 30)))
    below = torch.tensor(x, requires_grad=True)
    _Product.apply(below, _Matrix(Affine(weight, weight[0]), of_states=False)).backward(torch.tensor(above))
    assert below.grad.numpy() == pytest.approx(above @ weight.T, abs=0.3)


def gum_record(name):
    chain = [[0, 1], [3, 4]]
    record = {"id": f"GUM_news_{name}", "genre": "news", "tokens": [name, "left", ".", "She", "ran", "."]}
    record |= {"space_after": [1, 0, 1, 1, 0, 0], "paragraph_starts": [0], "sentences": [[0, 3], [3, 6]]}
    record |= {"speakers": [None] * 2, "ontogum_chains": [chain], "gum_chains": [chain], "gum_chain_types": ["person"]}
    return json.dumps(record)


def test_the_recipe_learns_its_corpus_from_nothing(tmp_path, monkeypatch):
    records = map(gum_record, ["Ann", "Bea", "Cora", "Dana", "Eve", "Fay", "Gail", "Hope", "Iris", "Jane"])
    (tmp_path / "gum").mkdir()
    (tmp_path / "gum/train.jsonl.gz").write_bytes(gzip.compress("\n".join(records).encode()))
    monkeypatch.setattr(recipe, "written_documents", lambda: [doc("[Tom]1 quit.", "[He]1 did.")])
    monkeypatch.setattr(recipe, "occupation_documents", list)
    steps = []
    model = recipe.train_model(tmp_path, None, lambda *step: steps.append(step))
    assert found(parse(doc("Ann left. She ran.")), write_model(model)) == [["Ann", "She"]]
    assert all(array.any() for array in model.adapters.values())
    assert steps == [(n, 8) for n in range(1, 9)]
