"""The game's metrics, in the order in which `Duel.metrics` returns their values."""

from rules.game import Metric

METRICS = (
    Metric("attacker_win_share", "Fights won by the attacker", share=True),
    Metric("upset_share", "Fights turned by a bonus", share=True),
    Metric("escapes", "Escapes"),
    Metric("first_knockout", "Turn of the first knockout"),
)
