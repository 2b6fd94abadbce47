import pytest

from rules.loading.registry import games
from tests.fragile_game import FRAGILE
from tests.tables.in_process import InProcessSite
from tests.toy_games import HIGH_CARD, SEALED_BID
from variants.accounts import add_token


@pytest.fixture
def in_process(transactional_db, owner, monkeypatch):
    """A site with no server, which has the tests' own games."""
    for game in (HIGH_CARD, SEALED_BID, FRAGILE):
        monkeypatch.setitem(games(), game.slug, game)
    with InProcessSite(add_token(owner, "Tests")[1]) as site:
        yield site


@pytest.fixture(
    params=[
        pytest.param("in-process", marks=pytest.mark.django_db(transaction=True)),
        pytest.param("scaled", marks=pytest.mark.slow),
    ]
)
def doors(request):
    """Two ways into one site, as `sites` gives, but with no server unless the site is scaled."""
    if request.param == "scaled":
        return request.getfixturevalue("scaled_sites")
    return [request.getfixturevalue("in_process")] * 2
