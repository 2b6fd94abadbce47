"""Carries out a move that is known to be legal."""

from typing import TYPE_CHECKING

from rules.engine.state import NOBODY, who
from rules.games.free_table import wording
from rules.games.free_table.moves import STEPS, Move, Verb, bits_of
from rules.games.free_table.play import dealing, marking, showing
from rules.games.free_table.play.carrying import Target, carry, off_the_top, shuffle, target_of
from rules.games.free_table.play.lying import Place, group_end, numbers
from rules.games.free_table.play.telling import say

if TYPE_CHECKING:
    from rules.games.free_table.state import FreeState


def play(state: "FreeState", seat: int, move: Move) -> None:
    verb, what, to, how, many, which = move[:6]
    match verb:
        case Verb.MOVE:
            carry(state, seat, [state.place_of(what)], Target(to, bool(how), turn_up=True))
        case Verb.PLACE:
            carry(state, seat, [state.place_of(what)], target_of(state, move))
        case Verb.PUT:
            _put(state, seat, state.place_of(what), move)
        case Verb.DRAW | Verb.LAY:
            carry(state, seat, off_the_top(state, what, 1), target_of(state, move))
        case Verb.PULL:
            way = "the bottom of {}" if which else "{}"
            places = off_the_top(state, what, many, bool(which))
            carry(state, seat, places, target_of(state, move), way)
        case Verb.GATHER:
            _gather(state, seat, what, Target(to, bool(how), turn_up=True))
        case Verb.CARRY:
            _carry_some(state, seat, move)
        case Verb.STEAL:
            places = [(what, index) for index in range(len(state.cards[what]))]
            state.rng.shuffle_top(places, min(many, len(places)))
            carry(state, seat, places[:many], target_of(state, move), wording.AT_RANDOM)
        case Verb.PICK:
            state.picks[seat] = picks_after(state, seat, move)
        case Verb.CARRY_PICKED:
            places = [state.place_of(handle) for handle in state.picks.pop(seat)]
            carry(state, seat, places, target_of(state, move))
        case Verb.SHUFFLE:
            shuffle(state, what)
            say(state, seat, "shuffle", f"shuffles {wording.zone(state, what, seat)}")
        case Verb.SEARCH | Verb.TAKE | Verb.STOP:
            _search(state, seat, move)
        case Verb.DEAL:
            dealing.deal_from(state, seat, what, to)
        case Verb.RETURN:
            dealing.send_home(state, seat, [state.place_of(what)])
        case Verb.RETURN_ALL:
            dealing.send_home(state, seat, [(what, n) for n in range(len(state.cards[what]))])
        case Verb.NEW_ROUND:
            dealing.new_round(state, seat, how, many)
        case Verb.SHOW:
            showing.show_card(state, seat, state.place_of(what), to)
        case Verb.SHOW_HAND:
            showing.show_hand(state, seat, to)
        case Verb.SHOW_TOP:
            showing.show_top(state, seat, what, many, to)
        case Verb.ASK:
            showing.ask(state, seat, what)
        case Verb.DECLINE:
            showing.decline(state, seat, what)
        case Verb.ARRANGE:
            showing.arrange(state, seat, move)
        case Verb.CHOOSE:
            showing.choose(state, seat, move)
        case Verb.SORT:
            showing.sort_hand(state, seat, what, bool(how))
        case Verb.FLIP:
            marking.flip(state, seat, state.place_of(what))
        case Verb.TURN:
            marking.turn(state, seat, state.place_of(what), move.turn)
        case Verb.STRAIGHTEN:
            marking.straighten(state, seat, what)
        case Verb.ATTACH:
            marking.attach(state, seat, state.place_of(what), state.place_of(to), bool(how))
        case Verb.DETACH:
            marking.detach(state, seat, state.place_of(what))
        case Verb.MARK:
            marking.mark(state, seat, state.place_of(what), which, -many if how else many)
        case Verb.DROP:
            marking.drop(state, seat, move)
        case Verb.ROLL:
            _roll(state, seat, [what] if what < len(state.faces) else list(range(len(state.faces))))
        case Verb.COUNT:
            _count(state, seat, what, STEPS[to])
        case Verb.END_TURN | Verb.END_MY_TURN:
            whose = "their" if seat == state.seat else f"{who(state.seat)}'s"
            say(state, seat, "turn", f"ends {whose} turn")
            state.end_turn((state.seat + 1) % state.players)
        case Verb.DECLARE:
            state.won = bits_of(what)
            say(state, seat, "result", f"declares that {wording.winners(state.won)}")
            state.end_turn(NOBODY)


def picks_after(state: "FreeState", seat: int, move: Move) -> tuple[int, ...]:
    earlier = () if move.how else state.picks.get(seat, ())
    return tuple(dict.fromkeys((*earlier, move.what, move.which or move.what)))


def _put(state: "FreeState", seat: int, place: Place, move: Move) -> None:
    (source, index), zone, gap = place, state.equipment.zones[move.to], move.which
    own_hand = move.to == state.equipment.hands[seat]
    if own_hand and source == move.to:
        showing.reorder_hand(state, source, index, gap)
        return
    if source == move.to and index < gap:
        # The gap was counted with this card, and its attachments, still in the row.
        gap -= min(gap, group_end(state.cards[source], index)) - index
    has_gaps = own_hand or (zone.kind in ("row", "closed") and not zone.bag)
    carry(state, seat, [place], Target(move.to, bool(move.how), gap=gap if has_gaps else None))


def _gather(state: "FreeState", seat: int, source: int, target: Target) -> None:
    zones, cards = state.equipment.zones, state.cards[source]
    end = zones[target.zone]
    if zones[source].bag:
        state.rng.shuffle(cards)
    places = [(source, index) for index, card in enumerate(cards) if state.stock.fits(card, end)]
    carry(state, seat, places, target)
    if end.kind == "closed" and not end.bag and not target.under:
        shuffle(state, target.zone)
        say(state, seat, "shuffle", f"shuffles {wording.zone(state, target.zone, seat)}")


def _carry_some(state: "FreeState", seat: int, move: Move) -> None:
    zones, places = state.equipment.zones, [(move.what, index) for index in bits_of(move.which)]
    if zones[move.what].kind == "hand" and zones[move.to].kind == "row" and move.how:
        # A hand is in the order in which its cards came, and the others saw some of them come.
        state.rng.shuffle(places)
    carry(state, seat, places, target_of(state, move))


def _search(state: "FreeState", seat: int, move: Move) -> None:
    pile, cards = move.what, state.cards[move.what]
    name = wording.zone(state, pile, seat)
    if move.verb == Verb.SEARCH:
        state.searchers[pile] = seat
        state.knowledge.see(numbers(cards), 1 << seat)
        # Whoever knew the pile's order could otherwise tell which card is taken.
        state.knowledge.shuffle(numbers(cards))
        say(state, seat, "search", f"searches {name}")
    elif move.verb == Verb.TAKE:
        index = [card.design for card in cards].index(move.how)
        state.knowledge.see([cards[index].number], 1 << seat)
        carry(state, seat, [(pile, index)], Target(move.to))
    else:
        del state.searchers[pile]
        shuffle(state, pile)
        say(state, seat, "shuffle", f"ends the search of {name}, and shuffles it")


def _roll(state: "FreeState", seat: int, dice: list[int]) -> None:
    results = []
    for index in dice:
        die = state.equipment.dice[index]
        state.faces[index] = state.rng.below(len(die.faces))
        state.rolls[index] += 1
        results.append(f"{die.faces[state.faces[index]]} ({die.name})")
    rolled = [[index, state.faces[index]] for index in dice]
    state.tell("roll", f"{who(seat)} rolls {', '.join(results)}.", {"rolled": rolled})


def _count(state: "FreeState", seat: int, index: int, step: int) -> None:
    counter = state.equipment.counters[index]
    state.counts[index] += step
    deed, name = "raises" if step > 0 else "lowers", wording.whose(counter.owner, seat)
    change = f"by {abs(step)}, to {state.counts[index]}"
    say(state, seat, "count", f"{deed} {name}{counter.name} {change}")
