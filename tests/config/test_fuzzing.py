"""Whatever is sent to the API: never a 500, and never a changed game."""

import pytest
import requests
import schemathesis
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from config.api import api
from tables.actions import seating
from tests.tables.played import play, table_of_two
from variants.accounts import issue_token

pytestmark = pytest.mark.slow

SCHEMA = schemathesis.openapi.from_dict(dict(api.get_openapi_schema(path_prefix="/api/v1/")))
OPERATIONS = [each.ok() for each in SCHEMA.get_all_operations()]


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
def test_a_route(client, owner, stranger, high_card, operation):
    others = play(table_of_two(owner, high_card)[0], 2)
    own = seating.open_table(stranger, high_card, ["human", "random"])
    headers = {"Authorization": f"Bearer {issue_token('stranger')}"}
    log = list(others.entries.values())

    @settings(
        max_examples=16,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(
        case=st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode),
        code=st.sampled_from([own.code, others.code, None]),
    )
    def send(case, code):
        if code and "code" in (case.path_parameters or {}):
            case.path_parameters["code"] = code
        with transaction.atomic():
            sent = requests.Request(**case.as_transport_kwargs("http://testserver")).prepare()
            kind = sent.headers.get("Content-Type", "")
            response = client.generic(
                sent.method, sent.path_url, sent.body or "", kind, headers=headers
            )
            assert response.status_code < 500
            assert list(others.entries.values()) == log
            transaction.set_rollback(True)

    send()
