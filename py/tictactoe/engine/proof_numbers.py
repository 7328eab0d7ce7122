"""Proof-number search: it tries every move that can matter, and so answers yes or no.

Its numbers are from the mover's side. A position's *proof number* estimates the work to show that the mover succeeds,
by winning as the attacker or by holding as the defender. Its *disproof number* is the work to show that it fails.
"""

from tictactoe.engine.bitboard import Bitboard
from tictactoe.engine.depth_first import Frame, Moves
from tictactoe.engine.expansion import RANK_PENALTY, expand
from tictactoe.engine.questions import ANY, Answer
from tictactoe.work import NodeCounter, Work

ENDLESS = 1 << 60
VARIANT = 7
"""The threat search has the lower ones."""


class ProofNumberFrame(Frame):
    """A position that is searched until its proof number or its disproof number reaches its limit."""

    is_complete = True

    def __init__(
        self, node: Bitboard, attacking: bool, plies: int = ANY, limits: tuple[float, float] = (ENDLESS, ENDLESS)
    ) -> None:
        super().__init__(node, attacking, plies, VARIANT)
        self.limits = limits

    def expand(self, counter: NodeCounter) -> Work[Answer | Moves]:
        return expand(self.node, self.attacking, self.plies, counter)

    def select(self) -> "ProofNumberFrame | None":
        proofs, disproofs = self.proof_numbers, self.second_numbers
        # Summing the disproof numbers would count a position once for each of the many orders of moves that reach it.
        proof, disproof = self.numbers = min(proofs), max(disproofs) + len(disproofs) - 1
        proof_limit, disproof_limit = self.limits
        if proof >= proof_limit or disproof >= disproof_limit:
            return None
        index = self.index = proofs.index(proof)
        runner_up = sorted(proofs)[1] if len(proofs) > 1 else ENDLESS
        # Staying until the move is half as hard again as the next saves much going back and forth.
        proof_limit = min(proof_limit, runner_up + runner_up // 2 + 1)
        limits = disproof_limit - disproof + disproofs[index], proof_limit - self._rank_penalty()
        return ProofNumberFrame(self.node.play(self.moves[index]), not self.attacking, self.plies_after_move(), limits)

    def update(self, child: "ProofNumberFrame") -> None:
        proof, disproof = child.numbers
        self.proof_numbers[self.index], self.second_numbers[self.index] = disproof + self._rank_penalty(), proof

    def _rank_penalty(self) -> int:
        """Hard attacks all come to have like numbers. This keeps the later ones from getting equal time."""
        return RANK_PENALTY * self.index if self.attacking else 0
