"""A self-contained copy of the site, which starts quickly and works offline.

index.html, sw.js, the manifest and icons    under the same names in every deployment
app-HASH/, runtime-HASH/                     named for their content, so deployments never mix
"""

import json
import re
from pathlib import PurePosixPath

from tictactoe.site import npm, runtime, source
from tictactoe.site.source import Files

OFFLINE = "static/offline/"

# The page's modules travel as one file, which writes them out for MicroPython to import.
_UNPACKER = """
import os
for folder in {folders!r}:
    os.mkdir(folder)
for path, text in {modules!r}:
    with open(path, "w") as file:
        file.write(text)
import page.main
"""


def built_site() -> Files:
    parts, library = runtime.gather()
    static = source.static_files()
    app = {path: content for path, content in static.items() if not path.startswith(OFFLINE)} | {
        "page.py": _page_bundle().encode(),
        "worker.py": ('import sys\nsys.path.insert(0, "library.zip")\n' + source.text("py/worker.py")).encode(),
        "library.zip": library,
    }
    app_folder, runtime_folder = f"app-{runtime.fingerprint(app)}", f"runtime-{runtime.fingerprint(parts)}"
    site = {f"{app_folder}/{path}": content for path, content in app.items()}
    site |= {f"{runtime_folder}/{path}": content for path, content in parts.items()}
    site |= {path.removeprefix(OFFLINE): content for path, content in static.items() if path.startswith(OFFLINE)}

    page = _page(app_folder, runtime_folder, parts)
    version = runtime.fingerprint(site | {"index.html": page.encode()})
    listing = json.dumps({"version": version, "files": sorted(site.keys() - {"sw.js"})})
    return site | {
        "index.html": _replace(page, "<html ", f'<html data-version="{version}" ').encode(),
        "sw.js": f"const SITE = {listing};\n".encode() + site["sw.js"],
        ".nojekyll": b"",
    }


def _page_bundle() -> str:
    paths = [*source.page_modules(), "py/page/main.py"]
    modules = [(path.removeprefix("py/"), source.text(path)) for path in paths]
    folders = sorted({str(PurePosixPath(path).parent) for path, _ in modules})
    return _UNPACKER.format(folders=folders, modules=modules)


def _page(app: str, folder: str, parts: Files) -> str:
    written = source.page_config()
    downloads = written["engine"]["downloads"]
    config = {
        "interpreter": f"./{folder}/micropython.mjs",
        "plugins": written["plugins"],
        "engine": {
            "interpreter": f"{folder}/pyodide.mjs",
            "script": f"{app}/worker.py",
            "files": {f"{app}/library.zip": "library.zip"},
            "downloads": downloads,
            "bytes": sum(len(parts[name]) for name in downloads),
        },
    }
    # Start every download at once, the board's before the engine's.
    modules = [name for name in parts if name.startswith(("core-", "error-", "micropython.mjs"))]
    fetch = '<link rel="preload" as="fetch" crossorigin href="{}" fetchpriority="{}">'
    head = [
        *(f'<link rel="modulepreload" href="{folder}/{name}">' for name in modules),
        *(fetch.format(path, "high") for path in (f"{folder}/micropython.wasm", f"{app}/page.py")),
        *(fetch.format(f"{folder}/{name}", "low") for name in downloads),
        f'<script type="module" async src="{app}/static/head-start.js"></script>',
        '<link rel="manifest" href="manifest.webmanifest">',
        '<link rel="apple-touch-icon" href="icon-192.png">',
    ]
    page = source.text("index.html")
    page = re.sub(re.escape(npm.CDN) + r'/npm/[^"]*/', f"{folder}/", page).replace(f" {npm.CDN}", "")
    page = _replace(page, '"static/boot.js"', '"static/boot.js" data-service-worker="sw.js"')
    page = _replace(page, '"static/', f'"{app}/static/')
    page = _replace(
        page, '"py/page/main.py" config="pyscript.toml"', f"\"{app}/page.py\" config='{json.dumps(config)}'"
    )
    return _replace(page, "</head>", "".join(f"  {line}\n" for line in head) + "</head>")


def _replace(page: str, old: str, new: str) -> str:
    assert old in page, f"index.html no longer has {old}"
    return page.replace(old, new)
