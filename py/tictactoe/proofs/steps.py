"""The steps of a proof while it is written."""

import json
import re
from functools import cache, lru_cache

from tictactoe.errors import TooLargeError
from tictactoe.proofs.checker import MAX_BYTES, Json

ROOM = MAX_BYTES - 1000
"""The bytes of a proof file that are left for its steps."""

_encode = json.JSONEncoder(separators=(",", ":")).encode
_TARGET = re.compile(r':(?<!"play":)([0-9]+)')
"""The index of a step, in the line of one that leads to it."""


class Steps:
    """Equal steps are kept once, as their `lines` in the file, which take far less memory than dicts."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.size = 0
        self._indexes: dict[str, int] = {}
        self._depths: list[int] = []
        self._decode = lru_cache(20_000)(json.loads)

    def __getitem__(self, index: int) -> Json:
        step: Json = self._decode(self.lines[index])
        return step

    def add(self, step: Json) -> int:
        """The step's index. Raises TooLargeError if no checker would open the file."""
        return self._add(_encode(step))

    def depth(self, index: int | None) -> int:
        """The most moves that follow from a step."""
        return 0 if index is None else self._depths[index]

    def copy(self, lines: list[str], first: int | None) -> int | None:
        """Add step `first` of other `lines`, and all that it leads to. Returns its index here."""

        @cache
        def copied(index: int) -> int:
            return self._add(_TARGET.sub(lambda target: f":{copied(int(target[1]))}", lines[index]))

        return None if first is None else copied(first)

    def _add(self, line: str) -> int:
        if line not in self._indexes:
            if (size := self.size + len(line) + 2) > ROOM:
                raise TooLargeError(f"The proof would be over the limit of {MAX_BYTES:,} bytes.")
            depths = [self._depths[int(target)] for target in _TARGET.findall(line)]
            self._depths.append(1 + max(depths, default=0) if "play" in line or "replies" in line else 0)
            self._indexes[line], self.size = len(self.lines), size
            self.lines.append(line)
        return self._indexes[line]
