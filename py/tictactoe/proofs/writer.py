"""Turn the engine's answers into a proof: a strategy that `checker` can follow without searching.

The engine is asked only for the hero's moves. The reasons why it left a reply unsearched never reach the file: each
reply gets a step, and the checker says which other replies that step serves as well.
"""

import json
from collections.abc import Callable, Generator
from functools import partial

from tictactoe.engine import Engine
from tictactoe.engine.cache import Cache
from tictactoe.engine.expansion import PAIRING_PATIENCE
from tictactoe.player import guided_solve
from tictactoe.proofs.checker import WORDS, Checker, Json, ProofFileError, Rules, members
from tictactoe.proofs.results import Proof
from tictactoe.proofs.steps import Steps
from tictactoe.results import Result
from tictactoe.rules.board import Board
from tictactoe.rules.marks import EMPTY, OTHER
from tictactoe.rules.position import Position
from tictactoe.work import Work, mapped, showing

FEW_REPLIES = 24
"""So few are quicker to try one by one: a step that does not fit soon fails, but a ghost is walked to the end."""
SHALLOW = 5
"""In a draw, a step that is deeper than this relies on nearly every cell, so it is not tried on other replies."""
REMEMBERED = 1_000_000
"""How many positions' steps a writer remembers. One that is forgotten is written again, mostly as the same step."""


def write_proof(engine: Engine, position: Position) -> Generator[Proof | int, None, Proof]:
    """Solve `position`, and prove the result. Meanwhile it yields how many steps it has written."""
    if position.rules not in WORDS["rules"]:
        raise ProofFileError(f"The checker does not know {position.rules} rules, so no proof can be written.")
    solution = yield from showing(0, guided_solve(engine, position, with_book=False))
    assert solution.result is not None
    result, steps, strategies = solution.result, Steps(), {}
    heroes = ["X", "O"] if result is Result.DRAW else [result.value]
    if result is Result.DRAW and position.is_blank and position.rule_set.steals_strategy:
        heroes.remove(position.mover)  # Strategy stealing.
    for hero in heroes:
        writer = StrategyWriter(engine, position, hero, solution.plies, steps)
        strategies[hero] = yield from mapped(lambda _: len(steps.lines), writer.write(position))
    return as_proof(position, result, solution.plies, strategies, steps)


def as_proof(position: Position, result: Result, plies: int | None, strategies: Json, steps: Steps) -> Proof:
    claim = {
        "format": "mnk-proof",
        "version": 1,
        "board": position.notation,
        "k": position.shape.k,
        "rules": position.rules,
        "turn": position.mover,
        "result": result.value,
        "plies": plies,
        "strategies": strategies,
    }
    lines = ",\n".join(steps.lines)
    text = f'{json.dumps(claim)[:-1]}, "steps": [\n{lines}\n]}}\n'  # A step to a line: step n is on line n + 2.
    return Proof(position, result, plies, len(steps.lines), text)


def holds(position: Position, hero: str, plies: int | None, steps: list[Json], first: int | None) -> Work[bool]:
    """Whether the checker accepts one strategy: that `hero` wins within `plies`, or if that is None, does not lose."""
    checker = Checker(_rules(position, hero), steps.__getitem__, plies is not None)
    limit = 2 * position.shape.size if plies is None else plies
    return isinstance((yield from checker.walk(first, *_marks(position, hero), position.mover == hero, limit)), int)


class StrategyWriter:
    """Writes the steps by which `hero` wins within `plies` from `start`, or if that is None, does not lose.

    Beside each position go the hero's and the foe's marks as the checker takes them, and the plies that are left.
    """

    def __init__(self, engine: Engine, start: Position, hero: str, plies: int | None, steps: Steps) -> None:
        shape = start.shape
        self._engine, self._start, self._hero, self._steps = engine, start, hero, steps
        self._must_win = plies is not None
        self._plies = 2 * shape.size if plies is None else plies
        self._rules = _rules(start, hero)
        self._checker = Checker(self._rules, steps.__getitem__, self._must_win, REMEMBERED // 4)
        self._written, self._size = Cache[int](REMEMBERED), shape.size

    def write(self, start: Position) -> Work[int | None]:
        """The first step from `start`, which may be any position that the hero can bring to the same end."""
        if start.is_over:
            return None
        plies = self._plies - self._start.cells.count(EMPTY) + start.cells.count(EMPTY)
        return (yield from self._step(lambda: start, *_marks(start, self._hero), start.mover == self._hero, plies))

    def _step(
        self, position: Callable[[], Position], hero: int, foe: int, on_turn: bool, plies: int
    ) -> Work[int | None]:
        """Most steps are found from the marks alone, so the `position` is made only if the engine needs it."""
        if (index := self._written.get(key := hero << self._size | foe)) is not None:
            return index
        legal = self._legal(hero, foe, on_turn)
        if not legal or (on_turn and self._winning_cells(self._rules, hero, legal)):
            return None
        step: Json | None
        empty = self._rules.legal(hero | foe)
        if self._checker.may_argue(hero) and isinstance(self._checker.weights(hero, empty, on_turn), int):
            step = {"weights": True}
        elif on_turn:
            step = yield from self._move(position(), hero, foe, plies)
        else:
            board = position()
            step = (yield from self._pairs(board, hero, empty)) or (yield from self._replies(board, hero, foe, plies))
        self._written.put(key, index := self._steps.add(step))
        return index

    def _legal(self, hero: int, foe: int, on_turn: bool) -> int:
        rules, own, other = (self._rules, hero, foe) if on_turn else (self._rules.foe, foe, hero)
        cells = rules.legal(hero | foe)
        return sum(1 << cell for cell in rules.allowed(own, other, cells)) if rules.is_black else cells

    def _winning_cells(self, rules: Rules, marks: int, legal: int) -> int:
        return rules.finishers(marks) & legal if self._start.rule_set.line_wins else 0

    def _pairs(self, position: Position, hero: int, empty: int) -> Work[Json | None]:
        lines = self._rules.open_lines(hero)
        if not self._checker.may_argue(hero) or 2 * len(lines) > (position.k - 1) * empty.bit_count():
            return None  # A pair lies in at most k - 1 lines.
        # The format pairs every open line, even one that would be an overline, so the pairs are found under freestyle.
        is_alike = position.rule_set.overline_counts
        board = position if is_alike else Board(position.shape, position.cells, first=position.first)
        pairs = yield from self._engine.pairing(board, OTHER[self._hero], patience=PAIRING_PATIENCE)
        return {"pairs": pairs} if pairs else None

    def _move(self, position: Position, hero: int, foe: int, plies: int) -> Work[Json]:
        cell = yield from self._choose(position, hero, foe, plies)
        after = yield from self._step(partial(position.play, cell), hero | 1 << cell, foe, False, plies - 1)
        return {"play": cell, "next": after}

    def _choose(self, position: Position, hero: int, foe: int, plies: int) -> Work[int]:
        """A forced block, or a move to a position that is proved already, or else the engine's move."""
        legal = self._legal(hero, foe, True)
        if block := self._winning_cells(self._rules.foe, foe, legal):
            return next(members(block))
        for cell in members(legal):
            if self._written.get((hero | 1 << cell) << self._size | foe) is not None:
                return cell
        if self._must_win:
            answer = yield from self._engine.decide(position, self._hero, plies)
        else:
            answer = yield from self._engine.decide(position, OTHER[self._hero])
        assert answer.wins == self._must_win, "the engine contradicts its own result"
        return answer.move if answer.move >= 0 else position.legal_cells[0]

    def _replies(self, position: Position, hero: int, foe: int, plies: int) -> Work[Json]:
        legal, images = self._legal(hero, foe, False), self._rules.keeping(hero, foe)
        unanswered = legal & ~self._rules.foe.finishers(foe)  # Under misère those lose; elsewhere there are none.
        served: dict[int | None, int] = {}
        for cell in self._in_order(position, hero, legal):
            if unanswered >> cell & 1:
                index = yield from self._step(partial(position.play, cell), hero, foe | 1 << cell, True, plies - 1)
                cells = 1 << cell | (yield from self._served(index, hero, foe, unanswered ^ 1 << cell, plies - 1))
                served[index] = served.get(index, 0) | cells
                unanswered &= ~_with_images(cells, images)
        usual = max(served, key=lambda index: served[index].bit_count(), default=None)
        unlisted = served.get(usual, 0)
        # The image of an unlisted reply is not skipped, so if `usual` does not serve it too, the reply stays listed.
        unlisted &= ~_with_images(_with_images(unlisted, images) & ~unlisted, images)
        listed = {cell: index for index, cells in served.items() for cell in members(cells & ~unlisted)}
        return {"replies": {str(cell): listed[cell] for cell in sorted(listed)}, "else": usual if unlisted else None}

    def _in_order(self, position: Position, hero: int, legal: int) -> list[int]:
        """The foe's moves, with the one whose answer is likely to serve most others first.

        Against a win that is the idlest, which is met by the hero's threat. In a draw it is the strongest.
        """
        if not self._rules.is_plain or self._winning_cells(self._rules, hero, legal):
            return sorted(members(legal), key=lambda cell: self._rules.finishers(hero) >> cell & 1)
        ranked = self._engine.ranked(position)
        return ranked[::-1] if self._must_win else ranked

    def _served(self, index: int | None, hero: int, foe: int, replies: int, plies: int) -> Work[int]:
        """Replies, among `replies`, after which step `index` holds."""
        with_ghost = self._checker.walk(index, hero, foe, True, plies, ghosts=1)
        zone = None
        if self._rules.is_plain and not self._must_win and replies:
            zone = (yield from with_ghost) if self._steps.depth(index) <= SHALLOW else None
            # Trying the rest one by one would save a sixth of a draw's file, but is slow.
            return replies & ~zone if isinstance(zone, int) else 0
        if self._rules.is_plain and replies.bit_count() > FEW_REPLIES:
            zone = yield from with_ghost
        doubtful = replies & zone if isinstance(zone, int) else replies
        served = replies & ~doubtful
        for cell in members(doubtful):
            if isinstance((yield from self._checker.walk(index, hero, foe | 1 << cell, True, plies)), int):
                served |= 1 << cell
        return served


def _rules(board: Board, hero: str) -> Rules:
    return Rules(board.shape.rows, board.shape.cols, board.shape.k, board.rules, hero == board.first)


def _marks(board: Board, hero: str) -> tuple[int, int]:
    own, other = (sum(1 << cell for cell in board.holding(side)) for side in (hero, OTHER[hero]))
    return own, other


def _with_images(cells: int, images: list[list[int]]) -> int:
    return cells | sum({1 << image[cell] for image in images for cell in members(cells)})
