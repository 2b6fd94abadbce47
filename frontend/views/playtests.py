"""A version's statistics from people's games."""

import statistics

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.views.lookups import version_or_404
from simulations.models import Job, Part, Status
from simulations.studies import Simulation
from simulations.wording import played
from tables.models import Table
from tables.review import playtests
from tables.review.card_counts import card_counts
from variants.accounts import signed_in

FEW_GAMES = 10
ABANDONED_SHOWN = 20
_WITH = {"with": True, "without": False}


def _stops(abandoned: list[Table]) -> list[tuple[Table, int | None, int]]:
    """Lists each abandoned table with the turn and the log entry at which its players stopped."""
    moves = playtests.last_attended(abandoned)
    return [
        (
            table,
            playtests.turn_left_on(table),
            moves.get(table.pk, 1) if playtests.bots_played_on(table) else table.seq,
        )
        for table in abandoned
    ]


@login_required
def show(request: HttpRequest, variant_id: int, number: int) -> HttpResponse:
    from frontend.reports import playtest_figures as figures

    version, designer = version_or_404(request, variant_id, number), signed_in(request)
    tables = playtests.played_by_people(Table.objects.of(version, seen_by=designer))
    kinds = {
        f"{rules}-{seats}": (rules, seats, n) for rules, seats, n in playtests.kinds_of_game(tables)
    }
    game = version.game
    about = {"version": version, "solo": game is not None and game.players == (1, 1)}
    if not kinds:
        return render(request, "playtests.html", about)
    kind = request.GET["kind"] if request.GET.get("kind") in kinds else next(iter(kinds))
    revision, seats, _ = kinds[kind]
    tables = tables.filter(revision=revision, size=seats)
    for name, field in (("bots", "had_bots"), ("undos", "had_undo")):
        if request.GET.get(name) in _WITH:
            tables = tables.filter(**{field: _WITH[request.GET[name]]})
    sample = playtests.sample(tables)

    jobs = Job.objects.visible_to(designer).filter(status=Status.DONE, players=seats)
    jobs = jobs.filter(study=Simulation.kind)
    parts = Part.objects.filter(job__in=jobs, version=version, revision=revision)
    part = parts.select_related("job").defer("job__replays").order_by("job__games", "pk").last()
    report = part.job.reports[part.position] if part else None
    stops = [turn for table in sample.abandoned if (turn := playtests.turn_left_on(table))]
    context = about | {
        "seats": seats,
        "kinds": kinds,
        "kind": kind,
        "revisions_differ": len({each[0] for each in kinds.values()}) > 1,
        "filters": [(name, request.GET.get(name)) for name in ("bots", "undos")],
        "counts": sample.counts,
        "few": len(sample.finished) < FEW_GAMES,
        "capped": playtests.MAX_GAMES if sample.counts["games"] > playtests.MAX_GAMES else 0,
        "rows": figures.game_rows(sample.finished, seats, game.metrics if game else (), report),
        "why_no_bots": game and game.why_no_bots,
        "cards": card_counts(sample.finished),
        "job": part and part.job,
        "simulated": report and played(report),
        "ratings": figures.rating_rows(sample),
        "answers": len(sample.feedback),
        "first_timers": sample.answers("first_time")[True],
        "lengths": figures.length_answers(sample),
        "thinking": figures.thinking_rows(sample),
        "abandoned": _stops(sample.abandoned[:ABANDONED_SHOWN]),
        "usual_stop": statistics.median_low(stops) if stops else None,
    }
    return render(request, "playtests.html", context)
