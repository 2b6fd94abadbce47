from tests.rules.games.workshop.starters.table import Table, stacked

END, ALLOW = "End the turn", "Let it happen"


def duel(*hand, rounds=5):
    """Both wizards hold these cards and draw only Dragons. The first is to move in this round."""
    ruleset = stacked("duel", dict.fromkeys(hand, 1) | {"Dragon": 12}, hand_size=max(len(hand), 2))
    return Table(ruleset).play(*[END] * 2 * (rounds - 1))


def wounds(table, seat):
    return {
        card["name"]: sum(t["count"] for t in card.get("tokens", []) if t["name"] == "wounds")
        for card in table.part("Field", seat)["cards"]
    }


def test_mana_grows_to_six_and_the_second_wizard_has_a_head_start():
    table, mana = duel("Newt", rounds=1), []
    for _ in range(14):
        mana.append(table.value("Mana", table.seat))
        table.play(END)
    assert mana == [1, 3, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 6, 6]


def test_only_a_hare_attacks_at_once_and_each_creature_once_a_turn():
    table = duel("Newt", "Hare").play("Play Newt", "Play Hare")
    assert set(table.moves()) == {"Attack P1 with Hare", END}
    table.play("Attack P1 with Hare", ALLOW)
    assert (table.each("Life"), set(table.moves())) == ([15, 13], {END})


def test_a_guard_is_attacked_first_and_a_troll_heals_at_dawn():
    table = duel("Boar", "Troll", "Newt").play("Play Boar", END, "Play Troll", "Play Newt", END)
    assert [each for each in table.moves() if "Attack" in each] == ["Attack Troll with Boar"]
    table.play("Attack Troll with Boar")
    assert (wounds(table, 0), wounds(table, 1)) == ({"Boar": 2}, {"Troll": 2, "Newt": 0})
    # The wounded Boar strikes back with 4.
    table.play(END, "Attack Boar with Troll", ALLOW)
    assert (wounds(table, 0), wounds(table, 1)) == ({}, {"Troll": 4, "Newt": 0})


def test_lasting_effects_change_power_and_price():
    table = duel("Cauldron", "Wolf", "Hare", rounds=6).play(
        "Play Cauldron", "Play Wolf", "Play Hare"
    )
    assert table.value("Mana", 0) == 6 - 2 - 3 - 1
    assert table.play("Attack P1 with Hare", ALLOW).each("Life") == [15, 12]


def test_fog_stops_a_spell_and_wakes_no_cat():
    table = duel("Black Cat", "Fireball", "Fog").play("Play Black Cat", "Play Fireball")
    assert (table.seat, set(table.moves())) == (1, {"React with Fog", ALLOW})
    held = len(table.cards("Hand", 1))
    table.play("React with Fog")
    assert (table.each("Life"), table.each("Mana")) == ([15, 15], [0, 3])
    assert (table.cards("Discard", 0), len(table.cards("Hand", 1))) == (["Fireball"], held)
    allowed = duel("Black Cat", "Fireball").play("Play Black Cat", "Play Fireball", ALLOW)
    assert allowed.each("Life") == [15, 10]


def test_brambles_fell_an_attacker_before_it_strikes_and_the_crow_draws():
    table = duel("Crow", "Hare", "Brambles").play("Play Crow", "Play Hare")
    held = len(table.cards("Hand", 0))
    table.play("Attack P1 with Hare", "React with Brambles")
    assert (table.each("Life"), table.cards("Field", 0)) == ([15, 15], ["Crow"])
    assert len(table.cards("Hand", 0)) == held + 1


def test_spells_wound_only_the_rivals_creatures():
    table = duel("Newt", "Hedgehog", "Hailstorm", "Lightning")
    assert not {"Play Hailstorm", "Play Lightning"} & set(table.moves())
    table.play("Play Newt", "Play Hedgehog", END, "Play Newt", "Play Hailstorm", ALLOW)
    assert (wounds(table, 0), wounds(table, 1)) == ({"Hedgehog": 2}, {"Newt": 0})
    assert wounds(table.play(END, "Play Lightning", "Strike Newt"), 1) == {}


def test_nettles_sting_at_dawn():
    assert duel("Nettle Bed").play("Play Nettle Bed", END, END).each("Life") == [16, 14]


def test_an_empty_deck_costs_life_until_the_end():
    table = Table(stacked("duel", {"Dragon": 4}))
    assert table.each("Life") == [12, 15]
    assert (table.play(*[END] * 8).over, table.state.winners()) == (True, [1])
