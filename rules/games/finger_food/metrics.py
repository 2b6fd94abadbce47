"""The game's metrics, in the order in which `Meal.metrics` returns their values."""

from rules.game import Metric

METRICS = (
    Metric("machines_used", "Machines used"),
    Metric("money_spent", "Money spent"),
    Metric("recipes_completed", "Recipes completed"),
    Metric("passes", "Passes"),
    Metric("fingers_unplaced", "Fingers left unplaced"),
)
