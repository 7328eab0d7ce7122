"""Find the lines that draw a board among titles, remarks and blank lines.

The danger is a damaged first or last row that passes for a title and leaves a smaller board. So whatever resembles
its neighbours counts as a row, to be refused with its place named.
"""

import re
from itertools import groupby

from tictactoe.reading.captions import without_captions
from tictactoe.reading.cells import several_boards
from tictactoe.reading.drawing import read_drawing, with_pipes
from tictactoe.reading.gaps import SMALLEST_SIDE, is_gapped
from tictactoe.reading.labels import is_header
from tictactoe.reading.limits import lines_of
from tictactoe.reading.line import read_line
from tictactoe.reading.moves import is_only_pairs
from tictactoe.reading.prose import is_row, row_within
from tictactoe.reading.request import Reading, Request
from tictactoe.reading.rules import may_be_rule
from tictactoe.reading.signs import is_mark, is_sign
from tictactoe.reading.splitting import delimiter_of, splitter_for

Block = list[str]

_ROW_NAME = re.compile(
    r"^( {0,20}\"?)(?:row|r)[ _]?(?=[0-9]{1,2}\"?[:,;\t| ])(?=.{0,6}[^\w\s]|.{0,6}[XO]\b)", re.I | re.M
)
_PLAIN_WORD = re.compile(r"(?=.*[aeiuy])[A-Z]?[a-z]+[:.!?]?")


def read_block(text: str, request: Request) -> Reading | None:
    lines = _lines(text)
    blocks = _blocks(lines) or _blocks_within_prose(lines)
    if not blocks:
        return None
    if any(block != blocks[0] for block in blocks):
        raise several_boards()
    block = blocks[0]
    if is_only_pairs("\n".join(block)) and request.known_size != (len(block), 2):
        return None
    return request.position(read_drawing(block, request) if len(block) > 1 else read_line(block[0], request))


def has_drawing(text: str) -> bool:
    return bool(text) and any(len(block) > 1 for block in _blocks(_lines(text)))


def _lines(text: str) -> list[str]:
    return lines_of(_ROW_NAME.sub(r"\1", without_captions(text)))


def _blocks(lines: list[str]) -> list[Block]:
    """Every run of lines that could be a board; scraps such as a rule under a title count only if there is no other."""
    drawn = [not line.strip(" ") or is_row(line) for line in lines]
    _adopt_neighbours(lines, drawn)
    blocks = [
        block
        for is_drawn, indices in groupby(range(len(lines)), drawn.__getitem__)
        if is_drawn
        for block in _parts([lines[index] for index in indices])
    ]
    if solid := [block for block in blocks if not _is_scrap(block)]:
        return solid
    return blocks if all(drawn) else []


def _adopt_neighbours(lines: list[str], drawn: list[bool]) -> None:
    """Take in the prose lines that are rows with a remark, or rows with a mistake."""
    runs = [
        list(indices)
        for is_solid, indices in groupby(
            range(len(lines)), lambda index: drawn[index] and bool(lines[index].strip(" "))
        )
        if is_solid
    ]
    for run in runs:
        rows = [with_pipes(lines[i]) for i in run if not is_header(lines[i]) and not may_be_rule(lines[i])]
        if not rows or "/" in rows[0]:
            continue
        for index, step in ((run[0] - 1, -1), (run[-1] + 1, 1)):
            while 0 <= index < len(lines) and not drawn[index] and (row := _as_row(lines[index], rows)):
                lines[index], drawn[index] = row, True
                rows.append(row)
                index += step


def _as_row(line: str, rows: list[str]) -> str | None:
    split, delimiter = splitter_for(rows[:SMALLEST_SIDE]), delimiter_of(rows[:SMALLEST_SIDE])
    width = len(split(rows[0]))
    is_short = len(rows) < width - 2 * rows[0].lstrip().startswith("|")
    cells = split(line)
    if width < 2 or _PLAIN_WORD.fullmatch(line.strip()):
        return None
    inner = row_within(line)
    if inner and len(split(inner)) == width and (is_short or any(map(is_mark, inner))):
        if delimiter or (" " in inner.strip()) == (" " in rows[0].strip()):
            return inner
    if len(cells) != width:
        return None
    filled = [cell for cell in cells if cell.strip()]
    is_spaced = not delimiter and " " in line.strip()
    if 2 * sum(map(is_sign, filled)) >= len(filled) and (is_short or not is_spaced):
        return line
    is_same_form = is_spaced == (not delimiter and " " in rows[0].strip())
    return line if is_short and is_same_form and all(len(cell.strip()) <= 1 for cell in cells) else None


def _parts(lines: list[str]) -> list[Block]:
    """Drawn and blank lines as boards. A blank line can part two boards, space out one, or be a row of one."""
    parts = [list(part) for is_solid, part in groupby(lines, lambda line: bool(line.strip(" "))) if is_solid]
    rows = [line for part in parts for line in part]
    if any(line.count("/") for line in rows):
        wrapped = all(line.rstrip().endswith("/") for line in rows[:-1])
        return [["".join(line.strip() for line in rows)]] if wrapped and len(rows) > 1 else [[line] for line in rows]
    if is_gapped(rows) and (block := _with_blank_rows(lines, parts)):
        return [block]
    if len(parts) < 2:
        return parts
    heights = [sum(not may_be_rule(line) and not is_header(line) for line in part) for part in parts]
    width = max(_width(part) for part in parts)
    is_one_board = max(heights) <= 1 or sum(heights) == width or (sorted(heights)[-2] <= 1 and max(heights) < width)
    return [rows] if is_one_board else parts


def _with_blank_rows(lines: list[str], parts: list[Block]) -> Block | None:
    """Where spaces are empty cells, the blank lines that are rows of the board."""
    filled = [index for index, line in enumerate(lines) if line.strip()]
    first, last = filled[0], filled[-1]
    width = len(lines[first])
    if all(len(line) == width for line in lines[first : last + 1]):
        while first > 0 and len(lines[first - 1]) == width:
            first -= 1
        while last + 1 < len(lines) and len(lines[last + 1]) == width:
            last += 1
        if last + 1 - first > len(filled):
            return lines[first : last + 1]
    side = max(SMALLEST_SIDE, *(len(lines[index].rstrip()) for index in filled))
    if max(map(len, parts)) >= SMALLEST_SIDE or len(parts) == len(filled) >= SMALLEST_SIDE:
        return (
            lines
            if len(lines) == side > len(filled)
            and len(filled) < _width(lines) + 1
            and len(parts) == 1
            and len(filled) < _width(lines)
            else None
        )
    if last + 1 - first < side == len(lines):
        return lines
    return lines[first : last + 1]


def _width(block: Block) -> int:
    rows = [with_pipes(line) for line in block if not may_be_rule(line)] or block
    split = splitter_for(rows)
    return max(len(split(row.strip().strip("|"))) for row in rows)


def _is_scrap(block: Block) -> bool:
    if all(may_be_rule(line) or is_header(line) for line in block):
        return len(block) < SMALLEST_SIDE or not any(map(may_be_rule, block))
    rows = [line for line in block if not may_be_rule(line)]
    return len(block) < SMALLEST_SIDE and len(rows) == 1 and not _holds_board(rows[0], len(block) == 1)


def _holds_board(line: str, is_alone: bool = True) -> bool:
    """Whether one line has enough in it to be a board, or an attempt at one."""
    signs = [char for char in line if char not in " \t,;|\"'" and is_sign(char)]
    if any(map(is_mark, signs)):
        return len(line) > 3 or (len(signs) > 1 and not is_alone) or "/" in line or len(signs) == 3
    return len(signs) >= 9 or ("/" in line and len(signs) > 1) or not is_alone


def _blocks_within_prose(lines: list[str]) -> list[Block]:
    """Boards that share their lines with words: "Board: XO./.X./O..", or a data set's row with its class."""
    inner = [line if is_row(line) and line.strip() else row_within(line) or "" for line in lines]
    blocks: list[Block] = []
    for is_found, run in groupby(inner, bool):
        rows = list(run)
        if not is_found:
            continue
        width = _width(rows)
        if any("/" in row for row in rows) or (width >= 9 and len(rows) != width):
            blocks += [[row] for row in rows]
        else:
            blocks.append(rows)
    return [block for block in blocks if not _is_scrap(block)]
