"""A position's score, from a neural network with one hidden layer, whose inputs count the patterns on the board."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul

from tictactoe.player.gomoku.layout import Planes
from tictactoe.player.gomoku.patterns import BUILDERS, FORBIDDEN, OTHERS, Pattern, features_of, sums_of
from tictactoe.player.search import SCORE_UNIT

Rows = Sequence[Sequence[float]]

_FIELD = 22
"""The bits for each hidden unit. All the units are one integer, so that one addition updates them all."""
_HALF = 1 << _FIELD - 1


@dataclass(frozen=True)
class Weights:
    """All are in log-odds. `python -m training` fits them, and writes fitted.py."""

    units: Rows
    """Each hidden unit's bias, and its weight for each of the INPUTS. A unit that is above 0 adds to the mover's score
    if its number is even, and takes from it if that is odd."""
    policy: Rows
    """See `Policy`."""
    confidence: float
    """Turns the score of a search into the log-odds of winning the game."""


_OPEN_FOURS = {total: [1, 0] for total, patterns in sums_of(OTHERS).items() if Pattern.OPEN_FOUR in patterns}
INPUTS = [{total: row for total, row in features_of(BUILDERS).items() if total}, _OPEN_FOURS | {FORBIDDEN: [0, 1]}] * 2
"""For each plane, what a cell with each sum adds to the network's inputs. Most cells add nothing, and are skipped."""
_SKIPPED = [bytes(total for total in range(256) if total not in rows) for rows in INPUTS]
_RENUMBERED = [
    bytes.maketrans(bytes(rows), bytes(range(start := sum(map(len, INPUTS[:plane])), start + len(rows))))
    for plane, rows in enumerate(INPUTS)
]
"""They give the sums of the four planes different numbers, so that one table serves all."""


class Network:
    def __init__(self, units: Rows) -> None:
        self._signs = sum(_HALF << _FIELD * unit for unit in range(len(units)))
        bias, *columns = map(_packed, zip(*units, strict=True))
        self._bias, terms = bias + self._signs, []
        for rows in INPUTS:
            terms += [sum(map(mul, row, columns)) for row in rows.values()]
            del columns[: len(max(rows.values()))]
        self._term = terms.__getitem__

    def evaluate(self, planes: Planes) -> int:
        """The mover's score. Each unit is held with _HALF added, so its top bit says whether it is above 0."""
        units = sum(map(self._term, b"".join(map(bytes.translate, planes, _RENUMBERED, _SKIPPED))), self._bias)
        signs = units & self._signs
        active = units & signs - (signs >> _FIELD - 1)
        return (active + _HALF) % (2 * _HALF + 1) - _HALF  # As in the test for multiples of 11, this alternates signs.


def _packed(by_unit: Sequence[float]) -> int:
    return sum(round(weight * SCORE_UNIT) << _FIELD * unit for unit, weight in enumerate(by_unit))
