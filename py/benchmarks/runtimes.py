"""Calls one measurement in a new interpreter, so that nothing is warm."""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from benchmarks.probes import Figures
from tictactoe.site import npm, source

SOURCES = Path(__file__).resolve().parent.parent


def on_cpython(probe: Callable[..., Figures], *arguments: float) -> Figures:
    return _run([sys.executable, "-c", _call(probe, arguments)])


def on_pyodide(probe: Callable[..., Figures], *arguments: float) -> Figures:
    """The very version that the page uses, under Node."""
    folder = npm.file_at(source.page_config()["engine"]["interpreter"]).parent
    runner = SOURCES / "benchmarks" / "pyodide.mjs"
    return _run(["node", str(runner), str(folder), str(SOURCES), _call(probe, arguments)])


def _call(probe: Callable[..., Figures], arguments: tuple[float, ...]) -> str:
    return f"import json, {probe.__module__} as module; print(json.dumps(module.{probe.__name__}(*{arguments})))"


def _run(command: list[str]) -> Figures:
    output = subprocess.run(command, cwd=SOURCES, check=True, stdout=subprocess.PIPE, text=True).stdout
    figures: Figures = json.loads(output.splitlines()[-1])
    return figures
