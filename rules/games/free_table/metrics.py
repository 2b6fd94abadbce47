"""The metrics, in the order in which `state` gives them."""

from rules.game import Metric

METRICS = (Metric("cards_drawn", "Cards drawn"), Metric("cards_played", "Cards played"))
# What is counted for each card, in the order of `State.card_counts`.
DRAWN, PLAYED, DISCARDED = range(3)
