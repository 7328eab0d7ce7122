"""The prover: the proof-number, threat and guided searches, taking turns on one question."""

from functools import lru_cache

from tictactoe.engine.bitboard import Bitboard
from tictactoe.engine.depth_first import DepthFirstSearch
from tictactoe.engine.grid import CERTAIN, members
from tictactoe.engine.guided import ATTEMPTS, Guide, GuidedFrame
from tictactoe.engine.proof_numbers import ProofNumberFrame
from tictactoe.engine.questions import ANY, Answer
from tictactoe.engine.renju import RenjuBitboard
from tictactoe.engine.threat_moves import FOURS_ONLY
from tictactoe.engine.threat_search import Killers, ThreatFrame
from tictactoe.engine.transposition import key_of
from tictactoe.rules.board import Board
from tictactoe.rules.rule_sets import RuleSet
from tictactoe.rules.shape import Shape
from tictactoe.work import NodeCounter, Work, batched, limited, race, until

WIDE_OPEN = 4 * CERTAIN
"""An attacker whose lines weigh more than this can seldom be shown not to win, so the threat search gets most of the
time. Otherwise the proof-number search does, which finds such wins just as soon.
"""

MOST_QUIET = 3
"""The most quiet moves that the threat search is allowed."""

FOURS_STEPS = 30_000
"""The steps after which the search of fours alone gives up, and leaves its share to the others."""


class Prover:
    """A `Search` for rules under which a line wins, and either side may take any empty cell; and for renju."""

    deepens = False
    polish_steps = 1500
    nodes_per_slice = 32

    def __init__(self, shape: Shape, rule_set: RuleSet, table_size: int, counter: NodeCounter) -> None:
        self._counter = counter
        self._search = DepthFirstSearch(table_size, counter)
        self._killers: Killers = {}
        self.guides: dict[tuple[Board, bool], Guide] = {}
        """By the board, and whether its mover is the attacker."""
        self._roots: dict[bool, ProofNumberFrame] = {}
        self._bitboard = lru_cache(maxsize=shape.size + 1)(Bitboard.of if rule_set.any_empty_cell else RenjuBitboard.of)
        """An analysis asks about the same boards again and again."""

    def bounds(self, board: Board) -> tuple[int, int]:
        return -board.shape.size, board.shape.size

    def ranked(self, board: Board) -> list[int]:
        """A win comes first, or else a block. The rest go by the weight of the lines that each builds and blocks."""
        node = self._bitboard(board)
        (_, built), (_, blocked) = node.grid.weigh(node.mine, halvings=2), node.grid.weigh(node.theirs, halvings=2)
        urgent = node.wins() or node.threats()
        cells = members(node.legal(node.empty))
        return sorted(cells, key=lambda cell: (~urgent >> cell & 1, -5 * built[cell] - 4 * blocked[cell]))

    def is_wide_open(self, board: Board) -> bool:
        node = self._bitboard(board)
        return max(map(node.grid.weight, (node.mine, node.theirs))) > WIDE_OPEN

    def open_moves(self, board: Board, attacking: bool) -> tuple[int, list[int]]:
        root = self._roots.get(attacking)
        if root and root.key == key_of(self._bitboard(board), attacking) and hasattr(root, "moves"):
            # The search keeps the attacks' numbers level, so only the defences' say which is best.
            defences = [move for _, move in sorted(zip(root.proof_numbers, root.moves, strict=True))]
            return root.plies, list(root.moves) if attacking else defences
        return 0, []

    def decide(self, board: Board, attacking: bool, plies: int) -> Work[Answer]:
        node = self._bitboard(board)
        if answer := self._search.table.recall(key_of(node, attacking), plies):
            self._counter.nodes += 1
            return answer  # On a small board, starting the searches would take longer than the answer.
        root = self._roots[attacking] = ProofNumberFrame(node, attacking, plies)
        complete = self._search.run(root)
        if node.grid.weight(node.mine if attacking else node.theirs) <= WIDE_OPEN:
            searches = [*[complete] * 5, self._by_threats(node, attacking, plies, 1)]
        elif plies != ANY:
            searches = [complete, self._by_threats(node, attacking, plies, 1)]
        else:
            usual = race(complete, batched(self._by_threats(node, attacking, ANY, MOST_QUIET), 12 if attacking else 3))
            if answer := (yield from until(lambda: (board, attacking) in self.guides, usual)):
                return answer
            searches = [usual, self._guided(board, attacking, self.guides[board, attacking])]
        answer = yield from race(*searches)
        assert answer is not None
        return answer

    def _guided(self, board: Board, attacking: bool, guide: Guide) -> Work[Answer | None]:
        """Its steps are long, so it takes most of the time."""
        plain = ThreatFrame(self._bitboard(board), attacking, ANY, 0, self._killers)
        for attempt in range(ATTEMPTS):
            frame = GuidedFrame(plain, board, guide, attempt, self._search)
            if answer := (yield from batched(self._search.run(frame), 4)):
                return answer
        return None

    def _by_threats(self, node: Bitboard, attacking: bool, plies: int, most_quiet: int) -> Work[Answer | None]:
        """Each time that the threat search finds no win, it is run again with one more quiet move.

        A long run of fours would be lost among the other threats, so those get their own search, with two turns to one.
        """

        def search(quiet: int) -> Work[Answer | None]:
            return self._search.run(ThreatFrame(node, attacking, plies, quiet, self._killers))

        fours = [limited(search(FOURS_ONLY), FOURS_STEPS)] * 2 if attacking else []
        for quiet in range(1, most_quiet + 1):
            if answer := (yield from race(search(quiet), *fours)):
                return answer
        return None
