import re

import pytest
from django.urls import reverse

from config.api import api

ROUTES = api.get_openapi_schema(path_prefix="/api/v1/")["paths"]


@pytest.mark.parametrize("method", ["PUT", "OPTIONS"])
def test_a_wrong_method_is_refused_in_json(client, db, method):
    response = client.generic(method, "/api/v1/variants")
    assert (response.status_code, response["Allow"]) == (405, "GET, POST")
    assert response.json() == {"detail": f"This route does not take {method}. It takes GET, POST."}
    assert int(response["Content-Length"]) == len(response.content)


def test_every_route_names_its_methods(client, db):
    for path, operations in ROUTES.items():
        response = client.trace(re.sub(r"{\w+}", "1", path))
        allowed = ", ".join(sorted(operations)).upper()
        assert response.json()["detail"].endswith(f"It takes {allowed}."), path


def test_a_page_refuses_a_wrong_method_without_json(client, db):
    response = client.get(reverse("sign-out"))
    assert (response.status_code, response.content) == (405, b"")
