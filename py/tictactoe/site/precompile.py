"""Compiles the library, and the part of the standard library that it needs, into two zips.

This file runs inside Pyodide under Node, since bytecode is good only for the Python that made it. It reads
/build/tictactoe, and writes /build/library.zip and /build/python_stdlib.zip.
"""

import sys

# What PyScript's own package imports, and what the standard library imports late: for a codec, or on an error.
LATE = (
    "encodings.ascii",
    "encodings.cp1252",
    "encodings.cp437",
    "encodings.latin_1",
    "encodings.utf_16",
    "encodings.utf_16_be",
    "encodings.utf_16_le",
    "encodings.utf_32",
    "encodings.utf_32_be",
    "encodings.utf_32_le",
    "encodings.utf_8_sig",
    "asyncio",
    "base64",
    "html",
    "heapq",
    "traceback",
)
WITH_SOURCE = (
    "tictactoe/backtracking.py",
    "tictactoe/lab/shortcuts.py",
)  # The lab shows these, and steps through them.


def needed_modules(library: list[str]) -> set[str]:
    """The files of the standard library that are loaded once Pyodide has started and everything is imported."""
    for name in [*LATE, *(path.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for path in library)]:
        __import__(name)
    # A frozen module has a __file__ too, but its origin shows that it lives in the interpreter.
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    files = [spec.origin for spec in specs if spec and spec.origin]
    return {file.partition(".zip/")[2] for file in files if ".zip/" in file}


def main(library: list[str]) -> None:
    sys.path.insert(0, "/build")
    needed = needed_modules(library)

    # Imported only now, so that they do not count as needed.
    import marshal
    import zipfile
    from importlib.util import MAGIC_NUMBER
    from pathlib import Path

    def write(target: str, sources: dict[str, bytes]) -> None:
        with zipfile.ZipFile(target, "w") as archive:
            for path, source in sorted(sources.items()):
                # Docstrings and asserts go, but for Pyodide's own modules, which read their docstrings.
                level = 0 if "pyodide" in path else 2
                code = compile(source, path, "exec", dont_inherit=True, optimize=level)
                unchecked = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
                entries = {path + "c": unchecked + marshal.dumps(code)} | (
                    {path: source} if path in WITH_SOURCE else {}
                )
                for name, content in entries.items():
                    archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)

    [stdlib_path] = [path for path in sys.path if path.endswith(".zip")]
    with zipfile.ZipFile(stdlib_path) as stdlib:
        write("/build/python_stdlib.zip", {path: stdlib.read(path) for path in needed if path in stdlib.namelist()})
    write("/build/library.zip", {path: Path("/build", path).read_bytes() for path in library})
