"""The result, distance and line of a position and the value of each move, from any exact search."""

from collections.abc import Callable
from functools import cached_property
from itertools import chain
from sys import maxsize

from tictactoe.engine.bounds import Bounds
from tictactoe.engine.questions import ANY_MOVE, Search, first_reaching, winning_line
from tictactoe.engine.scores import result_of
from tictactoe.results import UNPROVED, Analysis, MoveValue
from tictactoe.rules.board import Board
from tictactoe.work import Stream, Work, limited, pauses_for, race

SMALL = 16
"""With up to this many cells, everything about a position is proved in a moment."""

FIRST_TURN = 32
"""The steps that a move gets at first. They double each time it comes round again."""


class Analyzer:
    """Solves or analyzes one unfinished board, as `Engine.solve` and `Engine.analyze` describe."""

    def __init__(self, search: Search, board: Board, promised: int) -> None:
        self._search, self._board, self._promised = search, board, promised
        self._has_news = True
        self._root = Bounds(search, board, self._note_news)
        self._replies: dict[int, Bounds] = {}
        """For each legal move in reading order, the position after it. Mirror images share one."""
        self._values: dict[tuple[int, int | None, bool], MoveValue] = {}
        self._shown: tuple[int, int, bool] | None = None
        """The move, score and exactness that `_line` was found for."""
        self._line: list[int] = []
        self._report = UNPROVED

    def solve(self) -> Stream[Analysis]:
        for _ in chain([None], self._root.prove_result(self._promised), self._conclude()):
            yield self._report
        return self._report

    def analyze(self) -> Stream[Analysis]:
        for _ in self._list_moves():
            yield self._report
        for _ in self._prove_all():
            for _ in self._publish() if self._has_news else ():
                yield self._report
            yield self._report
        for _ in self._publish():
            yield self._report
        return self._report

    @cached_property
    def _ranked(self) -> list[int]:
        return self._search.ranked(self._board)

    def _note_news(self) -> None:
        self._has_news = True

    def _conclude(self) -> Work[None]:
        """Add a distance, a move and a line to the result that `solve` has proved."""
        search, board, root = self._search, self._board, self._root
        if board.shape.size <= SMALL:
            yield from root.prove_distance()
            move = yield from first_reaching(search, board, root.low, board.legal_cells, root.move)
        else:  # The first win found is often long, and a much shorter one is quickly found.
            yield from limited(root.prove_distance(), search.polish_steps)
            yield from root.find_move()
            move = root.choice if root.choice >= 0 else self._ranked[0]
        yield from self._show(move)
        self._report = self._snapshot()

    def _list_moves(self) -> Work[None]:
        board, replies, cells = self._board, self._replies, self._board.legal_cells
        self._report = Analysis(None, None, None, False, tuple(self._value(cell, None, False) for cell in cells))
        yield
        yield from pauses_for(len(cells))
        images = board.symmetries()
        for cell in cells:
            twin = min(image[cell] for image in images)
            replies[cell] = replies[twin] if twin < cell else Bounds(self._search, board.play(cell), self._note_news)
            yield from pauses_for(board.shape.size // 8)

    def _prove_all(self) -> Work[None]:
        """A search that deepens pays far more for a distance than for a result, so there all results come first."""

        def prove_position(steps_for_distance: int) -> Work[None]:
            yield from self._root.prove_result(self._promised)
            yield from limited(self._root.prove_distance(), steps_for_distance)

        if self._search.deepens:
            yield from race(prove_position(FIRST_TURN), self._prove_moves(lambda reply: reply.score is not None))
        yield from race(prove_position(maxsize), self._prove_moves(lambda reply: reply.is_exact))

    def _prove_moves(self, is_done: Callable[[Bounds], bool]) -> Work[None]:
        """The move that has had the least time goes next. Time spent on a distance counts four times over.

        Its search is dropped when its turn is over: hundreds of paused searches would not fit in memory, and the table
        keeps most of what each has found.
        """
        turns = {self._replies[cell]: FIRST_TURN for cell in self._ranked}
        while turns := {reply: steps for reply, steps in turns.items() if not is_done(reply)}:
            reply = min(turns, key=lambda reply: turns[reply] * (1 if reply.score is None else 4))
            is_open = reply.score is None
            yield from limited(reply.prove_result() if is_open else reply.prove_distance(), turns[reply])
            turns[reply] = FIRST_TURN if is_open and reply.score is not None else 2 * turns[reply]
            yield  # Only one: for each step here, the position gets a real one.

    def _publish(self) -> Work[None]:
        self._bound_position()
        yield from self._root.find_move()
        self._bound_moves()
        self._has_news = False
        if self._root.score is not None:
            yield from self._show(self._best_move())
        self._report = self._snapshot()
        yield from pauses_for(len(self._replies))

    def _bound_position(self) -> None:
        """The position is as good as its best move."""
        root, replies = self._root, self._replies
        best = min(replies, key=lambda cell: replies[cell].high)
        root.at_least(-replies[best].high, best)
        root.at_most(-min(reply.low for reply in replies.values()))

    def _bound_moves(self) -> None:
        """No move is better than the position, and its proved move is no worse."""
        root = self._root
        for cell, reply in self._replies.items():
            reply.at_least(-root.high)
            if root.move in (cell, ANY_MOVE):
                reply.at_most(-root.low)

    def _best_move(self) -> int:
        """The move with the best bound. Of equals it is the proof's own, or the first once all moves are exact."""
        root, replies = self._root, self._replies
        is_final = all(reply.is_exact for reply in replies.values())

        def order(cell: int) -> tuple[int, int, bool]:
            low, high = replies[cell].low, replies[cell].high
            return low if root.high < 0 else high, high, not is_final and cell != root.choice

        return min(replies if is_final else self._ranked, key=order)

    def _show(self, move: int) -> Work[None]:
        """Make `move` the proved move, with its line."""
        score, is_exact = self._root.score, self._root.is_exact
        assert score is not None
        if self._shown != (move, score, is_exact):
            rest = (yield from winning_line(self._search, self._board.play(move), -score, is_exact)) if score else []
            self._shown, self._line = (move, score, is_exact), [move, *rest]

    def _snapshot(self) -> Analysis:
        moves = tuple(self._value(cell, reply.score, reply.is_exact) for cell, reply in self._replies.items())
        if self._shown is None:
            return Analysis(None, None, None, False, moves)
        _, score, is_exact = self._shown
        result, plies = result_of(self._board, score)
        line = tuple(map(self._board.shape.row_col, self._line))
        return Analysis(result, line[0], plies, is_exact, moves, line)

    def _value(self, cell: int, reply_score: int | None, is_exact: bool) -> MoveValue:
        """Snapshots share their MoveValues, as building hundreds anew for each would take longer than the search."""
        key = cell, reply_score, is_exact
        if key not in self._values:
            result, plies = (None, None) if reply_score is None else result_of(self._board, -reply_score)
            self._values[key] = MoveValue(self._board.shape.row_col(cell), result, plies, is_exact)
        return self._values[key]
