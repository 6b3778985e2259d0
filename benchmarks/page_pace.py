"""How fast words go into a page in Chromium, once play has learned it.

python benchmarks/page_pace.py [--moves N] [--seed N]

Dragged tiles are compared with the browser's limit, of one in each of 60 frames a second. Typed words are
compared with a blind script, as in tanglet_pace.py. Both are timed from the first input to the last word.

Needs the Debian packages chromium, xvfb, openbox, wmctrl and xdotool.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ.pop("WAYLAND_DISPLAY", None)
os.environ["XDG_SESSION_TYPE"] = "x11"
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from blind_script import PAUSES, BlindScript

from support.arcade import Design
from support.arcade.web import ArcadePage, arcade_page
from support.commands import TILEWORM
from support.display import Display, InputLog, private_display
from support.pages import offline_browser

FRAMES_A_SECOND = 60
LEARNING_MOVES = 20
LOADING_SECONDS = 2
IDLE_SECONDS = 0.5
QUIET_BROWSER = ("--no-first-run", "--no-sandbox", "--test-type", "--disable-gpu", "--password-store=basic")


@contextmanager
def open_game(style: str, seed: int) -> Iterator[tuple[Display, ArcadePage]]:
    send = "enter" if style == "keys" else "usual"
    design = Design(style=style, send=send, columns=6, rows=6, word_count=True)
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        arcade_page(design, seed) as page,
        private_display() as display,
    ):
        browser = offline_browser(Path(folder), *QUIET_BROWSER)
        display.spawn(browser, f"--user-data-dir={folder}", "--window-size=900,760", f"--app={page.url}")
        display.window(design.title)
        time.sleep(LOADING_SECONDS)
        yield display, page


def play(style: str, seed: int, moves: int, home: str) -> tuple[list[str], int, float]:
    """The words that the game took from the bot, their tiles, and the seconds that they took."""
    with open_game(style, seed) as (display, page):
        log = InputLog(display.env)
        options = ["--window", Design.title, "--yes", "--moves", str(moves), "--json"]
        printed = subprocess.check_output(
            [*TILEWORM, "play", *options],
            env=display.env | {"TILEWORM_HOME": home},
            stderr=subprocess.DEVNULL,
        )
        words, last_input = page.took(), log.events[-1]
        first_input = log.of_kind("key" if style == "keys" else "press")[0]
    if (claimed := json.loads(printed.splitlines()[-1])["accepted"]) != len(words):
        print(f"tileworm counted {claimed} words, and the game {len(words)}.")
    return words, sum(len(page.moves[word]) for word in words), (last_input[-1] - first_input[-1]) / 1000


def play_once_learned(style: str, seed: int, moves: int) -> tuple[list[str], int, float]:
    with TemporaryDirectory() as home:
        play(style, seed, LEARNING_MOVES, home)
        return play(style, seed, moves, home)


def blind_pace(words: list[str], seed: int) -> tuple[float, float]:
    """Words a second, and the pause that gave them."""
    for pause in PAUSES:
        with open_game("keys", seed) as (display, page), BlindScript(display.env, pause) as script:
            started = time.time()
            for word in words:
                script.type(word)
            while time.time() - (last_word_at := page.path.stat().st_mtime) < IDLE_SECONDS:
                time.sleep(IDLE_SECONDS)
            if page.took() == words:
                return len(words) / (last_word_at - started), pause
    sys.exit(f"The page lost words even with pauses of {PAUSES[-1]} s. Is the machine busy?")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--moves", type=int, default=150)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    words, tiles, seconds = play_once_learned("drag", arguments.seed, arguments.moves)
    pace = tiles / seconds
    print(f"drag: {len(words)} words at {pace:.1f} tiles a second, {pace / FRAMES_A_SECOND:.2f} of the limit")

    words, _, seconds = play_once_learned("keys", arguments.seed, arguments.moves)
    pace, (blind, pause) = len(words) / seconds, blind_pace(words, arguments.seed)
    print(
        f"keys: {len(words)} words at {pace:.1f} a second, {pace / blind:.2f} of "
        f"the blind script's {blind:.1f} (pauses of {pause * 1000:g} ms)"
    )


if __name__ == "__main__":
    main()
