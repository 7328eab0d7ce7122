"""What a proof costs beside `solve`: `python -m benchmarks.proofs PART`."""

from collections.abc import Iterator
from statistics import median

from benchmarks.engine import empty
from benchmarks.measure import Figures, fastest, main, read_cases
from tictactoe import Position, prove, verify
from tictactoe.engine import Engine
from tictactoe.work import finish

BOARDS = "6x6x4 freestyle,5x5x4 freestyle,7x7x5 freestyle,5x5x4 exact,4x5x4 gravity,4x4x4 misere"


def table(boards: str = BOARDS, runs: int = 5) -> Iterator[Figures]:
    """Empty boards: the proof's size, and the CPU seconds to solve, to prove (which solves too) and to check."""
    for board in boards.split(","):
        yield {"Empty board": board, **_measure(empty(board), runs)}


def positions(file: str, runs: int = 5) -> Iterator[Figures]:
    """CPU seconds to prove and check each position of a file. A line has `board`, `k` and perhaps `rules`."""
    found = [_measure(Position(case["board"], case["k"], rules=case.get("rules")), runs) for case in read_cases(file)]
    times, largest = [each["`prove`"] + each["`verify`"] for each in found], max(each["kB"] for each in found)
    yield {"Positions": len(found), "Median": median(times), "Slowest": max(times), "Largest (kB)": largest}


def _measure(position: Position, runs: int) -> Figures:
    solving, _ = fastest(lambda: finish(Engine().solve(position)), runs)  # `solve` keeps a table.
    proving, proof = fastest(lambda: prove(position), runs)
    checking, verdict = fastest(lambda: verify(proof, seconds=3600), runs)
    if not verdict:
        raise SystemExit(verdict.sentence)
    times = {"`solve`": solving, "`prove`": proving, "`verify`": checking}
    return {"Steps": proof.steps, "kB": len(proof.text) / 1000, **times}


if __name__ == "__main__":
    main(table, positions)
