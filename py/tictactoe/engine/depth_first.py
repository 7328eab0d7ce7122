"""The driver that the proof-number search and the threat search share.

Both are best-first: they give each move a *proof number*, an estimate of the work left to prove it, and follow the
easiest. To save memory they go depth first, and stay below a position until its numbers reach a limit that says that
another has become easier. The driver keeps its own stack, so a deep search is no burden on the interpreter's.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple, Self

from tictactoe.engine.bitboard import Bitboard
from tictactoe.engine.cache import PackedCache
from tictactoe.engine.cutoffs import carrier_holds
from tictactoe.engine.questions import ANY, ANY_MOVE, Answer
from tictactoe.engine.transposition import TranspositionTable, key_of
from tictactoe.work import NodeCounter, Work

FAILURE = Answer(False, 0)
"""No win was found. It claims only that there is none in 0 plies, so it proves nothing."""

Saved = tuple[list[int], list[float], list[float], int, int, int, int, int]
"""An unfinished Frame: its Moves, its `defence` and `killer`, and the nodes that it has taken."""


class Moves(NamedTuple):
    """The `cells` to search, and two numbers for each. Any defence left out loses within `longest` plies.

    The `second_numbers` are disproof numbers in the proof-number search, and factors in the threat search.
    `carrier` is this position's own part of the carrier of a win, or 0 if the win will have none.
    """

    cells: list[int]
    proof_numbers: list[float]
    second_numbers: list[float]
    longest: int = 0
    carrier: int = 0


class Frame(ABC):
    """A position on the search's path. A subclass says which moves to search, and in what order.

    It holds its moves' numbers itself. A move only ever comes back with an answer or a higher number, so the search
    advances even if the tables forget everything. `variant`, below 256, keeps different searches' numbers apart.
    """

    is_complete: bool
    """Whether every attack that can matter is searched, so that finding no win proves that there is none."""

    def __init__(self, node: Bitboard, attacking: bool, plies: int, variant: int) -> None:
        self.node, self.attacking, self.plies = node, attacking, plies
        self.key = key_of(node, attacking)
        self.question = (self.key << 10 | plies) << 8 | variant
        self.index = self.start = 0

    @abstractmethod
    def expand(self, counter: NodeCounter) -> Work[Answer | Moves]:
        """The answer if it takes no search, or else the moves to search."""

    @abstractmethod
    def select(self) -> "Frame | None":
        """Set `index` to the easiest move, and give the position after it; None if this one has reached its limit."""

    @abstractmethod
    def update(self, child: Self) -> None:
        """Take in the numbers of the position after the current move, which has reached its limit."""

    def learn(self, answer: Answer) -> None:  # noqa: B027 - Only the threat search has a use for it.
        """Take note of this position's answer, whether it was searched for or in the table."""

    def open(self, saved: Saved | None, counter: NodeCounter) -> Work[Answer | None]:
        """Get ready to search, from the start or from what was `saved`; or return the answer."""
        if saved is None:
            found = yield from self.expand(counter)
            if isinstance(found, Answer):
                return found
            saved = (*found, ANY_MOVE, ANY_MOVE, 0)
        self.moves, self.proof_numbers, self.second_numbers = saved[:3]
        self.longest, self.carrier, self.defence, self.killer, nodes = saved[3:]
        self.start = counter.nodes - nodes  # As if all the work on this position had been done in one visit.
        return None

    def saved(self, nodes: int) -> Saved:
        moves = self.moves, self.proof_numbers, self.second_numbers, self.longest, self.carrier
        return *moves, self.defence, self.killer, nodes

    def absorb(self, answer: Answer) -> Answer | None:
        """Take in the answer after the current move, and give this position's if that settles it."""
        move = self.moves[self.index]
        if answer.wins == self.attacking:
            plies = answer.plies + 1 if answer.wins else self.plies
            return Answer(answer.wins, plies, move, answer.carrier and answer.carrier | 1 << move)
        self.rule_out(move, answer)
        if self.moves:
            return None
        return Answer(False, self.plies) if self.attacking else Answer(True, self.longest, self.defence, self.carrier)

    def rule_out(self, move: int, answer: Answer) -> None:
        """Drop the current `move`, which has failed. Of the defences that fail, the longest is remembered.

        A move outside the answer's carrier fails too, since it would even together with `move`. But a position that
        is to have a carrier of its own must search all its moves, as that is the union of theirs.
        """
        self.drop(self.index)
        if answer.wins and (answer.plies >= self.longest or self.defence == ANY_MOVE):
            self.longest, self.defence = max(self.longest, answer.plies + 1), move
        if self.carrier:
            self.carrier = answer.carrier and self.carrier | answer.carrier | 1 << move
        elif answer.carrier and carrier_holds(self.node, move):
            for index in reversed(range(len(self.moves))):
                if not answer.carrier >> self.moves[index] & 1:
                    self.drop(index)

    def drop(self, index: int) -> None:
        del self.moves[index], self.proof_numbers[index], self.second_numbers[index]

    def plies_after_move(self) -> int:
        return self.plies - (self.plies != ANY)


class DepthFirstSearch:
    """Runs searches that share a table of about `size` answers, and one of fewer unfinished positions."""

    def __init__(self, size: int, counter: NodeCounter) -> None:
        self.table = TranspositionTable(size)
        self._counter = counter
        self._unfinished = PackedCache[Saved | tuple[()]](size * 3 // 4)
        """How far each question has got; () where a search that is not complete found no win."""

    def run(self, frame: Frame) -> Work[Answer | None]:
        """The proved answer for `frame`, which has no limit; or None if its search is not complete and finds no win."""
        counter, path = self._counter, list[Frame]()
        while True:
            yield
            counter.nodes += 1
            if answer := self.table.recall(frame.key, frame.plies):
                frame.learn(answer)
            elif (saved := self._unfinished.load(frame.question)) == ():
                answer = FAILURE
            elif answer := (yield from frame.open(saved or None, counter)):
                self._close(frame, answer, 0)
            else:
                path.append(frame)
            while answer:
                if not path:
                    return answer if answer.wins or frame.is_complete else None
                if answer := path[-1].absorb(answer):
                    frame = path.pop()
                    self._close(frame, answer, counter.nodes - frame.start)
            frame = self._next_position(path)

    def _close(self, frame: Frame, answer: Answer, nodes: int) -> None:
        if answer.wins or frame.is_complete:
            self.table.record(frame.key, answer, nodes)
            self._unfinished.discard(frame.question)
            frame.learn(answer)
        else:
            self._unfinished.store(frame.question, (), nodes)

    def _next_position(self, path: list[Frame]) -> Frame:
        """Back up to a position that is within its limit, and take its easiest move."""
        while (child := path[-1].select()) is None:
            frame = path.pop()
            nodes = self._counter.nodes - frame.start
            self._unfinished.store(frame.question, frame.saved(nodes), nodes)
            path[-1].update(frame)
        return child
