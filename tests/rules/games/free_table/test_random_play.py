"""What holds after any moves, on any equipment."""

import json
import random
import re
from collections import Counter

import pytest

from rules.engine.rng import seeded
from rules.games.free_table.game import GAME
from rules.games.free_table.moves import FIRST_VERBS, LATER_VERBS, Verb, read
from rules.games.free_table.play import listing
from rules.rulesets import preset
from rules.viewing import events_for, position_for, refusal_for
from tests.rules.games.free_table.sitting import NAMES, ruleset_of

BOARDS = ["Grid,square,3,2,no,A1", "Wild,hex,,,no,", "Map,none,4,4,no,", "Mat,square,2,2,yes,"]
SEEDS = [*range(2), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 30))]
FACE = re.compile(r"F\d+x")


def random_table(rng):
    """Returns a game with few cards, so that copies, empty piles and deductions are common."""
    rows = [f"F{n}x,{'ABC'[n % 3]},{rng.choice([1, 1, 2, 3])},{n % 4}" for n in range(9)]
    boards = rng.sample(BOARDS, rng.randint(1, 3))
    ruleset = ruleset_of(
        "\n".join(["name,deck,copies,cost", *rows]),
        "\n".join(["name,grid,width,height,per_player,start", *boards]),
        hand_size=rng.randint(0, 3),
        tokens="Hit, Ward",
        own_decks=rng.choice(["", "A", "B"]),
        bags=rng.choice(["", "C", "A, Pouch"]),
        shapes=rng.choice(["", "B: domino", "A: hex, C: token"]),
        pawns=rng.choice(["", "Ghost"]),
        player_pawns=rng.choice(["", "Scout x2"]),
        player_face_down_piles=rng.choice(["", "Stash"]),
    )
    return ruleset.prepare(rng.randint(2, 4)).start(seeded(rng.randrange(10**6)), [])


def random_move(state, rng):
    """Picks a verb first, so that the rare ones come up, and never one that ends the game."""
    while True:
        seat, verb = rng.randrange(state.players), rng.choice([*Verb, Verb.MOVE, Verb.ATTACH])
        if verb == Verb.DECLARE or (verb == Verb.NEW_ROUND and rng.randrange(4)):
            continue
        if verb in FIRST_VERBS:
            moves = list(listing.in_order(state, seat, verb))
        else:
            sampler = listing.Sampler(state, seat, seeded(rng.randrange(10**6)))
            moves = [move for _ in range(6) if state.allows(seat, move := sampler.move(verb))]
        if moves:
            return seat, rng.choice(moves)


def after(state, seat, move):
    twin = state.clone()
    twin.events = []
    twin.apply(seat, move)
    return twin


def steps(seed, count=150):
    rng = random.Random(seed)
    state = random_table(rng)
    for _ in range(count):
        seat, move = random_move(state, rng)
        yield rng, state, seat, move
        state = after(state, seat, move)


def test_random_play_tries_every_verb():
    tried = {read(move).verb for seed in range(4) for *_, move in steps(seed)}
    assert tried == set(Verb) - {Verb.DECLARE}


def test_the_legal_moves_that_checkgame_plays_have_every_later_verb():
    listed = {
        read(move).verb for _, state, seat, _ in steps(0, 120) for move in state.legal_moves(seat)
    }
    assert listed >= set(LATER_VERBS)


@pytest.mark.parametrize("seed", SEEDS)
def test_pieces_are_conserved_and_lie_as_they_can(seed):
    for _, state, seat, move in steps(seed):
        before = state.digest(), state.view(seat)
        made = after(state, seat, move)
        assert (state.digest(), state.view(seat)) == before, "A clone shares parts."
        quiet = state.clone()
        quiet.apply(seat, move)
        assert quiet.digest() == made.digest()
        everything = [card for cards in made.cards for card in cards]
        numbers = sorted(card.number for card in everything if card.number >= 0)
        assert numbers == list(range(len(made.equipment.pieces)))
        assert Counter(made.pieces()) == Counter(state.pieces())
        handles = [card.handle for card in everything if card.handle]
        assert len(set(handles)) == len(handles)
        for zone, cards in zip(made.equipment.zones, made.cards, strict=True):
            assert not (cards and cards[0].attached)
            for last, card in zip([None, *cards], cards, strict=False):
                assert made.stock.fits(card, zone)
                assert card.up or made.stock.has_back(card)
                assert zone.plan.holds(card.x, card.y) if zone.plan else card.x == card.y == 0
                assert not card.attached or (card.x, card.y) == (last.x, last.y)
                if zone.kind not in ("row", "board"):
                    assert (card.turn, card.tokens, card.attached) == (0, (), False)
                    assert card.up == (zone.kind == "open")


def all_shown(state, viewer, tried):
    shown = [position_for(state, viewer, NAMES)]
    for move in tried if viewer >= 0 else ():
        shown.append(refusal_for(state, viewer, move, NAMES) or state.label(viewer, move))
    return json.dumps(shown)


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_that_a_viewer_is_shown_changes_when_the_unknown_is_dealt_anew(seed):
    varied = 0
    for rng, state, _, move in steps(seed):
        viewer = rng.randrange(-1, state.players)
        tried = [move, *(move ^ 1 << rng.randrange(40) for _ in range(6))]
        twin = state.redeal(viewer, seeded(rng.randrange(10**6)))
        assert all_shown(twin, viewer, tried) == all_shown(state, viewer, tried)
        varied += twin.cards != state.cards
    assert varied > 50


def faces(shown):
    return set(FACE.findall(json.dumps(shown)))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_log_names_no_card_that_its_reader_does_not_know(seed):
    """A reader may know a card that no view shows, such as one of two that lie face down."""
    for _, state, seat, move in steps(seed):
        made = after(state, seat, move)
        for viewer in range(-1, state.players):
            named = faces(events_for(made.events, viewer, NAMES))
            if named and (unseen := named - faces([state.view(viewer), made.view(viewer)])):
                for attempt in range(8):
                    twin = state.redeal(viewer, seeded(attempt))
                    twin.rng = state.rng.clone()
                    told = events_for(after(twin, seat, move).events, viewer, NAMES)
                    assert unseen <= faces(told), (read(move), viewer)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_move_tells_its_watchers_no_card_that_the_log_does_not(seed):
    """Two deals look alike to a viewer. If the logs agree, so do the faces that they then see."""
    for rng, state, seat, move in steps(seed):
        viewer = rng.choice([each for each in range(-1, state.players) if each != seat])
        twin = state.redeal(viewer, seeded(rng.randrange(10**6)))
        twin.rng = state.rng.clone()
        if twin.allows(seat, move):
            ours, theirs = after(state, seat, move), after(twin, seat, move)
            told = [events_for(each.events, viewer, NAMES) for each in (ours, theirs)]
            # Cards that are too many to name, or that only come along, show without a word.
            if told[0] == told[1] and not re.search(r"(9|\d\d) [a-z]|attached", str(told[0])):
                assert faces(ours.view(viewer)) == faces(theirs.view(viewer)), read(move)


@pytest.mark.parametrize("seed", SEEDS[1:12])
def test_any_number_is_refused_with_a_reason_or_can_be_played(seed):
    for rng, state, seat, move in steps(seed):
        for _ in range(12):
            near = move ^ 1 << rng.randrange(54) ^ rng.choice([0, 1 << rng.randrange(54)])
            if not refusal_for(state, seat, near, NAMES):
                assert state.label(seat, near)
                made = after(state, seat, near)
                assert Counter(made.pieces()) == Counter(state.pieces())
                assert made.view(seat)
            if (verb := read(near).verb) in FIRST_VERBS:
                listed = near in listing.in_order(state, seat, Verb(verb))
                assert listed == state.allows(seat, near)


def test_the_first_verbs_give_the_digests_that_open_tables_have_stored():
    """Release 58a2cdc gave this digest for these moves."""
    rng = random.Random(5)
    ruleset = preset(GAME).changed({"player_face_down_piles": "Stash"})
    state = ruleset.prepare(3).start(seeded(5), None)
    for _ in range(600):
        seat, verb = rng.randrange(3), Verb(rng.randrange(Verb.DECLARE))
        if moves := list(listing.in_order(state, seat, verb)):
            state.apply(seat, rng.choice(moves))
    assert state.digest() == "7cf8aeb8008dcd88ff9596f3"
