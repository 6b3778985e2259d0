"""How often an unseen game is lost to a fire that shows only by its outline, its letter or a flicker.

python benchmarks/fire_survival.py [--games 50] [--moves 500] [--first-seed N]
"""

import argparse
import os
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))  # the generator is the tests' own

from support.arcade import ArcadeGame, Design, random_design
from support.learning import learn
from tileworm import Lexicon

FIRES = ("outline", "letter", "flicker")


def design_for(seed: int) -> Design:
    """Any look and controls, on a board of Bookworm's size, with no clock."""
    look = random_design(seed)
    is_outline_taken = look.selection == "outline" and FIRES[seed % 3] == "outline"
    return replace(
        look,
        fire=FIRES[seed % 3],
        used_tiles="fall",
        layout=("square", "staggered")[seed % 2],
        columns=7,
        rows=7,
        repeats=True,
        selection="face" if is_outline_taken else look.selection,
        clock="none",
        level_words=0,
        starts_on_board=True,
    )


def lowest_fire(game: ArcadeGame) -> str:
    return max((tile for tile in game.board.tiles if tile.kind == "fire"), key=lambda tile: tile.row).letters


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--moves", type=int, default=500)
    parser.add_argument("--first-seed", type=int, default=1000)
    args = parser.parse_args()
    lexicon = Lexicon.load("english")
    lost = words = 0
    for seed in range(args.first_seed, args.first_seed + args.games):
        game = ArcadeGame(design_for(seed), lexicon, seed)
        with TemporaryDirectory() as home:
            os.environ["TILEWORM_HOME"] = home
            limits = {"moves": args.moves, "seconds": 20 * args.moves, "games": 1}
            stop = learn(game, lexicon, menus=True, **limits).summary.stop
        lost += game.lost
        words += len(game.took)
        ending = f"lost to a burning {lowest_fire(game)}" if game.lost else stop.detail or stop.reason
        print(f"seed {seed}, {game.design.fire}: {len(game.took)} words; {ending}", flush=True)
    print(f"{lost} of {args.games} games were lost, in {words:,} words")


if __name__ == "__main__":
    main()
