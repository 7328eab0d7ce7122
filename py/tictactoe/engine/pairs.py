"""Pairings: if each of the attacker's lines holds one of some disjoint pairs, the defender answers a cell with its
partner, and no line is ever finished.

Overlapping lines on one *track* (a row, column or diagonal) can form a *group* that shares a pair. Giving every group
two of its common cells is a bipartite matching. If that fails, some cells are *crowded*: too many groups need them.
Some tracks are then grouped in another way, which needs less of the cells that have been crowded so far.
"""

from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from tictactoe.engine.grid import Grid
from tictactoe.work import Work, pauses_for


class Pairing(NamedTuple):
    """Disjoint `pairs` of cells. If any one cell outside the `carrier` is taken, there is still a pairing."""

    pairs: list[int]
    carrier: int


class Group:
    """The empty cells that some lines of a track have in `common`, and those that it has been given for its `pair`."""

    __slots__ = ("common", "pair", "track")

    def __init__(self, common: int, track: int) -> None:
        self.common, self.track, self.pair = common, track, 0


class Track:
    """The `ways` to group some lines, each given by its empty cells. A way has the common cells of each group."""

    def __init__(self, lines: tuple[int, ...]) -> None:
        self.cells, ways = reduce(or_, lines), list[tuple[int, ...]]()
        for size, last in enumerate(lines, 1):
            if (common := lines[0] & last).bit_count() > 1:
                ways += [(common, *rest) for rest in _track(lines[size:]).ways] if lines[size:] else [(common,)]
        ways.sort(key=len)
        self.ways: list[tuple[int, ...]] = [way for way in ways if len(way) <= len(ways[0]) + 1]


_track = lru_cache(maxsize=10_000)(Track)


def find_pairing(grid: Grid, lines: int, empty: int, patience: int) -> Work[Pairing | None]:
    """A pairing with a pair in each of `lines`; None if none is found.

    It tries about `patience` matchings divided by the fewest cells that any of them has lacked.
    """
    if 2 * lines.bit_count() > (grid.shape.k - 1) * empty.bit_count() or lines & grid.needing_one:
        return None  # A pair lies in at most k - 1 lines.
    every = 0
    while lines:
        every |= lines & grid.needing_one
        lines >>= grid.tier
    live = [tuple([cells & empty for line, cells in track if every & line]) for track in grid.tracks]
    tracks = list(map(_track, filter(None, live)))
    groups = [Group(common, number) for number, track in enumerate(tracks) for common in track.ways[0]]
    if 2 * len(groups) > (empty := reduce(or_, [track.cells for track in tracks], 0)).bit_count():
        return None
    groups.sort(key=lambda group: group.common.bit_count())
    chosen, costs, free, fewest = [0] * len(tracks), [0] * len(tracks), empty, grid.size
    for attempt in range(patience):
        yield from pauses_for(len(groups))
        free, crowded = _match(groups, free)
        if not crowded:
            return Pairing([group.pair for group in groups], _carrier(groups, free))
        changes, relief, lacking = [], 0, 2 * len(groups) - (empty ^ free).bit_count()
        if (fewest := min(fewest, lacking)) * (attempt + 2) > patience:
            break
        for number, track in enumerate(tracks):
            if len(track.ways) > 1:
                costs[number] += (needs := _needs(track, crowded & track.cells))
                if needs >> 16 * chosen[number] & 0xFFFF:
                    cost = costs[number] + _needs(track, ~free & track.cells)
                    changes.append((*_best_change(cost, chosen[number], len(track.ways)), number))
                    relief += max(0, _best_change(needs, chosen[number], len(track.ways))[0])
        if relief < lacking:
            break  # The cells would be crowded however the lines were grouped.
        for _, chosen_way, number in sorted(changes)[-lacking:]:
            chosen[number] = chosen_way
            free |= sum([group.pair for group in groups if group.track == number])
            groups = [group for group in groups if group.track != number]
            groups += [Group(common, number) for common in tracks[number].ways[chosen_way]]
    return None


@lru_cache(maxsize=50_000)
def _needs(track: Track, cells: int) -> int:
    """How many of `cells` each way cannot do without. Each has 16 bits, so that one addition serves all the ways."""
    needs = (sum(max(0, 2 - (common & ~cells).bit_count()) for common in way) for way in track.ways)
    return sum(need << 16 * way for way, need in enumerate(needs))


@lru_cache(maxsize=20_000)
def _best_change(costs: int, chosen: int, ways: int) -> tuple[int, int]:
    """What the cheapest way other than the `chosen` one would save, and its number."""
    cost, best = min((costs >> 16 * way & 0xFFFF, way) for way in range(ways) if way != chosen)
    return (costs >> 16 * chosen & 0xFFFF) - cost, best


def _match(groups: list[Group], free: int) -> tuple[int, int]:
    """Bring as many pairs as can be up to two cells. Returns the cells that are still free, and the crowded ones."""
    crowded = 0
    for group in groups:
        while not group.pair & group.pair - 1 and group.common & ~crowded:
            if cells := group.common & free:
                free ^= (cell := cells & -cells)
                group.pair |= cell
                continue
            reach, path = _reach(group, groups, free)
            if not (cells := reach & free):
                crowded |= reach
                break
            free ^= (cell := cells & -cells)
            for other, given_up in reversed(path):
                if other.common & cell:
                    other.pair, cell = other.pair ^ cell ^ given_up, given_up
    return free, crowded


def _reach(needy: Group, groups: list[Group], free: int) -> tuple[int, list[tuple[Group, int]]]:
    """The cells that `needy` can get at by moving other groups aside, up to the first that is `free`.

    With them come those groups, in the order in which they were reached, each with the cell that it would give up.
    """
    reach, path, before = needy.common, [(needy, 0)], 0
    while reach != before:
        before, rest = reach, []
        for group in groups:
            if not (cells := group.pair & reach):
                rest.append(group)
            elif group is not needy:
                path.append((group, cells & -cells))
                reach |= group.common
                if reach & free:
                    return reach, path
        groups = rest
    return reach, path


def _carrier(groups: list[Group], spare: int) -> int:
    """The cells that no group can give up. One that could take a `spare` cell instead makes its own cells spare."""
    before, pairs = 0, [group.pair for group in groups]
    while spare != before:
        before = spare
        for group in groups:
            if group.common & spare:
                spare |= group.pair
    return sum(pairs) & ~spare or sum(pairs[:1])
