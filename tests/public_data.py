"""Other people's data sets, which a clone does not have: tests on them skip unless they lie beside it."""

from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

needs_public_data = pytest.mark.skipif(not DATA.is_dir(), reason="the public data sets are not in ../shared/data")
