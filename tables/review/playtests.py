"""Queries for the statistics of people's games. The pages add the confidence intervals."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Avg, Count, Exists, Max, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from tables.models import Entry, Feedback, Player, Seat, Status, Table

# A table with no move for so long counts as abandoned, until someone plays on.
ABANDONED_AFTER = timedelta(days=1)
MAX_GAMES = 2000
MAX_TIMED_GAMES = 200
RATED = ("fun", "clarity", "choices")


def everyone_left() -> Q:
    """Matches tables that every person has left, or where the timer played for each in a row.

    A single timeout does not count: that is only a slow player.
    """
    people = Seat.objects.filter(table=OuterRef("pk"), player__isnull=False).order_by()
    seated = Subquery(people.values("table").annotate(seats=Count("pk")).values("seats"))
    were_there = Exists(Player.objects.filter(table=OuterRef("pk")))
    nobody = Q(were_there, ~Exists(people))
    # Without a seated person, the count is null.
    return nobody | Q(Exists(people), timeouts__gt=1, timeouts__gte=seated)


def to_the_end() -> Q:
    """Matches the games that people played to the end."""
    return Q(status=Status.FINISHED) & ~everyone_left()


def _left_unfinished() -> Q:
    return Q(status__in=[Status.PLAYING, Status.FINISHED]) & everyone_left()


def abandoned() -> Q:
    idle = Q(status=Status.PLAYING, last_move__lt=timezone.now() - ABANDONED_AFTER)
    return Q(status=Status.ENDED) | idle | _left_unfinished()


def bots_played_on(table: Table) -> bool:
    """Returns whether an abandoned game went on without its people."""
    return table.timeouts > 0 or table.status == Status.FINISHED


def turn_left_on(table: Table) -> int | None:
    """Returns the turn in which the people abandoned a game, if that is known."""
    turns = table.turns_attended if bots_played_on(table) else table.turns
    return None if turns is None else turns + 1


def listed(tables: QuerySet[Table]) -> QuerySet[Table]:
    """Adds to the tables what a list of games shows: their seats, and whether everyone left."""
    return tables.annotate(all_left=_left_unfinished()).prefetch_related("seats", "former_seats")


def summary(tables: QuerySet[Table], feedback: QuerySet[Feedback]) -> dict[str, Any]:
    ratings: dict[str, Avg | Count] = {}
    for name in RATED:
        ratings |= {f"{name}_mean": Avg(name), f"{name}_count": Count(name)}
    games = tables.aggregate(finished=Count("pk", filter=to_the_end()))
    return games | feedback.filter(player__table__trial=False).aggregate(**ratings)


def played_by_people(tables: QuerySet[Table]) -> QuerySet[Table]:
    people = Exists(Player.objects.filter(table=OuterRef("pk")))
    return tables.filter(people, seq__gt=0, trial=False)


def kinds_of_game(tables: QuerySet[Table]) -> list[tuple[int, int, int]]:
    """Returns (rules revision, seats, games) for each such group, newest and largest first.

    Statistics are shown for one group at a time, since games of two groups are not comparable.
    """
    kinds = tables.values_list("revision", "size").annotate(games=Count("pk"))
    return list(kinds.order_by("-revision", "-games", "size"))


@dataclass(frozen=True)
class Sample:
    """The games and feedback from which a version's statistics are made."""

    counts: dict[str, int]
    # Each list holds the newest MAX_GAMES tables at most.
    finished: list[Table]
    abandoned: list[Table]
    # For each kind of decision, the seconds that each took, game by game.
    thinking: dict[str, list[list[float]]]
    feedback: list[dict[str, Any]]

    def answers(self, question: str) -> Counter[Any]:
        return Counter(each[question] for each in self.feedback if each[question] not in (None, ""))


def sample(tables: QuerySet[Table]) -> Sample:
    counts = tables.aggregate(
        games=Count("pk"),
        to_the_end=Count("pk", filter=to_the_end()),
        abandoned=Count("pk", filter=abandoned()),
        stopped=Count("pk", filter=Q(status__in=[Status.BROKEN, Status.FROZEN])),
        with_bots=Count("pk", filter=Q(had_bots=True)),
        with_undos=Count("pk", filter=Q(had_undo=True)),
    )
    kept = ("code", "status", "seq", "turns", "started", "finished", "result", "metrics")
    newest = tables.order_by("-pk").only(*kept, "turns_attended", "timeouts")
    timed = Entry.objects.filter(table__in=newest.values("pk")[:MAX_TIMED_GAMES])
    seconds: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for table, decision, took in timed.order_by().values_list("table", "decision", "seconds"):
        if took is not None:
            seconds[decision][table].append(took)
    feedback = Feedback.objects.filter(player__table__in=newest.values("pk")[:MAX_GAMES])
    return Sample(
        counts,
        list(newest.filter(to_the_end())[:MAX_GAMES]),
        list(newest.filter(abandoned())[:MAX_GAMES]),
        {decision: list(games.values()) for decision, games in sorted(seconds.items())},
        [
            dict(each)
            for each in feedback.values(
                "player__table", *RATED, "length", "play_again", "first_time"
            )
        ],
    )


def last_attended(tables: Sequence[Table]) -> dict[int, int]:
    """Maps each table's id to the entry of the last move that a person made there."""
    moves = Entry.objects.filter(table__in=tables, actor=Entry.Actor.PERSON).order_by()
    return dict(moves.values_list("table").annotate(Max("seq")))
