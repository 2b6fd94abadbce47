"""What people's games of a version came to."""

from typing import Any

from django.db.models import Avg, Count, Q, QuerySet

from tables.models import Feedback, Status, Table


def summary(tables: QuerySet[Table], feedback: QuerySet[Feedback]) -> dict[str, Any]:
    ratings: dict[str, Avg | Count] = {}
    for name in ("fun", "clarity", "choices"):
        ratings |= {f"{name}_mean": Avg(name), f"{name}_count": Count(name)}
    games = tables.aggregate(finished=Count("pk", filter=Q(status=Status.FINISHED)))
    return games | feedback.aggregate(**ratings)
