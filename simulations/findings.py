"""What a designer should hear first, said only where the data shows it."""

from collections.abc import Iterator, Mapping
from typing import Any

from simulations.estimates import ALPHA, exact_interval
from simulations.wording import figure

# A large run proves differences that nobody at a table could notice.
NOTABLE_SHARE = 0.01


def _endless_games(report: Mapping[str, Any], seeds: int) -> str:
    if report["cut_off"]["low"] <= NOTABLE_SHARE:
        return ""
    return (
        f"{figure(report['cut_off'], share=True)} of games had not ended after "
        f"{report['turn_limit']:,} turns."
    )


def _seat_advantage(report: Mapping[str, Any], seeds: int) -> str:
    """Of the games that someone won, does a seat take more or less than its share?"""
    shares = [estimate["value"] for estimate in report["seat_wins"]]
    players, won = len(shares), sum(shares)
    if players < 2 or not won:
        return ""
    # With two seats, one test is the mirror of the other.
    alpha = ALPHA / (players if players > 2 else 1)
    clear = False
    for value in shares:
        low, high = exact_interval(value * seeds, won * seeds, alpha)
        clear |= not low <= 1 / players <= high and abs(value - won / players) >= NOTABLE_SHARE
    if not clear:
        return ""
    best, worst = shares.index(max(shares)), shares.index(min(shares))
    wins = [figure(report["seat_wins"][seat], share=True) for seat in (best, worst)]
    return (
        f"The seats are not equal: seat {best + 1} wins {wins[0]} of games and seat {worst + 1} "
        f"wins {wins[1]}. Equal seats would win {won / players:.1%} each."
    )


def findings(report: Mapping[str, Any], seeds: int) -> Iterator[dict[str, str]]:
    for code, find in (("endless_games", _endless_games), ("seat_advantage", _seat_advantage)):
        if message := find(report, seeds):
            yield {"code": code, "message": message}
