"""The registry of studies: the questions that a job or a command can ask, by their `kind`."""

from rules.problems import Refused, quoted, suggestion
from simulations.play.plans import Plan
from simulations.studies.balance import Balance
from simulations.studies.base import Options, Simulation, Study
from simulations.studies.ladder import Ladder
from simulations.studies.matchups import Matchups
from simulations.studies.player_counts import PlayerCounts
from simulations.studies.sweeps import Sweep, Variations
from simulations.studies.tournament import Tournament
from simulations.studies.tuning import Tuning

__all__ = ["STUDIES", "Options", "Simulation", "Study", "make_study", "study_named"]

STUDIES: dict[str, type[Study]] = {
    each.kind: each
    for each in (
        Simulation,
        Balance,
        PlayerCounts,
        Ladder,
        Tournament,
        Sweep,
        Variations,
        Tuning,
        Matchups,
    )
}


def study_named(kind: str) -> type[Study]:
    if kind not in STUDIES:
        raise Refused(f"There is no study {quoted(kind)}. {suggestion(kind, STUDIES)}")
    return STUDIES[kind]


def make_study(kind: str, plan: Plan, options: Options) -> Study:
    return study_named(kind)(plan, options)
