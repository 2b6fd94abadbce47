"""A record of practice games, as arrays."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from rules.bots.learning.practice import Record, Sparse

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


def _array(values: Any) -> Any:
    return np.asarray(memoryview(values))


def _matrix(rows: Sparse, width: int) -> csr_array:
    parts = _array(rows.values), _array(rows.columns), _array(rows.ends)
    return csr_array(parts, shape=(len(rows.ends) - 1, width))


@dataclass(frozen=True)
class Batch:
    """`practice.Record` says what each array holds."""

    traits: csr_array
    times: Floats
    looks: Floats
    sights: csr_array
    option_ends: Ints
    taken: Ints
    stretch: Ints
    first: Ints
    player: Ints
    leads: Floats
    moments: Ints
    margins: Floats
    results: Floats
    lengths: Ints

    @classmethod
    def of(cls, record: Record, move_traits: int, sight_traits: int) -> "Batch":
        matrices = {
            "traits": _matrix(record.traits, move_traits),
            "sights": _matrix(record.sights, sight_traits),
        }
        arrays = cls.__dataclass_fields__.keys() - matrices.keys()
        # A designer's estimate may be infinite, or no number.
        finite = {
            name: np.nan_to_num(_array(getattr(record, name)), True, 0, 0, 0) for name in arrays
        }
        return cls(**matrices, **finite)
