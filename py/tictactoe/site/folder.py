"""Writes a built site to a folder, without ever harming a file that it did not write."""

import json
from contextlib import suppress
from pathlib import Path

from tictactoe.site.source import Files, SiteError

RECORD = ".tictactoe-build.json"


def check(folder: Path) -> list[Path]:
    """The files that an earlier build left in `folder`. Raises SiteError if the folder is someone else's."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return []
    try:
        paths = [(folder / name).resolve() for name in json.loads((folder / RECORD).read_bytes())["files"]]
    except (OSError, ValueError, KeyError, TypeError):
        raise SiteError(
            f"{folder} exists, and `tictactoe build` did not make it. Choose a new or empty folder."
        ) from None
    return [path for path in paths if path.is_relative_to(folder.resolve())]


def write(folder: Path, site: Files) -> None:
    """Replace the earlier build, if any. What the user added since, such as CNAME or .git, stays."""
    folder = folder.resolve()
    stale = set(check(folder)) - {folder / name for name in site}
    folder.mkdir(parents=True, exist_ok=True)
    # The record comes first and the page last, so an interrupted build still works, and can be run again.
    _record(folder, [*site, *(path.relative_to(folder).as_posix() for path in stale)])
    for name in sorted(site, key=lambda name: name in ("index.html", "sw.js")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(site[name])
    for path in stale:
        path.unlink(missing_ok=True)
    for parent in sorted(
        {parent for path in stale for parent in path.parents if folder in parent.parents}, reverse=True
    ):
        with suppress(OSError):  # It holds something else as well.
            parent.rmdir()
    _record(folder, list(site))


def _record(folder: Path, names: list[str]) -> None:
    (folder / RECORD).write_text(json.dumps({"files": sorted(names)}, indent=1), encoding="utf-8")
