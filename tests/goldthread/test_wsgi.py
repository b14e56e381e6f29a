import pytest
from django.test import RequestFactory

from goldthread import wsgi


def answer(content_type, monkeypatch):
    monkeypatch.setattr(wsgi, "_django", lambda *_: [b"Django's"])
    environ, statuses = RequestFactory().get("/api/account/").environ | {"CONTENT_TYPE": content_type}, []
    body = b"".join(wsgi.application(environ, lambda status, _: statuses.append(status[:3])))
    return statuses, body


@pytest.mark.parametrize("parameters", ["a*=nope''%41", "a*=x; a*0=y", "charset=zlib", "charset=hex", "charset=nope"])
def test_a_content_type_that_django_would_fail_on_or_misread_is_refused(parameters, monkeypatch):
    statuses, body = answer(f"application/json; {parameters}", monkeypatch)
    assert (statuses, b"Content-Type header" in body) == (["415"], True)


@pytest.mark.parametrize(
    "content_type",
    ["", "application/json", 'application/json; charset="UTF8"', "multipart/form-data; boundary=x; charset=ISO-8859-1"],
)
def test_the_usual_content_types_reach_django(content_type, monkeypatch):
    assert answer(content_type, monkeypatch) == ([], b"Django's")
