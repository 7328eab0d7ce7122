"""A list of moves, as coordinates ("1. b2 a1") or as (row, col) pairs, with or without the players' names."""

import re
from typing import NamedTuple

from tictactoe.board import EMPTY, Board, O, X
from tictactoe.errors import MalformedBoardError, quoted
from tictactoe.game import Game
from tictactoe.reading.limits import lines_of
from tictactoe.reading.request import Reading, Request
from tictactoe.shape import Shape

COORDINATES = re.compile(r"(?<![^\W_])[xo]?(?![xo][0-9][xo])(?:[a-z][0-9]{1,2})+(?![^\W_])", re.IGNORECASE)
PAIR = re.compile(r"[(\[] ?(-?[0-9]{1,3}) ?[,;] {0,3}(-?[0-9]{1,3}) ?[)\]]")
_BARE_PAIR = r"([0-9]{1,2}), ?([0-9]{1,2})(?![0-9]|,[0-9])"
_SPACED_PAIR = re.compile(r"^[ \t]{0,20}([0-9]{1,2})[ \t;]{1,4}([0-9]{1,2})[ \t]{0,20}$", re.MULTILINE)
_NUMBERED = r"(?:[0-9]{1,3}[.):] )?(?:[XOxo]:? ?)?"
_ONLY_PAIRS = re.compile(rf"\s*(?:{_NUMBERED}{_BARE_PAIR}(?:[\s;/|]+|$))+")

_TOKEN = re.compile(
    rf"(?P<pair>{PAIR.pattern}|{_BARE_PAIR})"
    rf"|(?P<coordinates>{COORDINATES.pattern})"
    r"|(?P<side>\b(?:x|o|black|white)\b)"
    r"|(?P<counter>\b(?:1-0|0-1)\b|[0-9]{1,3}(?:[.):]|(?=[\s,;]|$)))"
    r"|(?P<word>[^\s,;:.!?+#*=@>→/|\"'()\[\]-]+)",
    re.IGNORECASE,
)
_COORDINATE = re.compile(r"[a-z][0-9]+", re.IGNORECASE)
_ASIDE = re.compile(r"\{[^{}]*\}|\[[A-Z]\w{0,30} \"[^\"\n]*\"\]|\((?![-0-9 ,;]*\))[^()]*\)|(?:(?<=\s)#|//) [^\n]*")
_INTRODUCTION = re.compile(r"[^:=]*[:=]|[^\[(]*(?=[\[(])")
_SIDES = {"x": X, "black": X, "o": O, "white": O}
_CONNECTING = re.compile(
    r"moves?|moved|play(?:s|ed|er)?|takes|goes|at|to|on|then|and|turn|size|rules|game|over"
    r"|wins?|won|winner|draw|drawn|tie|resign(?:s|ed)?|result",
    re.IGNORECASE,
)


class Step(NamedTuple):
    """A move as written: a coordinate, or (row, col) from 0; and whose it is, if the text says."""

    place: str | tuple[int, int]
    side: str | None = None


def is_only_pairs(text: str) -> bool:
    """Whether text such as "0,0 1,1" is moves, though it could also be drawn cells."""
    return _ONLY_PAIRS.fullmatch(_SPACED_PAIR.sub(r"\1,\2", text)) is not None


def read_moves(text: str, request: Request) -> Reading | None:
    if _has_moves(remainder := _ASIDE.sub(" ", text)):
        text = remainder
    lines = [line for line in lines_of(_SPACED_PAIR.sub(r"\1,\2", text)) if line.strip()]
    holding = [index for index, line in enumerate(lines) if _has_moves(line)]
    if not holding:
        return None
    first, last = holding[0], holding[-1]
    lines[first] = _without_introduction(lines[first])
    # A mistyped move on a line of its own must not pass for a title or a closing remark.
    first -= first > 0 and _is_one_short_word(lines[first - 1])
    last += last + 1 < len(lines) and _is_one_short_word(lines[last + 1])
    return play(_steps("\n".join(lines[first : last + 1])), request)


def play(steps: list[Step], request: Request) -> Reading:
    shape = request.shape_holding(max((_reach(step) for step in steps), default=0))
    if any(isinstance(step.place, str) for step in steps):
        request.notes.append("Read a1 as the bottom left cell.")
    if any(isinstance(step.place, tuple) for step in steps):
        request.notes.append("Read each pair as a move: (row, column), counted from 0 at the top left.")
    if _is_by_side(steps):
        return request.game(Game(_placed(shape, steps)))
    game = Game(Board(shape))
    for number, step in enumerate(steps, 1):
        if step.side not in (None, game.board.mover):
            raise MalformedBoardError(
                f"Move {number}, {_shown(step)}, is given to {step.side}, but it is {game.board.mover}'s turn."
            )
        game = game.play(_cell(shape, step, number))
    return request.game(game)


def _has_moves(text: str) -> bool:
    return bool(COORDINATES.search(text) or PAIR.search(text) or any(map(is_only_pairs, _after_colons(text))))


def _after_colons(text: str) -> list[str]:
    return [line.rpartition(":")[2] for line in text.split("\n")]


def _without_introduction(line: str) -> str:
    """The line without words such as "My game:" or "moves =" before its first move."""
    found = _INTRODUCTION.match(line)
    if not found or _has_moves(found[0]):
        return line
    words = found[0].rstrip(":= ").split()
    return (words[-1] + " " if words and words[-1].lower() in _SIDES else "") + line[found.end() :]


def _is_one_short_word(line: str) -> bool:
    words = [token[0] for token in _TOKEN.finditer(line) if token.lastgroup == "word"]
    return len(words) == 1 and len(words[0]) <= len("t20")


def _steps(text: str) -> list[Step]:
    steps: list[Step] = []
    named: list[str] = []
    is_fresh = False
    lasting: list[Step] = []  # The same moves, if a name holds until the next one.
    tokens = list(_TOKEN.finditer(text))
    for token in tokens:
        places: list[str | tuple[int, int]] = []
        side = None
        if token["pair"]:
            row, col = map(int, re.findall(r"-?[0-9]+", token[0]))
            places = [(row, col)]
        elif token["coordinates"]:
            places = list(_COORDINATE.findall(token[0]))
            side = token[0][0] if token[0][1].isalpha() else None
        elif token["side"]:
            side = token[0]
        elif token["word"] and not _CONNECTING.fullmatch(token[0]):
            raise _not_a_move(token[0], len(steps) + 1)
        elif token["counter"] and token[0].isdigit() and not _counts(int(token[0]), len(steps)):
            raise _not_a_move(token[0], len(steps) + 1)
        if side:
            named.append(_SIDES.get(side.lower(), X))
            is_fresh = True
        for place in places:
            steps.append(Step(place, named[-1] if is_fresh else None))
            lasting.append(Step(place, named[-1] if named else None))
            is_fresh = False
    if steps and len(named) == len(steps) and steps[0].side is None:  # "b2 X, a1 O"
        return [Step(step.place, side) for step, side in zip(steps, named, strict=True)]
    return lasting if sorted(named) == [O, X] and _is_by_side(lasting) else steps


def _counts(number: int, played: int) -> bool:
    """Whether a bare number can be that of the next move, or of the next pair of moves."""
    return number in (played, played + 1, played // 2 + 1)


def _not_a_move(text: str, number: int) -> MalformedBoardError:
    return MalformedBoardError(f"Move {number}, {quoted(text)}, is not a cell such as b2 or (1, 1).")


def _is_by_side(steps: list[Step]) -> bool:
    """Whether the list has all of one side's marks and then all of the other's: a position, with no order of play."""
    sides = "".join(step.side or "?" for step in steps)
    return sides != "XO" and re.fullmatch("X+O+|O+X+", sides) is not None


def _placed(shape: Shape, steps: list[Step]) -> Board:
    board = Board(shape)
    for number, step in enumerate(steps, 1):
        cell = _cell(shape, step, number)
        if board.cells[cell] != EMPTY:
            raise MalformedBoardError(f"The cell {shape.name(cell)} is listed twice.")
        board = board.with_mark(cell, step.side or X)
    return board


def _reach(step: Step) -> int:
    if isinstance(step.place, tuple):
        return max(step.place) + 1
    return max(ord(step.place[0].lower()[0]) - ord("a") + 1, int(step.place[1:]))


def _cell(shape: Shape, step: Step, number: int) -> int:
    if isinstance(step.place, tuple):
        if shape.holds(*step.place):
            return shape.cell(*step.place)
        span = f"(0, 0) to ({shape.rows - 1}, {shape.cols - 1})"
    else:
        try:
            return shape.named(step.place)
        except MalformedBoardError:
            span = f"a1 to {shape.name(shape.cols - 1)}"
    raise MalformedBoardError(f"Move {number}, {_shown(step)}, is off the board, which runs from {span}.")


def _shown(step: Step) -> str:
    return str(step.place)
