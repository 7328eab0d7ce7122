"""The prover's table of answers."""

from tictactoe.engine.bitboard import Bitboard
from tictactoe.engine.cache import PackedCache
from tictactoe.engine.questions import ANY, ANY_MOVE, Answer

_NOTHING = (-1, ANY_MOVE, 0, ANY + 1, ANY_MOVE, 0)


class TranspositionTable:
    """For each position and attacker, the shortest win proved and the longest wait proved safe.

    Both are kept as the bounds that they are, so an entry serves any later question, whoever asks it.
    """

    def __init__(self, size: int) -> None:
        self._cache: PackedCache[tuple[int, int, int, int, int, int]] = PackedCache(size)

    def recall(self, key: int, plies: int) -> Answer | None:
        if entry := self._cache.load(key):
            safe, defence, carrier, won, attack, won_carrier = entry
            if won <= plies:
                return Answer(True, won, attack, won_carrier)
            if safe >= plies:
                return Answer(False, safe, defence, carrier)
        return None

    def record(self, key: int, answer: Answer, nodes: int = 0) -> None:
        """The more `nodes` an answer took, the longer it is kept."""
        safe, defence, carrier, won, attack, won_carrier = self._cache.load(key) or _NOTHING
        if answer.wins and answer.plies < won:
            _, won, attack, won_carrier = answer
        elif not answer.wins and answer.plies > safe:
            _, safe, defence, carrier = answer
        self._cache.store(key, (safe, defence, carrier, won, attack, won_carrier), nodes)


def key_of(node: Bitboard, attacking: bool) -> int:
    """All the marks, and whether the mover is restricted, and the attacker. No two positions of a game share a key."""
    return (node.marks << node.grid.size | node.empty) << 2 | node.is_restricted << 1 | attacking
