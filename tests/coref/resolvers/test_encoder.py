from itertools import pairwise

import numpy as np
import pytest
from safetensors.numpy import save

from coref.errors import GoldthreadError
from coref.parsing import parse
from coref.resolvers.neural import encoder
from coref.resolvers.neural.encoding import encode
from coref.resolvers.neural.weights import read_model
from coref.resolvers.neural.windows import cut
from coref.resolvers.rules.discourse import Discourse
from tests.marked import comment, doc


def windows_of(document):
    return cut(Discourse(parse(document)))


def encoded(document):
    return encode(windows_of(document), read_model(None).adapters)


def test_every_word_of_a_text_without_full_stops_is_encoded():
    states = encoded(doc("and then " * 220 + "x" * 5000)).states
    assert len(states) == 441
    assert all(word.any() and (word != after).any() for word, after in pairwise(states))


def test_a_reply_has_attention_to_its_parent_and_not_to_another_branch():
    replies = [comment(text, parent="c1") for text in ("Bob drives", "She runs")]
    encoding = encoded(doc("Fares rise", "Ann walks", *replies))
    fares, ann, bob, she = 0, 2, 4, 6
    rows = encoding.attention_rows(np.array([[ann], [she]]), np.array([[fares, bob], [ann, bob]]))
    assert (rows >= 0).tolist() == [[True, False], [True, False]]
    assert encoding.attention[rows[:, 0]].any(axis=1).all()


def test_the_adapters_change_the_upper_layers_alone():
    windows, adapters = windows_of(doc("Ann left. She was tired.")), read_model(None).adapters
    without = {name: 0 * array for name, array in adapters.items()}
    lower, upper = np.split(encode(windows, adapters).states != encode(windows, without).states, 2, axis=1)
    assert not lower.any()
    assert upper.mean() > 0.9


@pytest.fixture
def load_afresh(monkeypatch, tmp_path):
    monkeypatch.setattr(encoder, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.delenv("GOLDTHREAD_ENCODER", raising=False)
    return encoder.load_encoder.__wrapped__


def test_a_failed_download_offers_the_rules(load_afresh, monkeypatch, tmp_path):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    with pytest.raises(GoldthreadError, match=r"Could not download .* GOLDTHREAD_ENCODER .* rules resolver"):
        load_afresh()


@pytest.mark.parametrize("weights", [None, b"junk", save({"w": np.zeros(2)})])
def test_a_folder_without_the_encoder_is_refused(load_afresh, monkeypatch, tmp_path, weights):
    if weights:
        (tmp_path / "model.safetensors").write_bytes(weights)
    monkeypatch.setenv("GOLDTHREAD_ENCODER", str(tmp_path))
    with pytest.raises(GoldthreadError, match=r"does not have the model\.safetensors"):
        load_afresh()


@pytest.fixture(scope="module")
def published():
    return encoder.source_folder()


def test_the_encoder_loads_from_a_folder_without_the_hub(published, load_afresh, monkeypatch):
    monkeypatch.setenv("GOLDTHREAD_ENCODER", str(published))
    monkeypatch.delattr(encoder, "_download")
    loaded = load_afresh()
    ids = np.array([0, *loaded.subwords(" Gorden"), 2])
    monkeypatch.undo()
    assert np.array_equal(loaded.frozen(ids), encoder.load_encoder().frozen(ids))
