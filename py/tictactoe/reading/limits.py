"""How much the reader takes. Each limit is far above real use; together they bound the time that any text costs."""

from tictactoe.errors import MalformedBoardError

MAX_BYTES = 1_000_000
MAX_LINES = 2_000
MAX_LINE_LENGTH = 20_000
MAX_DEPTH = 20
MAX_ITEMS = 50_000


def too_long() -> MalformedBoardError:
    return MalformedBoardError("The text is over 1 MB, which is the limit for one position.")


def lines_of(text: str) -> list[str]:
    """The lines of a text that may hold a drawing or a list of moves."""
    lines = text.removesuffix("\n").split("\n")
    if len(lines) > MAX_LINES:
        raise MalformedBoardError(f"The text has {len(lines):,} lines, and the limit for a position is {MAX_LINES:,}.")
    if len(text) - text.count(" ") > MAX_ITEMS:
        raise MalformedBoardError(f"The text is too long to search for a board: over {MAX_ITEMS:,} characters.")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH:
            raise MalformedBoardError(f"Line {number} is over {MAX_LINE_LENGTH:,} characters long.")
    return lines
