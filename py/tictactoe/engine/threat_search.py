"""Threat search: it tries only attacks that threaten to win, so it finds wins and never shows that there is none.

Most wins on large boards are found here. Its proof numbers are always the attacker's. The attacker needs one move, so
a position takes the least of its moves' numbers, each multiplied by a *factor* for how unlikely that move looked. All
the defender's moves must be beaten, so their numbers add up, and the hardest is tried first.
"""

from math import inf

from tictactoe.engine.bitboard import Bitboard
from tictactoe.engine.depth_first import Frame, Moves, Saved
from tictactoe.engine.questions import ANY_MOVE, Answer
from tictactoe.engine.threat_moves import FOURS_ONLY, PASS, attacks, defences, replies
from tictactoe.work import NodeCounter, Work, pauses_for

LESSER_DEFENCES = 0.3
"""The share of their proof numbers that the defences after the hardest add. One proof serves much of the next."""

LastMoves = tuple[int, int]
"""The attacker's last unforced move and the defender's answer to it, with -1 for a move not yet made."""

Killers = dict[LastMoves, int]
"""The attack that last won after these moves; with no defence given, the one that last won after any."""


class ThreatFrame(Frame):
    """A position that is searched until its proof number reaches `limit`.

    The attacker's next `quiet` moves may threaten a win by threats. The rest must threaten a win by fours. If
    `quiet` is FOURS_ONLY, every one must be a four.
    """

    is_complete = False

    def __init__(
        self,
        node: Bitboard,
        attacking: bool,
        plies: int,
        quiet: int,
        killers: Killers,
        last: LastMoves = (-1, -1),
        limit: float = inf,
    ) -> None:
        super().__init__(node, attacking, plies, quiet - FOURS_ONLY)
        self.quiet, self.killers, self.last, self.limit = quiet, killers, last, limit

    def expand(self, counter: NodeCounter) -> Work[Answer | Moves]:
        yield from ()
        if self.attacking:
            return attacks(self.node, self.plies, self.quiet, self.last[0], counter)
        return defences(self.node, self.plies, self.quiet > 0, counter)

    def open(self, saved: Saved | None, counter: NodeCounter) -> Work[Answer | None]:
        """An attack that has won in a like position, a *killer*, has its numbers halved."""
        if answer := (yield from super().open(saved, counter)):
            return answer
        if self.attacking and len(self.moves) > 1:
            killer = self.killers.get(self.last, self.killers.get((self.last[0], -1), ANY_MOVE))
            if killer != self.killer and killer in self.moves:
                self.killer, index = killer, self.moves.index(killer)
                self.proof_numbers[index] /= 2
                self.second_numbers[index] /= 2
        yield from pauses_for(len(self.moves))
        return None

    def learn(self, answer: Answer) -> None:
        if self.attacking and answer.wins and not self.must_block():
            self.killers[self.last] = self.killers[self.last[0], -1] = answer.move

    def select(self) -> "ThreatFrame | None":
        proofs = self.proof_numbers
        if self.attacking:
            best = self.proof_number = min(proofs)
            limit = min(self.limit, 1.5 * sorted(proofs)[1]) if len(proofs) > 1 else self.limit
        else:
            best = max(proofs)
            self.proof_number = best + LESSER_DEFENCES * (sum(proofs) - best)
            limit = self.limit - (self.proof_number - best)
        if self.proof_number >= self.limit and self.limit < inf:
            return None
        self.index = proofs.index(best)
        limit = limit / self.second_numbers[self.index] * (1 + 1e-9)  # Rounding must not send the search round again.
        move = self.moves[self.index]
        if move == PASS:
            node, quiet, last = self.node.passed(), 0, self.last
        elif self.attacking:
            node, quiet, last = self.node.play(move), self.quiet, self.last if self.must_block() else (move, -1)
        else:
            node, quiet, last = self.node.play(move), self.quiet - (self.quiet > 0), (self.last[0], move)
        return ThreatFrame(node, not self.attacking, self.plies_after_move(), quiet, self.killers, last, limit)

    def update(self, child: "ThreatFrame") -> None:
        self.proof_numbers[self.index] = child.proof_number * self.second_numbers[self.index]

    def rule_out(self, move: int, answer: Answer) -> None:
        """If a pass loses, the attack was a threat after all, and every defence in its carrier must be tried."""
        if move == PASS:
            cells = self.node.empty & (answer.carrier or -1)
            self.moves, self.proof_numbers, self.second_numbers, *_ = replies(self.node, cells)
            self.longest = answer.plies + 1 if answer.carrier else 0
        else:
            super().rule_out(move, answer)

    def must_block(self) -> bool:
        return bool(self.node.theirs & self.node.grid.needing_one)
