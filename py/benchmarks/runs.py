"""Long runs, on several cores and in parts: `python -m benchmarks.runs PART`."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

from benchmarks.engine import empty
from benchmarks.measure import SOURCES, Figures, clock, main
from tictactoe import positions, verify
from tictactoe.engine import Engine
from tictactoe.proofs.parts.part import Part, Worker, checked, split
from tictactoe.proofs.steps import Steps
from tictactoe.work import finish


def cores(boards: str = "4x7x4 freestyle", jobs: int = 2) -> Iterator[Figures]:
    """Seconds on the clock with one process and with `jobs`. Then a run is killed at 70%, and resumed."""
    with TemporaryDirectory() as folder:
        (lines := Path(folder, "lines")).write_text("".join(f"{each.notation}\n" for each in positions()) * 4)
        runs = {"`solve --each-line`": ["solve", "--each-line", "--file", str(lines)]}
        for board in boards.split(","):
            game = [empty(board).notation, "-k", str(empty(board).k), "--rules", empty(board).rules]
            runs |= {f"`{command}` {board}": [command, *game] for command in ("solve", "prove")}
        for name, arguments in runs.items():
            (one, _), (many, output) = _timed(arguments, 1), _timed(arguments, jobs)
            row: Figures = {"Command": name, "One": one, "Jobs": many, "Speed-up": one / many, "The rest": ""}
            if arguments[0] == "prove":
                with suppress(subprocess.TimeoutExpired):
                    _timed([*arguments, "--work", folder], jobs, 0.7 * many)
                rest, resumed = _timed([*arguments, "--work", folder], jobs)
                row["The rest"] = f"{rest / many:.0%}"
                assert all(verify(proof, seconds=None) for proof in (output, resumed))
            yield row


def _timed(arguments: list[str], jobs: int, seconds: float | None = None) -> tuple[float, bytes]:
    start, command = time.monotonic(), [sys.executable, str(SOURCES), *arguments, "--jobs", str(jobs)]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=seconds).stdout
    return time.monotonic() - start, output


def estimate(board: str = "8x8x5 freestyle", samples: int = 100, seconds: float = 2) -> Iterator[Figures]:
    """The CPU time to show that X cannot win, by Knuth's method: from random paths down to a part of under `seconds`.

    A path takes any of X's moves and O's most promising reply, and counts for all the paths that X could have taken.
    """

    @cache
    def attempt(part: Part) -> tuple[float, bool, list[Part]]:
        start, worker = clock(), Worker(Engine())
        found = finish(checked(part, finish(worker.answer(part, seconds)), Steps(), is_fresh=True))
        assert found
        return clock() - start, found.wins, [] if found.is_final else list(split(worker.engine, part, found).values())

    def sample(part: Part) -> float:
        cost, _, parts = attempt(part)
        if parts and part.position.mover == "O":
            return sample(next((reply for reply in parts if not attempt(reply)[1]), parts[0]))
        return len(parts) * sample(rng.choice(parts)) if parts else cost

    rng = Random(1)
    hours = [sample(Part(empty(board), "X", False)) / 3600 for _ in range(samples)]
    error = stdev(hours) / samples**0.5
    yield {"Empty board": board, "Core-hours": fmean(hours), "Standard error": error, "Largest sample": max(hours)}


if __name__ == "__main__":
    main(cores, estimate)
