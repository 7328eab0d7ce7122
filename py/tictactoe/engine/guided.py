"""Guided search: the attacker plays only the move that a guide names, quiet or not, and every defence is searched.

The guide need not see the end of the game, nor be right. Where it has led astray, the *attempt* fails, and the next
asks it for surer moves. What is proved stays in the table.
"""

from collections.abc import Callable

from tictactoe.engine.bitboard import Bitboard
from tictactoe.engine.depth_first import FAILURE, DepthFirstSearch, Moves
from tictactoe.engine.questions import ANY, Answer
from tictactoe.engine.threat_moves import PASS, replies
from tictactoe.engine.threat_search import ThreatFrame
from tictactoe.rules.board import Board
from tictactoe.rules.marks import EMPTY, OTHER
from tictactoe.work import NodeCounter, Work, batched, limited, race

Guide = Callable[[Board, int], Work[int | None]]
"""Searches a board for a legal move that seems to win. The higher the attempt's number, the surer it must be."""
ATTEMPTS = 24
BATCH = 8
"""So many steps of the threat search take as long as one of the guide's."""
STEPS_FOR_THREATS = 500
"""How long a position is searched for a win by threats before the guide is asked."""
PATIENCE, GROWTH = 500, 1.3
"""The steps for the guide to find any move but the first, and how they grow with each attempt."""
FIRST_VARIANT = 8
"""What fails in one attempt may win in the next, so each is a variant of its own."""


class GuidedFrame(ThreatFrame):
    """The position of `plain`, which follows from the board at the `start`."""

    def __init__(self, plain: ThreatFrame, start: Board, guide: Guide, attempt: int, search: DepthFirstSearch) -> None:
        super().__init__(plain.node, plain.attacking, ANY, 1, plain.killers, plain.last)
        self.question = self.question >> 8 << 8 | FIRST_VARIANT + attempt
        self._start, self._guide, self._attempt, self._search = start, guide, attempt, search

    def expand(self, counter: NodeCounter) -> Work[Answer | Moves]:
        found = yield from super().expand(counter)
        if not self.attacking:
            return replies(self.node, self.node.empty) if found[0] == [PASS] else found
        if self.must_block() or (isinstance(found, Answer) and found != FAILURE):
            return found
        if answer := (yield from limited(self._unguided(0), STEPS_FOR_THREATS)):
            return answer
        board = _board_of(self.node, self._start)
        both: Work[Answer | int | None] = race(self._guide(board, self._attempt), self._unguided(2))
        move = yield from both if board == self._start else limited(both, int(PATIENCE * GROWTH**self._attempt))
        return Moves([move], [1.0], [1.0]) if isinstance(move, int) else move or FAILURE

    def select(self) -> "GuidedFrame":
        plain = super().select()
        assert plain  # There is no limit, as there is no other attack to turn to.
        return GuidedFrame(plain, self._start, self._guide, self._attempt, self._search)

    def _unguided(self, quiet: int) -> Work[Answer | None]:
        return batched(self._search.run(ThreatFrame(self.node, True, ANY, quiet, self.killers, self.last)), BATCH)


def _board_of(node: Bitboard, start: Board) -> Board:
    plies = start.cells.count(EMPTY) - node.empty.bit_count()
    mover, cells = OTHER[start.mover] if plies % 2 else start.mover, range(node.grid.size)
    marks = (EMPTY if node.empty >> cell & 1 else mover if node.marks >> cell & 1 else OTHER[mover] for cell in cells)
    return start.with_cells("".join(marks))
