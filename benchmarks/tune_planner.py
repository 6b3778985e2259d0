"""Learn the planner's weights by self-play, and write them to games/bookworm/kernel/weights.json.

Each round plays with the weights so far, without trials, then solves for the weights that best predict how
much more than usual was scored from each board on (least-squares temporal differences, LSTD(λ)). It plays a
built-in word list on dice of its own, so no game that `tileworm simulate` plays is ever tuned on.

    python benchmarks/tune_planner.py --fresh --rounds 30 --moves 100000 --words english-full
    python benchmarks/tune_planner.py --rounds 4 --moves 70000 --keep 0.75

With --scheduler, the shares of each round are played on a Dask cluster, with the same result.
"""

import argparse
import json
import math
import random
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import joblib
import numba
import numpy as np

from tileworm import Lexicon
from tileworm.base.cluster import on_cluster
from tileworm.games.bookworm.kernel import records
from tileworm.games.bookworm.kernel.moves import LONGEST_STREAK, play_word
from tileworm.games.bookworm.kernel.packing import WEIGHTS_FILE, Packer, blank, prize_shares, shipped_weights
from tileworm.games.bookworm.kernel.trials import ENOUGH_LONG_WORDS, best_hit
from tileworm.games.bookworm.kernel.words import find_words, gain
from tileworm.games.bookworm.kernel.worth import LOST, SHAPES, START, WEIGHT_COUNT, worth_of
from tileworm.games.bookworm.rules import RULES
from tileworm.games.bookworm.simulator import new_game

LEVEL = 42  # where a long game spends its time
WIDTH = 32
BATCH = 2500
BATCHES_IN_A_SHARE = 10  # enough that the fresh boards at its start hardly count
BONUSES = np.array([RULES.bonus.get(kind, 0) for kind in records.KINDS[: records.FIRE]])
TRACE = 0.5
RIDGE = 60.0
SMOOTHING = 400.0
ORDERED_AXES = (
    ("letter_by_height", 1), ("letter_by_inset", 1), ("reward_by_height_and_inset", 1),
    ("reward_by_height_and_inset", 2), ("reward_count", 1), ("best_surplus_left", 0), ("meter", 0),
    ("long_words_left_by_streak", 1), ("tiles_in_long_words_left", 0), ("fire_by_urgency_and_letter", 0),
)  # fmt: skip
MEMORY = 0.85  # the share of earlier rounds' evidence that each round keeps
# Lost games are too rare to learn from. So each move pays for every fire, by the moves that it has left.
DANGER = (60, 25, 10, 4, 1.5, 0.5)
RESTART = 100.0
HOLDING = 0.003  # of a reward tile's bonus, each move: games end, and a hoard is then worth nothing


@numba.njit
def self_play(games, starts, tables, words, search, hits, shares, tallies, gains, restarts):
    game = games[0]
    for move in range(len(gains)):
        while True:
            find_words(game, tables, words, search, hits, np.int64(ENOUGH_LONG_WORDS))
            hit = hits[best_hit(game, tables, search, hits, games[1], np.int64(WIDTH))]
            if search.count and hit.worth > LOST / 2:
                break
            dice = game.dice
            games[0] = starts[int(records.roll(game) * len(starts))]
            game.dice = dice + np.uint64(1)
            restarts[move] += 1
        worth_of(game, tables, search, hit, games[1], tallies[move])
        share = shares[hit.letters, hit.upgrade, min(game.streak, LONGEST_STREAK)]
        for at in range(len(share)):
            tallies[move, START.prize_by_streak + at] = share[at]
        gains[move] = gain(game, hit)
        play_word(game, tables, hit)


def table_of(weights, name):
    """A view of one table's entries."""
    return weights[getattr(START, name) :][: math.prod(SHAPES[name])].reshape(SHAPES[name])


def running_costs():
    weights = np.zeros(WEIGHT_COUNT, np.float32)
    table_of(weights, "fire_by_life_and_inset").T[:, : len(DANGER)] -= DANGER
    table_of(weights, "reward_by_height_and_inset").T[:] = -HOLDING * BONUSES[1:]
    return weights


def common_sense():
    """What a weight is until play shows otherwise: fire is a danger, and a reward tile is worth its bonus."""
    weights = running_costs()
    table_of(weights, "reward_by_height_and_inset").T[:] = BONUSES[1:]
    table_of(weights, "prize_by_streak")[:] = BONUSES[:, None] + [0, 5, 10, 14, 16]
    return weights


def restraint():
    """The penalty on straying from common sense, and on jumps between the next entries of an ordered axis."""
    penalty = RIDGE * np.eye(WEIGHT_COUNT)
    for name, axis in ORDERED_AXES:
        places = np.moveaxis(table_of(np.arange(WEIGHT_COUNT), name), axis, 0)
        for pair in zip(places[:-1].flat, places[1:].flat, strict=True):
            penalty[np.ix_(pair, pair)] += SMOOTHING * np.array([[1, -1], [-1, 1]])
    return penalty


class Table:
    def __init__(self, lexicon, weights, seed):
        self.packer = Packer(lexicon, RULES, weights)
        self.starts = np.zeros(2000, records.GAME)
        chance = random.Random(f"tuning {seed}")
        for start in self.starts:
            state = replace(new_game(chance.random), level=LEVEL, waive_chance_fire=False)
            self.packer.pack(state, start)
            start["level_end"], start["dice"] = np.inf, chance.getrandbits(63)
        self.packer.set_shape(state.board)
        self.games = self.starts[:2].copy()
        self.scratch = blank(records.SEARCH), np.zeros(records.MAX_HITS, records.HIT)

    def play(self):
        """For each move: the weights that applied, its gain, and whether a lost game came before it."""
        tables = self.packer.tables
        results = np.zeros((BATCH, WEIGHT_COUNT), np.float32), np.zeros(BATCH), np.zeros(BATCH)
        shares = prize_shares(tables)
        self_play(self.games, self.starts, tables, self.packer.words, *self.scratch, shares, *results)
        return results


def evidence(tallies, gains, restarts, usual):
    """One batch's share of the equations. Tallies are centred, or 32-bit sums would lose the answer."""
    rewards = tallies[:-1] @ running_costs() + gains[1:] - RESTART * restarts[1:]
    rewards -= rewards.mean()
    tallies -= usual
    traces = tallies[:-1].copy()
    for move in range(1, len(traces)):
        traces[move] += TRACE * traces[move - 1]
    return traces.T @ (tallies[:-1] - tallies[1:]), rewards.astype(np.float32) @ traces


class Share(NamedTuple):
    """What one worker's moves add to a round."""

    left: np.ndarray
    right: np.ndarray
    latest: np.ndarray  # the mean tallies of its last batch
    results: list[tuple[float, float]]  # for each batch: the mean gain, and the losses in 1,000 moves


def play_share(words, weights, seed, batches, usual):
    table = Table(Lexicon.load(words), weights, seed)
    left, right, results = np.zeros((WEIGHT_COUNT, WEIGHT_COUNT)), np.zeros(WEIGHT_COUNT), []
    for _ in range(batches):
        tallies, gains, restarts = table.play()
        latest = tallies.mean(axis=0)
        more_left, more_right = evidence(tallies, gains, restarts, usual)
        left, right = left + more_left, right + more_right
        results.append((gains.mean(), 1000 * restarts.mean()))
    return Share(left, right, latest, results)


def play_round(options, number, weights, usual):
    """Gives the shares in their order, wherever they were played."""
    batches = max(options.moves // BATCH, 1)
    return joblib.Parallel()(
        joblib.delayed(play_share)(
            options.words,
            weights,
            (options.seed, number, first),
            min(BATCHES_IN_A_SHARE, batches - first),
            usual,
        )
        for first in range(0, batches, BATCHES_IN_A_SHARE)
    )


def save(weights, path):
    lines = (f'"{name}": {json.dumps(table_of(weights, name).round(2).tolist())}' for name in SHAPES)
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def tune(options):
    kept = weights = common_sense() if options.fresh else shipped_weights()
    usual = Table(Lexicon.load(options.words), weights, options.seed).play()[0].mean(axis=0)
    ridge = restraint()
    left, right = np.zeros((WEIGHT_COUNT, WEIGHT_COUNT)), np.zeros(WEIGHT_COUNT)
    for number in range(1, options.rounds + 1):
        shares = play_round(options, number, weights, usual)
        left = left * MEMORY + sum(share.left for share in shares)
        right = right * MEMORY + sum(share.right for share in shares)
        results = [result for share in shares for result in share.results]
        weights = np.linalg.solve(left + ridge, right + ridge @ common_sense())
        table_of(weights, "meter")[:] -= shares[-1].latest @ weights  # a usual board is worth 0
        weights[START.pace] = np.mean(results, axis=0)[0]
        weights += options.keep * (kept - weights)
        save(weights, options.out)
        print(
            "round {}: {:.2f} a move, {:.2f} losses in 1,000 moves".format(number, *np.mean(results, axis=0))
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fresh", action="store_true", help="start from nothing, not from today's weights")
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--moves", type=int, default=50_000, help="in each round")
    parser.add_argument("--words", default="english")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=float, default=0, help="the share of today's weights in the result")
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="of a Dask cluster to play on")
    options = parser.parse_args()
    with on_cluster(options.scheduler):
        tune(options)


if __name__ == "__main__":
    main()
