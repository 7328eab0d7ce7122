"""Judgement without proof: how promising a cell is, how good a position looks, and a shallow search on both."""

from collections.abc import Sequence

from tictactoe.engine.grid import first, members
from tictactoe.engine.node import Node
from tictactoe.engine.search import ANY, Search
from tictactoe.work import Work
import os
Q = dict(w=6, W=8, depth=6, safe=600, base=4, tempo=3, own=5, other=4,scan=3)
Q.update(eval("dict(%s)" % os.environ.get("Q", "")))

DECIDED = 1 << 60
WIDTH = Q["w"]
"""How many moves the shallow search tries in a position."""


def promise_of_cells(node: Node) -> list[int]:
    """For each cell, the weight of the lines that it builds and blocks. A win outranks a block, and that all else."""
    _, own = node.grid.weigh(node.mine, halvings=2)
    _, other = node.grid.weigh(node.theirs, halvings=2)
    promise = [Q["own"] * built + Q["other"] * blocked for built, blocked in zip(own, other, strict=True)]
    for cell in members(node.wins() or node.threats()):
        promise[cell] += DECIDED
    return promise


def ranked(node: Node, cells: Sequence[int] | None = None) -> list[int]:
    """The empty cells, most promising first. Equals keep their order in `cells`, by default reading order."""
    return sorted(cells or members(node.empty), key=promise_of_cells(node).__getitem__, reverse=True)


def standing(node: Node) -> int:
    """The weight of the mover's lines less the other side's. The mover's count for more, as they grow first."""
    grid, total = node.grid, 0
    mine, theirs = node.mine, node.theirs
    for _ in range(grid.shape.k):
        total = Q["base"] * total + Q["tempo"] * (mine & grid.needing_one).bit_count() - 2 * (theirs & grid.needing_one).bit_count()
        mine >>= grid.tier
        theirs >>= grid.tier
    return total


def look_ahead(
    search: Search, node: Node, depth: int, alpha: int = -DECIDED, beta: int = DECIDED, moves: Sequence[int] = ()
) -> Work[tuple[int, list[int]]]:
    """Alpha-beta over `moves`, then over the most promising ones: the mover's standing and the line that leads to it.

    A forced block costs no depth, and a win by fours ends the line, so that no leaf is judged in mid-fight.
    """
    yield
    search.nodes += 1
    if wins := node.wins():
        return DECIDED, [first(wins)]
    if threats := node.threats():
        score, line = yield from look_ahead(search, node.play(first(threats)), depth - (depth > 0), -beta, -alpha)
        return -score, [first(threats), *line]
    if not moves:
        if fours := search.fours(node, ANY):
            return DECIDED, [fours.move]
        if not depth or not node.empty:
            return standing(node), []
        # Lines without a mark are most of a large board's, and say little about where to play.
        started = node.grid.needing_up_to[-2]
        near = Node(node.grid, node.mine & started, node.theirs & started, node.marks, node.empty)
        threat = search.fours(node.passed(), ANY)
        moves = ranked(near, list(members(threat.zone)) if threat else None)[:WIDTH]
        yield
    best: list[int] = []
    for move in moves:
        score, line = yield from look_ahead(search, node.play(move), depth - 1, -beta, -alpha)
        if -score > alpha or not best:
            alpha, best = max(alpha, -score), [move, *line]
        if alpha >= beta:
            break
    return alpha, best
