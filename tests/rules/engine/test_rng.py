from collections import Counter
from itertools import islice, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

from rules.engine.rng import BOT_STREAM, GAME_STREAM, Rng, from_hex, seeded

WORDS = st.integers(0, 2**32 - 1)
STATES = st.tuples(WORDS, WORDS, WORDS, WORDS)
seeded_examples = settings(derandomize=True, deadline=None)


def plain_sfc32(*state):
    """sfc32 on numpy's 32-bit words, which wrap as C's do, so it needs no masks."""
    a, b, c, counter = (np.array([word], dtype=np.uint32) for word in state)
    while True:
        result = a + b + counter
        a, b, c, counter = b ^ (b >> 9), c * 9, ((c << 21) | (c >> 11)) + result, counter + 1
        yield int(result[0])


def take(rng, count):
    return [rng.word() for _ in range(count)]


def is_even(counts, cells):
    return len(counts) == cells and chisquare(list(counts.values())).pvalue > 0.001


@seeded_examples
@given(STATES)
def test_words_are_those_of_sfc32(state):
    assert take(Rng(*state), 30) == list(islice(plain_sfc32(*state), 30))


def test_known_words():
    # Worked by hand: 0+0+1, then 0+0+2, then 0+9+3, then 9 + 9 * (2**21 + 2) + 4.
    assert take(Rng(0, 0, 0, 1), 4) == [1, 2, 12, 18874399]
    # PractRand seeds with (0, low, high, 1) and drops twelve words.
    assert take(Rng(0, 0, 0, 1), 15)[12:] == [0x514676C3, 0x08A809DF, 0x30349D2B]


@seeded_examples
@given(st.integers(0, 2**63 - 1), WORDS, st.sampled_from([GAME_STREAM, BOT_STREAM]))
def test_seeding_uses_the_whole_seed_the_index_and_the_stream(seed, index, stream):
    plain = plain_sfc32(index, seed % 2**32, seed // 2**32, stream)
    assert take(seeded(seed, index, stream), 3) == list(islice(plain, 15, 18))


def test_neighbouring_seeds_and_games_start_unrelated():
    assert is_even(Counter(seeded(seed).below(16) for seed in range(4000)), 16)
    assert is_even(Counter(seeded(7, index).below(16) for index in range(4000)), 16)
    pairs = ((seeded(7, i).below(4), seeded(7, i, BOT_STREAM).below(4)) for i in range(4000))
    assert is_even(Counter(pairs), 16)


@seeded_examples
@given(STATES, st.integers(1, 2**31))
def test_a_bounded_draw_rejects_just_the_surplus_words(state, bound):
    fair = (
        word * bound // 2**32
        for word in plain_sfc32(*state)
        if word * bound % 2**32 >= 2**32 % bound
    )
    rng = Rng(*state)
    assert [rng.below(bound) for _ in range(10)] == list(islice(fair, 10))


def test_a_large_bound_has_no_bias():
    # With no rejection, thirds of this range would get 3, 3 and 2 words in 8.
    rng, bound = seeded(1), 3 * 2**29
    draws = [rng.below(bound) for _ in range(6000)]
    assert is_even(Counter(draw % 3 for draw in draws), 3)
    assert is_even(Counter(draw // 2**29 for draw in draws), 3)


def test_a_shuffle_gives_every_order_alike():
    rng, counts = seeded(2), Counter()
    for _ in range(12_000):
        items = [0, 1, 2, 3]
        rng.shuffle(items)
        counts[tuple(items)] += 1
    assert set(counts) == set(permutations(range(4)))
    assert is_even(counts, 24)


def test_a_partial_shuffle_draws_every_top_alike_and_keeps_the_rest():
    rng, counts = seeded(3), Counter()
    for _ in range(8000):
        items = [0, 1, 2, 3, 4]
        rng.shuffle_top(items, 2)
        assert sorted(items) == [0, 1, 2, 3, 4]
        counts[tuple(items[:2])] += 1
    assert is_even(counts, 20)


@pytest.mark.parametrize("items", [[], ["only"]])
def test_shuffling_less_than_two_items_draws_nothing(items):
    rng, shuffled = seeded(4), items.copy()
    rng.shuffle(shuffled)
    assert (shuffled, rng.words()) == (items, seeded(4).words())


def test_a_clone_runs_alike_and_apart():
    rng = seeded(5)
    twin = rng.clone()
    assert take(rng, 5) == take(twin, 5) == take(seeded(5), 5)


def test_a_spawn_is_seeded_from_the_next_four_words():
    assert seeded(6).spawn().words() == take(seeded(6), 4)


def test_a_hex_seed_fills_the_whole_state():
    words = from_hex("00000001ffffffff0000abcd80000000").words()
    assert words == [1, 2**32 - 1, 0xABCD, 2**31]


@seeded_examples
@given(STATES, st.lists(st.integers(0, 5), min_size=1).filter(any))
def test_a_weighted_draw_is_a_draw_of_tickets(state, weights):
    tickets = [place for place, weight in enumerate(weights) for _ in range(weight)]
    assert Rng(*state).weighted(weights) == tickets[Rng(*state).below(len(tickets))]
