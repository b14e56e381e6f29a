import pytest

from tests import stored


@pytest.fixture
def judge(db, client):
    """The client of an adjudicator who annotates nothing."""
    client.force_login(stored.person("judge", "adjudicator"))
    return client
