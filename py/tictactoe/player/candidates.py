"""The moves that look best in a position that is not proved, as Analyze shows them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import dist

from tictactoe.player.estimators import FITTED_RULES
from tictactoe.player.search import WINNING, Estimate
from tictactoe.results import UNPROVED, Analysis, Candidate, Result
from tictactoe.rules.board import Board
from tictactoe.rules.marks import OTHER
from tictactoe.solvers.search_board import SymmetricBoard
from tictactoe.work import Stream, Work, mapped, until

Estimates = Callable[[Board, Sequence[int], int], Stream[tuple[Estimate, ...]]]
"""The type of `Player.estimates`."""

CANDIDATES = 3
LONGEST_LINE = 12
LEAST_CHANCE = 0.01


def shown_chance(chance: float) -> float:
    """A chance as it is shown: never so sure that it could pass for a proof."""
    return round(min(max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE), 2)


class Shortlist:
    """The `count` moves that look best, among those that are not proved to lose."""

    def __init__(self, estimates: Estimates, board: Board, count: int, first_guess: int) -> None:
        self._estimates, self._board, self._count = estimates, board, count
        self._first_guess = first_guess
        self._found: tuple[Estimate, ...] = ()
        self._proved = self._shown = UNPROVED
        self._results: dict[int, Result] = {}
        self._is_shown = False

    @property
    def favourite(self) -> str | None:
        """The side that seems to be winning, if one does."""
        score, mover = self._found[0].score if self._found else 0, self._board.mover
        return mover if score > WINNING else OTHER[mover] if score < -WINNING else None

    def improve(self) -> Work[None]:
        """Search one of each set of mirror-image moves. Start again whenever a candidate is proved to lose."""
        cells = SymmetricBoard(self._board).moves()
        while cells := [cell for cell in cells if not self._loses(cell)]:
            self._found = ()
            yield from until(self._has_loser, self._search(cells))
            while not self._has_loser():
                yield

    def _search(self, cells: list[int]) -> Work[None]:
        self._note((yield from mapped(self._note, self._estimates(self._board, cells, self._count))))

    def added_to(self, proved: Analysis) -> Analysis:
        """`proved`, with the candidates added if it has no result. While nothing changes, it is the same object."""
        if proved.result:
            return proved
        if proved is not self._proved or not self._is_shown:
            cell = self._board.shape.cell
            self._results = {cell(*label.move): label.result for label in proved.moves if label.result}
            candidates = self._candidates()
            line = candidates[0].line if candidates else (self._board.shape.row_col(self._fallback()),)
            self._proved, self._shown, self._is_shown = proved, replace(proved, line=line, candidates=candidates), True
        return self._shown

    def _note(self, found: tuple[Estimate, ...]) -> None:
        if found != self._found:
            self._found, self._is_shown = found, False

    def _loses(self, cell: int) -> bool:
        return self._results.get(cell) == OTHER[self._board.mover]

    def _has_loser(self) -> bool:
        return any(self._loses(each.line[0]) for each in self._found)

    def _fallback(self) -> int:
        cells = (self._first_guess, *self._board.legal_cells)
        return next((cell for cell in cells if not self._loses(cell)), self._first_guess)

    def _candidates(self) -> tuple[Candidate, ...]:
        """Best first, and among equal chances the most central first."""
        shape, candidates = self._board.shape, []
        for each in self._found:
            if not self._loses(cell := each.line[0]):
                line = tuple(map(shape.row_col, each.line[:LONGEST_LINE]))
                chance = 0.5 if self._results.get(cell) is Result.DRAW else shown_chance(each.chance)
                candidates.append(Candidate(line[0], chance, line))
        middle = ((shape.rows - 1) / 2, (shape.cols - 1) / 2)
        candidates.sort(key=lambda candidate: (-(candidate.chance or 0), dist(candidate.move, middle)))
        return tuple(each if self._board.rules in FITTED_RULES else replace(each, chance=None) for each in candidates)
