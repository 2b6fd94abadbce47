"""What the children do with a draft: check it, replay a table, play quick games, run checks."""

import json
import random

import pytest

from rules.drafts import checking, probing, replaying, tryout
from rules.problems import Refused
from simulations import quick_games
from simulations.play.plans import make_plan
from simulations.reports.build import reports
from simulations.reports.verdicts import headline
from simulations.wording import parts
from tests.rules.drafts.texts import CARDS, RULES, after, draft, line_of, table


def places(answer):
    names = ("setting", "sheet", "row", "column", "line")
    return [{name: each[name] for name in names if each[name]} for each in answer["problems"]]


def played(of, count, **wanted):
    answer = table(of, **wanted)
    for _ in range(count):
        position = answer["position"]
        step = [position["seat"], position["moves"][0]["id"]]
        answer = table(of, moves=[*answer["moves"], step], **wanted)
    return answer


def hands(answer):
    parts = answer["position"]["view"]["tabletop"]
    return {
        part["owner"]: [card["name"] for card in part.get("cards", ()) if "name" in card]
        for part in parts
        if part["kind"] == "hand"
    }


def test_a_check_finds_a_mistake_in_the_rules_beside_those_of_settings_and_cells():
    rules = RULES.replace("player.coins +=", "player.coin +=")
    answer = checking.check(draft(rules, CARDS.replace("Silver,2", "Silver,two"), goal="99"))
    assert places(answer) == [
        {"setting": "goal"},
        {"sheet": "cards", "row": 3, "column": "worth"},
        {"line": line_of("player.coins +=")},
    ]
    assert "data" not in answer
    in_a_cell = checking.check(draft(RULES, CARDS.replace("me.next", "me.nxt")))
    assert places(in_a_cell) == [{"sheet": "cards", "row": 4, "column": "effect"}]


@pytest.mark.parametrize(
    ("row", "column"),
    [(",1,,1", "name"), ("Gold,lots,,1", "worth"), ("Gold,1,,-4", "copies")],
)
def test_a_bad_cell_hides_no_mistake_in_a_cell_of_rules(row, column):
    row = row.replace(",,", ",Press Gang,")
    cards = CARDS.replace("Silver", f"{row}\nSilver").replace("me.next", "me.nxt")
    found = [(each["row"], each["column"]) for each in places(checking.check(draft(RULES, cards)))]
    assert sorted(found) == sorted([(3, column), (3, "effect"), (5, "effect")])


def test_a_bad_cell_does_not_make_the_rules_miss_their_cards():
    rules = after("played = ", 'assert len(cards) >= 20, "Too few."')
    answer = checking.check(draft(rules, CARDS.replace("Silver,2", "Silver,two")))
    assert places(answer) == [{"sheet": "cards", "row": 3, "column": "worth"}]


def test_a_draft_takes_the_rules_defaults_and_ignores_what_they_do_not_declare():
    assert checking.check(draft(gone="3"))["data"]["settings"]["goal"] == 6
    assert checking.check(draft(goal="9"))["data"]["settings"]["goal"] == 9


def test_too_much_text_is_refused_before_any_child_is_asked():
    with pytest.raises(Refused, match="over the limit of 60000"):
        draft("#" * 60_001)
    with pytest.raises(Refused, match="over the limit of 2,000,000"):
        draft(RULES, "x" * 2_000_000)


def test_a_seat_sees_only_its_own_hand_unless_it_asks_for_everything():
    own, everything = (table(draft(), players=3, seat=1, sees_all=each) for each in (False, True))
    assert [seat for seat, cards in hands(own).items() if cards] == [1]
    assert [len(cards) for cards in hands(everything).values()] == [3, 3, 3]
    assert hands(everything)[1] == hands(own)[1]
    assert own["position"]["moves"] == []
    assert table(draft(), players=9, seat=7)["players"] == 3


@pytest.mark.parametrize("bot", ["random", "greedy", "mcts:60"])
def test_a_bot_makes_one_move_and_never_the_designers(bot):
    assert table(draft(), seat=0, bot=bot)["moves"] == []
    assert [seat for seat, _ in table(draft(), seat=1, bot=bot)["moves"]] == [0]


def test_an_answer_does_not_depend_on_what_the_child_remembers(monkeypatch):
    monkeypatch.setattr(replaying, "LOGGED_MOVES", 4)
    long, chance = draft(goal="60"), random.Random(1)
    steps = table(long, moves=None)["moves"]
    assert len(steps) > 12
    for made in [*range(len(steps) + 1), *chance.choices(range(len(steps)), k=20)]:
        warm = table(long, moves=steps[:made], sees_all=True)
        replaying._latest.clear()
        assert warm == table(long, moves=steps[:made], sees_all=True)
        assert warm["position"]["seq"] == warm["position"]["log"][-1]["seq"] == made


def test_an_edit_keeps_the_moves_as_far_as_they_are_legal():
    steps = played(draft(goal="60"), 5)["moves"]
    richer = table(
        draft(RULES.replace("+= card.worth", "+= 2 * card.worth"), goal="60"), moves=steps
    )
    assert richer["moves"] == steps
    shorter = table(draft(after("plays += 1", "if plays == 3:", "    finish()")), moves=steps)
    assert shorter["moves"] == steps[:3]
    assert shorter["position"]["result"]
    assert shorter["fault"] is None


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["while True:", "    pass"], "steps"),
        (["many = [0] * 1000000", "plays += len(many)"], "over the limit of 4,000"),
        (["choose(player, range(1000000))"], "over 2,000 options"),
        (["choose(player, box)"], "has no option"),
    ],
    ids=["loop", "list", "options", "jam"],
)
def test_a_fault_shows_the_table_before_its_move(lines, message):
    rules = after("card.effect(player)", "if plays == 2:", *(f"    {line}" for line in lines))
    before = played(draft(rules), 2)
    answer = played(draft(rules), 3)
    fault, values = answer["fault"], dict(answer["fault"]["values"])
    assert message in fault["problem"]["message"]
    assert fault["problem"]["line"] == line_of("card.effect(player)") + 2
    assert [call["function"] for call in fault["calls"]] == ["use", "play"]
    assert fault["move"] == {"seat": 0, "label": before["position"]["moves"][0]["label"]}
    assert values["plays"] == "2"
    assert len(answer["moves"]) == 3
    assert answer["position"]["view"] == before["position"]["view"]
    assert table(draft(), moves=answer["moves"])["position"]["seq"] == 3


def test_a_faulty_deal_has_no_table_and_keeps_the_moves_for_later():
    steps = played(draft(), 2)["moves"]
    answer = table(draft(after("deck.shuffle()", "assert not deck")), moves=steps)
    assert answer["position"] is None
    assert answer["fault"]["problem"]["line"] == line_of("deck.shuffle()") + 1
    assert answer["moves"] == steps


@pytest.mark.parametrize(
    "wanted", ["", "[]", '{"seed": -1}', '{"moves": [[0]]}', '{"moves": [[99, 1]]}', '{"x": 1}']
)
def test_a_request_that_makes_no_sense_is_refused(wanted):
    with pytest.raises(Refused, match="cannot be used"):
        tryout.table(draft(), wanted)


def test_quick_games_say_what_a_simulation_of_the_same_games_says(monkeypatch):
    monkeypatch.setattr(quick_games, "SECONDS", 60)
    monkeypatch.setattr(quick_games, "GAMES", 120)
    answer = quick_games.play(draft(), 3)
    plan = make_plan([("Mine", draft().ruleset())], 3, 60)
    (report,) = reports(plan, [*plan.play(0, 60)][-1])
    assert (answer["games"], answer["note"]) == (60, "")
    assert answer["headline"] == headline(report)
    shown = {each["label"]: (each["value"], each["interval"]) for each in answer["figures"]}
    wins = [f"Seat {seat} wins" for seat in (1, 2, 3)]
    assert {*shown} == {"Turns, on average", "Games cut off", *wins, "Score", "Cards played"}
    assert shown["Seat 3 wins"] == parts(report["seat_wins"][2], share=True)
    assert shown["Score"] == parts(report["metrics"]["score"])


@pytest.mark.parametrize(
    ("seating", "players", "label"),
    [("seats(1)", 1, "The player wins"), ("seats(2)\nteams = teams_of(1)", 2, "The players win")],
)
def test_quick_games_say_how_often_the_game_itself_is_beaten(seating, players, label):
    ending = "    confirm(players[0], 'Go')\n    finish(players if roll(4) == 1 else [])\n"
    answer = quick_games.play(draft(f"players = {seating}\ndef play():\n{ending}"), players)
    (won,) = (each["value"] for each in answer["figures"] if each["label"] == label)
    assert 18 < float(won.rstrip("%")) < 32


def test_heavy_games_are_fewer_and_say_so(monkeypatch):
    monkeypatch.setattr(quick_games, "SECONDS", 0)
    answer = quick_games.play(draft(), 2)
    assert answer["games"] == 1
    assert "only 1 game of 300" in answer["note"]
    assert answer["figures"][-1]["interval"] == "too few games for an interval"


@pytest.mark.parametrize(
    ("rules", "cards", "place"),
    [
        (
            RULES,
            CARDS.replace("me.next.coins -= 1", "me.coins += 6 // (me.coins - 5)"),
            {"sheet": "cards", "row": 4, "column": "effect"},
        ),
        (
            RULES + "def estimate(player):\n    return 9 // (player.coins + 2)\n",
            CARDS,
            {"line": RULES.count("\n") + 2},
        ),
    ],
    ids=["cell", "estimate"],
)
def test_the_table_opens_the_quick_game_that_has_a_fault(rules, cards, place):
    spoilt = draft(rules, cards)
    answer = quick_games.play(spoilt, 2)
    failed = answer["failed"]
    assert place.items() <= failed["problem"].items()
    game = {"players": 2, "seed": answer["seed"], "moves": None}
    assert table(spoilt, game=failed["game"], **game)["fault"]["problem"] == failed["problem"]
    assert not any(table(spoilt, game=each, **game)["fault"] for each in range(failed["game"]))


def all_checks(of):
    results, left = [], 1
    while left:
        answer = json.loads(json.dumps(probing.checks(of, len(results))))
        results, left = results + answer["checks"], answer["left"]
    return results


@pytest.mark.slow
def test_sound_rules_pass_every_check():
    results = all_checks(draft())
    assert len(results) == len(probing.CODES)
    assert [each for result in results for each in result["found"]] == []


def test_a_check_finds_a_fault_that_needs_other_settings_and_the_table_opens_it():
    spoilt = draft(after("plays += 1", "assert goal == 6"))
    assert "failed" not in quick_games.play(spoilt, 2)
    (found,) = all_checks(spoilt)[-1]["found"]
    assert found["game"]["settings"]["goal"] != "6"
    assert table(spoilt, **found["game"])["fault"]["problem"] == found["problem"]


def test_games_that_never_end_are_a_jam():
    endless = RULES.replace("deck.deal(player.hand, 1)", "card.move_to(player.hand)")
    stuck = draft(endless.replace(">= goal", ">= 1000 * goal"), turn_limit="20")
    jam = quick_games.play(stuck, 2)["jam"]
    assert "After 20 turns" in jam["problem"]["message"]
    assert jam["problem"]["line"] == line_of("choose(")
    opened = table(stuck, players=2, game=jam["game"], moves=None)
    assert opened["position"]["result"]["cut_off"]
    assert (opened["fault"], opened["jam"]["problem"]) == (None, jam["problem"])
    assert {"plays": "20", "player": "seat 1"}.items() <= dict(opened["jam"]["values"]).items()
    assert table(stuck, players=2, moves=opened["moves"][:-1], game=jam["game"])["jam"] is None
    assert "jam" not in quick_games.play(draft(), 2)


def test_a_check_of_a_heavy_game_stops_early_and_says_so(monkeypatch):
    monkeypatch.setattr(probing, "MOST_SECONDS", -1)
    first = probing.checks(draft(), 0)["checks"][0]
    assert (first["note"], first["found"]) == ("Nothing was found in the time that it had.", [])
