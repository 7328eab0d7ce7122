"""The computer's moves, and estimates of the positions that the engine cannot prove. See docs/player.md."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from tictactoe.engine import Engine
from tictactoe.engine.scores import last_winning_ply, score_of
from tictactoe.player.candidates import CANDIDATES, Shortlist
from tictactoe.player.estimators import FITTED_RULES, MEMORY, search_for
from tictactoe.player.promises import Promises
from tictactoe.player.search import Estimate, Search
from tictactoe.player.threats import is_only_move
from tictactoe.results import UNPROVED, Analysis, Result
from tictactoe.rules.board import Board
from tictactoe.rules.marks import EMPTY, OTHER
from tictactoe.rules.position import Position
from tictactoe.rules.shape import Shape
from tictactoe.work import Stream, Work, alongside, mapped, showing, turns, until

TYPE_CHECKING = False  # Importing random is slow, and only the caller needs it.
if TYPE_CHECKING:
    from random import Random

__all__ = ["EXACT_CELLS", "PROVABLE_CELLS", "Player", "guided_solve"]

EXACT_CELLS = 16
"""On boards up to this size the engine's distances are exact, and every move is a moment's work."""
PROVABLE_CELLS = 49
"""On boards up to this size a quiet position is often proved in a second or two, so proofs get more of the time."""
ROUGH_ROUNDS = 10
"""Estimates that are not fitted gain little from more time, so there the proof's share grows after this many rounds."""

OPENING_MARKS, OPENING_CHOICES, OPENING_TOLERANCE = 4, 4, 0.03
"""On a board with under 4 marks, any of the 4 best moves may be played if its chance is within 0.03 of the best."""


def guided_solve(engine: Engine, position: Position, with_book: bool = True) -> Stream[Analysis]:
    """`Engine.solve`, with a playing search beside it only on a large board on which wins are found by threats."""
    if position.shape.size > PROVABLE_CELLS and not engine.splits(position):
        return Player(engine).solve(position)
    return engine.solve(position, with_book=with_book)


class Player:
    """Runs an engine's proofs in turns with a playing search of about `memory` bytes.

    It never announces a slower win than it did earlier in the same game.
    """

    def __init__(self, engine: Engine | None = None, memory: int = MEMORY) -> None:
        self.engine, self.memory = engine or Engine(), memory
        self._promises = Promises()
        self._searches: dict[tuple[Shape, str, str], Search[Any]] = {}

    def solve(self, position: Position) -> Stream[Analysis]:
        """`Engine.solve`, with the best guess as the line while there is no result."""
        return self._with_guesses(self.engine.solve, position, 1, turns(main=4, grow_every=50))

    def analyze(self, position: Position) -> Stream[Analysis]:
        """`Engine.analyze`, with candidates, and the best of them as the line, while there is no result."""
        grow_every = 100 if position.rules in FITTED_RULES else ROUGH_ROUNDS
        share = turns(grow_every=grow_every if position.shape.size <= PROVABLE_CELLS else 5000)
        return self._with_guesses(self.engine.analyze, position, CANDIDATES, share)

    def estimates(self, board: Board, cells: Sequence[int], count: int) -> Stream[tuple[Estimate, ...]]:
        """`Search.estimates`, under any rules. Its nodes are counted with the engine's."""
        return self._search(board).estimates(board, cells, count)

    def guess(self, board: Board, rng: "Random | None" = None) -> Stream[int]:
        """Yields the cell that looks best so far, with no proof. `rng` chooses among those that look as good."""
        cells, count, choice = board.legal_cells, 1, 0
        if rng:
            rng.shuffle(cells)
            if board.shape.size - board.cells.count(EMPTY) < OPENING_MARKS:
                count, choice = OPENING_CHOICES, rng.randrange(1 << 16)

        def pick(found: tuple[Estimate, ...]) -> int:
            good = [each.line[0] for each in found if each.chance >= found[0].chance - OPENING_TOLERANCE]
            return good[choice % len(good)]

        return pick((yield from mapped(pick, self.estimates(board, cells, count))))

    def choose(self, position: Position, rng: "Random | None" = None, within: int | None = None) -> Stream[int]:
        """Yields the best cell so far, and returns once it is proved or forced. `rng` varies it among equals.

        If the mover can win `within` so many plies, the move is one that does.
        """
        if position.is_over:
            raise ValueError("The game is over, so there is no move to choose.")
        ranked = self.engine.ranked(position)
        guess, promised = ranked[0], self.promised(position, within)
        yield guess
        entry = yield from showing(guess, self.engine.book.look_up(position))
        if entry and entry.move:
            best = [each.move for each in entry.moves if (each.result, each.plies) == (entry.result, entry.plies)]
            return position.shape.cell(*(rng.choice(best) if rng else entry.move))
        if entry and entry.result == position.mover:  # Any win will do: the fastest takes far longer to find.
            promised = self.promised(position, within or position.shape.size)
        if not promised and is_only_move(position, guess):
            return guess

        def note(cell: int) -> None:
            nonlocal guess
            guess = cell

        def improve() -> Work[None]:
            if promised <= 0 or position.shape.size <= PROVABLE_CELLS:
                note((yield from mapped(note, self.guess(position, rng))))

        grow_every = None if position.rules in FITTED_RULES else ROUGH_ROUNDS
        share = turns(grow_every=grow_every) if position.shape.size <= PROVABLE_CELLS else turns(side=5)
        solving = self.engine.solve(position, promised, with_book=False)
        solution = yield from mapped(lambda _: guess, alongside(solving, improve(), share))
        assert solution.move is not None
        cell = position.shape.cell(*solution.move)
        if position.shape.size > EXACT_CELLS:
            alternatives = [guess] if solution.result is Result.DRAW else []
        elif rng:  # Any of the best moves will do, but a loser should still be seen to block.
            alternatives = ranked if solution.result == OTHER[position.mover] else rng.sample(ranked, len(ranked))
        else:
            alternatives = []
        cell = yield from showing(cell, self._first_as_good(position, solution, alternatives, cell))
        self._promises.note_solution(position, solution, cell)
        return cell

    def promised(self, position: Position, within: int | None) -> int:
        """The score of the fastest win or loss that has been announced, or 0."""
        promised = self._promises.fastest(position)
        if within is None or within <= 0 or promised < 0:
            return promised
        plies = last_winning_ply(position, True, within)
        return max(promised, score_of(position, position.mover, plies)) if plies else promised

    def _search(self, board: Board) -> Search[Any]:
        key = board.shape, board.rules, board.first
        if key not in self._searches:
            self._searches = {key: search_for(board, self.engine.counter, self.memory)}
        return self._searches[key]

    def _first_as_good(self, position: Position, solution: Analysis, cells: list[int], proved: int) -> Work[int]:
        """The first of `cells` that does as well as the `proved` move of an exact `solution`."""
        for cell in cells:
            if cell == proved:
                break
            after = yield from showing(None, self.engine.solve(position.play(cell)))
            if (after.result, after.plies) == (solution.result, solution.plies and solution.plies - 1):
                return cell
        return proved

    def _with_guesses(
        self, prove: Callable[[Position, int], Stream[Analysis]], position: Position, count: int, share: Iterator[bool]
    ) -> Stream[Analysis]:
        if position.is_over:
            return (yield from prove(position, 0))
        shortlist = Shortlist(self.estimates, position, count, self.engine.ranked(position)[0])
        proved = UNPROVED

        def show(latest: Analysis) -> Analysis:
            nonlocal proved
            if latest is not proved:
                self._promises.note_analysis(position, latest, proved)
                proved = latest
            return shortlist.added_to(latest)

        def guide(_: None) -> None:
            if side := shortlist.favourite:
                self.engine.follow(position, side, self._search(position).hunt)

        proof = prove(position, self._promises.fastest(position))
        guesses = until(lambda: proved.result is not None, mapped(guide, shortlist.improve()))
        return show((yield from mapped(show, alongside(proof, guesses, share))))
