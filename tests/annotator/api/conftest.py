import pytest

from tests.annotator.api.study import Script


@pytest.fixture
def meg(db):
    return Script("meg", "manager")
