import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse


@pytest.mark.parametrize(("files", "status"), [(2000, 200), (2001, 400)])
def test_an_upload_past_the_limit_of_files_is_told_the_limit(client, db, files, status):
    response = client.post(reverse("sign-in"), {"files": [SimpleUploadedFile("a.html", b"a") for _ in range(files)]})
    assert response.status_code == status
    assert ("up to 2,000 files" in response.text) == (status == 400)


def test_a_form_past_the_limit_of_text_is_told_the_limit(client, db):
    response = client.post(reverse("sign-in"), {"username": "a" * 21 * 1024 * 1024})
    assert response.status_code == 400
    assert "20 MB" in response.text
