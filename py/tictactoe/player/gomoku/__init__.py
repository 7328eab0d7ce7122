"""The Estimator for gomoku and its kin: a line wins, and no mark falls. It works for any size and k."""

from collections.abc import Sequence
from math import dist

from tictactoe.player.gomoku.evaluation import Network, Weights
from tictactoe.player.gomoku.layout import Layout, State
from tictactoe.player.gomoku.policy import Policy
from tictactoe.player.gomoku.renju import RenjuLayout
from tictactoe.player.gomoku.threats import FIVE, URGENT, Tactics, is_threatened, plausible_cells
from tictactoe.player.search import Recent
from tictactoe.rules.board import Board
from tictactoe.rules.marks import OTHER, O, X
from tictactoe.work import NodeCounter

WIDTH = 20
"""The most moves that are tried in a position below the root."""


class PatternEstimator:
    """Judges boards with the shape and rules of `board` by their patterns, in about `memory` bytes.

    `weights` are for the first player to move, and for the second; one set serves both.
    """

    nodes_per_slice = 40

    def __init__(self, board: Board, weights: Sequence[Weights], counter: NodeCounter, memory: int) -> None:
        shape, rule_set = board.shape, board.rule_set
        exact = not rule_set.overline_counts
        self.layout = Layout(shape, (exact, exact), memory) if rule_set.any_empty_cell else RenjuLayout(shape, memory)
        self._evaluate = [Network(each.units).evaluate for each in weights] * 2
        self.policies = [Policy(shape, each.policy) for each in weights] * 2
        self.confidence = weights[0].confidence
        self.first_look = Tactics(self.layout, self._evaluate, counter).first_look

    def of(self, board: Board) -> State:
        layout, sides = self.layout, _sides(board)
        marks = sum(layout.bits[side][cell] for side in (0, 1) for cell in board.holding(sides[side]))
        sums, side = layout.count(marks), sides.index(board.mover)
        return marks, sums, side, layout.planes(sums, side, marks)

    def play(self, state: State, cell: int) -> State:
        before, sums, side, _ = state
        layout = self.layout
        marks = before | layout.bits[side][cell]
        sums = layout.update(sums, before, marks, cell)
        return marks, sums, 1 - side, layout.planes(sums, 1 - side, marks)

    def evaluate(self, state: State) -> int:
        return self._evaluate[state[2]](state[3])

    def likely_moves(self, state: State, recent: Recent) -> tuple[list[int], list[int]]:
        policy, planes = self.policies[state[2]], state[3]
        threatened = is_threatened(planes)
        return policy.rank(planes, plausible_cells(planes, threatened), threatened, recent, WIDTH)

    def root_moves(
        self, board: Board, state: State, cells: Sequence[int], count: int, recent: Recent
    ) -> dict[int, int]:
        """Blocks of a four come first, then a quick win, which the policy is not fitted to find, then the likeliest."""
        marks, _, side, planes = state
        if marks.bit_count() < 2:
            cells = _opening_cells(board, cells, count)
        moves, costs = self.policies[side].rank(planes, cells, is_threatened(planes), recent, len(cells))
        blocks, quick_win = planes[3].translate(URGENT), self.first_look(state).best
        extra_costs = {move: cost - costs[0] for move, cost in zip(moves, costs, strict=True)}
        moves.sort(key=lambda move: (blocks[move] != FIVE, move != quick_win))
        return {move: extra_costs[move] for move in moves}


def _sides(board: Board) -> tuple[str, str]:
    return board.first, OTHER[board.first]


def _opening_cells(board: Board, cells: Sequence[int], count: int) -> list[int]:
    """Those of `cells` that are next to the middle or to a mark, but at least `count` of them.

    So early in a game, a search cannot tell that the others are worse.
    """
    shape = board.shape
    spots = [((shape.rows - 1) / 2, (shape.cols - 1) / 2), *map(shape.row_col, board.holding(X) + board.holding(O))]
    distance = {cell: min(dist(shape.row_col(cell), spot) for spot in spots) for cell in cells}
    nearest = sorted(cells, key=distance.__getitem__)
    return nearest[:count] + [cell for cell in nearest[count:] if distance[cell] < 1.5]
