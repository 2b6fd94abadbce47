from collections import Counter

from tests.rules.games.workshop.starters.table import rows_of, tables

KINDS = {name: row.kind for name, row in rows_of("draft").items()}


def harvest(meadows, seat):
    """Scores a meadow from what its cards' texts say."""
    kinds = [Counter(KINDS[card] for card in meadow) for meadow in meadows]
    own, has = kinds[seat], Counter(meadows[seat])
    points = {
        "Daisy": min(has["Daisy"], 4),
        "Tulip": 1 if has["Tulip"] % 2 else 4,
        "Sunflower": 1 if own["tree"] else 4,
        "Bee": own["flower"],
        "Butterfly": len(own),
        "Cricket": 1 if own["bird"] else 4,
        "Swallow": 2 * own["insect"],
        "Owl": 3 * own["tree"],
        "Hawk": 1 + max(kinds[(seat + step) % len(kinds)]["bird"] for step in (1, -1)),
        "Oak": 4 if own["tree"] == max(each["tree"] for each in kinds) else 2,
        "Orchard": 5 if has["Bee"] else 1,
    }
    return sum(points[card] for card in meadows[seat])


def play_summer(table, way):
    """Returns the meadows at its end."""
    meadows = [table.cards("Meadow", seat) for seat in table.seats]
    for size in range(7, 0, -1):
        hands = [sorted(table.cards("Hand", seat)) for seat in table.seats]
        assert {len(hand) for hand in hands} == {size}
        for seat in table.seats:
            # Nothing is laid until all have chosen.
            assert table.state.to_move() == list(table.seats[seat:])
            assert len(table.cards("Hand", 0)) == size
            meadows[seat].append(table.play_any().removeprefix("Keep "))
            hands[seat].remove(meadows[seat][-1])
        for seat in table.seats:
            assert sorted(table.cards("Hand", (seat + way) % len(hands))) == hands[seat]
    return meadows


def test_hands_go_round_and_cards_score_as_they_say():
    for table in tables("draft"):
        points = [0 for _ in table.seats]
        for summer, way in enumerate((1, -1, 1)):
            assert {len(table.cards("Meadow", seat)) for seat in table.seats} == {min(summer, 1)}
            meadows = play_summer(table, way)
            points = [points[seat] + harvest(meadows, seat) for seat in table.seats]
            assert table.each("Banked") == points
            while not table.over and not table.cards("Hand", 0):
                table.play_any()
        assert (table.over, table.state.winners()) == (True, table.best(points))
