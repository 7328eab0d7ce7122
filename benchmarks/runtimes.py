"""Calls one measurement in a new interpreter, so that nothing is warm."""

import json
import subprocess
import sys
import tarfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.probes import Figures

CHECKOUT = Path(__file__).resolve().parent.parent
PYODIDE_PACKAGE = "pyodide@314.0.8"


def on_cpython(probe: Callable[..., Figures], *arguments: float) -> Figures:
    return _run([sys.executable, "-c", _call(probe, arguments)])


def on_pyodide(folder: Path, probe: Callable[..., Figures], *arguments: float) -> Figures:
    runner = CHECKOUT / "benchmarks" / "pyodide.mjs"
    return _run(["node", str(runner), str(folder.resolve()), str(CHECKOUT), _call(probe, arguments)])


def fetch_pyodide(folder: Path) -> Path:
    """Unpack the npm package under `folder`, and say where it is."""
    subprocess.run(["npm", "pack", "--silent", PYODIDE_PACKAGE], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        archive.extractall(folder, filter="data")
    return folder / "package"


def _call(probe: Callable[..., Figures], arguments: tuple[float, ...]) -> str:
    return f"import json, {probe.__module__} as module; print(json.dumps(module.{probe.__name__}(*{arguments})))"


def _run(command: list[str]) -> Figures:
    output = subprocess.run(command, cwd=CHECKOUT, check=True, stdout=subprocess.PIPE, text=True).stdout
    figures: Figures = json.loads(output.splitlines()[-1])
    return figures
