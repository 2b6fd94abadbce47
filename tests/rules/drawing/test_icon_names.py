import pytest

from rules.drawing.icon_words import IDEAS, THINGS
from rules.drawing.icons import icon_code, icon_files, icon_named, nearest_icon


@pytest.mark.parametrize(
    ("names", "emoji"),
    [
        ("crossed swords,Crossed-Swords,crossed_swords,CrossedSwords,swords", "⚔️"),
        ("gold,Coins,COIN", "🪙"),
        ("vp,VPs,victory points", "⭐"),
        ("+1,thumbsup,thumbs up", "👍"),
        ("wolf,wolves", "🐺"),
        ("piñata,pinata", "🪅"),
        ("turkey", "🦃"),
        ("gecko", "🦎"),
        (",G,1,zorp,frog-prince,fire trap,as," + "fire" * 30, ""),
    ],
)
def test_an_icon_is_found_by_its_name(names, emoji):
    assert {icon_named(name) for name in names.split(",")} == {emoji}


@pytest.mark.parametrize(
    ("name", "emoji"),
    [
        ("frog-prince", "🐸"),
        ("lorc/wolf-head", "🐺"),
        ("game-icons:fire-axe", "🪓"),
        ("GiBrokenShield", "🛡️"),
        ("glowing-crystal-ball", "🔮"),
        ("fireball", "🔥"),
        ("card-draw", "🃏"),
        ("no-such-thing", ""),
        ("zorp", ""),
        ("", ""),
    ],
)
def test_another_collection_s_name_gets_the_nearest(name, emoji):
    assert nearest_icon(name) == emoji


def test_every_game_word_has_a_picture():
    assert [e for e in (THINGS | IDEAS).values() if icon_code(e) not in icon_files()] == []
