"""The metrics that the engine measures in every game."""

from collections.abc import Mapping
from typing import Any

from rules.game import Metric

SHARED = (
    Metric("score", "Score"),
    Metric("winning_margin", "Winning margin"),
    Metric("ties", "Shared wins", share=True),
    Metric("choices", "Choices a turn"),
    Metric("forced_share", "Forced moves", share=True),
    Metric("lead_changes", "Lead changes"),
    Metric("comebacks", "Won from behind at half time", share=True),
)


def is_shared(label: Mapping[str, Any]) -> bool:
    """Whether one of a report's `metric_labels` is the engine's, and not the game's own."""
    return any((each.name, each.label) == (label["name"], label["label"]) for each in SHARED)
