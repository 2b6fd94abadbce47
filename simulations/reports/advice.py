"""What a page or the terminal says of a study's bots, and which questions it offers next."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.bots.table import learns
from rules.engine.words import listed
from simulations.reports.component_tables import about_components
from simulations.wording import RANDOM_PLAY, Report

NOT_CHECKED = "These bots were not checked against stronger ones."


def finding_text(finding: Mapping[str, Any]) -> str:
    return f"{finding['message']} {(finding.get('check') or {}).get('message', '')}".strip()


def _unchecked(bots: Sequence[str]) -> dict[str, Any]:
    message = f"{NOT_CHECKED} {RANDOM_PLAY * (list(bots) == ['random'])}".strip()
    offer = None if any(map(learns, bots)) else "learned"
    return {"verdict": "unchecked", "message": message, "offer": offer}


def _trust_in(report: Report) -> Mapping[str, Any]:
    return report.get("trust") or _unchecked(report["bots"])


def trust_lines(reports: Sequence[Report]) -> list[dict[str, Any]]:
    """Returns each distinct `message` on the bots, its `variants`, and whether it `warns`."""
    said: dict[tuple[str, bool], list[str]] = {}
    for report in reports:
        trust = _trust_in(report)
        warns = trust["verdict"] in ("weak", "beatable")
        said.setdefault((trust["message"], warns), []).append(report["variant"])
    return [
        {"message": message, "warns": warns, "variants": listed(names, "and") * (len(said) > 1)}
        for (message, warns), names in said.items()
    ]


def offers(reports: Sequence[Report]) -> dict[str, str]:
    """Returns what is worth running next, "learned" or "balance", and how on the command line."""
    found = {}
    if any(_trust_in(report)["offer"] for report in reports):
        found["learned"] = "For better play, use --bots learned, which first learns this game."
    cards = any(
        each["code"].endswith(("_winning", "_component")) for r in reports for each in r["findings"]
    )
    if cards or about_components(reports):
        found["balance"] = "To measure each card's strength, run: playbench balance VARIANT"
    return found
