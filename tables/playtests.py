"""What people's games of a version came to. The intervals are added where they are shown."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Avg, Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from tables.models import Entry, Feedback, Player, Seat, Status, Table

# Such a table can still be played on, and then counts as open again.
ABANDONED_AFTER = timedelta(days=1)
MAX_GAMES = 2000
MAX_TIMED_GAMES = 200
RATED = ("fun", "clarity", "choices")


def summary(tables: QuerySet[Table], feedback: QuerySet[Feedback]) -> dict[str, Any]:
    ratings: dict[str, Avg | Count] = {}
    for name in RATED:
        ratings |= {f"{name}_mean": Avg(name), f"{name}_count": Count(name)}
    games = tables.aggregate(finished=Count("pk", filter=Q(status=Status.FINISHED)))
    return games | feedback.aggregate(**ratings)


def played_by_people(tables: QuerySet[Table]) -> QuerySet[Table]:
    people = Exists(Player.objects.filter(table=OuterRef("pk")))
    return tables.filter(people, seq__gt=0, trial=False)


def kinds_of_game(tables: QuerySet[Table]) -> list[tuple[int, int, int]]:
    """Revision, seats and count, best first. No statistic pools two of these."""
    kinds = tables.values_list("revision", "size").annotate(games=Count("pk"))
    return list(kinds.order_by("-revision", "-games", "size"))


@dataclass(frozen=True)
class Sample:
    counts: dict[str, int]
    # The newest of each.
    finished: list[Table]
    abandoned: list[Table]
    # For each kind of decision, the seconds that each took, game by game.
    thinking: dict[str, list[list[float]]]
    feedback: list[dict[str, Any]]

    def answers(self, question: str) -> Counter[Any]:
        return Counter(each[question] for each in self.feedback if each[question] not in (None, ""))


def sample(tables: QuerySet[Table]) -> Sample:
    nobody_there = ~Exists(Seat.objects.filter(table=OuterRef("pk"), player__isnull=False))
    idle = Q(last_move__lt=timezone.now() - ABANDONED_AFTER) | Q(nobody_there)
    abandoned = Q(status=Status.ENDED) | (Q(status=Status.PLAYING) & idle)
    counts = tables.aggregate(
        games=Count("pk"),
        to_the_end=Count("pk", filter=Q(status=Status.FINISHED)),
        abandoned=Count("pk", filter=abandoned),
        stopped=Count("pk", filter=Q(status__in=[Status.BROKEN, Status.FROZEN])),
        with_bots=Count("pk", filter=Q(had_bots=True)),
        with_undos=Count("pk", filter=Q(had_undo=True)),
    )
    kept = ("code", "status", "seq", "turns", "started", "finished", "result", "metrics")
    newest = tables.order_by("-pk").only(*kept, "had_bots", "had_undo")
    timed = Entry.objects.filter(table__in=newest.values("pk")[:MAX_TIMED_GAMES])
    seconds: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for table, decision, took in timed.order_by().values_list("table", "decision", "seconds"):
        if took is not None:
            seconds[decision][table].append(took)
    feedback = Feedback.objects.filter(player__table__in=newest.values("pk")[:MAX_GAMES])
    return Sample(
        counts,
        list(newest.filter(status=Status.FINISHED)[:MAX_GAMES]),
        list(newest.filter(abandoned)[:MAX_GAMES]),
        {decision: list(games.values()) for decision, games in sorted(seconds.items())},
        [
            dict(each)
            for each in feedback.values(
                "player__table", *RATED, "length", "play_again", "first_time"
            )
        ],
    )
