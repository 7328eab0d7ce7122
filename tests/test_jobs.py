"""`--jobs`, `--work` and `--progress`, mostly on real processes."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from itertools import count, islice
from pathlib import Path

import psutil
import pytest

from tictactoe import positions, verify
from tictactoe.cli import jobs
from tictactoe.cli.main import main

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and process groups")

PY = Path(__file__).parent.parent / "py"
ENDLESS = "/".join(["." * 8] * 8)


@pytest.fixture
def run(capsys):
    return lambda *arguments: (main(list(map(str, arguments))), *capsys.readouterr())


@contextmanager
def command(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    line = [sys.executable, PY, *arguments]
    with subprocess.Popen(line, **pipes, text=True, start_new_session=True, preexec_fn=allow_ctrl_c) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def allow_ctrl_c():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background jobs inherit it as ignored.


def workers_of(process):
    """Waits for a line of progress at which they have started."""
    while len(workers := psutil.Process(process.pid).children(recursive=True)) < 2:
        assert process.stderr.readline()
    return workers


@pytest.mark.parametrize("arguments", [["validate"], ["solve", "--json"]])
def test_each_line_prints_the_same_for_any_number_of_jobs(run, tmp_path, monkeypatch, arguments):
    lines = [position.notation for position in islice(positions(), 0, None, 40)]
    lines[50:50] = ["OO./.../...", "", "?" * 2000, "XX.../OO.../X..../O..../....."]
    (tmp_path / "boards").write_text("\n".join(lines))
    monkeypatch.setattr(jobs, "BATCH_SECONDS", 0.001)  # So that batches are cut short too.
    alone, shared = (run(*arguments, "--each-line", "--file", tmp_path / "boards", "--jobs", n) for n in (1, 3))
    assert alone == shared
    assert alone[0] == 2


def test_a_file_that_cannot_be_read_is_named_whatever_the_jobs(run):
    assert "Cannot read missing" in run("solve", "--each-line", "--file", "missing", "--jobs", 2)[2]


def test_an_endless_input_is_read_only_a_little_ahead():
    numbers = count()
    answers = jobs.in_order(repr, ((number, "") for number in numbers), 2)
    printed = 0
    while printed < 10_000:
        printed += len(next(answers))
    answers.close()
    assert next(numbers) - printed <= (2 * jobs.WINDOW + 3) * jobs.BATCH


def test_a_line_is_answered_while_the_input_stays_open_and_ctrl_c_then_ends_cleanly():
    with command("solve", "--each-line", "--json", "--jobs", "2") as process:
        for board, result in ("XX./OO./...", "X"), (".../.../...", "draw"):
            print(board, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["result"] == result
        workers = workers_of(process)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, "Stopped.\n")
        assert not any(worker.is_running() for worker in workers)


def test_the_table_is_the_same_for_any_number_of_jobs(run):
    def table(jobs):
        out = run("table", "-k", 3, "--size", "4x5", "--seconds", 60, "--json", "--jobs", jobs)[1]
        return [json.loads(line) | {"seconds": 0} for line in out.splitlines()]

    assert table(2) == table(1) != []


@pytest.mark.parametrize(
    "arguments",
    [["solve", ENDLESS], ["prove", ENDLESS], ["solve", ENDLESS, "--each-line"]],
    ids=["solve", "prove", "lines"],
)
def test_ctrl_c_stops_busy_workers_even_if_only_the_command_hears_it(arguments):
    with command(*arguments, "--jobs", "2", "--progress") as process:
        workers = workers_of(process)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert not any(worker.is_running() for worker in workers)
        assert "Traceback" not in process.stderr.read()


def test_a_worker_that_is_killed_ends_the_command_with_the_cause():
    with command("solve", ENDLESS, "--each-line", "--jobs", "2", "--progress") as process:
        workers_of(process)[-1].kill()
        assert process.wait(60) == 2
        assert "A worker process was ended" in process.stderr.read()


def test_after_kill_9_the_workers_end_and_a_new_run_goes_on_from_the_folder(run, tmp_path, monkeypatch):
    monkeypatch.setattr("tictactoe.proofs.parts.UNSPLIT_SHARE", 0)
    arguments = "prove", "--size", "5x5", "-k", "4", "--work", str(tmp_path), "--progress"
    with command(*arguments, "--jobs", "2") as process:
        while not list(tmp_path.glob("*.part")):
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.005)
        process.kill()
        assert process.communicate(timeout=60)[0] == ""  # The pipes close only once the workers have ended too.
    kept = sum(b"\n[true" in file.read_bytes() for file in tmp_path.glob("*.part"))
    status, proof, progress = run(*arguments)
    assert (status, verify(proof).holds) == (0, True)
    assert f"parts done ({kept} from before)" in progress.splitlines()[-1]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["solve", ENDLESS, "--seconds", 0.1], "of 64 moves ruled out for a win"),
        (["solve", "--size", "7x7", "--rules", "gravity", "--seconds", 0.1], "moves ruled out for a win within"),
        (["prove", "--size", "3x3"], "steps written"),
        (["solve", "XX./OO./...", "--each-line"], "1 board: 1 won by X"),
        (["table", "-k", 3, "--size", "3x4"], "2 of 2 boards done"),
    ],
)
def test_progress_says_what_is_settled_and_only_if_asked(run, arguments, said):
    assert said in run(*arguments, "--progress")[2]
    assert run(*arguments)[2] == ""


@pytest.mark.parametrize("jobs", ["0", "-1", "two", "9999"])
def test_a_number_of_jobs_out_of_range_is_refused(run, capsys, jobs):
    with pytest.raises(SystemExit):
        run("solve", "XX./OO./...", f"--jobs={jobs}")
    assert "1 to 512" in capsys.readouterr().err
