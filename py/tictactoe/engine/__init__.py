"""Exact answers: results, distances and the value of every move. docs/engine.md explains how they are proved.

Every long method is a generator that yields every few milliseconds, never reads the clock, and does the same on every
machine. It may be dropped at any point, or advanced in turns with others of the same Engine.
"""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial

from tictactoe.engine.analysis import SMALL, Analyzer
from tictactoe.engine.bitboard import Bitboard
from tictactoe.engine.book import Book, is_in_book, merged, with_line
from tictactoe.engine.general.gravity import GravityStates, Plan
from tictactoe.engine.general.misere import MisereStates
from tictactoe.engine.general.rule_states import RuleStates
from tictactoe.engine.general.search import GeneralSearch
from tictactoe.engine.grid import members
from tictactoe.engine.guided import Guide
from tictactoe.engine.pairs import find_pairing
from tictactoe.engine.prover import Prover
from tictactoe.engine.questions import ANY, Answer, Search, decide, decide_with_move
from tictactoe.results import UNPROVED, Analysis, Result
from tictactoe.rules.board import Board
from tictactoe.rules.position import Position
from tictactoe.rules.rule_sets import EXACT, FREESTYLE, GRAVITY, MISERE, RENJU, RuleSet
from tictactoe.rules.shape import Shape
from tictactoe.work import NodeCounter, Stream, T, U, Work, showing, sliced

__all__ = ["DEFAULT_TABLE_SIZE", "Engine"]

DEFAULT_TABLE_SIZE = 800_000

SEARCHES: dict[str, Callable[[Shape, RuleSet, int, NodeCounter], Search]] = {
    FREESTYLE: Prover,
    EXACT: Prover,
    RENJU: Prover,
    MISERE: partial(GeneralSearch, MisereStates),
    GRAVITY: partial(GeneralSearch, GravityStates),
}
"""The search of each rule set that has a fast one."""

ANY_RULES = partial(GeneralSearch, RuleStates)
"""The search of every other rule set. It knows only what the rule set tells it."""

Pairs = tuple[tuple[int, int], ...]


class Engine:
    """Proves positions of any shape and rules. It keeps about `table_size` proofs until the shape or rules change.

    Only `solve` and `analyze` consult the Connect Four `book`, and their answer's `source` says when they have.
    """

    def __init__(self, table_size: int = DEFAULT_TABLE_SIZE, book: Book | None = None) -> None:
        self.counter, self.book = NodeCounter(), book or Book()
        self._table_size = table_size
        self._latest: dict[tuple[Shape, str], Search] = {}

    @property
    def nodes(self) -> int:
        """How many positions all calls so far have visited."""
        return self.counter.nodes

    def solve(self, position: Position, promised: int = 0, *, with_book: bool = True) -> Stream[Analysis]:
        """Returns the proved result with a move that achieves it. Until then it yields an Analysis with no result.

        Up to 16 cells the distance is exact, and the move is the first in reading order of the best. If `promised` is
        the score of a true win or loss, the one reported is no slower.
        """
        if position.is_over:
            return _finished(position)
        search = self._search(position)
        entry = (yield from showing(UNPROVED, self.book.look_up(position))) if with_book else None
        if entry and entry.result:
            return (yield from self._sliced(position, with_line(replace(entry, moves=()), search, position)))
        solving = self._sliced(position, Analyzer(search, position, promised).solve())
        return (yield from merged(entry, solving) if entry else solving)

    def analyze(self, position: Position, promised: int = 0) -> Stream[Analysis]:
        """Yields what is proved of the position and of every move, and returns when all of it is exact."""
        if position.is_over:
            return _finished(position)
        search = self._search(position)
        entry = yield from showing(UNPROVED, self.book.look_up(position))
        if entry and entry.moves:
            return (yield from self._sliced(position, with_line(entry, search, position)))
        analyzing = self._sliced(position, Analyzer(search, position, promised).analyze())
        return (yield from merged(entry, analyzing) if entry else analyzing)

    def wins_within(self, position: Position, side: str, plies: int) -> Work[bool]:
        """Whether `side` has won, or can force a win within `plies` moves of both sides."""
        question = decide(self._search(position), position, side == position.mover, plies)
        return (yield from self._sliced(position, question)).wins

    def decide(self, position: Position, side: str, plies: int | None = None) -> Work[Answer]:
        """`wins_within` for an unfinished position, with the move that shows it. Without `plies` there is no limit."""
        limit = ANY if plies is None else plies
        return self._sliced(position, decide_with_move(self._search(position), position, side == position.mover, limit))

    def pairing(self, position: Board, attacker: str, patience: int = 500) -> Work[Pairs | None]:
        """Disjoint pairs of empty cells, one in every line still open to `attacker`; None if `patience` runs out.

        Under rules where a pairing proves nothing, there is none.
        """
        if (
            SEARCHES.get(position.rules) is not Prover
            or not position.rule_set.any_empty_cell
            or position.runs(attacker)
        ):
            return None
        node = Bitboard.of(position)
        yield
        lines = node.mine if attacker == position.mover else node.theirs
        found = yield from find_pairing(node.grid, lines, node.empty, patience)
        return found and tuple(sorted((min(members(pair)), max(members(pair))) for pair in found.pairs))

    def follow_up(self, board: Board) -> Plan | None:
        """Under gravity, how the side that has just moved stops every line by answering in the same column."""
        return GravityStates(board.shape, board.rule_set).plan(board) if board.rules == GRAVITY else None

    def ranked(self, position: Position) -> list[int]:
        """The legal moves in the order in which the engine tries them. It does no search, and proves nothing."""
        return self._search(position).ranked(position)

    def open_moves(self, position: Position, side: str) -> tuple[int, list[int]]:
        """`Search.open_moves`: how far the search for a win by `side` has got."""
        return self._search(position).open_moves(position, side == position.mover)

    def splits(self, position: Position) -> bool:
        """Whether searching the moves apart can help.

        It cannot on a small board, whose distances must be exact, nor in the book, nor where wins are found by threats.
        """
        if position.is_over or position.shape.size <= SMALL or is_in_book(position):
            return False
        return not (isinstance(search := self._search(position), Prover) and search.is_wide_open(position))

    def follow(self, board: Board, side: str, guide: Guide) -> None:
        """Let the `guide` lead the search for a win by `side` on `board`. It takes the place of any earlier one."""
        if isinstance(search := self._search(board), Prover):
            search.guides = {(board, side == board.mover): guide}

    def _sliced(self, board: Board, work: Generator[U, None, T]) -> Generator[U, None, T]:
        return sliced(work, self.counter, self._search(board).nodes_per_slice)

    def _search(self, board: Board) -> Search:
        """Each search has a table of its own, so only the latest is kept."""
        key = board.shape, board.rules
        if key not in self._latest:
            make = SEARCHES.get(board.rules, ANY_RULES)
            self._latest = {key: make(board.shape, board.rule_set, self._table_size, self.counter)}
        return self._latest[key]


def _finished(position: Position) -> Analysis:
    winner = position.winner
    return Analysis(Result(winner), None, 0, True) if winner else Analysis(Result.DRAW, None, None, True)
