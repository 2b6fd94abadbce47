"""A record of practice games, as arrays."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from rules.bots.learning.network import POSITION
from rules.bots.learning.practice import PULLS, Record, Sparse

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

    sights: csr_array
    positions: Floats
    stretch: Ints
    surprises: Floats
    pulls: csr_array
    first: Ints
    player: Ints
    leads: Floats
    moments: Ints
    margins: Floats
    results: Floats
    lengths: Ints

    @classmethod
    def of(cls, record: Record, move_traits: int, sight_traits: int) -> "Batch":
        matrices: dict[str, Any] = {
            "pulls": _matrix(record.pulls, move_traits * PULLS),
            "sights": _matrix(record.sights, sight_traits),
        }
        others = cls.__dataclass_fields__.keys() - matrices.keys()
        arrays = {name: _array(getattr(record, name)) for name in others}
        for name in ("leads", "margins"):
            # A designer's estimate may be infinite, or no number.
            arrays[name] = np.nan_to_num(arrays[name], posinf=0, neginf=0).clip(-1e12, 1e12)
        arrays["positions"] = arrays["positions"].reshape(-1, POSITION)
        return cls(**matrices, **arrays)


def ridge(features: Any, errors: Any, stiffness: float) -> Floats:
    """Returns the change of weights that best mends the errors, held back by the `stiffness`.

    Each batch moves the weights so, and no sums over earlier ones need be kept.
    """
    # Single precision is twice as fast, and the stiffness keeps the system well away from singular.
    features = features.astype(np.float32, copy=False)
    gram = features.T @ features
    gram[np.diag_indices_from(gram)] += stiffness
    return np.linalg.solve(gram, features.T @ errors.astype(np.float32)).astype(np.float64)
