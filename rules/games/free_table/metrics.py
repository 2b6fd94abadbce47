"""The metrics, in the order in which `state` gives them."""

from rules.game import Metric

METRICS = (Metric("cards_drawn", "Cards drawn"), Metric("cards_played", "Cards played"))
