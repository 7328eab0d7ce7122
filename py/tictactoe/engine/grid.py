"""A shape's lines as bits, so that a move updates all of them in a few operations.

A set of *cells* is an int with bit n for cell n. A side's *lines* are those in which the other side has no mark. They
are one int too, made of k tiers that each have a bit for every line of the shape:

    high bits   | needs k marks | ... | needs 2 | needs 1 |   low bits

A mark moves its owner's lines through that cell down one tier, and clears the other side's. If a run longer than k is
no line, the mark also clears its owner's lines that it *flanks*, by lying just beyond an end.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from operator import getitem
from struct import Struct

from tictactoe.engine.patterns import Patterns
from tictactoe.rules.shape import Shape

CERTAIN = 1 << 10
"""The weight of a finished line. No line weighs less than 1, and the sum over one cell fits 16 bits."""


def members(bits: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def first(bits: int) -> int:
    """The position of the lowest set bit, or -1 if there is none."""
    return (bits & -bits).bit_length() - 1


class _Sums(dict[int, int]):
    """For a byte, the sum of those of eight terms that its bits choose, worked out when first wanted."""

    def __init__(self, terms: list[int]) -> None:
        self._terms = terms

    def __missing__(self, byte: int) -> int:
        total = self[byte] = sum(self._terms[bit] for bit in members(byte))
        return total


def _flanks(shape: Shape, line: tuple[int, ...]) -> list[int]:
    """The cells just beyond the ends of `line`, where the board has them."""
    cells = []
    for end, inner in ((line[0], line[1]), (line[-1], line[-2])):
        row, col = (2 * outer - near for outer, near in zip(shape.row_col(end), shape.row_col(inner), strict=True))
        if shape.holds(row, col):
            cells.append(shape.cell(row, col))
    return cells


class Grid:
    """The lines of one shape, as tables of bits. If `marks_can_hurt`, a mark clears the lines that it flanks."""

    def __init__(self, shape: Shape, marks_can_hurt: bool) -> None:
        lines = shape.lines()
        self.shape = shape
        self.size = shape.size
        self.everywhere = (1 << shape.size) - 1
        self.tier = len(lines)
        self.marks_can_hurt = marks_can_hurt

        self.needing_up_to = [(1 << marks * self.tier) - 1 for marks in range(shape.k + 1)]
        self.needing_one = self.needing_up_to[1]
        self.needing_two = self.needing_one << self.tier
        self.needing_three = self.needing_two << self.tier

        steps = [line[1] - line[0] for line in lines]
        narrow = {step: sum(1 << n * step for n in range(shape.k)) for step in set(steps)}
        self._steps = steps
        self.cells_of = [narrow[step] << line[0] for line, step in zip(lines, steps, strict=True)] * shape.k

        # A line as a 1 in a 16-bit field for each of its cells: adding these weighs every cell at once.
        wide = {step: sum(1 << 16 * n * step for n in range(shape.k)) for step in narrow}
        spread = [wide[step] << 16 * line[0] for line, step in zip(lines, steps, strict=True)]
        self._sums = [_Sums(spread[start : start + 8]) for start in range(0, len(lines), 8)]
        self._fields = Struct(f"<{shape.size}H")

        # A track has the lines that overlap along one row, column or diagonal: the bit and the cells of each.
        tracks: dict[tuple[int, ...], list[tuple[int, int]]] = {}
        through = [0] * shape.size
        for number, line in enumerate(lines):
            bit, step = 1 << number, steps[number]
            tracks[line[1], step] = [*tracks.pop((line[0], step), ()), (bit, self.cells_of[number])]
            for cell in line:
                through[cell] |= bit
        self.tracks, flanked = list(tracks.values()), [0] * shape.size
        if self.marks_can_hurt:
            for number, line in enumerate(lines):
                for cell in _flanks(shape, line):
                    flanked[cell] |= 1 << number

        # For each cell, in every tier: the lines through it, those that it flanks, and those that a mark there leaves
        # as they are for the other side and for its owner.
        self.through = [self.in_every_tier(bits) for bits in through]
        self.flanked = [self.in_every_tier(bits) for bits in flanked]
        self.missed = [self.needing_up_to[-1] ^ bits for bits in self.through]
        self.untouched = [missed ^ bits for missed, bits in zip(self.missed, self.flanked, strict=True)]

    @cached_property
    def symmetries(self) -> list[tuple[int, ...]]:
        """All but the identity."""
        return self.shape.symmetries()[1:]

    @cached_property
    def remoteness(self) -> list[int]:
        """For each cell, twice its distance from the centre along rows and columns. It is less than 64."""
        rows, cols = self.shape.rows, self.shape.cols
        return [abs(2 * row + 1 - rows) + abs(2 * col + 1 - cols) for row in range(rows) for col in range(cols)]

    @cached_property
    def patterns(self) -> Patterns:
        directions = dict.fromkeys(self._steps, 0)
        for number, step in enumerate(self._steps):
            directions[step] |= 1 << number
        return Patterns([tuple(lines << tier * self.tier for tier in (1, 2, 3)) for lines in directions.values()])

    def in_every_tier(self, lines: int) -> int:
        """`lines`, which are in the lowest tier, copied to all the others."""
        copies = 1
        while copies < self.shape.k:
            lines |= lines << copies * self.tier
            copies *= 2
        return lines & self.needing_up_to[-1]

    def open_lines(self, own: Iterable[int], other: Iterable[int]) -> int:
        """The lines of a side that has marks on the `own` cells, and whose opponent has them on the `other` cells."""
        lines = self.needing_up_to[-1] ^ self.needing_up_to[-2]
        for cell in other:
            lines &= self.missed[cell]
        for cell in own:
            lines = lines & self.untouched[cell] | (lines & self.through[cell]) >> self.tier
        return lines

    def within(self, lines: int, marks: int) -> int:
        """Those of `lines` that `marks` more marks could finish."""
        return lines & self.needing_up_to[marks] if marks < self.shape.k else lines

    def cover(self, lines: int) -> int:
        """The cells on any of `lines`."""
        cells, cells_of = 0, self.cells_of
        while lines:
            line = lines.bit_length() - 1
            cells |= cells_of[line]
            lines ^= 1 << line
        return cells

    def lines_through(self, cells: int) -> int:
        """The lines on any of `cells`, in every tier."""
        lines = 0
        for cell in members(cells):
            lines |= self.through[cell]
        return lines

    def weight(self, lines: int) -> int:
        """The total of `weigh` alone."""
        total, weight = 0, CERTAIN
        while lines:
            weight = weight >> 1 or 1
            total += weight * (lines & self.needing_one).bit_count()
            lines >>= self.tier
        return total

    def weigh(self, lines: int, halvings: int = 1) -> tuple[int, tuple[int, ...]]:
        """The total weight of `lines`, and for each cell the weight of those through it.

        A line's weight is CERTAIN, halved `halvings` times for each mark that it needs.
        """
        total, fields, weight, sums = 0, 0, CERTAIN, self._sums
        while lines:
            weight = weight >> halvings or 1
            if tier := lines & self.needing_one:
                total += weight * tier.bit_count()
                fields += weight * sum(map(getitem, sums, tier.to_bytes(len(sums), "little")))
            lines >>= self.tier
        return total, self._fields.unpack(fields.to_bytes(2 * self.size, "little"))


grid_of = lru_cache(maxsize=4)(Grid)
"""A Grid takes longer to make than a small board takes to solve, so all engines share the latest few."""
