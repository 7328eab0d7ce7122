"""A Board from the Python values that programs hold one in."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Protocol

from tictactoe.errors import MalformedBoardError, quoted
from tictactoe.rules.board import Board
from tictactoe.rules.marks import EMPTY, O, X
from tictactoe.rules.rule_sets import DEFAULT_RULES, RuleSet, rule_set_named, usual_rules
from tictactoe.rules.shape import Shape


class Array(Protocol):
    """A NumPy array, known by this method so that NumPy need not be imported."""

    def tolist(self) -> Any: ...


BoardLike = Board | Sequence[Sequence[str | float] | float] | Array
"""A Position; rows, as in ["XO.", ".X.", "O.."] or lists of single marks; one string, with "/" or a line break
between the rows; or an array."""

_LETTERS = {"X": X, "O": O, "x": X, "o": O, ".": EMPTY, " ": EMPTY, "": EMPTY}


def as_board(board: BoardLike, k: int | None = None, rules: str | None = None, first: str | None = None) -> Board:
    """`board` as a Board. A Board keeps its own k, rules and first, but for those that are given.

    Raises MalformedBoardError if it is not a board.
    """
    k = k if k is None else _plain(k)
    if isinstance(board, Board):
        if k is None and rules is None and first is None:
            return board
        shape = board.shape if k is None else Shape(board.shape.rows, board.shape.cols, k)
        return Board(shape, board.cells, _given(rules, board.rules), _given(first, board.first))
    rows = _rows(_plain(board))
    height, width = len(rows), len(rows[0])
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise MalformedBoardError(f"The rows differ in length: {width} in row 1, {len(row)} in row {number}.")
    cells = _cells(rows)
    if rules is None:
        rules = usual_rules(height, width, cells) if k is None else DEFAULT_RULES
    return Board(_shape(rule_set_named(rules), height, width, k), cells, rules, _given(first, X))


@lru_cache(maxsize=32, typed=True)
def _shape(rule_set: RuleSet, rows: int, cols: int, k: int | None) -> Shape:
    """A Shape keeps what it works out, so many calls about one size share one."""
    return rule_set.shape(rows, cols, k)


def _given(option: str | None, default: str) -> str:
    return default if option is None else option


def _plain(value: Any) -> Any:
    """A NumPy array as lists, a NumPy integer as an int, and anything else as it is."""
    return value.tolist() if hasattr(value, "tolist") else value


def _rows(board: object) -> Sequence[Sequence[object]]:
    if isinstance(board, str):
        return _rows_of_text(board.strip("\r\n"))
    if isinstance(board, (list, tuple)) and {*map(type, board)} == {str} and len(board[0]) > 1:
        return board  # The usual case, and so worth a quick way.
    if isinstance(board, Sequence) and board:
        items = [_plain(item) for item in board]
        is_flat = all(isinstance(item, int | float) or (isinstance(item, str) and len(item) < 2) for item in items)
        if is_flat and (rows := _square(items)):
            return rows
        if all(isinstance(item, Sequence) for item in items):
            return items
    raise MalformedBoardError('A board is a list of rows, such as ["XO.", ".X.", "O.."].')


def _rows_of_text(text: str) -> Sequence[Sequence[object]]:
    if "/" in text:
        return text.removesuffix("/").split("/")
    lines = text.splitlines()
    if len(lines) < 2:
        return _square(text) or [text]
    if " " in text and (EMPTY in text or len(lines) != len(lines[0])):
        raise MalformedBoardError(
            'The spaces in these lines could be empty cells, or only gaps. Write "." for an empty cell and leave no '
            "gaps, or use `read`, which takes drawings."
        )
    return lines


def _square(marks: Sequence[object]) -> list[Sequence[object]]:
    """The rows of a square board that is written flat; none if the marks make no square."""
    side = math.isqrt(len(marks))
    if side < 2 or side * side != len(marks):
        return []
    return [marks[start : start + side] for start in range(0, len(marks), side)]


def _cells(rows: Sequence[Sequence[object]]) -> str:
    if type(rows[0]) is str:
        text = "".join(map(str, rows)).replace(" ", EMPTY)
        if not text.strip(X + O + EMPTY):
            return text
    marks = [_plain(mark) for row in rows for mark in row]
    is_numeric = all(type(mark) in (int, float) for mark in marks)
    signs: dict[Any, str] = {0: EMPTY, 1: X, -1 if -1 in marks else 2: O} if is_numeric else _LETTERS
    for index, mark in enumerate(marks):
        if not isinstance(mark, str | int | float) or mark not in signs:
            raise MalformedBoardError(
                f'Row {index // len(rows[0]) + 1} has {quoted(str(mark))}: a cell is "X", "O", "." or " ". '
                "A board of numbers has 1 for X, 0 for empty, and either -1 or 2 for O."
            )
    return "".join(signs[mark] for mark in marks)
