"""Brings a report that an earlier release began or stored up to today's words and figures."""

import re
from collections.abc import Mapping
from typing import Any

from simulations.wording import Report, declares_draws, sides_of

GOES_WITH_WINNING = "goes_with_winning"
# What release 58a2cdc called that finding. The code now belongs to the study `balance`.
RELEASED_CODE = "dominant_component"
_NAME = re.compile(r"Seats that use (.+?) win \d", re.DOTALL)


def is_from_a_release(report: Report) -> bool:
    """Whether release 58a2cdc stored it, or began its job. It then lacks the newer figures."""
    return "draws" not in report


def with_no_cause(name: str, figures: str, held: bool = False) -> str:
    """Puts the figures of a card whose users win more between words that claim no cause."""
    doubt = "" if held else " Seats that are ahead anyway may be those that get to use it."
    return f"{name} goes with winning. {figures}{doubt}"


def reworded(finding: Mapping[str, Any]) -> dict[str, Any]:
    name = found[1] if (found := _NAME.match(finding["message"])) else "A card"
    message = with_no_cause(name, finding["message"])
    return {**finding, "code": GOES_WITH_WINNING, "message": message}


def _endings(report: Report) -> dict[str, Any]:
    """Works out the games with no winner, which are all that were neither won nor cut off."""
    from simulations.reports.estimates import ALPHA, exact_interval

    sides = sides_of(report["players"], report.get("teams")) or [[0]]
    counted = report["cut_off"]["value"] + sum(report["seat_wins"][e[0]]["value"] for e in sides)
    # Differing bots play a seed up to once a seat, and those games may all be alike.
    seeds = report["games"] / (report["players"] if len(report["bots"]) > 1 else 1)

    def estimate(share: float) -> dict[str, float]:
        value = max(0.0, round(share, 5))
        low, high = exact_interval(value * seeds, seeds, ALPHA)
        return {"value": value, "low": low, "high": high}

    found = {"draws": estimate(1 - counted)}
    if len(sides) == 1:
        found["shared_losses"] = found["draws"]
    elif declares_draws(report):
        found["shared_losses"] = estimate(1 - counted - report["metrics"]["draws"]["value"])
    return found


def brought_up_to_date(report: dict[str, Any]) -> dict[str, Any]:
    """Returns the report as pages and files show it. What is stored stays as it is."""
    if not is_from_a_release(report):
        return report
    findings = [
        reworded(each) if each["code"] == RELEASED_CODE else each for each in report["findings"]
    ]
    return report | _endings(report) | {"findings": findings}
