"""The log that comes from the rules, as Ann, Ben and a spectator read it."""

from rules.engine.rng import seeded
from rules.engine.state import REFEREE, SPECTATOR
from rules.viewing import events_for
from tests.rules.workshop.language.texts import Played, rules
from tests.rules.workshop.showing.games import NAMES

TABLE = """\
players = seats(3)
class Card:
    rank: int
class Player:
    hand = hand()
    traps = row(face_up=False)
    coins = shown(0)
    bid = secret(range(3))
    cup = dice(2, secret=True)
deck = pile(cards)
discard = pile(face_up=True)
sack = bag()
pair = dice(2)
"""
CARDS = [{"name": name, "rank": 1} for name in ("Ant", "Bee", "Cat", "Dog", "Eel", "Fox")]
DEAL = "for p in players:\n    deck.deal(p.hand, 2)\n"


def logs(*lines, dealt=False, viewers=(0, 1, SPECTATOR)):
    """Always takes the first option. With `dealt`, the log begins after two cards each."""
    start = f'{DEAL}confirm(ann, "Go")\n' * dealt
    body = f"ann, ben = players[0], players[1]\n{start}" + "\n".join(lines)
    state = Played(rules(body, table=TABLE), CARDS, 3).setup.start(seeded(1), events := [])
    while seats := state.to_move():
        state.apply(seats[0], state.legal_moves(seats[0])[0])
    read = ([each["text"] for each in events_for(events, viewer, NAMES)] for viewer in viewers)
    return [log[log.index("Ann: Go.") + 1 :] if dealt else log for log in read]


def test_a_deal_is_one_line_and_each_reads_their_own_cards():
    deal = "Each player draws 2 cards."
    assert logs(DEAL) == [[deal, "Ann gets Ant and Bee."], [deal, "Ben gets Cat and Dog."], [deal]]


def test_a_shuffle_says_nothing_of_the_order():
    assert logs("deck.shuffle()") == [["Deck is shuffled."]] * 3


def test_a_moved_card_is_named_to_those_who_see_it():
    ann, ben, spectator = logs(
        "deck.deal(ann.hand, 2)", "deck.deal(discard)", "deck.deal(ann.traps)"
    )
    rest = ["Cat goes from Deck to Discard.", "A card goes from Deck to Ann's traps, face down."]
    assert ann == ["Ann draws Ant and Bee.", *rest]
    assert ben == spectator == ["Ann draws 2 cards.", *rest]


def test_a_draw_that_its_label_has_said_is_told_only_to_the_drawer():
    ann, ben, _ = logs('confirm(ann, "Draw a card")', "deck.deal(ann.hand)")
    assert (ann, ben) == (["Ann: Draw a card.", "Ann draws Ant."], ["Ann: Draw a card."])


def test_a_bag_hides_what_went_in_and_what_comes_out():
    ann, ben, _ = logs("deck.deal(sack, 3)", "sack.deal(ben.hand)")
    assert ann == ["3 cards go from Deck to Sack.", "Ben draws a card from Sack."]
    assert ben[1] in [f"Ben draws {name} from Sack." for name in ("Ant", "Bee", "Cat")]


def test_passed_hands_are_named_to_their_takers():
    ann, ben, spectator = logs("pass_along(Player.hand)", dealt=True)
    assert spectator == ["Each player passes on 2 cards."]
    assert ann == [*spectator, "Ann gets Eel and Fox."]
    assert ben == [*spectator, "Ben gets Ant and Bee."]


def test_a_given_card_is_named_to_the_giver_and_the_taker():
    ann, ben, spectator = logs("ann.hand.deal(ben.hand)", dealt=True)
    assert ann == ben == ["Bee goes from Ann's hand to Ben's hand."]
    assert spectator == ["A card goes from Ann's hand to Ben's hand."]


def test_a_played_card_is_said_once():
    assert (
        logs('choose(ann, ann.hand, "Play {}").move_to(discard)', dealt=True)
        == [["Ann: Play Ant."]] * 3
    )


def test_a_card_that_is_laid_face_down_is_named_only_when_it_turns():
    lay = 'choose(ann, ann.hand, "Lay {}").move_to(ann.traps)'
    ann, ben, _ = logs(lay, 'confirm(ben, "Look")', "ann.traps.top.flip()", dealt=True)
    rest = ["Ben: Look.", "Ant is turned face up."]
    assert ann == ["Ann: Lay Ant.", *rest]
    assert ben == [
        "Ann: Lay a hidden card.",
        "A card goes from Ann's hand to Ann's traps, face down.",
        *rest,
    ]


def test_a_pass_is_its_label():
    assert logs('choose(ann, ann.hand, "Play {}", if_none="Pass")') == [["Ann: Pass."]] * 3


def test_open_rolls_are_read_by_all():
    assert logs("pair.roll()", "roll(6)") == [["Pair is rolled: 3 and 3.", "A die shows 3."]] * 3


def test_a_secret_roll_is_read_by_its_owner_and_whoever_is_shown_it():
    ann, ben, spectator = logs("ann.cup.roll()", "reveal(ann.cup, to=ben)")
    assert ann == ["Ann's cup is rolled: 3 and 3."]
    assert spectator == ["Ann's cup is rolled in secret."]
    assert ben == [*spectator, "Ann's cup is shown to Ben: 3 and 3."]


def test_a_secret_choice_is_read_by_its_chooser():
    ann, ben, spectator = logs('choose(ann, [1, 2], "Take {}", secret=True)')
    assert ann == ["Ann, in secret: Take 1."]
    assert ben == spectator == ["Ann chooses in secret."]


def test_a_choice_for_a_secret_variable_is_secret_until_that_is_revealed():
    ann, ben, _ = logs('ann.bid = choose(ann, [2, 1], "Bid {}")', "reveal(ann.bid)")
    assert ann == ["Ann, in secret: Bid 2.", "Ann's bid is revealed: 2."]
    assert ben == ["Ann chooses in secret.", "Ann's bid is revealed: 2."]


def test_sealed_choices_are_read_once_all_have_chosen():
    ann, _, spectator = logs("for p in together():", '    choose(p, [p.seat + 1, 9], "Take {}")')
    rest = ["Ann: Take 1.", "Ben: Take 2.", "Cyd: Take 3."]
    assert ann == ["Ann has chosen, in secret for now: Take 1.", *rest]
    assert spectator == rest


VOTE = ("for p in together():", '    p.bid = choose(p, [p.seat // 2], "Bid {}")')
COUNT = ("for p in players:", "    reveal(p.bid)")


def test_a_sealed_vote_is_three_lines():
    ann, cyd, spectator = logs(*VOTE, *COUNT, viewers=(0, 2, SPECTATOR))
    assert spectator == ["Everybody chooses in secret.", "Bid is revealed. Ann and Ben: 0. Cyd: 1."]
    assert ann == ["Ann has chosen, in secret for now: Bid 0.", *spectator]
    assert cyd == ["Cyd, in secret: Bid 1.", *spectator]


def test_a_private_line_does_not_split_what_the_others_read():
    psst = '    say("Psst.", to=ben)'
    _, ben, spectator = logs(*VOTE, psst, *COUNT, psst)
    assert spectator == logs(*VOTE, *COUNT)[2]
    assert ben.count("Psst.") == 6


def test_the_same_change_for_many_is_said_once():
    told = "Coins: +2 for everybody."
    assert logs("for p in players:", "    p.coins += 2") == [[told]] * 3


def test_the_changes_of_a_long_move_are_marked_as_its_sum():
    log = logs("ann.coins += 1", *["deck.shuffle()"] * 4, "ben.coins += 2")[0]
    assert log[-1] == "In all: Ann's coins: 1 (+1). Ben's coins: 2 (+2)."


def test_sealed_picks_of_cards_stay_hidden_from_those_who_do_not_get_them():
    passing = '    choose_several(p, p.hand, "Pass {}", 2).move_all(p.next.hand)'
    _, ben, spectator = logs("for p in together():", passing, dealt=True)
    assert ben[1:4] == [
        "Ann: Pass Ant and Bee.",
        "Ben: Pass Cat and Dog.",
        "Cyd: Pass 2 hidden cards.",
    ]
    assert not any(card["name"] in " ".join(spectator) for card in CARDS)


def test_only_its_hearers_learn_of_a_private_reveal_or_saying():
    ann, ben, spectator = logs("reveal(ann.hand, to=ben)", 'say("Psst.", to=ben)', dealt=True)
    assert ben == ["Ant and Bee, in Ann's hand, are shown to Ben.", "Psst."]
    assert ann == spectator == []


def test_a_saying_names_a_card_only_to_those_who_see_it():
    ann, ben, _ = logs('say("{ann} has {ann.hand.top}.")', dealt=True)
    assert (ann, ben) == (["Ann has Bee."], ["Ann has a hidden card."])


def test_changes_to_shown_values_are_one_line():
    told = "Ann's coins: 3 (+3). Ben's coins: -1 (-1)."
    assert logs("ann.coins += 3", "ben.coins -= 1") == [[told]] * 3


def test_the_referee_reads_the_fullest_wording_once():
    assert logs("deck.deal(ann.hand, 2)", viewers=[REFEREE]) == [["Ann draws Ant and Bee."]]
