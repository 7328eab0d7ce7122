"""Long runs: `solve` and `prove` in parts, which any executor can work on and a folder can keep.

A part asks whether one side can win a position. One that outlasts its budget is split into a part for each move, and
their answers are joined. docs/proofs.md has the reasons for this design.
"""

import os
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import closing, suppress
from math import inf
from pathlib import Path
from time import monotonic

from tictactoe.engine import Engine
from tictactoe.player import guided_solve
from tictactoe.proofs.checker import Json, ProofFileError
from tictactoe.proofs.parts.part import Outcome, Part, Worker, answer, checked, split, unfinished
from tictactoe.proofs.results import Proof
from tictactoe.proofs.steps import Steps
from tictactoe.proofs.writer import as_proof, write_proof
from tictactoe.results import Analysis, Result
from tictactoe.rules.marks import OTHER
from tictactoe.rules.position import Position
from tictactoe.work import Stream, T, Task, U, Work

FIRST_SLICES = 300
"""The head start of the unsplit search. What it finishes by then gets the same answer as without parts."""

UNSPLIT_SHARE = 1 / 12
"""For each second that the parts run, the unsplit search gets so much for each worker, and at most a second."""

SHORT_SECONDS, LONG_SECONDS, PARTS_EACH = 1.0, 180.0, 3
"""A part's budget of CPU time. Splitting wastes work, so it is short only until each worker has had so many parts."""

UNKNOWN_WORKERS = 256
"""How many parts are sent at once to an executor that does not say how many workers it has."""


class Run:
    """One call of `solve` or `prove`. Without an `executor` it does the parts itself. No part outlasts `seconds`."""

    def __init__(
        self, engine: Engine, executor: Executor | None, work: str | os.PathLike[str] | None, seconds: float | None
    ) -> None:
        self._engine, self._executor, self._folder = engine, executor, None if work is None else Path(work)
        self._workers = getattr(executor, "_max_workers", UNKNOWN_WORKERS) if executor else 1
        self._seconds, self._budget = inf if seconds is None else seconds, SHORT_SECONDS
        self._worker, self._steps = Worker(engine), Steps()
        self._outcomes: dict[Part, Outcome] = {}
        self._splits: dict[Part, dict[int, Part]] = {}
        self.root: Part | None = None
        self.done = self.reused = self.waiting = 0
        """The parts that are answered, those of them that were read from the folder, and those in sight."""
        if self._folder:
            self._folder.mkdir(parents=True, exist_ok=True)

    def solve(self, position: Position, whole: Stream[Analysis] | None = None) -> Stream[Analysis]:
        """`whole` is an unsplit search to use in place of the usual one."""
        return self._race(position, whole or guided_solve(self._engine, position), self._solve(position))

    def prove(self, position: Position) -> Generator[Proof | int, None, Proof]:
        return self._race(position, write_proof(self._engine, position), self._prove(position))

    def settled_moves(self) -> tuple[int, int]:
        """How many of the root's moves have their answer, and how many it was split into."""
        parts = self._splits.get(self.root, {}).values() if self.root else ()
        return sum(part in self._outcomes and self._outcomes[part].is_final for part in parts), len(parts)

    def _race(self, position: Position, whole: Generator[U, None, T], in_parts: Work[T]) -> Generator[U, None, T]:
        """The unsplit search goes on beside the parts, since it may find a win while they refute other moves."""
        if not self._engine.splits(position):
            return (yield from whole)
        unsplit, parts = Task(whole), Task(in_parts)
        for _ in range(FIRST_SLICES):
            if not unsplit.advance():
                return unsplit.result
            yield unsplit.latest
        share, owed = min(1, UNSPLIT_SHARE * self._workers), 0.0
        with closing(in_parts):
            while not (unsplit.is_done or parts.is_done):
                task, started = unsplit if owed > 0 else parts, monotonic()
                task.advance()
                owed += (monotonic() - started) * (share if task is parts else -1)
                yield unsplit.latest
        return parts.result if parts.is_done else unsplit.result

    def _solve(self, position: Position) -> Work[Analysis]:
        attacker, found = (yield from self._ask_sides(position, with_proof=False)).popitem()
        is_defended = found.wins or attacker != position.mover  # Otherwise the board is empty, and every move draws.
        line = tuple(map(position.shape.row_col, found.moves if is_defended else self._engine.ranked(position)))
        result = Result(attacker) if found.wins else Result.DRAW
        return Analysis(result, line[0], found.plies, not found.wins, line=line if found.wins else line[:1])

    def _prove(self, position: Position) -> Work[Proof]:
        outcomes = yield from self._ask_sides(position, with_proof=True)
        attacker, found = next(reversed(outcomes.items()))
        firsts = {attacker: found.step} if found.wins else {OTHER[side]: outcomes[side].step for side in outcomes}
        steps = self._steps
        if any(outcome.wins for outcome in self._outcomes.values()):  # Leave out the proofs about moves that failed.
            steps = Steps()
            firsts = {hero: steps.copy(self._steps.lines, first) for hero, first in firsts.items()}
        return as_proof(position, Result(attacker) if found.wins else Result.DRAW, found.plies, firsts, steps)

    def _ask_sides(self, position: Position, with_proof: bool) -> Work[dict[str, Outcome]]:
        """Whether each side can win, up to the first that can. Each question is split at once."""
        outcomes = {}
        for side in position.mover, OTHER[position.mover]:
            root = self.root = Part(position, side, with_proof)
            self._outcomes[root] = unfinished(self._engine, root)
            outcomes[side] = yield from self._settle(root)
            if outcomes[side].wins or (position.is_blank and position.rule_set.steals_strategy):
                break
        return outcomes

    def _settle(self, root: Part) -> Work[Outcome]:
        """No more parts are sent than there are workers, so that the next to go is always the most useful."""
        running: dict[Future[bytes], Part] = {}
        try:
            while needed := dict.fromkeys(self._needed(root)):
                self.waiting = len(needed)
                self._budget = LONG_SECONDS if len(needed) >= PARTS_EACH * self._workers else self._budget
                running = {future: part for future, part in running.items() if part in needed or not future.cancel()}
                sent, seconds = set(running.values()), min(self._budget, self._seconds)
                unsent = [part for part in needed if part not in sent]
                if (yield from self._reuse(unsent)):
                    continue
                if not self._executor:
                    yield from self._receive(unsent[0], (yield from self._worker.answer(unsent[0], seconds)))
                    continue
                for part in unsent[: self._workers - len(running)]:
                    running[self._executor.submit(answer, part, seconds)] = part
                while not (finished := wait(running, 0.05, FIRST_COMPLETED).done):
                    yield
                for future in finished:
                    yield from self._receive(running.pop(future), future.result())
        finally:
            self.waiting = 0
            for future in running:
                future.cancel()
        return self._outcomes[root]

    def _needed(self, part: Part) -> list[Part]:
        """The parts to work on in order to answer `part`, the most promising first. If there are none, it is answered.

        If the mover is expected to fail, every move is needed. If not, one will do: the best is tried alone, and each
        that fails lets two more be tried.
        """
        position, outcomes = part.position, self._outcomes
        if position.is_over:
            outcomes[part] = Outcome(True, True, 0) if position.winner == part.attacker else Outcome(True)
        if part not in outcomes or outcomes[part].is_final:
            return [] if part in outcomes else [part]
        if part not in self._splits:
            self._splits[part] = split(self._engine, part, outcomes[part])
        goal, needed, parts = part.attacker == position.mover, [], self._splits[part]
        tries = 1 if outcomes[part].wins == goal else len(parts)
        for cell, after in parts.items():
            if below := self._needed(after):
                needed += below
                if not (tries := tries - 1):
                    break
            elif outcomes[after].wins == goal:
                outcomes[part] = self._joined(part, goal, {cell: after})
                return []
            else:
                tries += 1
        if not needed:
            outcomes[part] = self._joined(part, not goal, parts)
        return needed

    def _joined(self, part: Part, wins: bool, parts: dict[int, Part]) -> Outcome:
        """The outcome that follows from one move that succeeds, or from all the moves, which fail."""
        found = {cell: self._outcomes[after] for cell, after in parts.items()}
        cell = max(found, key=lambda cell: found[cell].plies or 0)
        _, _, plies, moves, first = found[cell]
        step: Json = {"play": cell, "next": first}
        if part.hero(wins) != part.position.mover:
            step = {"replies": {str(reply): found[reply].step for reply in sorted(found)}, "else": None}
        index = self._steps.add(step) if part.with_proof else None
        return Outcome(True, wins, None if plies is None else plies + 1, (cell, *moves), index)

    def _reuse(self, parts: list[Part]) -> Work[bool]:
        """Take in what the folder has on these parts. Returns whether it had anything."""
        before = len(self._outcomes)
        for part in parts if self._folder else ():
            with suppress(FileNotFoundError):
                if found := (yield from checked(part, self._file(part).read_bytes(), self._steps, is_fresh=False)):
                    self._outcomes[part] = found
                    self.done, self.reused = self.done + found.is_final, self.reused + found.is_final
                yield
        return len(self._outcomes) > before

    def _receive(self, part: Part, file: bytes) -> Work[None]:
        if not (found := (yield from checked(part, file, self._steps, is_fresh=True))):
            raise ProofFileError(f"A worker's answer about {part.position.notation} is damaged.")
        self._outcomes[part], self.done = found, self.done + found.is_final
        if self._folder:
            draft = self._file(part).with_suffix(f".{os.getpid()}")
            draft.write_bytes(file)
            draft.replace(self._file(part))

    def _file(self, part: Part) -> Path:
        return Path(self._folder or "", f"{part.digest()[:32]}.part")
