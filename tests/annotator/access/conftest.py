import pytest

from tests.annotator.access.walking import undone
from tests.annotator.access.world import World


@pytest.fixture(scope="module")
def built_world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), undone():
        yield World()


@pytest.fixture
def world(built_world):
    with undone():
        yield built_world
