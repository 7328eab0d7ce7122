"""The playing search, for every rule set: iterative deepening alpha-beta with a transposition table.

Depth is not counted in plies. Each move has a *cost*, which is greater the less likely the move is to be best, and a
line ends when its costs have used up the depth. So forced lines are followed far, and unlikely moves briefly or not at
all. Since moves are dropped, what the search finds is an estimate, even where that is a win.

All knowledge of the game comes from an `Estimator`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import tanh
from typing import Generic, Protocol, TypeVar

from tictactoe.engine.cache import Cache
from tictactoe.engine.scores import win_in
from tictactoe.player.threats import OpenLines
from tictactoe.rules.board import Board
from tictactoe.rules.marks import EMPTY, OTHER
from tictactoe.rules.shape import Shape
from tictactoe.work import NodeCounter, Stream, Work, showing

S = TypeVar("S")

WIN_UNIT = 1_000_000
"""A win or loss that the search sees has its exact score (see `engine.scores`), times this."""
DECIDED = WIN_UNIT - 1
"""A score above this is a win, and one below its negative is a loss."""
INFINITY = 1000 * WIN_UNIT
SCORE_UNIT = 1000
"""Any other score is the log of the odds of winning, times this."""
COST_UNIT = 8
"""A move's cost is minus the log of the probability that it is best, times this."""

STEP = COST_UNIT
"""The depth that each iteration adds."""
MAX_DEPTH = 40 * COST_UNIT
MARGIN = 12
"""A move is dropped if it costs this much more than the depth left, unless all the moves before it lose."""
FUTILITY = 30
"""A position is not searched if its evaluation is this far outside the window, for each unit of depth left."""
WINNING, RAISE = 1000, 1000
"""At each depth a hunt first asks for a score over WINNING, and then for one that is RAISE above the best so far."""
GOAL, GOAL_STEP, LEAST_DEPTH = 3000, 700, 5 * STEP
"""It ends with a score over GOAL, found at this depth or more. Each further attempt adds a step to the goal."""

ENTRY_BYTES = 450
NO_MOVE = -1
FOREVER = 1 << 20
"""The depth of an entry that no search can change."""

Recent = tuple[int, int]
"""The last move and the one before it. Either may be NO_MOVE."""


@dataclass(frozen=True)
class Estimate:
    """A move, as the first of the `line` of play that is expected, and what it is worth to the side that makes it.

    `chance` is that side's expected share of the point. Exactly 0 or 1 means that the search sees the game's end,
    which is still no proof.
    """

    chance: float
    line: tuple[int, ...]
    score: int = 0


class Entry:
    """What the table holds of a position: a search to `depth` put the mover's score between `low` and `high`."""

    __slots__ = ("best", "costs", "depth", "evaluation", "high", "low", "moves")

    def __init__(self, score: int, depth: int, best: int = NO_MOVE) -> None:
        self.low = self.high = score
        self.depth = depth
        self.best = best
        self.evaluation = None if depth in (FOREVER, -FOREVER) else score
        """None if the position is settled, or its move is forced."""
        self.moves: Sequence[int] = ()
        self.costs: Sequence[int] = ()

    def worth(self) -> int:
        """How much search would be lost if the table forgot this entry. A settled one is seen again at first look."""
        return 0 if self.depth == FOREVER else self.depth

    def replies(self) -> list[tuple[int, int]]:
        """Each move with its cost, cheapest first. The best move of an earlier search counts as the cheapest."""
        replies = list(zip(self.moves, self.costs, strict=True))
        if self.best not in (NO_MOVE, self.moves[0]):
            del replies[self.moves.index(self.best)]
            replies.insert(0, (self.best, self.costs[0]))
        return replies


class Estimator(Protocol[S]):
    """Judges the positions of one shape and rule set without a search. A *state* is its own form of a position."""

    nodes_per_slice: int
    confidence: float
    """The factor that turns the log-odds of a search's score into the log-odds of winning the game."""

    def of(self, board: Board, /) -> S: ...

    def play(self, state: S, cell: int, /) -> S:
        """The state after a legal move that completes no line."""

    def evaluate(self, state: S, /) -> int:
        """The mover's score, with no regard to threats."""

    def first_look(self, state: S, /) -> Entry:
        """The mover's score, with the greatest depth at which it may stand in for a search.

        That is 0 in a quiet position, FOREVER in a settled one, and negative where a threat must be played out.
        """

    def likely_moves(self, state: S, recent: Recent) -> tuple[Sequence[int], Sequence[int]]:
        """The legal moves that are worth a search, cheapest first, and their costs. With none, the game is a draw."""

    def root_moves(self, board: Board, state: S, cells: Sequence[int], count: int, recent: Recent) -> dict[int, int]:
        """At least `count` of `cells`, in the order in which to try them, each with its cost above the cheapest."""


class Search(Generic[S]):
    """Keeps a table of about `memory` bytes from one call to the next.

    A position's *key* has a bit for each side and cell. Its lowest bit is set if the second player is to move.
    """

    def __init__(self, estimator: Estimator[S], shape: Shape, counter: NodeCounter, memory: int) -> None:
        self.estimator, self.counter = estimator, counter
        self._table: Cache[Entry] = Cache(memory // ENTRY_BYTES, Entry.worth)
        self._key_changes = [[1 | 2 << side * shape.size + cell for cell in range(shape.size)] for side in (0, 1)]
        self._size, self._pause_at = shape.size, 0

    def estimates(
        self, board: Board, cells: Sequence[int], count: int, recent: Recent = (NO_MOVE, NO_MOVE)
    ) -> Stream[tuple[Estimate, ...]]:
        """Yields the `count` best of the legal moves `cells` so far, best first, and returns when depth is no more use.

        The first yield comes at once. Moves that look the same keep their order.
        """
        win = WIN_UNIT * win_in(board.cells.count(EMPTY), 1)
        line_ends = OpenLines(board, board.mover).line_ends
        completing = [cell for cell in cells if cell in line_ends]
        if completing and (board.rule_set.line_wins or len(completing) == len(cells)):
            best = tuple(self._estimate(win if board.rule_set.line_wins else -win, (cell,)) for cell in completing)
            yield best[:count]
            return best[:count]
        key, state = self._key(board), self.estimator.of(board)
        others = [cell for cell in cells if cell not in line_ends]
        costs = self.estimator.root_moves(board, state, others, count, recent)
        moves, count = list(costs), min(count, len(costs))
        best = tuple(self._estimate(self.estimator.evaluate(state), (move,)) for move in moves[:count])
        yield best
        for depth in range(0, MAX_DEPTH, STEP):
            found: tuple[Estimate, ...] = ()
            for place, move in enumerate(moves):
                alpha = found[-1].score if len(found) == count else -INFINITY
                cost = 0 if place < count else costs[move]
                if cost > depth + 2 * MARGIN and alpha > -DECIDED:
                    continue
                score = yield from showing(best, self._root_score(key, state, move, recent[0], depth, cost, alpha))
                if score > alpha:
                    found += (self._estimate(score, self._line(key, move)),)
                    found = tuple(sorted(found, key=lambda estimate: -estimate.score)[:count])
                    if len(found) == count and (found[0].score > -DECIDED or not depth):
                        best = found
            best = found
            leaders = [estimate.line[0] for estimate in best]
            moves = leaders + [move for move in moves if move not in leaders]
            yield best
            if abs(best[0].score) > DECIDED and (depth >= 3 * STEP or best[0].score > 0):
                break
        return best

    def hunt(self, board: Board, attempt: int) -> Work[int | None]:
        """A move that seems to win: the engine's `Guide`. It needs no exact scores, and so finds one far sooner."""
        key, state, goal = self._key(board), self.estimator.of(board), GOAL + attempt * GOAL_STEP
        costs = self.estimator.root_moves(board, state, board.legal_cells, 1, (NO_MOVE, NO_MOVE))
        known = self._table.get(key)
        moves = sorted(costs, key=lambda move: not known or move != known.best)
        for depth in range(0, MAX_DEPTH, STEP):
            alpha = WINNING
            for place, move in enumerate(moves.copy()):
                left = depth - (costs[move] if place else 0)
                while left >= -2 * MARGIN:
                    score = -(yield from self._score(key, state, move, NO_MOVE, left, -alpha - 1, -alpha))
                    if score > DECIDED or (score > goal and left == depth >= LEAST_DEPTH):
                        return move
                    if score <= alpha:
                        break
                    alpha, left = score + RAISE, depth
                    moves.insert(0, moves.pop(moves.index(move)))
        return None

    def _root_score(self, key: int, state: S, move: int, last: int, depth: int, cost: int, alpha: int) -> Work[int]:
        """The score of a move at the root, or at most `alpha` if the move is no better than that."""
        if alpha > -INFINITY:
            score = -(yield from self._score(key, state, move, last, depth - cost, -alpha - 1, -alpha))
            if score <= alpha:
                return score
        return -(yield from self._score(key, state, move, last, depth, -INFINITY, -alpha))

    def _score(self, key: int, state: S, move: int, last: int, depth: int, alpha: int, beta: int) -> Work[int]:
        """The opponent's score after `move` is played in the position of `key` and `state`, which `last` led to.

        A score of `alpha` or less is an upper bound, and one of `beta` or more is a lower bound.
        """
        key ^= self._key_changes[key & 1][move]
        entry = self._table.get(key)
        if entry:
            low, high = entry.low, entry.high
            if (entry.depth >= depth or low > DECIDED or high < -DECIDED) and (low >= beta or low == high):
                return low
            if high <= alpha and (entry.depth >= depth or high < -DECIDED):
                return high
        estimator, counter = self.estimator, self.counter
        counter.nodes += 1
        if counter.nodes >= self._pause_at:
            yield
            self._pause_at = counter.nodes + estimator.nodes_per_slice
        is_new = not entry
        if not entry:
            state = estimator.play(state, move)
            self._table.put(key, entry := estimator.first_look(state))
            if entry.depth >= depth:
                return entry.low
        if (evaluation := entry.evaluation) is not None and alpha > -DECIDED and beta < DECIDED:
            slack = FUTILITY * (depth + COST_UNIT if depth > 0 else COST_UNIT)
            if evaluation - slack >= beta or evaluation + 2 * slack <= alpha:
                return evaluation
        if not is_new:
            state = estimator.play(state, move)  # Only now, since it is the slowest step and may not be needed.
        if not entry.moves:
            entry.moves, entry.costs = estimator.likely_moves(state, (move, last))
            if not entry.moves:
                self._table.put(key, Entry(0, FOREVER))
                return 0

        least = entry.costs[0]
        best, floor, full = -INFINITY, alpha, depth - least
        for reply, cost in entry.replies():
            if best == -INFINITY:
                score = -(yield from self._score(key, state, reply, move, full, -beta, -floor))
            else:
                if best < -DECIDED:
                    cost = (cost + least) // 2
                elif cost - least > depth + MARGIN or depth <= 0:
                    break
                score = -(yield from self._score(key, state, reply, move, depth - cost, -floor - 1, -floor))
                if score > floor and (score < beta or (cost > least and full > 0)):
                    score = -(yield from self._score(key, state, reply, move, full, -beta, -floor))
            if score > best:
                if score > floor or best < -DECIDED:
                    entry.best = reply
                best = score
                if score >= beta:
                    break
                floor = max(floor, score)
        entry.depth = depth
        entry.low, entry.high = (best if best > alpha else -INFINITY), (best if best < beta else INFINITY)
        return best

    def _key(self, board: Board) -> int:
        sides = board.first, OTHER[board.first]
        marks = sum(self._key_changes[side][cell] - 1 for side in (0, 1) for cell in board.holding(sides[side]))
        return marks + sides.index(board.mover)

    def _line(self, key: int, move: int) -> tuple[int, ...]:
        """`move`, and the best moves after it as far as the table has them."""
        line = []
        while move != NO_MOVE:
            line.append(move)
            key ^= self._key_changes[key & 1][move]
            move = entry.best if (entry := self._table.get(key)) else NO_MOVE
        return tuple(line)

    def _estimate(self, score: int, line: tuple[int, ...]) -> Estimate:
        if abs(score) > DECIDED:
            return Estimate(float(score > 0), line, score)
        return Estimate((1 + 0.999 * tanh(self.estimator.confidence * score / SCORE_UNIT / 2)) / 2, line, score)
