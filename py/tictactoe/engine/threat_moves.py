"""The moves that the threat search tries in one position, with their first proof numbers and factors.

The attacker's moves are a selection, so a failure proves nothing. The defender's are all that do not lose to a known
win by fours, so a success is a proof.
"""

from itertools import accumulate, repeat
from operator import mul

from tictactoe.engine.bitboard import Bitboard
from tictactoe.engine.cutoffs import forced_answer, lines_in_time
from tictactoe.engine.depth_first import FAILURE, Moves
from tictactoe.engine.fours import win_by_fours
from tictactoe.engine.grid import first, members
from tictactoe.engine.patterns import Threat
from tictactoe.engine.questions import ANY, Answer
from tictactoe.work import NodeCounter

PASS = -3
"""The defence that is tried first against a quiet move. If even a pass holds, no real defence need be looked at."""

FOURS_ONLY = -1
"""In place of a number of quiet moves: the attacker may play nothing but fours."""

WEIGHTS = [12, 12, 18, 0.543, 0.394, 0.097, 0.031]
RELATED, COUNTER_FOUR, PASS_PROOF, FOUR_BLOCK_PROOF, THREE_BLOCK_PROOF, FOUR_PROOF, IDLE_PROOF = range(7)
"""Places in WEIGHTS, which are tuned with the patterns' points.

The first two are points: off for a move on a line with the attacker's last one, since threats that do not build on each
other seldom win; and on for a four whose block makes a four. The rest are first proof numbers of defences: a pass; a
cell on which the attacker would make a four, or a three; a four that gains time; and any other.
"""

MOST_PRESSURE = 40

_FACTORS = list(accumulate(repeat(1.1, 200), mul, initial=1.0))
"""The factor for each number of points. Products, unlike powers, are the same on every machine."""


def attacks(node: Bitboard, plies: int, quiet: int, last: int, counter: NodeCounter) -> Answer | Moves:
    """The moves that may threaten to win by fours, and with `quiet` moves left, those that prepare such moves.

    If `quiet` is FOURS_ONLY, only the fours. `last` is the attacker's previous move, or -1.
    """
    if answer := forced_answer(node, True, plies):
        return answer._replace(carrier=_carrier(node, node.wins() | node.threats())) if answer.wins else answer
    if block := node.threats():
        return Moves([first(block)], [1.0], [1.0])
    if fours := win_by_fours(node, plies, counter):
        return Answer(True, fours.plies, fours.move, _carrier(node, fours.zone))
    grid = node.grid
    mine = grid.within(lines_in_time(node, plies)[0], 4)
    cells = node.empty & grid.cover(grid.within(mine, 2 if quiet == FOURS_ONLY else 4 if quiet else 3))
    if plies == 3 or not cells:
        return FAILURE
    if quiet != FOURS_ONLY and (threat := win_by_fours(node.passed(), ANY, counter)):
        cells &= threat.zone
    points = _points(node, node.legal(cells), mine, last)
    moves = sorted(points, key=points.__getitem__)
    factors = [_FACTORS[max(points[move], 0)] for move in moves]
    return Moves(moves, factors.copy(), factors) if moves else FAILURE


def _points(node: Bitboard, cells: int, mine: int, last: int) -> dict[int, int]:
    """The points for an attack on each of `cells`, where `mine` are the attacker's lines that count."""
    grid, pressure = node.grid, _pressure(node)
    patterns, through, theirs = grid.patterns, grid.through, grid.within(node.theirs, 4)
    points = {
        cell: pressure + patterns[mine & through[cell]].attack - patterns[theirs & through[cell]].block
        for cell in members(cells)
    }
    for cell in members(cells & grid.cover(mine & through[last]) if last >= 0 else cells):
        points[cell] -= int(WEIGHTS[RELATED])
    their_fours = grid.cover(theirs & grid.needing_two) & node.empty
    for cell in members(cells & grid.cover(mine & grid.needing_two & grid.lines_through(their_fours))):
        if node.after_four(cell).threats():
            points[cell] += int(WEIGHTS[COUNTER_FOUR])
    return points


def _pressure(node: Bitboard) -> int:
    """The points that all attacks get for the defender's threes and twos, less the attacker's threes."""
    grid = node.grid
    threes, twos = node.theirs & grid.needing_two, node.theirs & grid.needing_three
    points = threes.bit_count() + twos.bit_count() // 3 - (node.mine & grid.needing_two).bit_count() // 2
    return min(points, MOST_PRESSURE)


def defences(node: Bitboard, plies: int, is_quiet: bool, counter: NodeCounter) -> Answer | Moves:
    """The moves that might stop the threatened win by fours. With no threat, a PASS if the attack may be quiet."""
    answer = forced_answer(node, False, plies)
    if answer and not answer.wins:
        return answer
    if blocks := node.threats():
        carrier = _carrier(node, blocks, node.mine & node.grid.needing_two)
        return answer._replace(carrier=carrier) if answer else Moves([first(blocks)], [1.0], [1.0], 0, carrier)
    threat = win_by_fours(node.passed(), plies - 1, counter)
    if not (threat or (is_quiet and plies > 4)) or win_by_fours(node, ANY, counter):
        return FAILURE
    if not threat:
        return Moves([PASS], [WEIGHTS[PASS_PROOF]], [WEIGHTS[PASS_PROOF]])
    carrier = _carrier(node, threat.zone, threat.twos)  # A defence outside the zone would be a second extra mark.
    return replies(node, threat.zone)._replace(longest=threat.plies + 1, carrier=carrier)


def _carrier(node: Bitboard, cells: int, lines: int = 0) -> int:
    """The `cells` that a win needs, and the `lines` on which one more mark would give the defender a four or a five.

    Wins have no carrier where a mark can hurt its owner: there one defence says nothing about the others.
    """
    return 0 if node.grid.marks_can_hurt or node.has_fouls else cells | node.grid.cover(lines)


def replies(node: Bitboard, cells: int) -> Moves:
    """A defence on each legal one of `cells`, or if none is, anywhere. The likeliest has the highest proof number."""
    grid = node.grid
    patterns, through = grid.patterns, grid.through
    mine, theirs = grid.within(node.mine, 4), grid.within(node.theirs, 4)
    moves, proofs = list(members(node.legal(cells) or node.legal(node.empty))), []
    for cell in moves:
        own, blocked = patterns[mine & through[cell]], patterns[theirs & through[cell]]
        if blocked.best is Threat.FOUR:
            kind = FOUR_BLOCK_PROOF
        elif own.best is Threat.FOUR:
            kind = FOUR_PROOF
        else:
            kind = THREE_BLOCK_PROOF if blocked.best >= Threat.CLOSED_THREE else IDLE_PROOF
        proofs.append(WEIGHTS[kind] * (1 + (own.size + blocked.size) / 500))  # The sizes only break ties.
    return Moves(moves, proofs, [1.0] * len(moves))
