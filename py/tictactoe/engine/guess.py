"""The best move short of a proof: one that loses to no sequence of threats, and looks best a few moves on."""

from collections.abc import Sequence

from tictactoe.engine.evaluation import look_ahead
from tictactoe.engine.knowledge import Answer
from tictactoe.engine.node import Node
from tictactoe.engine.search import Search
from tictactoe.engine.turns import limited
from tictactoe.work import Work

CANDIDATES = 8
ROUNDS = ((2, 400), (4, 1600), (6, 6400))
"""For each round, the plies to look ahead, and the steps that one search by threats may take."""


class Guess:
    """`line` is the best play found so far, and is never empty. `moves` come most promising first."""

    def __init__(self, search: Search, node: Node, moves: Sequence[int]) -> None:
        self._search = search
        self._node = node
        self._moves = list(moves)
        self.line = [moves[0]]

    def improve(self) -> Work[None]:
        """Ends early if the mover wins by threats, which leaves the proof in the table."""
        node = self._node
        if node.grid.is_small:
            return  # The proof comes first.
        for depth, steps in ROUNDS:
            if (attack := (yield from self._threats(node, steps))) and attack.wins:
                self.line = [attack.move]
                return
            candidates = self._moves[:CANDIDATES]
            if not node.threats():
                danger = yield from self._threats(node.passed(), steps)
                if not danger or danger.wins:
                    candidates = yield from self._defences(steps)
            _, self.line = yield from look_ahead(self._search, node, depth, moves=candidates)
            self._moves.sort(key=lambda move: move != self.line[0])

    def _defences(self, steps: int) -> Work[list[int]]:
        """A few moves that threats are known not to beat; else those not known to lose; else the slowest to lose.

        The whole board is tried only while every move so far loses.
        """
        safe: list[int] = []
        doubtful: list[int] = []
        lost: dict[int, int] = {}
        for tried, move in enumerate(self._moves):
            if len(safe + doubtful) == CANDIDATES // 2 or (tried >= 3 * CANDIDATES and tried > len(lost)):
                break
            if tried == len(lost) and move != self.line[0]:
                self.line = [move]
            answer = yield from self._threats(self._node.play(move), steps)
            if answer is None:
                doubtful.append(move)
            elif answer.wins:
                lost[move] = answer.plies
            else:
                safe.append(move)
                if len(safe) == 1 and move != self.line[0]:
                    self.line = [move]
        return safe or doubtful or [max(lost, key=lost.__getitem__)]

    def _threats(self, node: Node, steps: int) -> Work[Answer | None]:
        return limited(steps, self._search.prove(node, True, quiet=0))
