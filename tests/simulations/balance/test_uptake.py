import pytest

from rules.games.workshop.game import GAME
from rules.problems import Refused
from rules.rulesets import preset
from simulations import local
from simulations.balance.catalogue import catalogue
from simulations.balance.measures import measured
from simulations.balance.restricted import Restricted
from simulations.play.plans import make_plan
from tests.rules.games.workshop.written import written
from tests.simulations.games.manors.game import GAME as MANORS
from tests.simulations.studies.bazaar import RULES, bazaar

TRADING = """\
players = seats(2)
class Player:
    hand = hand()
    field = row()
stall = row(cards)
def play():
    for player in turns(laps=6):
        with menu(player):
            for card in stall:
                if option("GET {card}"):
                    card.move_to(player.hand)
                if option("Scrap {card}"):
                    card.move_to(box)
            for card in player.hand:
                if option("USE {card}"):
                    card.move_to(player.field)
            for card in player.next.field:
                if option("HIT {card}"):
                    card.move_to(stall)
            if option("Pass"):
                pass
    finish(players[0])
"""


def barred(ruleset, games=6):
    work = Restricted(make_plan([("v", ruleset)], None, games))
    return {name: each.move for name, each in measured(work, local.play(work)).items()}


@pytest.mark.parametrize("verbs", [("Buy", "Play", "Attack"), ("Kaufe", "Spiele", "Schlage")])
def test_a_card_is_barred_where_it_is_got_in_any_language(verbs):
    rules = TRADING
    for placeholder, verb in zip(("GET", "USE", "HIT"), verbs, strict=True):
        rules = rules.replace(placeholder, verb)
    found = barred(written(rules, cards="name,copies\nImp,3\nOrc,3\n"))
    assert found == {"Imp": f"{verbs[0]} Imp", "Orc": f"{verbs[0]} Orc"}


def test_a_card_that_is_never_bought_is_barred_where_it_is_played():
    found = barred(preset(GAME, "duel"))
    assert (found["Wolf"], found["Fog"]) == ("Play Wolf", "React with Fog")
    assert not [move for move in found.values() if move.startswith(("Attack", "Strike", "End"))]


@pytest.mark.parametrize("names", ["card", "pile", "word"])
def test_a_purchase_may_name_the_card_its_pile_or_its_name(names):
    found = barred(preset(MANORS).changed({"names": names}), games=1)
    assert (found["Library"].lower(), found["Penny"].lower()) == ("buy library", "buy penny")


def test_a_label_may_spell_the_card_out():
    rules = RULES.replace('option("Pass")', 'option("Take a Wolf")').replace("stall:", "stall[:1]:")
    assert barred(bazaar(rules=rules))["Wolf"] == "Take a Wolf"


def test_moves_that_name_no_card_are_actions():
    assert {"Dive deeper", "Come up"} <= barred(preset(GAME, "push-your-luck"), games=1).keys()


def sheet(columns, rows):
    declared = "".join(f"    {column}\n" for column in columns)
    rules = f"players = seats(2)\nclass Card:\n{declared}deck = pile(cards)\n"
    heading = ",".join(["name", *(column.partition(":")[0] for column in columns)])
    return written(f"{rules}def play():\n    finish()\n", cards="\n".join([heading, *rows]))


def test_the_columns_are_guessed_from_headings_and_cells():
    rows = [f"Card {n},{n},{n + 1},{'fire' if n % 2 else 'ice'},Flavour {n}" for n in range(6)]
    cards = catalogue(sheet(["power: int", "mana_cost: int", "school: str", "lore: str"], rows))
    assert (cards.by, cards.cost, cards.guessed) == ("school", "mana_cost", ("by", "cost"))
    assert (cards.entries["Card 3"].kind, cards.entries["Card 3"].cost) == ("fire", 4)


def test_without_kinds_cards_are_sorted_by_the_numbers_that_they_have():
    rows = ["Penny,0,1,0", "Pound,6,3,0", "Manor,5,0,3"]
    entries = catalogue(sheet(["price: int", "coins: int", "vp: int"], rows)).entries
    assert entries["Penny"].kind == entries["Pound"].kind != entries["Manor"].kind


def test_an_empty_cost_is_the_rules_default():
    assert catalogue(bazaar()).entries["Mouse"].cost == 1


def test_a_column_that_is_named_must_be_there_and_a_cost_a_number():
    assert catalogue(bazaar(), " Kind", "COST").guessed == ()
    with pytest.raises(Refused, match=r"no column .kidn. to compare by.*kind"):
        catalogue(bazaar(), by="kidn")
    with pytest.raises(Refused, match="must hold numbers"):
        catalogue(bazaar(), cost="kind")
