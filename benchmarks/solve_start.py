"""A whole `tileworm solve` process, against `python -c "import numpy"`. The target is 3 times at most.

python benchmarks/solve_start.py [--checkout FOLDER]

`--checkout` also times the code in another folder, such as a release.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ROUNDS = 40
SOLVE = [sys.executable, "-m", "tileworm", "solve", "pers/latg/sine/ters"]


def seconds(command: list[str], checkout: Path, bytecode: str) -> float:
    # All get compiled bytecode, as after any first run.
    env = {
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": bytecode,
        "PYTHONPATH": str(checkout / "bot"),
    }
    started = time.perf_counter()
    subprocess.run(command, env=os.environ | env, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--checkout", type=Path, action="append", default=[], metavar="FOLDER")
    runs = {"import numpy": ([sys.executable, "-c", "import numpy"], ROOT)}
    for checkout in (ROOT, *parser.parse_args().checkout):
        runs[f"solve, {checkout.name}"] = SOLVE, checkout
        runs[f"solve --json, {checkout.name}"] = [*SOLVE, "--json"], checkout
    with tempfile.TemporaryDirectory() as bytecode:
        _, *rounds = ([seconds(*run, bytecode) for run in runs.values()] for _ in range(ROUNDS + 1))
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    for name, median in zip(runs, medians, strict=True):
        print(f"{name}: {median * 1000:.0f} ms, {median / medians[0]:.2f} times numpy's import")


if __name__ == "__main__":
    main()
