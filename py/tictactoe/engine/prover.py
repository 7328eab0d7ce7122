"""Exact answers, from searches of different breadth run side by side, and the lines of play that show them."""

from tictactoe.engine.grid import first, members
from tictactoe.engine.node import Node
from tictactoe.engine.search import ANY, ANY_MOVE, Answer, Search, key_of
from tictactoe.engine.turns import race
from tictactoe.work import Work


class Prover(Search):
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
                _, plies, move, *_ = yield from self.decide(node, attacking, plies)
            cells.append(move)
            node, attacking, plies = node.play(move), not attacking, plies - 1
        return [*cells, first(node.wins())]

    def promise(self, node: Node, move: int, plies: int) -> None:
        """Note that `move` wins within `plies`, so that `promised` finds it whatever the reply."""
        if plies > 1:
            after = node.play(move)
            self.learn(key_of(after, False), Answer(True, plies - 1, first(after.threats() or after.empty)))

    def promised(self, node: Node) -> int:
        """The plies within which the mover wins, going by what was proved one move earlier; ANY if nothing was."""
        marks, plies = node.their_marks, ANY
        for cell in members(marks):
            before = Node(node.grid, 0, 0, marks ^ 1 << cell, node.empty | 1 << cell)
            if (answer := self.known(key_of(before, False), ANY)) and answer.wins:
                plies = min(plies, answer.plies - 1)
        return plies
