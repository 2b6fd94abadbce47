"""What strategies choose, in games of written rules, of Python and of our own."""

from collections import Counter

import pytest

from rules.bots.playouts import next_move, restart
from rules.bots.strategies.functions import StrategyFault
from rules.bots.strategies.lists import read_list
from rules.bots.strategies.matching import Cards, Fill
from rules.bots.strategies.samples import names_in
from rules.bots.table import Briefing, bot_named, check_bot
from rules.engine.rng import seeded
from rules.problems import Refused
from rules.rulesets import preset, split_reference
from tests.simulations.games.manors.game import BIG_MONEY, GAME
from tests.tiers import slow_unless

CARAVAN = preset(*split_reference("workshop:deck-builder"))


def briefing_for(strategy, ruleset=CARAVAN, players=2):
    strategy = read_list(strategy) if isinstance(strategy, str) else strategy
    return Briefing(ruleset, players, strategies={"x": strategy})


def decisions(strategy, ruleset=CARAVAN, games=2, players=2):
    """Yields the moves on offer, the one chosen, the seat's numbers, and its earlier moves."""
    briefing = briefing_for(strategy, ruleset, players)
    bots, reader = [bot_named("strategy:x", briefing)] * players, briefing.reader
    for game in range(games):
        state, rng = ruleset.prepare(players).start(seeded(game), None), seeded(game, 1)
        made = [Counter() for _ in bots]
        restart(bots)
        while (seat := state.seat) >= 0:
            offered = {reader.meaning(state, seat, each).text for each in state.legal_moves(seat)}
            move = next_move(state, bots, rng)
            chosen = reader.meaning(state, seat, move).text
            yield offered, chosen, Counter(reader.numbers(state, seat)), made[seat]
            made[seat][chosen] += 1
            state.apply(seat, move)


def test_a_list_does_what_it_says_at_every_move():
    text = """
        Buy Camel if times < 2 and turn <= 20
        Play Salt if my miles - their miles < 0 and Buy {cost >= 6} is not offered
        never Buy Tracker
        Buy {kind = guide or goods, highest coins, cheapest} if times Buy {any} < 6
        play {any}
    """
    rows = {f"Buy {row.name}": row for row in CARAVAN.sheets["cards"]}
    used = set()
    for offered, chosen, sees, made in decisions(text, games=3):
        buys = [rows[move] for move in offered & rows.keys()]
        kinds = [row for row in buys if row.kind != "animal" and row.name != "Tracker"]
        best = max(((row.coins, -row.cost) for row in kinds), default=None)
        behind = sees["my miles"] < sees["their miles"]
        lines = [
            {"Buy Camel"} if made["Buy Camel"] < 2 and sees["turn"] <= 20 else set(),
            {"Play Salt"} if behind and all(row.cost < 6 for row in buys) else set(),
            {f"Buy {row.name}" for row in kinds if (row.coins, -row.cost) == best}
            if sum(made[move] for move in rows) < 6
            else set(),
            {move for move in offered if move.startswith("Play")},
            offered - {"Buy Tracker"},
            offered,
        ]
        line = next(place for place, moves in enumerate(lines) if moves & offered)
        assert chosen in lines[line]
        used.add(line)
    assert used >= {0, 1, 2, 3, 4}


def test_a_move_may_name_a_card_its_pile_or_its_name():
    def played(names):
        ruleset = preset(GAME).changed({"names": names})
        return [chosen.lower() for _, chosen, _, _ in decisions(BIG_MONEY, ruleset, games=1)]

    by_card = played("card")
    assert (by_card.count("buy castle"), by_card.count("buy library")) == (6, 2)
    assert not {"buy manor", "buy penny"} & set(by_card)
    assert played("pile") == played("word") == by_card


def test_a_piles_name_stands_for_its_card():
    cards = Cards(preset(GAME))
    words = ["Castle pile", "castles", "Supply of Castles", "Castle wall"]
    assert [cards.cells(cards.card_of(Fill(each))).get("cost") for each in words] == [8, 8, 8, None]


def test_a_function_plays_as_the_list_that_says_the_same():
    def big_money(sees, moves):
        named = {move.label: move for move in moves}
        wanted = ["Play Library", "Buy Castle" * (sees["Total coins in my hand"] >= 8), "Buy Pound"]
        wanted += ["Buy Library" * (sees.times("Buy {draws > 0}") < 1), "Buy Shilling"]
        return next(named[label] for label in (*wanted, "End the turn") if label in named)

    as_list, as_function = (
        [chosen for _, chosen, _, _ in decisions(each, preset(GAME))]
        for each in (BIG_MONEY, big_money)
    )
    assert as_function == as_list


def test_a_function_is_shown_nothing_that_a_redeal_changes():
    shown = []

    def nosy(sees, moves):
        shown.append((dict(sees), sees.view, [move.label for move in moves]))
        return moves

    bot, state = (
        bot_named("strategy:x", briefing_for(nosy)),
        CARAVAN.prepare(2).start(seeded(1), None),
    )
    for twin in (state, state.redeal(0, seeded(2))):
        bot.choose(twin, 0, seeded(3))
    assert shown[0] == shown[1]
    assert shown[0][0]["size of their hand"] == 5


def test_a_fault_in_a_function_names_its_line():
    def divides(sees, moves):
        return moves[int(1 / sees["my miles"])]

    line = divides.__code__.co_firstlineno + 1
    with pytest.raises(StrategyFault, match=f"test_playing.py, line {line}: ZeroDivisionError"):
        next(decisions(divides))
    with pytest.raises(StrategyFault, match=r'must return one of its moves.*"None"'):
        next(decisions(lambda sees, moves: None))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Pass\nBuy {highest cots}", 'line 2: .*Did you mean "cost"'),
        ("Pass\nBuy {highest kind}", "line 2: .*no numbers"),
        ("Pass\notherwise greddy", 'line 2: .*Did you mean "greedy"'),
        ("Pass\notherwise strategy:x", "line 2: Name a bot"),
    ],
)
def test_a_name_that_the_game_lacks_is_refused(text, words):
    with pytest.raises(Refused, match=words):
        check_bot("strategy:x", briefing_for(text))


@pytest.mark.parametrize(
    "variant",
    [
        pytest.param(each, marks=slow_unless(each == "workshop:tic-tac-toe"))
        for each in (
            "workshop:tic-tac-toe",
            "workshop:duel",
            "workshop:tile-laying",
            "feed-the-beast",
            "vines",
        )
    ],
)
def test_the_moves_that_are_offered_to_a_designer_can_be_followed(variant):
    ruleset = preset(*split_reference(variant))
    players = ruleset.usual_players()
    names = names_in(ruleset, players)
    for number in names.numbers:
        assert read_list(f"Pass if {number} > 0").preferences[0].terms[0].kind == "seen"
    for move in names.moves:
        check_bot("strategy:x", briefing_for(move, ruleset, players))
    briefing = briefing_for("\n".join(names.moves[:150]), ruleset, players)
    bot, state = bot_named("strategy:x", briefing), ruleset.prepare(players).start(seeded(1), None)
    moves = 0
    while state.seat >= 0 and moves < 20:
        state.apply(state.seat, bot.choose(state, state.seat, seeded(moves)))
        moves += 1
    assert sum(count for key, count in bot.take_counts().items() if key[:4] == "used") == moves
