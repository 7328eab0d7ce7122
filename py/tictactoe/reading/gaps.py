"""Boards whose empty cells are spaces. Editors trim those and code blocks add more, so the size takes working out."""

from tictactoe.errors import MalformedBoardError
from tictactoe.reading.request import Request
from tictactoe.reading.signs import is_mark

SMALLEST_SIDE = 3
TRIMMED_NOTE = "Some rows end early; read the missing cells as empty."


def is_gapped(lines: list[str]) -> bool:
    """Whether the lines hold marks and spaces only."""
    chars = set("".join(lines)) - {" "}
    return any(map(is_mark, chars)) and all(is_mark(char) or char == "0" for char in chars)


def gapped_rows(lines: list[str], request: Request) -> list[list[str]]:
    side = request.size[1] if request.size else len(lines)
    if full := _full_board(lines, side):
        return full
    width = max(map(len, lines))
    is_whole = all(len(line) == width for line in lines) and any(line.endswith(" ") for line in lines)
    if not is_whole:
        lines = [line.rstrip() for line in lines]
        width = max(map(len, lines))
    if width > side:
        return _narrowed([line.ljust(width) for line in lines], side, is_whole, request)
    if is_whole:
        return [list(line) for line in lines]
    if side < SMALLEST_SIDE and not request.size:
        raise _unclear()
    if any(len(line) < side for line in lines):
        request.notes.append(TRIMMED_NOTE)
    return [list(line.ljust(side)) for line in lines]


def _full_board(lines: list[str], side: int) -> list[list[str]] | None:
    """The rows, if every space is only spacing."""
    rows = [list(line.replace(" ", "")) for line in lines]
    if any(len(row) != len(rows[0]) for row in rows):
        return None
    if len(rows[0]) == side or not any(" " in line for line in lines):
        return rows
    is_spaced = all(line.strip() == " ".join(row) for line, row in zip(lines, rows, strict=True))
    return rows if is_spaced and len(lines[0].strip()) > side and len(rows[0]) > 1 else None


def _narrowed(lines: list[str], side: int, is_whole: bool, request: Request) -> list[list[str]]:
    """Lines that are wider than a square board: indented, with a space between cells, or of a wide board."""
    width = len(lines[0])
    used = sorted({col for line in lines for col, char in enumerate(line) if char != " "})
    for step in (1, 2, 3, 4):
        span = step * (side - 1)
        # Where the first cell can be. Marks in both outer columns settle it; so does a line with nothing to spare.
        starts = [start for start in range(used[0] + 1) if set(used) <= set(range(start, start + span + 1, step))]
        if is_whole:
            starts = [start for start in starts if 0 <= width - 1 - start - span < step and (start != 1 or step > 1)]
        elif len(starts) > 1 and starts[0] < step:
            starts = starts[:1]
        if len(starts) == 1 and (side >= SMALLEST_SIDE or request.size):
            request.notes.append("Read the gaps between the marks as empty cells.")
            return [list(line.ljust(starts[0] + span + 1)[starts[0] :: step][:side]) for line in lines]
        if len(starts) > 1:
            raise _unclear()
    if is_whole or all(not line.endswith(" ") for line in lines):
        return [list(line) for line in lines]
    if any(" " in line.rstrip() for line in lines):
        raise _unclear()
    return [list(line.rstrip()) for line in lines]


def _unclear() -> MalformedBoardError:
    return MalformedBoardError(
        'With spaces for empty cells, it is not clear where the rows begin and end. Use "." for an empty cell.'
    )
