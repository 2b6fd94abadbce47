"""Who knows which card, on a bare table of hands and piles."""

import random
from collections import Counter

import pytest

from rules.engine.rng import seeded
from rules.engine.state import SPECTATOR
from rules.tabletop.knowing import knowledge
from rules.tabletop.knowing.knowledge import ALL, Catalog, Knowledge

HAND, RIVAL, DECK, OTHER, OPEN = range(5)


class Cards:
    """Seat 0 holds HAND and seat 1 RIVAL. DECK and OTHER are face-down piles."""

    def __init__(self, kinds, backs=None):
        self.kinds, self.backs = kinds, backs or [0] * len(kinds)
        self.knowledge = Knowledge(Catalog(self.kinds, self.backs), 2)
        self.zones = [[], [], list(range(len(kinds))), [], []]
        self.knowledge.shuffle(self.zones[DECK])

    def move(self, source, to, place=-1):
        card = self.zones[source].pop(place)
        self.zones[to].append(card)
        if to == OPEN:
            self.knowledge.see([card])
        elif to in (HAND, RIVAL):
            self.knowledge.see([card], 1 << to)
            self.knowledge.mix(self.zones[to], ~(1 << to))
            self.zones[to].sort()

    def shuffle(self, pile, seed=0):
        random.Random(seed).shuffle(self.zones[pile])
        self.knowledge.shuffle(self.zones[pile])

    def redealt(self, seed, viewer=0):
        twin = object.__new__(Cards)
        vars(twin).update(vars(self), knowledge=self.knowledge.copy())
        twin.zones = [zone.copy() for zone in self.zones]
        hidden = [zone for zone in range(OPEN) if zone != viewer]
        piles = [hidden.index(DECK), hidden.index(OTHER)]
        dealt = twin.knowledge.redeal(viewer, [self.zones[n] for n in hidden], piles, seeded(seed))
        for zone, cards in zip(hidden, dealt, strict=True):
            twin.zones[zone] = sorted(cards) if zone in (HAND, RIVAL) else cards
        return twin

    def faces(self, zone):
        return [self.kinds[card] for card in self.zones[zone]]

    def view(self, viewer):
        knows = self.knowledge.knows
        return [
            [self.knowledge.remembered(viewer, zone) for zone in self.zones[:OPEN]],
            [[self.backs[card] for card in zone] for zone in self.zones[:DECK]],
            [[self.backs[card] for card in zone[-1:]] for zone in self.zones[DECK:]],
            [[knows(viewer, c) and [self.kinds[c]] for c in zone] for zone in self.zones[DECK:]],
        ]


def test_a_card_taken_openly_is_remembered_in_the_hand_until_it_is_played():
    cards = Cards(list(range(8)))
    for source, to in [(DECK, RIVAL), (DECK, OPEN), (OPEN, RIVAL), (DECK, RIVAL)]:
        cards.move(source, to)
    for viewer in (0, SPECTATOR):
        assert cards.knowledge.remembered(viewer, cards.zones[RIVAL]) == [6]
    hands = {tuple(cards.redealt(seed).zones[RIVAL]) for seed in range(30)}
    assert len(hands) > 5
    assert all(6 in hand for hand in hands)
    cards.move(RIVAL, OPEN, 1)
    assert cards.knowledge.remembered(0, cards.zones[RIVAL]) == []


def test_a_card_played_face_down_may_be_the_remembered_one_until_it_is_seen():
    cards = Cards(list(range(8)))
    for source, to in [(DECK, RIVAL), (DECK, OPEN), (OPEN, RIVAL), (RIVAL, OTHER)]:
        cards.move(source, to)
    assert cards.knowledge.remembered(0, cards.zones[RIVAL]) == []
    assert {cards.redealt(seed).zones[OTHER] == [6] for seed in range(30)} == {True, False}
    cards.move(OTHER, OPEN)
    assert cards.knowledge.remembered(0, cards.zones[RIVAL]) == [6]


@pytest.mark.parametrize("copy", [0, 1])
def test_nobody_can_tell_which_copy_was_played(copy):
    cards = Cards([0, 1, 2, 3, 4, 4])
    for source, to in [(DECK, OPEN), (OPEN, RIVAL), (DECK, RIVAL), (DECK, RIVAL)]:
        cards.move(source, to)
    cards.move(RIVAL, OPEN, 1 + copy)
    assert cards.knowledge.remembered(0, cards.zones[RIVAL]) == []
    assert {4 in cards.redealt(seed).faces(RIVAL) for seed in range(30)} == {True, False}


def test_what_went_openly_into_a_deck_stays_in_it_at_any_depth_but_is_not_displayed():
    cards = Cards(list(range(8)))
    for source, to in [(DECK, RIVAL)] * 4 + [(DECK, OPEN), (OPEN, DECK)]:
        cards.move(source, to)
    assert cards.knowledge.knows(0, 3)
    assert {cards.redealt(seed).zones[DECK][-1] for seed in range(20)} == {3}
    cards.shuffle(DECK)
    assert cards.knowledge.remembered(0, cards.zones[DECK]) == []
    depths = Counter(cards.redealt(seed).zones[DECK].index(3) for seed in range(800))
    assert sorted(depths) == [0, 1, 2, 3]
    assert all(160 < count < 240 for count in depths.values())


def test_a_redeal_keeps_none_of_the_other_viewers_secrets():
    cards = Cards(list(range(8)))
    cards.knowledge.see(cards.zones[DECK], 1 << 1)
    assert cards.knowledge.known(1) == 255
    assert cards.redealt(1).knowledge.known(1) == 0


def act(cards, chance):
    source = chance.choice([zone for zone in range(5) if cards.zones[zone]])
    roll = chance.random()
    if roll < 0.1:
        cards.shuffle(chance.choice([DECK, OTHER]), chance.random())
    elif roll < 0.2:
        cards.knowledge.see(cards.zones[source][-2:], chance.choice([1, 2, ALL]))
        if source in (HAND, RIVAL):
            cards.knowledge.mix(cards.zones[source], ~(1 << source))
    else:
        place = -1 if source in (DECK, OTHER) else chance.randrange(len(cards.zones[source]))
        cards.move(source, chance.randrange(5), place)


@pytest.mark.parametrize("seed", range(24))
def test_redeals_fit_the_view_and_tell_nothing_of_the_true_deal(seed, monkeypatch):
    monkeypatch.setattr(knowledge, "MAX_HISTORY", 20)
    chance = random.Random(seed)
    kinds = sorted(chance.randrange(9) for _ in range(14))
    cards = Cards(kinds, [kind // 5 * (seed % 2) for kind in kinds])
    for step in range(100):
        act(cards, chance)
        viewer = chance.choice([0, 1, SPECTATOR])
        for zone in range(OPEN):
            said = Counter(cards.knowledge.remembered(viewer, cards.zones[zone]))
            assert said <= Counter(cards.faces(zone))
        twin = cards.redealt(step, viewer)
        assert sorted(card for zone in twin.zones for card in zone) == list(range(14))
        assert twin.view(viewer) == cards.view(viewer)
        assert twin.redealt(0, viewer).zones == cards.redealt(0, viewer).zones
