from tests.rules.games.workshop.starters.table import Table, rows_of, stacked, tables

ROWS = rows_of("deck-builder")
ZONES = ("Deck", "Hand", "Played", "Discard")


def miles_of(card, played, hand):
    """What a card's text says, given those played before it and the rest of the hand."""
    animals = sum(ROWS[each].kind == "animal" for each in played)
    fixed = {"Salt": 0, "Falcon": 2, "Packer": 2, "Camel": 3, "Storyteller": 3, "Horse": 5}
    fixed |= {"Tracker": 6, "Elephant": 8, "Herder": 1 + animals, "Genie": 2 * len(hand)}
    return fixed.get(card, 1)


def owned(table, seat):
    return sorted(card for zone in ZONES for card in table.cards(zone, seat))


def test_cards_in_hand_pay_and_played_ones_travel():
    used = set()
    for table in tables("deck-builder", seeds=1):
        decks = [["Donkey"] * 6 + ["Salt"] * 2 for _ in table.seats]
        while not table.over:
            seat, miles = table.seat, table.each("Miles")
            hand, played = table.cards("Hand", seat), table.cards("Played", seat)
            if not any(label.startswith(("Leave", "Keep", "Discard")) for label in table.moves()):
                purse = sum(ROWS[card].coins for card in hand)
                plays = {
                    f"Play {c}" for c in hand if c != "Tracker" or max(miles) >= miles[seat] + 10
                }
                buys = {f"Buy {c}" for c in table.cards("Market") if ROWS[c].cost <= purse}
                assert set(table.moves()) == buys | (plays or {"End the turn"})
            verb, card, *_ = table.play_any().split()
            if verb == "Play":
                hand.remove(card)
                miles[seat] += miles_of(card, played, hand)
                used.add(card)
            elif verb == "Buy":
                decks[seat].append(card)
                assert len(table.cards("Hand", seat)) == min(5, len(decks[seat]))
            elif verb == "Leave":
                decks[seat].remove(card)
            assert (table.each("Miles"), owned(table, seat)) == (miles, sorted(decks[seat]))
        assert (seat, max(miles) >= 100) == (table.seats[-1], True)
        assert table.state.winners() == table.best(miles)
    assert used == set(ROWS)


def test_a_turn_without_a_purchase_moves_the_market_on():
    table = Table(
        stacked("deck-builder", {"Donkey": 5, "Elephant": 1, "Horse": 2, "Camel": 1}, stalls=3)
    )
    table.play(*["Play Donkey"] * 5, "End the turn")
    assert (table.cards("Market"), table.cards("Supply")) == (
        ["Horse", "Horse", "Camel"],
        ["Elephant"],
    )


def test_bots_can_judge_a_player_who_has_no_cards():
    table = Table(stacked("deck-builder", {"Camel": 6}))
    assert table.state.estimate(0) == table.state.estimate(1)
