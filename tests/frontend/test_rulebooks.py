from unittest.mock import patch

from frontend import rulebooks
from rules.games.free_table.game import GAME
from rules.rulesets import preset


def test_a_rulebook_is_read_once_for_all_its_pages_and_follows_its_settings():
    ruleset = preset(GAME).changed({"hand_size": 2}, texts={"rules": "Once: hold {hand_size}."})
    with patch.object(rulebooks, "rulebook_of", wraps=rulebooks.rulebook_of) as reading:
        shown = [rulebooks.rulebook_context(ruleset, page)["rulebook"] for page in ("/a/", "/b/")]
    assert reading.call_count == 1
    assert all("hold 2." in each for each in shown)
    changed = ruleset.changed({"hand_size": 3})
    assert "hold 3." in rulebooks.rulebook_context(changed, "/a/")["rulebook"]
