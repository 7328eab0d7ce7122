"""`solve` and `prove` in parts: the same results as without, proofs that hold, and a folder that is never trusted."""

import os
import random
import signal
import subprocess
import sys
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import count

import pytest

from tictactoe import OutOfTimeError, Position, ProofFileError, engine, prove, solve, verify
from tictactoe.engine import Engine
from tictactoe.proofs import parts
from tictactoe.proofs.parts import Run, part
from tictactoe.work import finish

DRAW = Position.empty(4, 5, 4)


@pytest.fixture
def small_parts(monkeypatch):
    """A part's budget is so many slices, so that small boards are split several times, and alike on every machine."""

    def set_budget(slices):
        monkeypatch.setattr(part, "thread_time", count().__next__)
        for name, value in ("FIRST_SLICES", 1), ("SHORT_SECONDS", slices), ("LONG_SECONDS", slices):
            monkeypatch.setattr(parts, name, value)
        monkeypatch.setattr(parts, "UNSPLIT_SHARE", 0)
        monkeypatch.setattr(engine, "SMALL", 0)

    set_budget(6)
    return set_budget


class Immediate(Executor):
    """Stands for so many `workers`, and passes each answer through `change`."""

    def __init__(self, workers=2, change=lambda _, file: file):
        self._max_workers, self._change, self.asked = workers, change, []
        self._workers = [part.Worker(Engine()) for _ in range(workers)]

    def submit(self, _, question, seconds):
        self.asked.append(question)
        worker, future = self._workers[len(self.asked) % self._max_workers], Future()
        future.set_result(self._change(question, finish(worker.answer(question, seconds))))
        return future


def after_random_moves(position, moves, rng):
    for _ in range(moves):
        position = rng.choice([after for after in map(position.play, position.legal_cells) if not after.is_over])
    return position


@pytest.mark.parametrize(
    ("shape", "rules", "moves", "budget"),
    [
        ((4, 5, 4), "freestyle", 5, 3),
        ((4, 4, 3), "freestyle", 1, 2),
        ((4, 5, 4), "exact", 6, 2),
        ((3, 4, 3), "misere", 3, 3),
        ((4, 4, 3), "gravity", 2, 1),
        ((4, 4, 4), "gravity", 5, 2),
        ((5, 5, 5), "renju", 17, 1),
    ],
)
def test_parts_give_the_unsplit_result_with_a_move_that_gets_it_and_a_proof_that_holds(
    small_parts, shape, rules, moves, budget
):
    small_parts(budget)
    rng, sent = random.Random(1), 0
    for workers in 1, 2, 5, 3:
        position = after_random_moves(
            Position.empty(*shape, rules=rules, first=rng.choice("XO")), moves + workers % 2, rng
        )
        expected, executor = solve(position)[0], Immediate(workers)
        found = finish(Run(Engine(), executor, None, None).solve(position))
        assert found.result == expected == solve(position.play(found.move))[0]
        if expected != "draw":
            end = position
            for move in found.line:
                end = end.play(move)
            assert (end.result, len(found.line) <= found.plies) == (expected, True)
        proof = prove(position, executor=executor)
        assert (proof.result, verify(proof).holds) == (expected, True)
        sent += sum(question.position != position for question in executor.asked)
    assert sent > 4


def test_a_small_board_and_a_quick_win_get_the_answers_that_they_get_without_parts():
    executor = Immediate()
    for position in Position.empty(4, 4, 3), Position.empty(5, 6, 4):
        assert prove(position, executor=executor).text == prove(position).text
        assert solve(position, executor=executor) == solve(position)


def test_the_unsplit_search_finds_a_win_while_the_parts_are_stuck(monkeypatch):
    class Stuck(Executor):
        def submit(self, *_):
            futures.append(Future())
            return futures[-1]

    monkeypatch.setattr(parts, "FIRST_SLICES", 2)
    position, futures = Position.empty(5, 6, 4), []
    assert solve(position, executor=Stuck()) == solve(position)
    assert futures
    assert all(future.cancelled() for future in futures)


def test_gomoku_and_the_book_are_not_split(small_parts):
    executor = Immediate()
    gomoku = Position(["." * 15] * 7 + ["O....XXX......O"] + ["." * 15] * 6 + ["O" + "." * 14])
    assert prove(gomoku, executor=executor).text == prove(gomoku).text
    assert solve(Position.empty(6, 7, rules="gravity"), executor=executor) == ("X", (5, 3))
    assert executor.asked == []


@pytest.mark.parametrize("job", [solve, prove])
def test_a_folder_spares_all_the_work_but_that_of_its_damaged_and_foreign_parts(small_parts, tmp_path, job):
    def run():
        executor = Immediate()
        found = job(DRAW, executor=executor, work=tmp_path / "work")
        assert found[0] == "draw" if job is solve else verify(found) and found.result == "draw"
        return {f"{question.digest()[:32]}.part" for question in executor.asked}

    job(DRAW, work=tmp_path / "work")
    assert not run()
    files = [file for file in sorted((tmp_path / "work").iterdir()) if b"[true, false" in file.read_bytes()]
    cut, empty, flipped, swapped, other = files[:5]
    cut.write_bytes(cut.read_bytes()[:-9])
    empty.write_bytes(b"")
    flipped.write_bytes(flipped.read_bytes().replace(b"[true, false", b"[true, true"))
    swapped.write_bytes(other.read_bytes())
    assert run() & {file.name for file in files} == {file.name for file in (cut, empty, flipped, swapped)}
    assert not run()


def test_one_folder_serves_several_games(small_parts, tmp_path):
    games = [Position.empty(3, 4, 3), Position.empty(3, 4, 4), Position.empty(3, 4, 3, first="O")]
    assert [solve(game, work=tmp_path)[0] for game in games] == ["X", "draw", "O"]


def test_an_answer_that_is_damaged_on_its_way_is_refused_and_not_kept(small_parts, tmp_path):
    with pytest.raises(ProofFileError, match="damaged"):
        prove(DRAW, executor=Immediate(change=lambda _, file: file[:-1]), work=tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_kept_proof_that_does_not_hold_is_worked_out_again_whatever_its_checksum(small_parts, tmp_path):
    prove(DRAW, executor=(first := Immediate()), work=tmp_path)
    body = b'[true, false, null, [0], 0]\n{"weights":true}'
    forged = first.asked[0]
    (tmp_path / f"{forged.digest()[:32]}.part").write_bytes(forged.digest(body).encode() + b"\n" + body)
    assert verify(prove(DRAW, executor=(second := Immediate()), work=tmp_path))
    assert forged in second.asked


def test_the_time_limit_holds_and_leaves_the_executor_free():
    with ThreadPoolExecutor(2) as executor, pytest.raises(OutOfTimeError):
        prove(Position.empty(8, 8, 5), executor=executor, seconds=0.2)


def test_a_dask_cluster_finishes_a_proof_though_a_worker_is_killed(monkeypatch, tmp_path):
    from distributed import Client, LocalCluster

    class Killing(Executor):
        sent = 0

        def submit(self, *arguments):
            self.sent += 1
            future = executor.submit(*arguments)
            if self.sent == 6:
                os.kill(pids[0], signal.SIGKILL)
            return future

    monkeypatch.setattr(parts, "FIRST_SLICES", 2)
    monkeypatch.setattr(parts, "UNSPLIT_SHARE", 0)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path), "silence_logs": 50}
    options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster) as client:
        pids, executor, killing = list(client.run(os.getpid).values()), client.get_executor(), Killing()
        proof = prove(Position.empty(4, 6, 4), executor=killing)
        assert pids[0] not in client.run(os.getpid, on_error="ignore").values()
    assert (proof.result, verify(proof).holds, killing.sent >= 6) == ("draw", True, True)


def test_importing_the_library_or_the_command_loads_no_pool():
    code = "import sys, tictactoe.cli.boards, tictactoe.cli.proofs; print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}, text=True
    ).split()
    assert not {"concurrent.futures", "multiprocessing", "tictactoe.proofs.parts"} & set(loaded)
