"""Wins by fours. A *four*, whatever k is, leaves a line one mark short, so that the reply is forced."""

from typing import NamedTuple

from tictactoe.engine.bitboard import Bitboard
from tictactoe.engine.grid import first, members
from tictactoe.engine.renju import RenjuBitboard
from tictactoe.work import NodeCounter

MOST_POSITIONS = 60
"""How many positions one call may visit. It runs at every node of both searches, which find what it misses."""


class Fours(NamedTuple):
    """`move` starts a win in `plies`. One more enemy mark on any cell outside `zone` would not stop or delay it.

    Nor would two, unless both lie on one of the enemy's `twos`: the lines that lack three marks at some point.
    """

    move: int
    plies: int
    zone: int
    twos: int = 0


def win_by_fours(node: Bitboard, plies: int, counter: NodeCounter) -> Fours | None:
    """A win by fours within `plies` for the mover, who cannot win at once.

    It is breadth-first, follows only fours that build on the one before, and never misses a win in three plies. The
    prover spends more time here than anywhere else, so it plays its moves on the lines, without making Bitboards.
    """
    grid = node.grid
    needing_one, needing_two = grid.needing_one, grid.needing_two
    if plies < 3 or not node.mine & needing_two:
        return None
    if isinstance(node, RenjuBitboard):
        return _under_renju(node, plies, counter)
    cells_of, through, missed, untouched, tier = grid.cells_of, grid.through, grid.missed, grid.untouched, grid.tier
    queue = [(node.mine, node.theirs, node.empty, 3, -1, needing_two, 0)]
    for mine, theirs, empty, length, opening, related, dangers in queue:
        allowed = empty
        if threats := theirs & needing_one:
            allowed, related = empty & grid.cover(threats), needing_two
            if allowed & allowed - 1:
                continue
        # An enemy line that needs two marks is a four, and takes the initiative, given one extra mark.
        dangers |= theirs
        pairs: list[int] = []  # Each line's two empty cells: a four on either forces a block on the other.
        fours = followed = 0
        lines = mine & needing_two
        while lines:
            line = lines.bit_length() - 1
            lines ^= (bit := 1 << line)
            pair = cells_of[line] & empty
            if bit & related:
                followed |= pair
            if pair & fours and pair in pairs:
                continue
            if forks := pair & fours & allowed:
                fork = forks & -forks
                other = next(other for other in pairs if other & fork)
                counter.nodes += len(queue) - 1
                zone = (~empty | pair | other | grid.cover(dangers & needing_two)) & node.empty
                return Fours(first(fork) if opening < 0 else opening, length, zone, dangers & grid.needing_three)
            pairs.append(pair)
            fours |= pair
        followed &= allowed
        if length + 2 > plies or not followed:
            continue
        for pair in pairs:
            if pair & followed:
                low, high = (pair & -pair).bit_length() - 1, pair.bit_length() - 1
                for four, block in ((low, high), (high, low)):
                    if followed >> four & 1 and len(queue) < MOST_POSITIONS:
                        after = (mine & untouched[four] | (mine & through[four]) >> tier) & missed[block]
                        rest = theirs & missed[four]
                        rest = rest & untouched[block] | (rest & through[block]) >> tier
                        start = four if opening < 0 else opening
                        queue.append((after, rest, empty ^ pair, length + 2, start, through[four], dangers))
    counter.nodes += len(queue) - 1
    return None


def _under_renju(start: RenjuBitboard, plies: int, counter: NodeCounter) -> Fours | None:
    """The same search, where Black may not play a forbidden four, and White also wins by a *trap*: a four whose block
    is forbidden. Any of White's fours is followed, since it is Black's blocks that must build on each other.
    """
    grid = start.grid
    queue = [(start, 3, -1, grid.needing_two, 0, 0)]
    for node, length, opening, related, dangers, relied in queue:
        lines, threats = node.mine & grid.needing_two, node.threats()
        dangers |= node.theirs & grid.needing_two
        counter.nodes += node is not start
        for four in members(0 if threats & threats - 1 else grid.cover(lines) & (threats or node.empty)):
            blocks = grid.cover(lines & grid.through[four]) & node.empty ^ 1 << four
            is_forbidden, cells = node.foul(four)
            if is_forbidden:
                continue
            after, move = node.play(four), four if opening < 0 else opening
            is_won, trap = (True, 0) if blocks & blocks - 1 else after.foul(first(blocks))
            if is_won and after.can_move():
                zone = ~after.empty | blocks | grid.cover(dangers) | relied | cells | trap
                may_draw = after.is_restricted and not after.has_spare_moves(after.empty)  # By having no move left.
                return Fours(move, length, start.empty if may_draw else zone & start.empty)
            is_followed = threats or not node.is_restricted or lines & related & grid.through[four]
            if is_followed and not is_won and length + 2 <= plies and len(queue) < MOST_POSITIONS:
                queue.append((after.play(first(blocks)), length + 2, move, grid.through[four], dangers, relied | cells))
    return None
