"""The metrics that the engine measures in every game."""

from collections.abc import Iterable, Mapping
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

# A report's estimates of the games that ended with no winner, and of those in which all lost.
ENDINGS = ("draws", "shared_losses")


def ending_names(metrics: Iterable[str]) -> list[str]:
    """Names the ENDINGS as figures. A game's own metric keeps its name, as for cards drawn."""
    taken = set(metrics)
    return [f"ended.{name}" if name in taken else name for name in ENDINGS]


def is_shared(label: Mapping[str, Any]) -> bool:
    """Whether one of a report's `metric_labels` is the engine's, and not the game's own."""
    return any((each.name, each.label) == (label["name"], label["label"]) for each in SHARED)
