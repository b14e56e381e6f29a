"""The encoder, which is fetched and converted on first use."""

import fcntl
import os
import sys
from functools import cache, lru_cache
from pathlib import Path
from zlib import crc32

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from coref.downloads import cache_folder
from coref.errors import GoldthreadError
from coref.resolvers.neural.arrays import Weights

NAME = "FacebookAI/roberta-base"
WEIGHTS, _TOKENISER = "model.safetensors", "tokenizer.json"
_FROZEN, _ADAPTED = "frozen.onnx", "adapted.onnx"
_CONVERTED = "roberta-base-int8-2"  # the number changes with the graph
# The head is of no use on any other encoder, even one of the same shape.
_FINGERPRINT = "roberta.encoder.layer.8.output.LayerNorm.bias", 2666285430
_MAX_SUBWORDS, _MAX_LETTERS = 8, 60  # of a word, which may be a URL
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")
_INSTEAD = "The rules resolver needs no encoder."


def start_session(graph: Path | bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # a worker has one core's share, and results never depend on the count
    options.enable_mem_pattern = False  # it would keep a plan for each length of window
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._frozen, self._adapted = start_session(folder / _FROZEN), start_session(folder / _ADAPTED)
        self._tokeniser = Tokenizer.from_file(str(folder / _TOKENISER)).compile()
        self.subwords = lru_cache(50_000)(self._subwords)

    def frozen(self, ids: np.ndarray) -> np.ndarray:
        """The lower layers' states, for one window."""
        return self._frozen.run(None, {"ids": ids})[0]

    def adapted(self, states: np.ndarray, rows: np.ndarray, columns: np.ndarray, adapters: Weights) -> list[np.ndarray]:
        """The upper layers' states and attention, as `adapted_graph` describes them."""
        return self._adapted.run(None, {"states": states, "rows": rows, "columns": columns, **adapters})

    def _subwords(self, word: str) -> list[int]:
        """Of a word with the space before it, if there is one."""
        plain = word[:_MAX_LETTERS].translate(_PLAIN_QUOTES) or "_"
        return self._tokeniser.encode(plain, add_special_tokens=False, encode_special_tokens=True).ids[:_MAX_SUBWORDS]


@cache
def load_encoder() -> Encoder:
    """From the cache that all installations share, or else from the folder GOLDTHREAD_ENCODER, or else the hub."""
    folder = cache_folder() / _CONVERTED
    if not (folder / _ADAPTED).exists():
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with (folder / "lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if not (folder / _ADAPTED).exists():
                    _convert(source_folder(), folder)
        except OSError as error:
            raise GoldthreadError(f"Could not store the encoder in {folder} ({error}). {_INSTEAD}") from error
    return Encoder(folder)


def source_folder() -> Path:
    """With the encoder as it was published."""
    given = os.environ.get("GOLDTHREAD_ENCODER")
    source = Path(given).expanduser() if given else _download()
    if not _is_the_encoder(source):
        raise GoldthreadError(f"{source} does not have the {WEIGHTS} and {_TOKENISER} of {NAME}. {_INSTEAD}")
    return source


def _download() -> Path:
    from huggingface_hub import snapshot_download

    print(f"Fetching {NAME} from Hugging Face (500 MB, unless its cache has it)…", file=sys.stderr, flush=True)
    try:
        return Path(snapshot_download(NAME, allow_patterns=[WEIGHTS, _TOKENISER]))
    except Exception as error:  # the hub's errors and its HTTP client's share no base class.
        raise GoldthreadError(
            f"Could not download the encoder {NAME} from Hugging Face ({' '.join(str(error).split())}). Check the "
            f"network, or set GOLDTHREAD_ENCODER to a folder with its {WEIGHTS} and {_TOKENISER}. {_INSTEAD}"
        ) from error


def _convert(source: Path, folder: Path) -> None:
    from coref.resolvers.neural.checkpoint import Checkpoint
    from coref.resolvers.neural.graph import adapted_graph, frozen_graph

    checkpoint = Checkpoint(source / WEIGHTS)
    (folder / _TOKENISER).write_bytes((source / _TOKENISER).read_bytes())
    (folder / _FROZEN).write_bytes(frozen_graph(checkpoint))
    (folder / "partial").write_bytes(adapted_graph(checkpoint))
    (folder / "partial").rename(folder / _ADAPTED)  # last, since it shows that the folder is whole


def _is_the_encoder(source: Path) -> bool:
    from safetensors import SafetensorError, safe_open

    tensor, checksum = _FINGERPRINT
    try:
        with safe_open(source / WEIGHTS, "np") as tensors:
            return crc32(tensors.get_tensor(tensor).tobytes()) == checksum and (source / _TOKENISER).is_file()
    except (OSError, SafetensorError):
        return False
