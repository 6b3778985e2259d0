#!/usr/bin/env python3
"""Set tileworm up in ./.venv and run it. Needs only Python: no compiler, no root.

python run.py demo        any tileworm command, with its options
python run.py test        all the tests; or, with further words, pytest with those
python run.py firefox     the pages' tests in Firefox; or, with further words, pytest with those
python run.py lint        ruff, mypy and the import rules; Biome and TypeScript, which need npm
"""

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
OLDEST_PYTHON = (3, 11)
NO_WHEEL_SIGNS = (
    "wheel for the current platform",
    "has no binary distribution",
    "has no usable wheels",
    "supported environments",
)
CHECK_THE_NETWORK = "Check the network connection, and run the command again."
LINTERS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]
TEST_RUNS = [
    ["-q", "-m", "realtime"],
    ["-q", "-m", "not realtime", "-n", "auto", "--maxprocesses", "4", "--dist", "loadfile"],
]
# From 1.65 on, Playwright opens each page with a command that Firefox ESR 153 doesn't know.
PLAYWRIGHT_FOR_FIREFOX = "playwright>=1.64,<1.65"


def must_run(command: "list[str]", advice: str) -> None:
    # Set-up talks on standard error, so that a command's --json output stays clean.
    environment = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(VENV)}
    ran = subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    output = ran.stdout.decode(errors="replace")
    sys.stderr.write(output)
    if ran.returncode != 0:
        lacks_wheel = any(sign in output for sign in NO_WHEEL_SIGNS)
        sys.exit(f"Set-up failed. {no_wheel_advice() if lacks_wheel else advice}")


def no_wheel_advice() -> str:
    bits = 64 if sys.maxsize > 2**32 else 32
    return (
        f"A library has no wheel for this {bits}-bit Python {platform.python_version()} "
        f"on {sysconfig.get_platform()}. "
        "Use a 64-bit Python from 3.11 to 3.13, on Windows x64, macOS 13 or later, or Linux."
    )


def set_up(with_dev_tools: bool) -> None:
    """Install with uv, which can leave out the one dependency that needs a compiler."""
    stamp = VENV / ("installed-dev" if with_dev_tools else "installed")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {VENV} (once) ...", file=sys.stderr)
    if not any(PROGRAMS.glob("pip*")):
        no_venv = "This Python lacks its venv module; on Debian and Ubuntu it is the package python3-venv."
        must_run([sys.executable, "-m", "venv", str(VENV)], no_venv)
    must_run([PYTHON, "-m", "pip", "install", "--quiet", "uv"], CHECK_THE_NETWORK)
    groups = [] if with_dev_tools else ["--no-dev"]
    # A lock file that was made for other dependencies can keep uv from finding any solution.
    afresh = ["--upgrade"] if any(old.read_text() != wanted for old in VENV.glob("installed*")) else []
    sync = ["sync", "--quiet", "--inexact", "--python", PYTHON, *groups, *afresh]
    must_run([PYTHON, "-m", "uv", *sync], CHECK_THE_NETWORK)
    stamp.write_text(wanted)


def lint() -> int:
    statuses = [subprocess.call([str(PROGRAMS / name), *rest], cwd=ROOT) for name, *rest in LINTERS]
    npm = shutil.which("npm")
    if npm is None:
        sys.exit("The pages' scripts were not checked: install Node.js 18 or later, with npm.")
    must_run([npm, "install", "--silent", "--no-package-lock", "--no-audit"], CHECK_THE_NETWORK)
    return max(*statuses, subprocess.call([npm, "run", "--silent", "lint"], cwd=ROOT))


def pytest(options: "list[str]") -> int:
    return subprocess.call([PYTHON, "-m", "pytest", *options], cwd=ROOT)


def pytest_in_firefox(options: "list[str]") -> int:
    """Its Playwright lies in a folder of its own, so that all else is tested with the newest."""
    folder = VENV / "for-firefox"
    install = [
        "pip",
        "install",
        "--quiet",
        "--python",
        PYTHON,
        "--target",
        str(folder),
        PLAYWRIGHT_FOR_FIREFOX,
    ]
    must_run([PYTHON, "-m", "uv", *install], CHECK_THE_NETWORK)
    environment = {**os.environ, "PYTHONPATH": str(folder), "TEST_BROWSER": "firefox"}
    return subprocess.call([PYTHON, "-m", "pytest", *options], cwd=ROOT, env=environment)


def hand_over(command: "list[str]") -> int:
    """Run `command` so that Ctrl-C and signals are its own to handle."""
    if os.name != "nt":
        os.execv(command[0], command)
    process = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return process.wait()


def main(words: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("tileworm needs Python 3.11 or newer; this is " + sys.version.split()[0])
    if sys.maxsize <= 2**32:
        sys.exit(no_wheel_advice())
    task = words[0] if words else ""
    set_up(with_dev_tools=task in ("test", "firefox", "lint"))
    if task == "lint":
        return lint()
    if task == "firefox":
        return pytest_in_firefox(words[1:] or ["-q", "-m", "browser"])
    if task == "test" and words[1:]:
        return pytest(words[1:])
    if task == "test":
        return max(*map(pytest, TEST_RUNS), pytest_in_firefox(["-q", "tests/web", "-m", "firefox_too"]))
    return hand_over([PYTHON, "-m", "tileworm", *words])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
