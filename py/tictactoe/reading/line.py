"""A whole board on one line: "XO./.X./O..", "XO..X.O..", "x,o,b,b,x,b,o,b,b"."""

import re

from tictactoe.board import EMPTY
from tictactoe.reading.cells import fills_board, from_rows, from_run
from tictactoe.reading.drawing import read_drawing, with_pipes
from tictactoe.reading.gaps import is_gapped
from tictactoe.reading.request import Request
from tictactoe.reading.signs import has_word, is_sign, shows_empty
from tictactoe.shape import MAX_SIDE

_SEPARATORS = ";|,\t"
"""Where a line has two of these, the earlier one ends rows."""
_RUN_LENGTH = re.compile(r"[1-9][0-9]?")


def read_line(line: str, request: Request) -> list[str]:
    if "/" in line:
        return _slashed(line, request)
    line = with_pipes(line)
    for separator in _SEPARATORS:
        if separator in line.strip():
            return _parted(line.split(separator), request)
    words = line.split()
    if is_gapped([line]) and fills_board(len(line), request) and not _is_square(words, request):
        return from_run(list(line), request)
    return _parted(words, request) if len(words) > 1 else from_run(list(line.strip()), request)


def _slashed(line: str, request: Request) -> list[str]:
    rows = line.split("/")
    if expanded := _with_runs_expanded(line.strip().split("/")):
        request.notes.append("Read each number as that many empty cells.")
        return from_rows([list(row) for row in expanded], request)
    if not is_gapped(rows):
        rows = [row for index, row in enumerate(rows) if row.strip() or 0 < index < len(rows) - 1]
    if all(row and " " not in row.strip() and not set(row) & set(_SEPARATORS) for row in rows) and not is_gapped(rows):
        stripped = [list(row.strip()) for row in rows]
        is_ragged = len(set(map(len, stripped))) > 1 and len(set(map(len, rows))) == 1
        return from_rows([list(row) for row in rows] if is_ragged else stripped, request)
    return read_drawing(rows, request)


def _with_runs_expanded(rows: list[str]) -> list[str] | None:
    """Rows as a link has them, where "X2" is "X.."."""
    text = "".join(rows)
    if not re.fullmatch(r"[XOxo.0-9]+", text) or text.isalpha() or len(text) > MAX_SIDE**2:
        return None
    if text.isdigit() and (len(set(rows)) > 1 or not 2 < int(rows[0] or 0) <= MAX_SIDE):
        return None
    expanded = [_RUN_LENGTH.sub(lambda run: EMPTY * int(run[0]), row) for row in rows]
    is_even = len(set(map(len, expanded))) == 1 and "0" not in "".join(expanded)
    return expanded if is_even and expanded != rows and len(expanded[0]) <= MAX_SIDE else None


def _parted(parts: list[str], request: Request) -> list[str]:
    """What lies between separators is either cells or rows."""
    if any(map(shows_empty, "".join(parts))) or not fills_board(len(parts), request):
        framed = parts[1 if not parts[0].strip() else 0 : -1 if not parts[-1].strip() else None]
        if any(map(shows_empty, parts)) or _has_rows(parts) or (len(framed) + 2 == len(parts) > 10):
            parts = [part for part in parts if part] if _has_rows(parts) else framed
    return read_drawing(parts, request) if _has_rows(parts) else from_run(parts, request)


def _has_rows(parts: list[str]) -> bool:
    def is_row(part: str) -> bool:
        text = part.strip(" \"'")
        return len(text) > 1 and not has_word(text) and (not is_sign(text) or text[:2] in ("00", "01", "--", "__"))

    return 4 * sum(map(is_row, parts)) > len(parts)


def _is_square(words: list[str], request: Request) -> bool:
    """Whether the words make a board with the spaces taken as separators."""
    lengths = set(map(len, words))
    return lengths == {len(words)} != {1} or (lengths == {1} and fills_board(len(words), request) and len(words) > 4)
