"""The parts of PyScript, MicroPython and Pyodide that the page uses, and the library compiled for Pyodide."""

import hashlib
import json
import shutil
from pathlib import Path

from tictactoe.site import npm, source
from tictactoe.site.source import Files

_LAUNCHER = """
import { pathToFileURL } from "node:url";
const { loadPyodide } = await import(pathToFileURL(process.argv[2]));
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // Line numbers stay; columns weigh too much.
pyodide.mountNodeFS("/build", process.cwd());
pyodide.runPython(pyodide.FS.readFile("/build/precompile.py", { encoding: "utf8" }));
"""

_NOTICE = """This folder holds third-party software, under its own licences.

PyScript     Apache-2.0  https://github.com/pyscript/pyscript
MicroPython  MIT         https://github.com/micropython/micropython
Pyodide      MPL-2.0     https://github.com/pyodide/pyodide
CPython      PSF-2.0     https://github.com/python/cpython

python_stdlib.zip is a compiled subset of Pyodide's, and pyodide-lock.json lists no packages. The rest is unchanged.
"""


def gather() -> tuple[Files, bytes]:
    """The runtime's files, and the library's zip."""
    config = source.page_config()
    core = npm.file_at(source.text("index.html"))
    micropython, pyodide = npm.file_at(config["interpreter"]), npm.file_at(config["engine"]["interpreter"])
    compiled = _compiled(pyodide)
    paths = [
        core,
        *core.parent.glob("core-*.js"),
        *core.parent.glob("error-*.js"),  # PyScript loads this plugin even to turn it off.
        micropython,
        micropython.with_suffix(".wasm"),
        pyodide,
        *sorted(pyodide.parent.glob("pyodide.asm.*")),
        compiled / "python_stdlib.zip",
    ]
    lock = json.loads(pyodide.with_name("pyodide-lock.json").read_bytes()) | {"packages": {}}
    extras = {"pyodide-lock.json": json.dumps(lock).encode(), "NOTICE.txt": _NOTICE.encode()}
    return {path.name: path.read_bytes() for path in paths} | extras, (compiled / "library.zip").read_bytes()


def fingerprint(files: Files) -> str:
    digest = hashlib.sha256()
    for path, content in sorted(files.items()):
        digest.update(f"{path}\0{len(content)}\0".encode() + content)
    return digest.hexdigest()[:12]


def _compiled(pyodide: Path) -> Path:
    library = {path.removeprefix("py/"): source.text(path).encode() for path in source.library_modules()}
    script = f"{source.text('py/tictactoe/site/precompile.py')}\nmain({list(library)!r})\n"
    inputs = library | {"precompile.py": script.encode(), "launch.mjs": _LAUNCHER.encode()}
    folder = npm.cache() / "compiled" / f"{pyodide.parent.name}-{fingerprint(inputs)}"
    if not folder.is_dir():
        with npm.filling(folder) as target:
            for path, content in inputs.items():
                (target / path).parent.mkdir(parents=True, exist_ok=True)
                (target / path).write_bytes(content)
            npm.run("node", "launch.mjs", str(pyodide), folder=target, purpose="compile the library in Pyodide")
            shutil.rmtree(target / "tictactoe")
    return folder
