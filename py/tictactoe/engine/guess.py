"""The best move short of a proof: one that loses to no sequence of threats, and looks best a few moves on."""

from collections.abc import Sequence

from tictactoe.engine.evaluation import look_ahead
from tictactoe.engine.knowledge import ANY, key_of
from tictactoe.engine.node import Node
from tictactoe.engine.search import Search
from tictactoe.engine.turns import limited
from tictactoe.work import Work

CANDIDATES = 8
DEPTH = 6
SUSPICION = 600
"""The steps spent on trying to refute a candidate by threats before it counts as safe."""


class Guess:
    """`line` is the best play found so far, and is never empty. `moves` come most promising first."""

    def __init__(self, search: Search, node: Node, moves: Sequence[int]) -> None:
        self._search = search
        self._node = node
        self._moves = moves
        self.line = [moves[0]]

    def improve(self) -> Work[None]:
        if self._node.grid.is_small:
            return  # The proof comes first.
        safe = yield from self._safe_moves()
        for depth in range(2, DEPTH + 1, 2):
            if safe := [move for move in safe if not self._is_refuted(move)]:
                _, self.line = yield from look_ahead(self._search, self._node, depth, moves=safe)
                safe.sort(key=lambda move: move != self.line[0])

    def _safe_moves(self) -> Work[list[int]]:
        """The first few candidates that threats do not beat. The whole board is tried only while there is none."""
        safe: list[int] = []
        longest, stubborn = 0, self._moves[0]
        for tried, move in enumerate(self._moves):
            if len(safe) == CANDIDATES or (safe and tried >= 3 * CANDIDATES):
                break
            if self._node.wins() >> move & 1:
                return [move]
            if not safe:
                self.line = [move]
            answer = yield from limited(SUSPICION, self._search.prove(self._node.play(move), True, quiet=0))
            if not (answer and answer.wins):
                safe.append(move)
            elif answer.plies > longest:
                longest, stubborn = answer.plies, move
        if not safe:
            self.line = [stubborn]
        return safe

    def _is_refuted(self, move: int) -> bool:
        answer = self._search.knowledge.recall(key_of(self._node.play(move), True), ANY)
        return bool(answer and answer.wins)
