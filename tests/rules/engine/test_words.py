from rules.engine.words import capitalized, counted, listed, some


def test_numbers_and_lists_in_words():
    assert [counted(n, "point") for n in (0, 1, -1)] == ["0 points", "1 point", "-1 point"]
    assert counted(2, "domino", "dominoes") == "2 dominoes"
    assert [some(n, "card") for n in (1, 3)] == ["a card", "3 cards"]
    assert [listed(list("126"[:n]), "or") for n in range(4)] == ["", "1", "1 or 2", "1, 2 or 6"]
    assert counted(2000, "game") == "2,000 games"
    assert [listed(list("abc"), "and", most) for most in (2, 3)] == [
        "a, b and 1 more",
        "a, b and c",
    ]
    assert capitalized("big Mac") == "Big Mac"
