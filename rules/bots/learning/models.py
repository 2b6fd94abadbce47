"""Makes the learned bot from its weights."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from librt.vecs import vec

from rules.bots.learning.bot import LearnedBot
from rules.bots.learning.network import SENSES, WIDTH, Network, Rows
from rules.bots.learning.traits import Names, TraitNamer
from rules.bots.learning.weights import Weights
from rules.engine.reading import Reader

if TYPE_CHECKING:
    from rules.rulesets import Ruleset


def _fill(rows: Rows, names: Names, weights: Mapping[str, list[float]], width: int) -> None:
    zeros = [0.0] * width
    rows.set_weights(vec[float]([x for name in names.index for x in weights.get(name, zeros)]))


def learned_bot(weights: Weights, ruleset: "Ruleset", reader: Reader) -> LearnedBot:
    moves, sights = Names(weights.moves, 0), Names(weights.sights, 0)
    network = Network(reader, TraitNamer(ruleset, weights, moves, sights))
    _fill(network.moves, moves, weights.moves, WIDTH)
    _fill(network.sights, sights, weights.sights, SENSES)
    return LearnedBot(network, weights.look_scale)
