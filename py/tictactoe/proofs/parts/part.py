"""One part of a long run: its question, a worker's answer to it, and the check of that answer."""

import json
import threading
from dataclasses import dataclass, replace
from hashlib import sha256
from time import thread_time
from typing import NamedTuple

from tictactoe.engine import Engine
from tictactoe.engine.questions import ANY
from tictactoe.engine.scores import score_of
from tictactoe.proofs.steps import ROOM, Steps
from tictactoe.proofs.writer import StrategyWriter, holds
from tictactoe.rules.marks import EMPTY, OTHER
from tictactoe.rules.position import Position
from tictactoe.work import Stream, Task, Work, finish, showing

_threads = threading.local()


class Outcome(NamedTuple):
    """Whether the attacker `wins`, within how many `plies`, and by which `moves`. In a proof, `step` starts the
    strategy of the side that gets its way.

    Until it `is_final`, `wins` is only what to expect, and `moves` are those still worth trying, the best first.
    """

    is_final: bool
    wins: bool = False
    plies: int | None = None
    moves: tuple[int, ...] = ()
    step: int | None = None


@dataclass(frozen=True)
class Part:
    """Can `attacker` force a win from `position`?"""

    position: Position
    attacker: str
    with_proof: bool

    def hero(self, wins: bool) -> str:
        """The side that gets its way."""
        return self.attacker if wins else OTHER[self.attacker]

    def digest(self, answer: bytes = b"") -> str:
        """A checksum of the question and an `answer`, which therefore fits no other question."""
        board = self.position
        question = [board.notation, board.k, board.rules, board.first, self.attacker, self.with_proof]
        return sha256(json.dumps(question).encode() + answer).hexdigest()


class Worker:
    """Keeps its engine and its writers between parts, since many parts lead to the same positions."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self._steps = engine, Steps()
        self._writers: dict[bool, tuple[object, StrategyWriter]] = {}

    def answer(self, part: Part, seconds: float) -> Work[bytes]:
        """The part's file, within about `seconds` of CPU time: a line each for a checksum, an Outcome and its steps."""
        if self._steps.size > ROOM // 2:
            self._steps, self._writers = Steps(), {}
        task, deadline, steps = Task(self._outcomes(part)), thread_time() + seconds, Steps()
        while task.advance() and thread_time() < deadline:
            yield
        found = task.answer()
        if not found.is_final and not found.moves:
            found = unfinished(self.engine, part)
        found = found._replace(step=steps.copy(self._steps.lines, found.step))
        body = "\n".join([json.dumps(found), *steps.lines]).encode()
        return part.digest(body).encode() + b"\n" + body

    def _outcomes(self, part: Part) -> Stream[Outcome]:
        position = part.position
        answer = yield from showing(Outcome(False), self.engine.decide(position, part.attacker))
        plies = answer.plies if answer.wins else None
        found = Outcome(False, answer.wins, plies, (answer.move if answer.move >= 0 else position.legal_cells[0],))
        if part.with_proof:
            writer = self._writer(position, part.hero(found.wins), plies)
            found = found._replace(step=(yield from showing(found, writer.write(position))))
        elif found.wins:
            solving = self.engine.solve(position, score_of(position, part.attacker, plies))
            solution = yield from showing(found, solving)
            found = found._replace(plies=solution.plies, moves=tuple(map(position.cell_of, solution.line)))
        return found._replace(is_final=True)

    def _writer(self, position: Position, hero: str, plies: int | None) -> StrategyWriter:
        """The latest writer of a draw or a win, if it has the same goal: for a win, the same last move of the game."""
        goal = position.shape, position.rules, position.first, hero, plies and position.cells.count(EMPTY) - plies
        if (kind := plies is None) not in self._writers or self._writers[kind][0] != goal:
            self._writers[kind] = goal, StrategyWriter(self.engine, position, hero, plies, self._steps)
        return self._writers[kind][1]


def answer(part: Part, seconds: float) -> bytes:
    """What an executor runs. An engine cannot be shared between threads, so each thread keeps a Worker."""
    if not hasattr(_threads, "worker"):
        _threads.worker = Worker(Engine())
    worker: Worker = _threads.worker
    return finish(worker.answer(part, seconds))


def unfinished(engine: Engine, part: Part) -> Outcome:
    """How far `engine` has got with a part."""
    plies, moves = engine.open_moves(part.position, part.attacker)
    return Outcome(False, moves=tuple(moves) if plies == ANY else ())


def split(engine: Engine, part: Part, found: Outcome) -> dict[int, Part]:
    """The part after each move but mirror images. Where no proof is wanted, refuted attacks are left out too."""
    position, moves, parts = part.position, found.moves, {}
    if part.with_proof or part.attacker != position.mover or not moves:
        moves += tuple(engine.ranked(position))
    images = position.symmetries()
    for cell in moves:
        if not any(image[cell] in parts for image in images):
            parts[cell] = replace(part, position=position.play(cell))
    return parts


def checked(part: Part, file: bytes, joined: Steps, *, is_fresh: bool) -> Work[Outcome | None]:
    """The outcome in `file`, with its steps added to `joined`; None if it is damaged or foreign.

    Unless it `is_fresh` from a worker, anyone may have written it, so the checker must accept its strategy too.
    """
    digest, _, body = file.partition(b"\n")
    if digest != part.digest(body).encode():
        return None
    fields, *lines = body.decode().split("\n")
    found = Outcome(*json.loads(fields))
    if found.is_final and part.with_proof and not is_fresh:
        steps = json.loads(f"[{','.join(lines)}]")
        if not (yield from holds(part.position, part.hero(found.wins), found.plies, steps, found.step)):
            return None
    return found._replace(moves=tuple(found.moves), step=joined.copy(lines, found.step))
