"""Text to a position."""

from tictactoe.board import Board
from tictactoe.errors import MalformedBoardError
from tictactoe.game import Game
from tictactoe.links import read_link
from tictactoe.reading.draft import Reading
from tictactoe.shape import Shape


def read(source: str | bytes, *, size: tuple[int, int] | None = None, k: int | None = None) -> Reading:
    text = source if isinstance(source, str) else source.decode(errors="replace")
    if "board=" in text:
        link = read_link(text.strip().rpartition("#")[2])
        return Reading(link.game, link.at, (), link, True)
    rows = text.upper().replace("/", " ").split()
    if not rows or any(len(row) != len(rows[0]) or row.strip("XO.") for row in rows):
        raise MalformedBoardError("No board found.")
    return Reading(Game(Board(Shape(len(rows), len(rows[0]), k), "".join(rows))), 0)
