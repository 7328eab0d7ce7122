"""The one reader: any text or file that holds a position or a game, to a `Reading`."""

from tictactoe.reading.draft import Reading
from tictactoe.reading.limits import MAX_BYTES
from tictactoe.reading.reader import read
from tictactoe.reading.stream import read_lines

__all__ = ["MAX_BYTES", "Reading", "read", "read_lines"]
