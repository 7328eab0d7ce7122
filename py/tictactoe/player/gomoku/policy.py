"""The probability that each move is best: the *policy*.

A cell's policy is a sum of weights, one from each of eight planes: the four of patterns, the mover's *heat*, the
distance from the edges, and the offset from each of the last two moves. All the cells are looked up at once, by
translating the planes through tables. Which tables depends on the *context*: how much each side has to attack with.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product
from math import exp, log, sqrt
from operator import mul
from struct import Struct

from tictactoe.player.gomoku.layout import GROUPS, Planes
from tictactoe.player.gomoku.patterns import BUILDERS, Pattern, features_of, table_of
from tictactoe.player.search import COST_UNIT, NO_MOVE, Recent
from tictactoe.rules.shape import Shape

CONTEXTS = 10
HOT = 3
_HEAT = table_of(
    BUILDERS, lambda patterns: HOT if max(patterns, default=0) >= Pattern.OPEN_THREE else len(patterns) > 0
)
"""The heat that a cell gives off: 1 if a mark there would make any of the BUILDERS, and HOT if it would threaten."""
_SPREAD = ((0, 2, 2, 2), (2, 2, 1, 0), (2, 1, 2, 0), (2, 0, 0, 2))
"""How much of that reaches a cell so many rows and columns away: 2 if it is in line, and 1 at a knight's move."""

_NEAR = list(product(range(5), repeat=2))
"""A plane of places has the number of each cell's pair of distances in this list, and for other cells its length."""
_EDGES = {place: [pair.count(distance) for distance in range(4)] for place, pair in enumerate(_NEAR)}
_OFFSETS = {
    place: [sorted(pair) == [near, far] for far in range(1, 5) for near in range(far + 1)]
    for place, pair in enumerate(_NEAR)
}
FEATURES: list[dict[int, Sequence[float]]] = [
    *map(features_of, GROUPS),  # type: ignore[list-item]
    {heat: [heat / 20, sqrt(heat / 20)] for heat in range(256)},
    *(_EDGES, _OFFSETS, _OFFSETS),  # type: ignore[list-item]
]
"""For each plane, the features of a cell with each byte. A context has a weight for each feature."""

_UNIT = 4
"""A cell's policy is a byte: its log-odds, times this."""
_RANGES = ((-4, 56), (-6, 10), (-4, 48), (-8, 24), (-4, 56), (-14, 0), (-2, 10), (-1, 8))
"""What each plane may add to it. Their widths add up to 255."""
_ODDS = [exp(policy / _UNIT) for policy in range(256)]
PLY_COST = 2
"""What every move costs on top of its own cost."""


def context_of(planes: Planes, threatened: bool) -> int:
    """0 if the mover is threatened. The others go by whether each side has few, some or many cells that are HOT."""
    if threatened:
        return 0
    own, enemy = planes[0].translate(_HEAT).count(HOT), planes[2].translate(_HEAT).count(HOT)
    return 1 + 3 * min(own // 4, 2) + min(enemy // 4, 2)


class Policy:
    """Ranks the moves of one shape, by a row of `weights` for each context. The weights are in log-odds."""

    def __init__(self, shape: Shape, weights: Sequence[Sequence[float]]) -> None:
        self._shape, self._size, width = shape, shape.size, shape.cols + 3
        self._tables = cache(lambda context: _tables(weights[context]))
        self._offsets = cache(self._offsets_from)
        self._edges = _places(*([min(at, side - 1 - at, 4) for at in range(side)] for side in (shape.rows, shape.cols)))
        # Heat is spread by one multiplication. Three spare bytes after each row keep it from wrapping round.
        self._rows, self._padded = Struct(f"{shape.cols}s" * shape.rows), Struct(f"{shape.cols}s3x" * shape.rows)
        self._margin, offsets = 3 * width + 3, product(range(-3, 4), repeat=2)
        self._spread = sum(
            _SPREAD[abs(row)][abs(col)] << 8 * (self._margin + row * width + col) for row, col in offsets
        )

    def inputs(self, planes: Planes, recent: Recent) -> tuple[bytes, ...]:
        """The eight planes."""
        padded, margin = self._padded, self._margin
        sources = int.from_bytes(padded.pack(*self._rows.unpack(planes[0].translate(_HEAT))), "little")
        heat = padded.unpack_from((sources * self._spread).to_bytes(padded.size + 2 * margin, "little"), margin)
        return *planes, b"".join(heat), self._edges, self._offsets(recent[0]), self._offsets(recent[1])

    def rank(
        self, planes: Planes, cells: Iterable[int], threatened: bool, recent: Recent, width: int
    ) -> tuple[list[int], list[int]]:
        """The `width` likeliest of `cells`, best first, and the cost of each."""
        terms = map(bytes.translate, self.inputs(planes, recent), self._tables(context_of(planes, threatened)))
        policy = sum(map(int.from_bytes, terms)).to_bytes(self._size)
        moves = sorted(cells, key=policy.__getitem__, reverse=True)[:width]
        policies = [policy[move] for move in moves]
        certain = round(COST_UNIT * log(sum(map(_ODDS.__getitem__, policies)) or 1)) + PLY_COST
        return moves, [certain - COST_UNIT // _UNIT * each for each in policies]

    def _offsets_from(self, move: int) -> bytes:
        shape = self._shape
        row, col = (-5, -5) if move == NO_MOVE else shape.row_col(move)
        return _places([abs(at - row) for at in range(shape.rows)], [abs(at - col) for at in range(shape.cols)])


def _places(down: list[int], across: list[int]) -> bytes:
    """The plane of places, given a distance for each row and for each column."""
    return bytes([5 * one + other if one < 5 > other else len(_NEAR) for one in down for other in across])


def _tables(weights: Sequence[float]) -> list[bytes]:
    """For each plane, a translation table from a cell's byte to its policy, less the low end of the range."""
    tables, rest = [], iter(weights)
    for rows, (low, high) in zip(FEATURES, _RANGES, strict=True):
        own, table = [next(rest) for _ in rows[0]], bytearray([-low] * 256)
        for byte, row in rows.items():
            table[byte] = min(max(round(_UNIT * sum(map(mul, own, row))), low), high) - low
        tables.append(bytes(table))
    return tables
