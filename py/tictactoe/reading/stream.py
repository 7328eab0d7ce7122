"""A board per line."""

from collections.abc import Iterator
from typing import BinaryIO

from tictactoe.errors import MalformedBoardError
from tictactoe.reading.draft import Reading
from tictactoe.reading.reader import read


def read_lines(
    stream: BinaryIO, *, size: tuple[int, int] | None = None, k: int | None = None
) -> Iterator[tuple[int, Reading | MalformedBoardError]]:
    for number, line in enumerate(stream, 1):
        if line.strip():
            try:
                yield number, read(line, size=size, k=k)
            except MalformedBoardError as error:
                yield number, error
