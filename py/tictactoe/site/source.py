"""The site as it is written: in a checkout, or as an installed wheel carries it."""

import tomllib
from pathlib import Path, PurePosixPath
from typing import Any

PACKAGE = Path(__file__).resolve().parent.parent
_CARRIED = PACKAGE / "site" / "source"
ROOT = _CARRIED if _CARRIED.is_dir() else PACKAGE.parent.parent

Files = dict[str, bytes]
"""A site: the content of each path."""


class SiteError(Exception):
    """Why the site cannot be built or served, in words for the user."""


def text(path: str) -> str:
    return _file(path).read_text(encoding="utf-8")


def page_config() -> dict[str, Any]:
    return tomllib.loads(text("pyscript.toml"))


def page_modules() -> list[str]:
    return list(page_config()["files"])


def library_modules() -> list[str]:
    return list(page_config()["engine"]["files"])


def static_files() -> Files:
    found = sorted(path for path in (ROOT / "static").rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in found}


def plain_site() -> Files:
    """What a static server has to give out for the checkout to work, and nothing else of it."""
    paths = ["index.html", "pyscript.toml", "py/page/main.py", "py/worker.py"]
    return {path: _file(path).read_bytes() for path in paths + page_modules() + library_modules()} | static_files()


def _file(path: str) -> Path:
    parts = PurePosixPath(path).parts
    return PACKAGE.joinpath(*parts[2:]) if parts[:2] == ("py", "tictactoe") else ROOT.joinpath(*parts)
