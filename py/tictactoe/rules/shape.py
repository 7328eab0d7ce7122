"""The geometry of a board: rows, columns, and how many in a row win. Runs on MicroPython too.

A *cell* is an index in reading order. Programs see (row, col) from the top left, people see chess coordinates:

    cell        (row, col)            name
    0 1 2       (0,0) (0,1) (0,2)     a3 b3 c3
    3 4 5       (1,0) (1,1) (1,2)     a2 b2 c2
    6 7 8       (2,0) (2,1) (2,2)     a1 b1 c1
"""

from tictactoe.errors import MalformedBoardError, quoted
from tictactoe.portable import Sequence
from tictactoe.rules.marks import EMPTY, OTHER

MAX_SIDE = 20
FILES = "abcdefghijklmnopqrst"
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


def whole_number(text: str) -> int | None:
    """The value of a short run of ASCII digits, or None for anything else."""
    return int(text) if 0 < len(text) < 10 and not text.strip("0123456789") else None


def default_k(rows: int, cols: int) -> int:
    """The shorter side, kept within 3 to 5 and no more than the longer side."""
    return min(max(min(rows, cols), 3), 5, max(rows, cols))


class Shape:
    """Rows × columns × k. Immutable and hashable."""

    def __init__(self, rows: int, cols: int, k: int | None = None) -> None:
        if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
            raise MalformedBoardError(f"A board has 1 to {MAX_SIDE} cells a side, not {rows}×{cols}.")
        if rows == cols == 1:
            raise MalformedBoardError("A 1×1 board has no room for a line.")
        if k is None:
            k = default_k(rows, cols)
        if not isinstance(k, int) or not 2 <= k <= max(rows, cols):
            raise MalformedBoardError(
                f"On a {rows}×{cols} board, k (how many in a row win) is 2 to {max(rows, cols)}, not {k!r}."
            )
        self.rows = rows
        self.cols = cols
        self.k: int = k
        self.size = rows * cols
        self._reaches: dict[int, list[tuple[int, int, int]]] = {}
        self._starts: list[tuple[list[int], int]] = []
        self._names: dict[int, str] = {}  # These two are filled as asked, since strings are slow on MicroPython.
        self._cells: dict[str, int] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shape) and (self.rows, self.cols, self.k) == (other.rows, other.cols, other.k)

    def __hash__(self) -> int:
        return hash((self.rows, self.cols, self.k))

    def __repr__(self) -> str:
        return f"Shape({self.rows}, {self.cols}, {self.k})"

    def __str__(self) -> str:
        return f"{self.rows}×{self.cols}, {self.k} in a row"

    def holds(self, row: int, col: int) -> bool:
        return 0 <= row < self.rows and 0 <= col < self.cols

    def cell(self, row: int, col: int) -> int:
        return row * self.cols + col

    def row_col(self, cell: int) -> tuple[int, int]:
        return divmod(cell, self.cols)

    def name(self, cell: int) -> str:
        if cell not in self._names:
            row, col = self.row_col(cell)
            self._names[cell] = FILES[col] + str(self.rows - row)
        return self._names[cell]

    def named(self, name: str) -> int:
        """The cell that people call `name`."""
        if name in self._cells:
            return self._cells[name]
        col, rank = FILES.find(name[:1].lower()), whole_number(name[1:])
        if rank is None or not self.holds(self.rows - rank, col):
            last = self.name(self.cols - 1)
            raise MalformedBoardError(f"{quoted(name)} is not a cell of this board, which runs from a1 to {last}.")
        self._cells[name] = cell = self.cell(self.rows - rank, col)
        return cell

    def has_run(self, cells: str, mark: str) -> bool:
        """Whether k cells in a row hold `mark`. It shifts the marks as bits, which is far quicker than `runs`."""
        if cells.count(mark) < self.k:
            return False
        if not self._starts:
            self._starts = [self._line_starts(down, right) for down, right in DIRECTIONS]
        bits = int(cells.replace(mark, "1").replace(OTHER[mark], "0").replace(EMPTY, "0"), 2)
        for shifts, starts in self._starts:
            run = bits
            for shift in shifts:
                run &= run << shift
            if run & starts:
                return True
        return False

    def _line_starts(self, down: int, right: int) -> tuple[list[int], int]:
        """For lines that go this way: the shifts that double a run until it is k long, and where one can start."""
        reach = self.k - 1
        row = "".join(["1" if 0 <= col + right * reach < self.cols else "0" for col in range(self.cols)])
        rows = [row if top + down * reach < self.rows else "0" * self.cols for top in range(self.rows)]
        spans = [min(length, self.k - length) for length in (1, 2, 4, 8, 16) if length < self.k]
        return [self.cell(down, right) * span for span in spans], int("".join(rows), 2)

    def runs(self, held: Sequence[int]) -> list[range]:
        """Each unbroken run of k or more of the cells in `held`, from end to end."""
        own, found = set(held), []
        for first in held:
            row, col = self.row_col(first)
            for down, right in DIRECTIONS:
                step, length = down * self.cols + right, 1
                if first - step in own and self.holds(row - down, col - right):
                    continue
                while first + step * length in own and self.holds(row + down * length, col + right * length):
                    length += 1
                if length >= self.k:
                    found.append(range(first, first + step * length, step))
        return found

    def runs_through(self, cells: Sequence[str], cell: int, mark: str) -> list[range]:
        """The unbroken runs of two or more of `mark` through `cell`, which counts as holding that mark."""
        runs = []
        for step, behind, ahead in self._reaches.get(cell) or self.reach(cell):
            back = on = 1
            while back <= behind and cells[cell - back * step] == mark:
                back += 1
            while on <= ahead and cells[cell + on * step] == mark:
                on += 1
            if back + on > 2:
                runs.append(range(cell - (back - 1) * step, cell + on * step, step))
        return runs

    def reach(self, cell: int) -> list[tuple[int, int, int]]:
        """Each direction's step, and how many cells lie behind and ahead. It is kept, since searches ask often."""
        if cell in self._reaches:
            return self._reaches[cell]
        above, left = self.row_col(cell)
        below, right = self.rows - 1 - above, self.cols - 1 - left
        self._reaches[cell] = [
            (1, left, right),
            (self.cols, above, below),
            (self.cols + 1, min(above, left), min(below, right)),
            (self.cols - 1, min(above, right), min(below, left)),
        ]
        return self._reaches[cell]

    def lines(self) -> list[tuple[int, ...]]:
        """Every k cells in a row. A longer run is several overlapping lines."""
        return [
            line
            for row in range(self.rows)
            for col in range(self.cols)
            for down, right in DIRECTIONS
            if (line := self._line_from(row, col, down, right))
        ]

    def lines_by_cell(self) -> list[list[tuple[int, ...]]]:
        """For each cell, those of `lines` that include it."""
        lines = self.lines()
        return [[lines[number] for number in numbers] for numbers in self.numbers_by_cell(lines)]

    def numbers_by_cell(self, lines: list[tuple[int, ...]]) -> list[list[int]]:
        """For each cell, the indexes of the given lines that include it."""
        through: list[list[int]] = [[] for _ in range(self.size)]
        for number, line in enumerate(lines):
            for cell in line:
                through[cell].append(number)
        return through

    def _line_from(self, row: int, col: int, down: int, right: int) -> tuple[int, ...]:
        if not (self.holds(row, col) and self.holds(row + down * (self.k - 1), col + right * (self.k - 1))):
            return ()
        first, step = self.cell(row, col), self.cell(down, right)
        return tuple(range(first, first + step * self.k, step))

    def mirrored(self) -> tuple["Shape", list[int]]:
        """The shape flipped left to right, and where each cell goes."""
        return self, [self.cell(row, self.cols - 1 - col) for row in range(self.rows) for col in range(self.cols)]

    def rotated(self) -> tuple["Shape", list[int]]:
        """The shape turned a quarter clockwise, and where each cell goes."""
        turned = Shape(self.cols, self.rows, self.k)
        return turned, [turned.cell(col, self.rows - 1 - row) for row in range(self.rows) for col in range(self.cols)]

    def symmetries(self) -> list[tuple[int, ...]]:
        """Where each cell goes under every turn and flip that keeps the shape; the identity comes first."""
        found: list[tuple[int, ...]] = []
        shape, places = self, tuple(range(self.size))
        mirror = self.mirrored()[1]
        for _ in range(4):
            if shape == self:
                for symmetry in (places, tuple(mirror[place] for place in places)):
                    if symmetry not in found:
                        found.append(symmetry)
            shape, turn = shape.rotated()
            places = tuple(turn[place] for place in places)
        return found
