"""The moves that the proof-number search tries in one position, with their first proof and disproof numbers."""

from tictactoe.engine.bitboard import Bitboard
from tictactoe.engine.cutoffs import distinct_by_symmetry, forced_answer, lines_in_time, too_light_to_win, undominated
from tictactoe.engine.depth_first import Moves
from tictactoe.engine.fours import win_by_fours
from tictactoe.engine.grid import CERTAIN, first, members
from tictactoe.engine.pairs import find_pairing
from tictactoe.engine.questions import ANY, ANY_MOVE, Answer
from tictactoe.engine.renju import RenjuBitboard
from tictactoe.work import NodeCounter, Work, pauses_for

PAIRING_PATIENCE = 18
"""See `find_pairing`."""

RANK_PENALTY = 3
"""What a move's proof number gains for each move that comes before it."""

MOST_MARKS_FOR_SYMMETRY = 8
"""With more marks than this, a position is too seldom symmetric for the test to pay."""


def expand(node: Bitboard, attacking: bool, plies: int, counter: NodeCounter) -> Work[Answer | Moves]:
    """Whether the attacker wins within `plies` if a cutoff says so, or else all the moves that can matter."""
    if answer := forced_answer(node, attacking, plies):
        return answer
    if block := node.threats():
        return Moves([first(block)], [1], [1])
    return (yield from _attack(node, plies, counter) if attacking else _defend(node, plies, counter))


def _attack(node: Bitboard, plies: int, counter: NodeCounter) -> Work[Answer | Moves]:
    if fours := win_by_fours(node, plies, counter):
        return Answer(True, fours.plies, fours.move)
    if plies == 3:
        return Answer(False, plies)  # No win by fours this short is ever missed.
    grid, cells = node.grid, node.empty
    mine, theirs = lines_in_time(node, plies)
    total, built = grid.weigh(mine)
    yield from pauses_for(cells.bit_count() // 4)
    defender_is_free = node.is_restricted or not node.has_fouls  # Weights and pairings need every cell to be legal.
    is_light = defender_is_free and total < CERTAIN
    if not total or (is_light and too_light_to_win(total, max(map(built.__getitem__, members(cells))))):
        return Answer(False, plies)
    if defender_is_free and (pairing := (yield from find_pairing(grid, mine, cells, PAIRING_PATIENCE))):
        return Answer(False, plies, ANY_MOVE, pairing.carrier if plies == ANY else 0)
    if plies == 5 and isinstance(node, RenjuBitboard) and node.fours_are_settled():
        cells &= grid.cover(mine)
    if threat := win_by_fours(node.passed(), ANY, counter):
        cells &= threat.zone  # After any other move, the defender wins.
    moves = yield from _in_order(node, node.legal(cells), built, grid.weigh(theirs)[1], mine | theirs)
    if not moves:
        return Answer(False, plies)
    return Moves(moves, _by_rank(moves), [_work_to_hold(total + built[move]) for move in moves])


def _defend(node: Bitboard, plies: int, counter: NodeCounter) -> Work[Answer | Moves]:
    threat = win_by_fours(node.passed(), plies - 1, counter)
    if not threat and plies == 4 and not node.has_fouls:
        return Answer(False, plies)  # The attacker has no win in three plies, and no move of the defender's makes one.
    if fours := win_by_fours(node, ANY, counter):
        return Answer(False, ANY, fours.move)
    grid = node.grid
    mine, theirs = lines_in_time(node, plies)
    cells = (threat and node.legal(threat.zone)) or node.legal(node.empty)
    total, blocked = grid.weigh(theirs)
    if not threat and (not total if node.is_restricted else too_light_to_win(total, 0)):
        return Answer(False, plies, max(members(cells), key=blocked.__getitem__))
    moves = yield from _in_order(node, cells, blocked, grid.weigh(mine)[1], mine | theirs)
    proofs = [rank * _work_to_hold(total - blocked[move]) for rank, move in zip(_by_rank(moves), moves, strict=True)]
    return Moves(moves, proofs, [1] * len(moves), threat.plies + 1 if threat and cells != node.empty else 0)


def _in_order(
    node: Bitboard, cells: int, attack: tuple[int, ...], defence: tuple[int, ...], lines: int
) -> Work[list[int]]:
    """The distinct moves among `cells`, heaviest first by the attacker's and, less so, the defender's `lines`.

    Of equals, the nearest to the centre comes first.
    """
    may_wait = node.grid.marks_can_hurt or node.has_fouls  # Otherwise a cell on no line is never the best.
    remoteness = node.grid.remoteness
    scores = {
        cell: 64 * score - remoteness[cell]
        for cell in members(cells)
        if (score := 2 * attack[cell] + defence[cell]) or may_wait
    }
    moves = sorted(scores, key=scores.__getitem__, reverse=True)
    if not node.has_fouls:
        moves = undominated(node, moves, lines)
    if node.grid.size - node.empty.bit_count() <= MOST_MARKS_FOR_SYMMETRY:
        moves = distinct_by_symmetry(node, moves)
    yield from pauses_for(len(scores))
    return moves


def _by_rank(moves: list[int]) -> list[float]:
    """First proof numbers that make the search try the later moves only once the earlier ones have proved hard."""
    return list(range(1, RANK_PENALTY * len(moves) + 1, RANK_PENALTY))


def _work_to_hold(weight: int) -> int:
    """The work of holding off an attacker grows steeply with the total weight of the attacker's lines."""
    return 1 + int(3 ** min(weight / CERTAIN, 4))
