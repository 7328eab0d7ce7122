"""The reasons to leave moves unsearched. Each holds for wins within any number of plies.

Under `freestyle` a mark never harms its owner, so no move is worse than a pass. Under `exact` it can spoil a line that
it flanks, and a side may lose because it has to move. A cutoff that depends on the difference asks the grid itself.
Under `renju` any stone can forbid a point or free one, and the searches leave out the cutoffs that this breaks.
"""

from collections.abc import Sequence

from tictactoe.engine.bitboard import Bitboard
from tictactoe.engine.grid import CERTAIN, first, members
from tictactoe.engine.questions import ANY, Answer


def forced_answer(node: Bitboard, attacking: bool, plies: int) -> Answer | None:
    """A mover who can finish a line does, and one who faces two such cells, or one that is forbidden, loses.
    Short of that, no win comes sooner than the third ply. The last of the `plies` is the attacker's.
    """
    if plies < 1 or not node.can_move():
        return Answer(False, plies)
    if wins := node.wins():
        return Answer(attacking, 1 if attacking else ANY, first(wins))
    threats = node.threats()
    if threats and (threats & threats - 1 or not node.legal(threats)):
        return Answer(not attacking, ANY if attacking else 2, first(node.legal(threats)))
    return Answer(False, plies, first(threats)) if plies < 3 else None


def lines_in_time(node: Bitboard, plies: int) -> tuple[int, int]:
    """The mover's and the other side's lines that could be finished within `plies`. No other line can matter."""
    return node.grid.within(node.mine, (plies + 1) // 2), node.grid.within(node.theirs, plies // 2)


def too_light_to_win(total: int, head_start: int) -> bool:
    """Erdős–Selfridge: a defender who always takes the heaviest cell never lets the attacker's total weight rise, and
    a finished line alone would weigh CERTAIN. An attacker who moves first has a `head_start` of the heaviest cell.
    """
    return total + head_start < CERTAIN


def undominated(node: Bitboard, moves: Sequence[int], lines: int) -> list[int]:
    """`moves` without those for which an earlier one lies on all the same `lines` (both sides') and flanks no others.

    Whatever the later cell would do for the mover, or deny the other side, the earlier one does too. It spoils no more
    of the mover's lines, and the cell that it leaves is no less of a burden to the other side.
    """
    through, flanked, cells_of = node.grid.through, node.grid.flanked, node.grid.cells_of
    kept, earlier = [], 0
    for move in moves:
        own = lines & through[move]
        rivals = earlier & cells_of[own.bit_length() - 1] & cells_of[first(own)] if own else earlier
        while rivals:
            rival = rivals.bit_length() - 1
            if own & through[rival] == own and not lines & flanked[rival] & ~flanked[move]:
                break
            rivals ^= 1 << rival
        else:
            kept.append(move)
            earlier |= 1 << move
    return kept


def carrier_holds(node: Bitboard, move: int) -> bool:
    """Whether the carrier of what refuted `move` also serves against other moves. It does unless `move` spoiled one
    of the mover's lines, which the refutation then had no need to stop.
    """
    return not node.mine & node.grid.flanked[move]


def distinct_by_symmetry(node: Bitboard, moves: list[int]) -> list[int]:
    """`moves` without the mirror images of earlier ones, which lead to the same game."""
    images = node.grid.symmetries
    for marks in node.marks, node.their_marks:
        for cell in members(marks):
            if not (images := [image for image in images if marks >> image[cell] & 1]):
                return moves
    kept: dict[int, None] = {}
    for move in moves:
        if not any(image[move] in kept for image in images):
            kept[move] = None
    return list(kept)
