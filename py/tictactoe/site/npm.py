"""The runtime's npm packages: fetched once, and kept in the user's cache."""

import os
import re
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tictactoe.site.source import SiteError

CDN = "https://cdn.jsdelivr.net"
SECONDS = 600
_ADDRESS = re.compile(re.escape(CDN) + r"/npm/((?:@[\w.-]+/)?[\w.-]+@[\w.-]+)/([\w./-]+)")


def file_at(text: str) -> Path:
    """The local copy of the first file that `text` names by its address on the CDN, which mirrors npm."""
    found = _ADDRESS.search(text)
    assert found, f"no address of an npm package in {text[:80]!r}"
    return package(found[1]) / found[2]


def package(name: str) -> Path:
    """The folder that holds `name`, such as "pyodide@1.2.3"."""
    folder = cache() / name.replace("/", "+")
    if not folder.is_dir():
        with filling(folder) as target:
            run("npm", "pack", "--ignore-scripts", "--loglevel=error", name, folder=target, purpose=f"download {name}")
            [tarball] = target.glob("*.tgz")
            _unpack(tarball, target)
            tarball.unlink()
    return folder


def cache() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    return Path(base, "tictactoe")


@contextmanager
def filling(folder: Path) -> Iterator[Path]:
    """A scratch folder that becomes `folder` once it is complete, so that an interruption leaves nothing half made."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        target = Path(scratch, "content")
        target.mkdir()
        yield target
        try:
            target.rename(folder)
        except OSError:
            if not folder.is_dir():  # Otherwise another process got there first.
                raise


def run(program: str, *arguments: str, folder: Path, purpose: str) -> None:
    path = shutil.which(program)
    if path is None:
        raise SiteError(f"{program} is needed to {purpose}, and is not on PATH. It comes with Node.js.")
    try:
        done = subprocess.run([path, *arguments], cwd=folder, capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        raise SiteError(f"{program} did not {purpose} within {SECONDS} seconds.") from None
    if done.returncode:
        raise SiteError(f"{program} could not {purpose}:\n{done.stderr.decode(errors='replace').strip()[-800:]}")


def _unpack(tarball: Path, folder: Path) -> None:
    with tarfile.open(tarball) as archive:
        for member in archive:
            path = folder.joinpath(*member.name.split("/")[1:]).resolve()
            if member.isfile() and path.is_relative_to(folder.resolve()) and (content := archive.extractfile(member)):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.read())
