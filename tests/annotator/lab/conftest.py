import pytest

from tests import stored
from tests.lessons import lessons


@pytest.fixture
def project(db):
    return stored.project(resolver="rules")


@pytest.fixture
def manager(project, client):
    client.force_login(user := stored.person("max", "manager"))
    return user


@pytest.fixture
def gold(project):
    return [stored.layer(lesson, "gold") for lesson in lessons(8)]
