"""The schema describes every endpoint, and requests that are generated from it break nothing."""

import subprocess
import sys

import pytest
import schemathesis
from django.core import signals
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, connection, transaction
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from annotator.api.pages import openapi_schema
from tests.annotator.api.study import whole_study

EXAMPLES = 3  # for each operation, both of valid and of invalid requests
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


def test_the_schema_is_valid_and_is_made_without_a_warning(client):
    openapi_schema.cache_clear()
    validate_schema(client.get("/api/schema/").json())
    assert not GENERATOR_STATS


def test_the_schema_is_not_loaded_until_it_is_asked_for():
    code = "import django, sys; django.setup(); import goldthread.urls; sys.exit('drf_spectacular' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.fixture
def application(db):
    """As with Django's test client, a request leaves the test's connection open."""
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield get_wsgi_application()
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def test_generated_requests_get_only_the_answers_that_the_schema_describes(application, meg):
    """No worker runs, so a generated link is never fetched. Each request is undone, so the ids stay real."""
    ids, answered = whole_study(meg.user), set()
    meg.user.is_superuser = True
    meg.user.save()

    def check(case):
        case.path_parameters = {name: ids[name] for name in case.path_parameters}
        with transaction.atomic():
            response = case.call(base_url="http://localhost", headers={"Authorization": f"Bearer {meg.token}"})
            connection.check_constraints()
            transaction.set_rollback(True)
        case.validate_response(response, checks=CHECKS)
        answered.add(response.status_code)

    quick = settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    for found in schemathesis.openapi.from_wsgi(
        "/api/schema/", application, headers={"Host": "localhost"}
    ).get_all_operations():
        operation = found.ok()
        fixed = {parameter.name: ids[parameter.name] for parameter in operation.path_parameters}
        for mode in GenerationMode if operation.body or operation.query else [GenerationMode.POSITIVE]:
            quick(given(operation.as_strategy(mode, path_parameters=fixed))(check))()
    assert answered >= {200, 201, 202, 204, 400}
    assert answered.isdisjoint({401, 403})
