"""What the site adds to a balance study's findings: images, games to watch, and sweeps to start."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.urls import reverse

from frontend.faces import faces_of
from frontend.reports.card_pages import face_for, found_cards
from rules.problems import Refused
from simulations.models import Job
from simulations.studies.cell_ranges import Suggestion, suggestions

# Which way the cost of a card with this verdict is swept.
_LEANS = {"dominant": 1, "needed": 1, "overlooked": 1, "weak": -1}


def faces(job: Job) -> dict[str, dict[str, Any]]:
    """Returns the face of each card with a finding, by its name, as far as they are drawn."""
    version = job.parts.all()[0].version
    with suppress(Refused):
        if cards := found_cards(job.result):
            drawn = {face["key"]: face for face in faces_of(version)}
            titles = {key: face["title"] for key, face in drawn.items()}
            found = {card["name"]: face_for(card, version.ruleset, titles) for card in cards}
            return {name: drawn[key] for name, key in found.items() if key}
    return {}


def sweeps(job: Job, card: Mapping[str, Any]) -> list[Suggestion]:
    """Lists the sweeps of one of the study's components, that of its cost first."""
    with suppress(Refused):
        ruleset, cost = job.parts.all()[0].version.ruleset, job.result["cost"]
        if card["sheet"] in ruleset.sheets:
            lean = _LEANS.get(card["verdict"], 0)
            return list(suggestions(ruleset, card["sheet"], card["name"], cost, lean))
    return []


def add_links(job: Job, balance: dict[str, Any], may_sweep: bool, may_watch: bool) -> None:
    images = faces(job) if may_sweep else {}
    for finding in balance["findings"]:
        finding["face"] = images.get(finding["component"])
        if may_watch and finding["replay"] in job.replays:
            finding["url"] = reverse("job-game", args=[job.pk, finding["replay"]])
        offered = sweeps(job, finding["card"]) if may_sweep else []
        if offered and offered[0].cell.column == job.result["cost"]:
            finding["cost_sweep"] = offered.pop(0)
        finding["sweeps"] = offered
