"""Sets up all that the tests need, and runs them: `python3 tests/run.py [PYTEST ARGUMENTS]`.

It makes .venv, finds or installs Chromium, Firefox and WebKit, and runs ruff, mypy and pytest.
With arguments, it runs only pytest.
"""

import os
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DEBIAN_PACKAGES = {
    "chromium": ["chromium"],
    "chromium-headless-shell": ["chromium-headless-shell"],
    "firefox": ["firefox-esr"],
    "webkit": ["webkit2gtk-driver", "xvfb", "xauth"],
}


def succeeds(*command, **options):
    return subprocess.run(command, cwd=ROOT, **options).returncode == 0


def run(*arguments):
    print("+ python -m", *arguments, flush=True)
    if not succeeds(PYTHON, "-m", *arguments):
        sys.exit(f"Failed: python -m {' '.join(arguments)}")


def make_environment():
    stamp, wanted = VENV / "installed-for", f"{ROOT}\n{sys.version}\n{(ROOT / 'pyproject.toml').read_text('utf-8')}"
    if not stamp.exists() or stamp.read_text("utf-8") != wanted:
        venv.create(VENV, clear=True, with_pip=True)
        run("pip", "install", "--quiet", "--disable-pip-version-check", "--editable", ".[dev]")
        stamp.write_text(wanted, "utf-8")


def install_debian_browsers():
    from harness.browsers import installed

    missing = [package for name, packages in DEBIAN_PACKAGES.items() if not installed(name) for package in packages]
    if missing and shutil.which("apt-get") and os.geteuid() == 0:
        quiet = {"env": os.environ | {"DEBIAN_FRONTEND": "noninteractive"}, "stdout": subprocess.DEVNULL}
        succeeds("apt-get", "update", "-qq")
        succeeds("apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing, **quiet)


def install_other_browsers():
    """Playwright's own build of each that is still missing."""
    from harness.browsers import installed, setting

    for name in DEBIAN_PACKAGES:
        if not installed(name) and not succeeds(PYTHON, "-m", "playwright", "install", name):
            sys.exit(f"Could not install {name}. Install it yourself, and put it on PATH or in {setting(name)}.")


def main(arguments):
    if sys.version_info < (3, 11, 4):
        sys.exit("The tests need Python 3.11.4 or newer.")
    if not shutil.which("npm"):
        sys.exit("The tests need npm, to fetch the browser's Python runtime. It comes with Node.js.")
    sys.path.insert(0, str(ROOT / "py"))
    with ThreadPoolExecutor() as meanwhile:
        browsers = meanwhile.submit(install_debian_browsers)
        make_environment()
        if not arguments:
            run("ruff", "check")
            run("ruff", "format", "--check")
            run("mypy")
        browsers.result()
    install_other_browsers()
    processes = min((os.cpu_count() or 1) + 1, 4)  # One more than the cores, since some tests wait on a stalled line.
    run("pytest", *(arguments or [f"--numprocesses={processes}", "--dist=worksteal"]))


if __name__ == "__main__":
    main(sys.argv[1:])
