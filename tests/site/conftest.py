import pytest

from rules.registry import games
from rules.rulesets import preset
from tests.toy_games import HIGH_CARD
from variants.versions import create_variant


@pytest.fixture
def high_card(owner, monkeypatch):
    """A version of a short game with hidden hands."""
    monkeypatch.setitem(games(), HIGH_CARD.slug, HIGH_CARD)
    return create_variant(owner, "Secret name", preset(HIGH_CARD), "Secret note")


@pytest.fixture
def designer(client, owner):
    client.force_login(owner)
    return client
