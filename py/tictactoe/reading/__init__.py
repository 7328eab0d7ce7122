"""The one reader: any text or file that holds a position or a game, to a `Reading`.

    bytes ─ decoding ─ cleaning ─ captions ─┬─ sgf, psq, markup, linked      formats that announce themselves
                                            ├─ brackets ─ lists ───────────┐
                                            ├─ blocks ─ labels ─ drawing ──┴─ cells ─ conventions
                                            └─ moves

`reader` tries the formats in turn, and each builds its answer through one `Request`.
"""

from tictactoe.reading.limits import MAX_BYTES
from tictactoe.reading.reader import read
from tictactoe.reading.request import Reading
from tictactoe.reading.stream import read_lines

__all__ = ["MAX_BYTES", "Reading", "read", "read_lines"]
