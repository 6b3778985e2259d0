"""Reading a board with a profile, against grabbing its window. Needs Xvfb, openbox and wmctrl.

python benchmarks/read_with_profile.py

Before each reading, noise is put on some of the tiles, so that the reader has never seen their pixels.
"""

import os
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

import numpy as np

from support.commands import TILEWORM
from support.display import private_display, wait_for
from tileworm.base.frame import Frame, crop
from tileworm.base.geometry import Box
from tileworm.devices.desktop.capture import Capture
from tileworm.devices.desktop.platforms import open_window_system
from tileworm.devices.desktop.windows import choose_window, open_windows
from tileworm.profiles.store import load_profile
from tileworm.vision.reader import Reader

ROUNDS = 1000


def add_noise(frame: Frame, tiles: Sequence[Box], count: int, chance: np.random.Generator) -> None:
    for at in chance.choice(len(tiles), count, replace=False):
        middle = crop(frame, tiles[at].part((0.4, 0.4, 0.2, 0.2)))
        middle ^= chance.integers(0, 4, middle.shape, np.uint8)


def compare(grab: Callable[[], Frame], reader: Reader, changed: int) -> None:
    chance = np.random.default_rng(0)
    tiles = reader.scene(grab()).grid.boxes
    grabs, readings = [], []
    for _ in range(ROUNDS):
        started = time.perf_counter()
        frame = grab()
        grabs.append((time.perf_counter() - started) * 1000)
        add_noise(frame, tiles, changed, chance)
        started = time.perf_counter()
        assert reader.scene(frame).board
        readings.append((time.perf_counter() - started) * 1000)
    grabbing, reading = statistics.median(grabs), statistics.median(readings)
    print(
        f"{changed} of {len(tiles)} tiles changed: read in {reading:.2f} ms, "
        f"{reading / grabbing:.1f} times the {grabbing:.2f} ms of a grab of 800×600"
    )


def main() -> None:
    with private_display() as display:
        os.environ["DISPLAY"] = display.env["DISPLAY"]
        display.spawn(*TILEWORM, "practice", "--no-save", "--seed", 1)
        display.run("xdotool", "windowactivate", "--sync", display.window("practice"), "key", "Return")
        reader = Reader(load_profile("practice"))
        with closing(open_window_system()) as system, closing(Capture()) as capture:
            box = system.box(choose_window(open_windows(system), "practice", set()))
            wait_for(lambda: reader.read(capture.grab(box)).sure)
            for changed in (4, 52):
                compare(lambda: capture.grab(box), reader, changed)


if __name__ == "__main__":
    main()
