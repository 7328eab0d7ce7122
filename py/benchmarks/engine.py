"""The engine's speed, pauses and memory, on CPython and on Pyodide: `python -m benchmarks.engine [PART ...]`."""

import argparse
from collections.abc import Callable
from importlib.util import find_spec

from benchmarks import probes, rivals
from benchmarks.probes import Figures
from benchmarks.runtimes import on_cpython, on_pyodide

BOARDS = (
    ((4, 4, 4), "draw", 1 / 200),
    ((5, 6, 4), "X", 1 / 10),
    ((6, 6, 4), "X", 1 / 10),
    ((6, 6, 5), "draw", 1 / 10),
    ((5, 5, 4), "draw", 1 / 3),
    ((4, 6, 4), "draw", 1 / 3),
    ((4, 7, 4), "draw", 10),
    ((7, 7, 5), "draw", 25),
)
"""Each empty board, its known result, and the goal on CPython as a multiple of easyAI's time for the first."""

PYODIDE_ALLOWANCE = 2.5
FRONTIER = ((4, 8, 4), (4, 9, 4))
RIVALS = (("easyAI", "easyAI", rivals.easyai), ("OpenSpiel", "pyspiel", rivals.open_spiel))


def table(seconds: float, rival_seconds: float) -> None:
    _row("Empty board", "Result", "Nodes", "CPython", "Goal", "Pyodide", "Goal", *(name for name, _, _ in RIVALS))
    _row("---", "---", *["--:"] * 7)
    unit = None
    for board, result, goal in BOARDS:
        native, browser = on_cpython(probes.solve, *board, seconds), on_pyodide(probes.solve, *board, seconds)
        others = [on_cpython(run, *board, rival_seconds) if find_spec(module) else {} for _, module, run in RIVALS]
        if wrong := [run for run in (native, browser, *others) if run.get("result") not in (None, result)]:
            raise SystemExit(f"{_name(board)} is known to be {result}, but a solver says {wrong}.")
        if board == BOARDS[0][0] and others[0].get("result"):
            unit = float(others[0]["seconds"] or 0)
        goals = [f"{unit * goal * factor:.3g}" if unit else "" for factor in (1, PYODIDE_ALLOWANCE)]
        times = _time(native), goals[0], _time(browser), goals[1], *map(_time, others)
        _row(_name(board), result, f"{native['nodes']:,}", *times)


def frontier(seconds: float) -> None:
    for board in FRONTIER:
        run = on_cpython(probes.solve, *board, seconds)
        print(f"{_name(board)}: {run['result'] or 'not proved'}, {_time(run)} s, {run['nodes']:,} nodes", flush=True)


def on_both(probe: Callable[..., Figures], *arguments: float) -> None:
    _report(f"{probe.__name__}, CPython", on_cpython(probe, *arguments))
    _report(f"{probe.__name__}, Pyodide", on_pyodide(probe, *arguments))


def _name(board: tuple[int, int, int]) -> str:
    return "{}×{}, k={}".format(*board)


def _time(run: Figures) -> str:
    return "" if not run else f"{run['seconds']:.3g}" if run["result"] else f">{run['seconds']:g}"


def _row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def _report(title: str, figures: Figures) -> None:
    print(f"{title}:", ", ".join(f"{name} {value:,.1f}" for name, value in figures.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="table, pauses and pace (the default); frontier; memory")
    parser.add_argument("--seconds", type=float, default=600, help="the engine's limit for one board")
    parser.add_argument("--rival-seconds", type=float, default=20, help="a rival's limit for one board")
    options = parser.parse_args()
    parts: dict[str, Callable[[], None]] = {
        "table": lambda: table(options.seconds, options.rival_seconds),
        "pauses": lambda: on_both(probes.pauses, 0.25),
        "pace": lambda: on_both(probes.pace),
        "frontier": lambda: frontier(options.seconds),
        "memory": lambda: _report("memory, CPython", on_cpython(probes.endurance, 20, options.seconds)),
    }
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part called {min(unknown)}")
    for part in options.parts or ("table", "pauses", "pace"):
        parts[part]()


if __name__ == "__main__":
    main()
