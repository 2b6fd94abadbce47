"""The game's metrics, in the order in which `Counts.metrics` returns their values."""

from rules.game import Metric

METRICS = (
    Metric("right_food_share", "Feedings with right food", share=True),
    Metric("upgrades", "Upgrades"),
    Metric("downgrades", "Downgrades"),
    Metric("resets", "Resets"),
    Metric("menu_changes", "Menu changes"),
    Metric("state_changes", "State changes"),
    Metric("beast_recipe_share", "Right food for the beast's recipe", share=True),
    Metric("skipped_turns", "Skipped turns"),
    Metric("supply_ran_out", "Games where a tier ran out", share=True, shortage=True),
    Metric("beast_won", "Games lost to the beast", share=True),
)
