"""How much the reader takes. Each limit is far above real use, and bounds the time that any text can cost."""

from tictactoe.errors import MalformedBoardError

MAX_BYTES = 1_000_000
MAX_DEPTH = 20
MAX_LINES = 5_000
MAX_ITEMS = 50_000


def too_long() -> MalformedBoardError:
    return MalformedBoardError("The text is over 1 MB, which is the limit for one position.")
