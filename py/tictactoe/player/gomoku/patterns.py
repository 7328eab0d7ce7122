"""What a mark on an empty cell would make along one row, column or diagonal.

The names are gomoku's, and count back from k: a *four* is one mark short of a win, whatever k is. A pattern is *open*
if it can be finished in two ways, so that one block does not stop it.

A cell has a pattern in each of four directions. They are kept as two sums, of a byte each: one of the BUILDERS, which
matter in combination, and one of the OTHERS. No two sets of four patterns have the same sum, so `bytes.translate` can
look up anything about all the cells of a board in one call.
"""

from collections.abc import Callable
from enum import IntEnum
from functools import lru_cache
from itertools import combinations_with_replacement


class Pattern(IntEnum):
    NOTHING = 0
    ONE = 1
    TWO = 2
    OPEN_TWO = 3
    THREE = 4
    OPEN_THREE = 5
    FOUR = 6
    OPEN_FOUR = 7
    FIVE = 8


Group = tuple[Pattern, ...]

BUILDERS: Group = (Pattern.OPEN_TWO, Pattern.THREE, Pattern.OPEN_THREE, Pattern.FOUR)
OTHERS: Group = (Pattern.ONE, Pattern.TWO, Pattern.OPEN_FOUR, Pattern.FIVE)
TERMS = (1, 5, 21, 55)
"""What each pattern of a group adds to the group's sum."""
FORBIDDEN = 255
"""In place of a sum of OTHERS: the side may not play here."""

_BY_MARKS_LACKING = (
    (Pattern.FIVE, Pattern.FIVE),
    (Pattern.FOUR, Pattern.OPEN_FOUR),
    (Pattern.THREE, Pattern.OPEN_THREE),
    (Pattern.TWO, Pattern.OPEN_TWO),
    (Pattern.NOTHING, Pattern.ONE),
)


@lru_cache(maxsize=50_000)
def patterns_along(stretch: str, k: int, exact: bool, has_fouls: bool = False) -> bytes:
    """The Pattern of each cell of `stretch`: a side's marks ("1") and empty cells ("0"), between edges or enemies.

    If the side `has_fouls`, an overline is put down as an open four, which the rules are then asked about.
    """
    size = len(stretch)
    lacking, patterns = [k] * size, bytearray(size)
    last_gaps: list[list[int]] = [[]] * size
    for start in range(size - k + 1):
        end = start + k
        gaps = [cell for cell in range(start, end) if stretch[cell] == "0"]
        if exact and "1" in stretch[max(start - 1, 0) : start] + stretch[end : end + 1]:
            if has_fouls and len(gaps) == 1:
                lacking[gaps[0]], patterns[gaps[0]] = 0, Pattern.OPEN_FOUR
            continue  # Filling this line would make more than k in a row.
        lacks = len(gaps) - 1
        for cell in gaps:
            if lacks > lacking[cell]:
                continue
            if lacks >= len(_BY_MARKS_LACKING):
                pattern = Pattern.ONE if len(gaps) < k else Pattern.NOTHING
            else:
                is_open = lacks == lacking[cell] and _is_second_way(last_gaps[cell], gaps)
                pattern = _BY_MARKS_LACKING[lacks][is_open]
            lacking[cell], last_gaps[cell], patterns[cell] = lacks, gaps, max(patterns[cell], pattern)
    return bytes(patterns)


def _is_second_way(first: list[int], second: list[int]) -> bool:
    """Whether two lines that lack equally many cells differ in just one of them."""
    return first[1:] == second[:-1]


def terms_of(group: Group) -> bytes:
    """A translation table from a Pattern to what it adds to the sum of `group`."""
    return bytes(TERMS[group.index(Pattern(value))] if value in group else 0 for value in range(256))


def table_of(group: Group, value: Callable[[Group], int]) -> bytes:
    """A translation table from a sum of `group` to the `value` of the patterns that it stands for, weakest first."""
    table = bytearray(256)
    for total, patterns in sums_of(group).items():
        table[total] = value(patterns)
    return bytes(table)


def sums_of(group: Group) -> dict[int, Group]:
    """Every sum that a cell can have, with the patterns that it stands for."""
    return {
        sum(TERMS[group.index(pattern)] for pattern in patterns): patterns
        for directions in range(5)
        for patterns in combinations_with_replacement(group, directions)
    }


@lru_cache
def features_of(group: Group) -> dict[int, list[int]]:
    """For each sum: whether it has any pattern, how many it has of each, and whether it has each pair of them."""
    pairs, found = list(combinations_with_replacement(range(len(group)), 2)), {}
    for total, patterns in sums_of(group).items():
        counts = [patterns.count(pattern) for pattern in group]
        found[total] = [total > 0, *counts, *(counts[a] > 0 and counts[b] > (a == b) for a, b in pairs)]
    return found
