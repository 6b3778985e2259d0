"""Words a second into Tanglet: `play --profile tanglet`, against a blind script that sends the same words.

python benchmarks/tanglet_pace.py [--moves N] [--seed N] [--checkout FOLDER]...

The blind script looks at nothing. It tries ever longer pauses between its clicks or keys, and counts the
first at which the game takes every word. Each is timed from its first input until the game has dealt with
its last, so start-up is left out. `--checkout` also times the code in another folder, such as a release.

Needs the Debian packages tanglet, xvfb, openbox, wmctrl and xdotool.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.pop("WAYLAND_DISPLAY", None)
os.environ["XDG_SESSION_TYPE"] = "x11"
sys.path.insert(0, str(ROOT / "tests"))

import psutil  # noqa: E402
from blind_script import PAUSES, BlindScript  # noqa: E402

from support.display import InputLog  # noqa: E402
from support.tanglet import Tanglet, tanglet_rig  # noqa: E402

IDLE_SECONDS = 0.3


def play(checkout: Path, style: str, seed: int, moves: int) -> tuple[list[str], float]:
    """The words that the game took from the bot, and the seconds that they took."""
    with tanglet_rig(seed) as game, tempfile.TemporaryDirectory() as home:
        words = Path(home, "words.txt")  # the game's own, so that no time goes on refused words
        words.write_text("\n".join(game.possible_words()))
        log = InputLog(game.env)
        options = ["--input", style, "--moves", str(moves), "--words", str(words), "--json"]
        printed = subprocess.check_output(
            [sys.executable, "-m", "tileworm", "play", "--profile", "tanglet", *options],
            env=game.env | {"PYTHONPATH": str(checkout / "bot"), "TILEWORM_HOME": home},
            stderr=subprocess.DEVNULL,
        )
        milliseconds = [event[-1] for event in log.events]
        found = game.found_words()
    claimed = json.loads(printed.splitlines()[-1])["accepted"]
    if claimed != len(found):
        print(f"{checkout} counted {claimed} words, and the game {len(found)}.")
    return found, (milliseconds[-1] - milliseconds[0]) / 1000


def send_blind(game: Tanglet, words: list[str], style: str, pause: float) -> float:
    """The seconds until the game has dealt with it all."""
    centres = game.tile_centres()
    with BlindScript(game.env, pause) as script:
        started = time.monotonic()
        for word in words:
            if style == "keys":
                script.type(word)
                continue
            path = game.paths[word]
            for cell in (*path, path[-1]):
                script.click(*centres[cell])
    return last_busy(psutil.Process(game.process.pid)) - started


def last_busy(process: psutil.Process) -> float:
    """Waits until the process has gone idle, and gives the moment when it did."""
    busy_at = time.monotonic()
    while time.monotonic() - busy_at < IDLE_SECONDS:
        used = process.cpu_times()
        time.sleep(0.02)
        if process.cpu_times() != used:
            busy_at = time.monotonic()
    return busy_at


def blind_pace(words: list[str], style: str, seed: int) -> tuple[float, float]:
    """Words a second, and the pause that gave them."""
    for pause in PAUSES:
        with tanglet_rig(seed) as game:
            seconds = send_blind(game, words, style, pause)
            if game.found_words() == words:
                return len(words) / seconds, pause
    sys.exit(f"Tanglet lost words even with pauses of {PAUSES[-1]} s. Is the machine busy?")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--moves", type=int, default=90, help="fewer than the board's words (100 or more)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checkout", type=Path, action="append", default=[], metavar="FOLDER")
    arguments = parser.parse_args()
    for checkout in arguments.checkout:
        if not (checkout / "bot/tileworm").is_dir():
            parser.error(f"{checkout} has no bot/tileworm")
    for style in ("click", "keys"):
        blind_paces: dict[tuple[str, ...], tuple[float, float]] = {}
        for checkout in (ROOT, *arguments.checkout):
            words, seconds = play(checkout.resolve(), style, arguments.seed, arguments.moves)
            if tuple(words) not in blind_paces:
                blind_paces[tuple(words)] = blind_pace(words, style, arguments.seed)
            blind, pause = blind_paces[tuple(words)]
            pace = len(words) / seconds
            print(
                f"{style}, {checkout.name}: {len(words)} words at {pace:.1f} a second, {pace / blind:.2f} of "
                f"the blind script's {blind:.1f} (pauses of {pause * 1000:g} ms)",
                flush=True,
            )


if __name__ == "__main__":
    main()
