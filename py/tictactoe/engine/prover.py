"""Exact answers, from searches of different breadth run side by side, and the lines of play that show them."""

from tictactoe.engine.grid import first, members
from tictactoe.engine.knowledge import ANY, ANY_MOVE, Answer, key_of
from tictactoe.engine.node import Node
from tictactoe.engine.search import Search
from tictactoe.engine.table import Table
from tictactoe.engine.turns import race
from tictactoe.work import Work

PROMISES_KEPT = 20_000


class Prover(Search):
    def __init__(self, table_size: int) -> None:
        super().__init__(table_size)
        self._promises: Table[int] = Table(PROMISES_KEPT)
        """Scores, kept apart so that no search pushes them out."""

    def decide(self, node: Node, attacking: bool, plies: int = ANY) -> Work[Answer]:
        """Whether the mover (if `attacking`) or else the other side can force a win within `plies`."""
        answer = yield from race(self.prove(node, attacking, plies), self._by_threats(node, attacking, plies))
        assert answer is not None
        return answer

    def _by_threats(self, node: Node, attacking: bool, plies: int) -> Work[Answer | None]:
        """A win in which all or all but one of the attacker's moves are threats: most are, and they are found early."""
        for quiet in (0, 1):
            answer = yield from self.prove(node, attacking, plies, quiet)
            if answer.wins:
                return answer
        return None

    def line(self, node: Node, attacking: bool, plies: int, exact: bool) -> Work[list[int]]:
        """Play up to the winning move of a win that is known to take at most `plies`, or exactly that many."""
        cells = []
        while not (attacking and node.wins()):
            if exact and not attacking and plies > 2:
                move = (yield from self.decide(node, False, plies - 2)).move
                move = first(node.threats() or node.empty) if move == ANY_MOVE else move
            else:
                _, plies, move, _ = yield from self.decide(node, attacking, plies)
            cells.append(move)
            node, attacking, plies = node.play(move), not attacking, plies - 1
        return [*cells, first(node.wins())]

    def promise(self, node: Node, score: int) -> None:
        """Note a win or a loss that may get announced, so that later announcements are never slower."""
        key = key_of(node, True)
        self._promises.put(key, max(score, self._promises.get(key) or 0, key=abs))

    def promised(self, node: Node) -> int:
        """The fastest win or loss noted for this position, or for one that the last move may have come from; or 0."""
        scores, marks = [self._promises.get(key_of(node, True)) or 0], node.their_marks
        for cell in members(marks):
            before = Node(node.grid, 0, 0, marks ^ 1 << cell, node.empty | 1 << cell)
            if (score := self._promises.get(key_of(before, True)) or 0) < 0:
                scores.append(1 - score)
        return max(scores, key=abs)
