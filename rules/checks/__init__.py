"""Checks that find the usual faults in any game's rules code."""

from rules.checks.running import CHECKS, Result, check_game

__all__ = ["CHECKS", "Result", "check_game"]
