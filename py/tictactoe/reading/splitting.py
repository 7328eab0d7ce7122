"""The lines of a drawing to cells: what separates cells, and which lines and columns are only its frame."""

import re
from collections.abc import Callable

from tictactoe.reading.gaps import SMALLEST_SIDE, TRIMMED_NOTE
from tictactoe.reading.request import Request
from tictactoe.reading.signs import has_word, is_packed, is_sign, shows_empty

Splitter = Callable[[str], list[str]]

_DELIMITERS = "|\t;,"
_SPACING = str.maketrans(dict.fromkeys("|\t\"'()[]", " "))


def delimiter_of(lines: list[str]) -> str | None:
    """The character between the cells, unless that is a space or nothing."""
    for delimiter in _DELIMITERS:
        having = sum(delimiter in line for line in lines)
        fields = [field.strip() for line in lines for field in line.split(delimiter)]
        rows = sum(is_packed(field) or (" " in field and not is_sign(field)) for field in fields)
        is_numeric_row = any(len(field) > 2 and field.isdigit() for field in fields) and having == len(lines)
        if (2 * having > len(lines) or (having and delimiter == "\t")) and 2 * rows < len(lines):
            if not (is_numeric_row and len(fields) <= 3 * len(lines)):
                return delimiter
    return None


def splitter_for(lines: list[str]) -> Splitter:
    if delimiter := delimiter_of(lines):
        return lambda line: line.split(delimiter)
    words = [unframed(line).split() for line in lines]
    if 2 * sum(len(row) > 1 for row in words) > len(lines):
        return _spaced
    return lambda line: list(unframed(line).replace(" ", ""))


def unframed(line: str) -> str:
    """The line with spaces in place of the bars, brackets and quotation marks around its cells."""
    return re.sub(r"(?<=\S)[,;] ?$", "", line).translate(_SPACING)


def _spaced(line: str) -> list[str]:
    words = unframed(line).split()
    return [cell for word in words for cell in (word if _is_several(word, len(words)) else [word])]


def _is_several(word: str, words_in_line: int) -> bool:
    return is_packed(word) or (words_in_line == 1 and not has_word(word) and not word.isalpha())


def without_margins(
    rows: list[list[str]], delimiter: str, width: int | None, is_labelled: bool, request: Request
) -> list[list[str]]:
    """Delimited rows without the blank fields that a frame, a label or a spreadsheet's margin leaves around them."""
    if any(shows_empty(cell) and cell.strip() != "___" for row in rows for cell in row):
        return _cropped(rows)
    if delimiter == "\t":
        rows = _padded(rows, (width or len(rows)) + is_labelled, request)
    if len(set(map(len, rows))) > 1:
        return _cropped_ragged(rows, delimiter)
    left, right = (all(not row[edge].strip(' "') for row in rows) for edge in (0, -1))
    spare = len(rows[0]) - (width or len(rows))
    if delimiter != "|" and not width:
        left, right = left and is_labelled, False
    elif spare == 0 and (width or not _is_boxed(rows)):
        left = right = False
    elif spare == 1 and left and right and (width or not _is_boxed(rows)):
        left = is_labelled or any(row[-1] for row in rows)
        right = not left
    elif spare != 1 and not width:
        left, right = left and (right or is_labelled), left and right
    rows = [row[left : len(row) - right] for row in rows]
    return rows if is_labelled or delimiter == "|" else _without_blank_rows(rows, request)


def _is_boxed(rows: list[list[str]]) -> bool:
    """Whether each row starts with a bar, where an empty cell would have taken up room."""
    return all(not row[0] and all(row[1:-1]) for row in rows) and len(rows[0]) > 3


def _cropped(rows: list[list[str]]) -> list[list[str]]:
    rows = [row for row in rows if not _is_blank(row)]
    for edge in (0, -1):
        while all(row and _is_blank([row[edge]]) for row in rows):
            rows = [row[1:] if edge == 0 else row[:-1] for row in rows]
    return rows


def _cropped_ragged(rows: list[list[str]], delimiter: str) -> list[list[str]]:
    """Rows that will be refused, without their frame, so that the message counts cells as the writer does."""
    is_framed = delimiter == "|" and all(len(row) > 1 and _is_blank([row[0], row[-1]]) for row in rows)
    return [row[1:-1] for row in rows] if is_framed else rows


def _padded(rows: list[list[str]], width: int, request: Request) -> list[list[str]]:
    """Editors trim tabs from the end of a line."""
    lengths = set(map(len, rows))
    is_trimmed = len(lengths) > 1 and max(lengths) <= width and width >= SMALLEST_SIDE
    if not is_trimmed:
        return rows
    request.notes.append(TRIMMED_NOTE)
    return [row + [""] * (width - len(row)) for row in rows]


def _without_blank_rows(rows: list[list[str]], request: Request) -> list[list[str]]:
    """A spreadsheet writes its empty rows as delimiters alone, just as it writes a row of empty cells."""
    height = request.known_size[0] if request.known_size else len(rows[0])
    filled = [row for row in rows if not _is_blank(row)]
    if len(rows) > len(filled) == height >= SMALLEST_SIDE:
        request.notes.append("Left out the blank rows, which makes the board square.")
        return filled
    return rows


def _is_blank(cells: list[str]) -> bool:
    return not "".join(cells).strip(' "')
