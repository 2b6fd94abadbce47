import pytest

from tests.rules.workshop.language.texts import Played, outcome_of, rules


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("7 / 2", 3.5),
        ("1 / 3", 0.3333),
        ("1.5 * 1.5 + 1", 3.25),
        ("3 * 0.66 == 1.98", True),
        ("0.1 + 0.2 == 0.3", True),
        ("7.5 // 2", 3),
        ("1.5 / 0.5", 3.0),
        ("3 / 0.5", 6.0),
        ("[int(2.9), round(2.5), round(2.4), int(-0.5)]", [2, 3, 2, -1]),
        ("max(1, 2.5)", 2.5),
        ("1 if deck else 0.5", 1.0),
        ("sum(card.rank / 2 for card in deck)", 6.0),
        ("[-7 // 2, -7 % 3, 2 ** 5, True + True]", [-4, 2, 32, 2]),
        ("None or 4", 4),
        ("all(deck.where(rank=rank) for rank in range(4))", False),
        ("'\u200c\u3000'", "\u200c\u3000"),
        ("market.top or deck.top", "red 1"),
        ("market or 3 > 2", True),
        ("deck and market.top", False),
        ("max([], default=3)", 3),
        ("max(market, key=lambda card: card.rank)", None),
        ("min(deck, key=lambda card: -card.rank)", "blue 3"),
        ("max(deck, key=lambda card: (card.rank, card.suit == 'red'))", "red 3"),
        ("min(deck, key=lambda card: (card.rank // 3, -card.rank / 2))", "blue 2"),
        ("sorted([4, 1, 3, 2], key=lambda n: (n % 2, -n))", [4, 2, 3, 1]),
        ("sorted([4, 1, 3, 2], key=lambda n: (n > 2, 0, n % 2), reverse=True)", [3, 4, 1, 2]),
        ("sorted(market, key=lambda card: (card.rank, 1))", []),
        ("[deck.top[name] for name in ['rank', 'damage']]", [1, 0]),
        ("[0] * 3 + [1]", [0, 0, 0, 1]),
        ("unique(card.suit for card in deck)", ["blue", "red"]),
        ("[a * b for a, b in zip([1, 2, 3], [4, 5])]", [4, 10]),
        ("[place for place, _ in enumerate(Suit, 1)]", [1, 2]),
        ("[deck.count(suit='red'), deck.count(rank=(1, 2)), [1, 1, 2].count(1)]", [3, 4, 2]),
        ("deck.where(lambda card: card.rank > 2, suit='red')", ["red 3"]),
        ("[deck.has(name='red 2'), deck.top in deck, deck.top in market]", [True, True, False]),
        ("[Suit.index('blue'), [4].index(5)]", [1, None]),
        ("deck.topmost(2) + [deck.bottom, deck[-1]]", ["red 1", "red 2", "blue 3", "red 1"]),
        ("players.starting(players[1]) + players[1].others", [1, 0, 0]),
        ("[card.name for card in cards][:2]", ["red 1", "red 2"]),
        ("deck.top.deck", None),
    ],
)
def test_a_formula_has_its_value(formula, value):
    found = outcome_of(f"out = {formula}")
    assert (found, type(found)) == (value, type(value))


def test_a_variable_widens_to_all_that_it_is_given():
    assert outcome_of("out = 1\nout += 0.5") == 1.5
    assert outcome_of("out = market\nout = out + [deck.top]") == ["red 1"]
    best = """
        best = None
        for card in deck:
            if best is None or card.rank > best.rank:
                best = card
        out = best
    """
    assert outcome_of(best) == "blue 3"


def test_loops_may_share_a_name_and_one_may_outlast_its_loop():
    body = """
        out = []
        for each in rounds(2):
            for each in range(current_round):
                out.append(each)
        for card in deck:
            if card.rank == 2:
                break
        out.append(card.rank)
    """
    assert outcome_of(body) == [0, 0, 1, 2]


def test_a_list_is_copied_when_it_is_given_away():
    body = """
        first = [1]
        second = first
        first.append(2)
        second.append(3)
        third = first[:]
        third[0] = 9
        third.remove(2)
        third.remove(77)
        out = first + second + third + [first.pop(0)] + first
    """
    assert outcome_of(body) == [1, 2, 1, 3, 9, 1, 2]


def test_a_function_takes_names_and_defaults_and_forgets_its_last_call():
    above = """
        def odd(number, plus=10):
            if number % 2:
                found = number + plus
            return found
    """
    assert outcome_of("out = [odd(1), odd(2), odd(plus=1, number=3)]", above) == [11, None, 4]


def test_a_sum_adds_to_what_the_variable_is_after_the_choice():
    above = """
        def gift():
            players[0].coins = 10
            return choose(players[0], [5])
    """
    assert Played(rules("players[0].coins += gift()", above)).take(0)["coins"] == [15, 0]


def test_text_as_a_word_processor_leaves_it_means_the_same():
    assert outcome_of("out = deck.count(suit=“red”) − 1\nsay(“It’s done”)".replace("’", "")) == 2
    assert outcome_of('out = "it’s"') == "it’s"
