"""Says in plain words how a bot plays, from what it took of what was on offer."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from rules.bots.habits import PHASES, Habit, Subject, read_counts
from rules.bots.strategies.matching import Cards, Fill
from rules.bots.strategies.remarks import remarks_on, uses_by_line
from rules.bots.strategies.samples import LOOKS, names_in
from rules.engine.words import capitalized, listed
from rules.fields import as_text
from simulations.play.plans import Plan

# Nothing is said of a move that was on offer in fewer turns.
LEAST_OFFERS = 15
# A habit lies this many standard errors from chance, and is a quarter more or a third less.
CLEAR, MORE, LESS = 3.0, 1.25, 0.67
# A change in how often a move is taken that is worth a sentence.
SHIFT = 0.25
# Of favourites, and of what it leaves.
MOST_NAMED, MOST_LISTED = 4, 7
MOST_SENTENCES = 4
MOST_ROWS = 60
MANY_CARDS = 20

Phases = Sequence[Habit]


@dataclass(frozen=True)
class _Sentence:
    # In turns that went otherwise than by chance.
    weight: float
    text: str


def _whole(phases: Phases) -> Habit:
    return sum(phases, Habit())


def _move(subject: Subject) -> str:
    action, gap, fill = subject
    first, *rest = action.split("{}")
    return first + "".join((fill if at == gap else "…") + words for at, words in enumerate(rest))


def _lean(habit: Habit) -> float:
    """Returns how many more turns took it than chance would, or 0 if that is not clear."""
    if habit.offered < LEAST_OFFERS:
        return 0.0
    excess, chance = habit.taken - habit.by_chance, habit.by_chance
    error = math.sqrt(max(chance * (1 - chance / habit.offered), 1))
    marked = not LESS * chance < habit.taken < MORE * chance
    return excess if marked and abs(excess) >= CLEAR * error else 0.0


def _ranked(habits: Mapping[str, Habit], sign: int) -> list[str]:
    leans = {fill: sign * _lean(habit) for fill, habit in habits.items()}
    return sorted((fill for fill in leans if leans[fill] > 0), key=lambda fill: -leans[fill])


def _names(fills: Sequence[str], joint: str = "and") -> str:
    return listed(list(fills), joint, MOST_LISTED if len(fills) > MOST_LISTED + 1 else 0)


def _of_gap(action: str, gap: int, fills: Mapping[str, Phases]) -> _Sentence | None:
    """Says which cards or values the bot picks for one gap of an action."""
    whole = {fill: _whole(phases) for fill, phases in fills.items()}
    early, late = (_ranked({f: e[at] for f, e in fills.items()}, 1)[:MOST_NAMED] for at in (0, -1))
    never = [f for f, habit in whole.items() if not habit.taken and habit.offered >= LEAST_OFFERS]
    never = [fill for fill in never if whole[fill].by_chance >= CLEAR]
    parts = []
    if early and late and set(early) != set(late):
        parts.append(f"early it favours {_names(early)}; late, {_names(late)}")
    elif bool(early) != bool(late):
        parts.append(f"{'early' if early else 'late'} it favours {_names(early or late)}")
    elif always := early or _ranked(whole, 1)[:MOST_NAMED]:
        parts.append(f"it favours {_names(always)}{', early and late' * bool(early)}")
    if rare := [f for f in _ranked(whole, -1) if f not in (*never, *early, *late)]:
        parts.append(f"it tends to pass over {_names(rare)}")
    if never:
        parts.append(f"it never takes {_names(never, 'or')}")
    if not parts:
        return None
    weight = sum(abs(_lean(habit)) for phases in fills.values() for habit in phases)
    one = action.count("{}") == 1
    title = f"“{_move((action, gap, '…'))}”" if one else f"X in “{_move((action, gap, 'X'))}”"
    text = ". ".join([parts[0], *map(capitalized, parts[1:])])
    return _Sentence(weight, f"For {title}, {text}.")


def _spread(fills: Mapping[str, Phases]) -> float:
    """Returns how much further they lie from chance than luck would put them, as a chi-square."""
    habits = [habit for phases in fills.values() for habit in phases if habit.by_chance]
    return sum((each.taken - each.by_chance) ** 2 / each.by_chance - 1 for each in habits)


def _by_kind(fills: Mapping[str, Phases], cards: Cards) -> Mapping[str, Phases]:
    """Joins many cards by a column, such as their rank, if that tells most of what they would."""
    if len(fills) <= MANY_CARDS:
        return fills
    rows = {fill: cards.cells(cards.card_of(Fill(fill))) for fill in fills}
    groupings = []
    for column in (each for each in cards.columns if each not in LOOKS):
        kinds: dict[str, Phases] = {}
        for fill, phases in fills.items():
            cell = as_text(rows[fill].get(column, ""))
            kind = f"{column} {cell}" if cell else f"no {column}"
            before = kinds.get(kind, [Habit()] * len(PHASES))
            kinds[kind] = [ours + theirs for ours, theirs in zip(before, phases, strict=True)]
        groupings += [kinds] * (1 < len(kinds) <= MANY_CARDS)
    best = max(groupings, key=_spread, default=fills)
    return best if _spread(best) > _spread(fills) / 2 > 0 else fills


def _of_action(subject: Subject, phases: Phases) -> _Sentence | None:
    """Says if an action as a whole belongs to one end of the game."""
    early, late = phases[0], phases[-1]
    fewest = min(early.offered, late.offered)
    shift = abs(early.rate - late.rate)
    if fewest < LEAST_OFFERS or shift < max(SHIFT, CLEAR * math.sqrt(0.5 / fewest)):
        return None
    return _Sentence(
        shift * fewest,
        f"When it can, it chooses “{_move(subject)}” in {early.rate:.0%} of its early turns, and "
        f"{late.rate:.0%} of its late ones.",
    )


def sentences(habits: Mapping[Subject, Phases], cards: Cards) -> list[str]:
    gaps: dict[tuple[str, int], dict[str, Phases]] = defaultdict(dict)
    for (action, gap, fill), phases in habits.items():
        gaps[action, gap][fill] = phases
    actions = {subject: phases for subject, phases in habits.items() if subject[1] < 0}
    found = [
        _of_gap(*place, _by_kind(fills, cards)) for place, fills in gaps.items() if place[1] >= 0
    ]
    found += [_of_action(subject, phases) for subject, phases in actions.items()]
    ranked = sorted(filter(None, found), key=lambda each: -each.weight)
    lines = [each.text for each in ranked[:MOST_SENTENCES]]
    wholes = {f"“{_move(subject)}”": _whole(phases) for subject, phases in actions.items()}
    usual = [name for name, each in wholes.items() if each.taken and each.offered >= LEAST_OFFERS]
    usual.sort(key=lambda name: -wholes[name].taken)
    if len(usual) > 1 and len(lines) < 2:
        rates = [f"{name} in {wholes[name].rate:.0%}" for name in usual[:MOST_NAMED]]
        lines.append(f"It chooses {listed(rates, 'and')} of the turns in which it can.")
    if never := [name for name, e in wholes.items() if not e.taken and e.offered >= LEAST_OFFERS]:
        lines.append(f"It never chooses {_names(never, 'or')}, unless it must.")
    return lines or ["These games show no clear habit in which moves it takes."]


def _rows(habits: Mapping[Subject, Phases]) -> list[dict[str, Any]]:
    """Lists the moves that were most often on offer, by action and then the most taken first."""
    common = sorted(habits, key=lambda subject: -_whole(habits[subject]).offered)[:MOST_ROWS]
    return [
        {"move": _move(subject)}
        | {
            phase: {"offered": habit.offered, "taken": habit.taken}
            for phase, habit in zip(PHASES, habits[subject], strict=True)
        }
        for subject in sorted(common, key=lambda each: (*each[:2], -_whole(habits[each]).rate))
    ]


def how_they_play(
    plan: Plan, variant: int, habits: Mapping[str, Counter[str]], lines: Mapping[str, Counter[str]]
) -> list[dict[str, Any]]:
    """Describes each bot whose habits were counted. A strategy also has its lines' uses."""
    names = cache(partial(names_in, plan.rulesets[variant], plan.players))
    described = []
    for bot in sorted(habits):
        read = read_counts(habits[bot])
        play = {
            "bot": bot,
            "sentences": sentences(read, Cards(plan.rulesets[variant])),
            "moves": _rows(read),
        }
        if bot in lines:
            strategy = plan.briefing(variant).strategy(bot)
            remarks = remarks_on(strategy, lines[bot], names)
            play["lines"] = uses_by_line(strategy, lines[bot])
            play["remarks"] = [{"line": each.line, "message": each.message} for each in remarks]
        described.append(play)
    return described
