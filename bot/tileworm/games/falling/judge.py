"""What words and boards are worth, short of looking ahead. The unit is the points of a usual move."""

from dataclasses import dataclass, replace

import numpy as np

from tileworm.games.falling.chances import Chances
from tileworm.games.falling.faces import LONGEST_PRICED, Faces
from tileworm.games.falling.finder import Found
from tileworm.games.falling.letters import Letters
from tileworm.games.falling.slots import NEW, Array, Slots
from tileworm.games.vocabulary import entry_time

# What a danger costs, by the tiles below it. At the bottom it may end the game with the next word.
DANGER_BY_HEIGHT = np.array([60.0, 20.0, 10.0, 6.0, 4.0, 3.0])
_SAFETY = 20.0  # what the likeliest word is worth beside a danger
LIKELY = 0.5  # of a word, to be taken
_STEEP_RISE = 1.5  # in points, for two more letters; the weights hold in full from here
_WHERE_LETTERS_PAY = 0.3
USUAL_TILES = 6  # of a word


@dataclass(frozen=True)
class Weights:
    """benchmarks/falling_planner.py measures any change to these."""

    points: float
    awkward_letter: float
    vowel_imbalance: float
    neglected_tile: float = 0.0  # one that few words use
    dead_ground: float = 0.0  # for each such tile that a trial leaves on the board


WITH_REFILL = Weights(points=1.0, awkward_letter=0.12, vowel_imbalance=0.5)
AMONG_DANGERS = replace(WITH_REFILL, neglected_tile=0.4, dead_ground=0.4)  # costs a few percent of the points
WITHOUT_REFILL = Weights(points=0.1, awkward_letter=1.0, vowel_imbalance=2.0, neglected_tile=2.0)


def _with_refill(faces: Faces) -> Weights:
    """Good letters are worth points only as far as the longer words that they make pay more."""
    shorter, longer = faces.plain_points[[USUAL_TILES, USUAL_TILES + 2]]
    share = min(max(longer / max(shorter, 1) - 1, 0) / _STEEP_RISE, 1)
    if faces.game.values or faces.game.scores_by_level:  # an awkward letter pays for itself
        share *= _WHERE_LETTERS_PAY
    has_met_a_danger = faces.game.used_tiles == "fall" and faces.is_danger.any()
    return replace(
        AMONG_DANGERS if has_met_a_danger else WITH_REFILL,
        awkward_letter=WITH_REFILL.awkward_letter * share,
        vowel_imbalance=WITH_REFILL.vowel_imbalance * share,
    )


class Judge:
    """For one decision."""

    def __init__(
        self, slots: Slots, faces: Faces, letters: Letters, chances: Chances, *, is_timed: bool
    ) -> None:
        self.slots = slots
        self.faces = faces
        self.usual_points = 1.0
        self._chances = chances
        self._is_timed = is_timed
        self._weights = WITHOUT_REFILL if faces.game.used_tiles == "collapse" else _with_refill(faces)
        self._awkwardness = letters.awkwardness(faces)
        self._vowel_excess = letters.vowel_excess(faces)
        self._danger_in_slot = DANGER_BY_HEIGHT[np.minimum(slots.heights, len(DANGER_BY_HEIGHT) - 1)]
        if faces.game.used_tiles == "replace":  # nothing sinks, so the lowest come first by a little only
            self._danger_in_slot = DANGER_BY_HEIGHT[-1] + 1 / (1 + slots.heights)

    def estimated_points(self, boards: Array, found: Found) -> Array:
        """Exact where each tile adds its own share, and too low for several multipliers in a word."""
        lengths = np.minimum(found.letters, LONGEST_PRICED)
        extra = self.faces.extra_points[boards[found.board[:, None], found.path], lengths[:, None]]
        points: Array = self.faces.plain_points[lengths] + extra.sum(axis=1)
        return points

    def chances(self, found: Found) -> Array:
        return self._chances.of(found)

    def worths(self, boards: Array, found: Found, points: Array | None = None) -> Array:
        """Of each word, with the board that it leaves. A word that is refused leaves the board as it is."""
        if points is None:
            points = self.estimated_points(boards, found)
        weights = self._weights
        burdens = self._burdens(boards)
        excess = self._vowel_excess[boards]
        tiles = np.count_nonzero(boards, axis=1)
        imbalance = excess.sum(axis=1)
        costs = burdens.sum(axis=1) + weights.vowel_imbalance * imbalance**2 / tiles.clip(1)

        used = found.board[:, None], found.path
        imbalance_after = imbalance[found.board] - excess[used].sum(axis=1)
        imbalance_eased = (imbalance[found.board] ** 2 - imbalance_after**2) / tiles[found.board]
        relief = burdens[used].sum(axis=1) + weights.vowel_imbalance * imbalance_eased
        if weights.neglected_tile:
            relief += weights.neglected_tile * _neglect(boards, found)[used].sum(axis=1)
        gain = weights.points * points / self.usual_points
        worths: Array = self.chances(found) * (gain + relief) - self.time_cost(found) - costs[found.board]
        return worths

    def safeties(self, boards: Array, found: Found) -> Array:
        """In place of `worths` while points don't count: the likeliest words first, but for any danger."""
        tiles = np.count_nonzero(found.path != self.slots.padding, axis=1)
        chances = self.chances(found)
        dangers = (self.faces.is_danger[boards] * self._danger_in_slot)[found.board[:, None], found.path]
        safety = chances**3 / (entry_time(0) + tiles)
        safeties: Array = _SAFETY * safety / safety.max() + chances * dangers.sum(axis=1)
        return safeties

    def sinking_costs(self, board: Array, moves: Found) -> Array:
        """What each word adds to the dangers that it leaves, by taking tiles from under them."""
        dangers = self.faces.is_danger[board[0]] * self._danger_in_slot
        after = self.slots.after_words(board.repeat(len(moves.path), axis=0), moves.path)
        left = dangers.sum() - dangers[moves.path].sum(axis=1)
        costs: Array = self.faces.is_danger[after] @ self._danger_in_slot - left
        return costs

    def stubborn_dangers(self, board: Array, found: Found) -> Array:
        """The slots of the dangers that may sink, and that no likely word uses."""
        is_stubborn = self.faces.is_danger[board[0]] & (self.faces.game.used_tiles == "fall")
        if is_stubborn.any():
            is_stubborn[found.path[self.chances(found) > LIKELY]] = False
        return np.flatnonzero(is_stubborn)

    def burnt(self, boards: Array) -> Array:
        """The worst is assumed of a danger: that it burns the tile under it with each word."""
        if self.faces.game.used_tiles != "fall":
            return boards
        is_danger = self.faces.is_danger[boards]
        under_one = np.roll(is_danger & (self.slots.heights > 0), -1, axis=1) & ~is_danger
        return self.slots.without(boards, under_one | (boards == NEW))

    def gains(self, found: Found, points: Array) -> Array:
        """Of each word by itself."""
        gains: Array = self.chances(found) * self._weights.points * points / self.usual_points
        return gains - self.time_cost(found)

    def time_cost(self, found: Found) -> Array:
        """What other words would have earned meanwhile."""
        tiles = np.count_nonzero(found.path != self.slots.padding, axis=1)
        share: Array = (entry_time(0) + tiles) / entry_time(USUAL_TILES)
        return self._weights.points * share * self._is_timed

    def dead_ground_costs(self, boards: Array, found: Found) -> Array:
        """Tiles that no word uses settle at the bottom, where a fire that falls among them can't be used."""
        if not self._weights.dead_ground:
            return np.zeros(len(boards))
        costs: Array = self._weights.dead_ground * _neglect(boards, found).sum(axis=1)
        return costs

    def board_costs(self, boards: Array) -> Array:
        imbalance = self._vowel_excess[boards].sum(axis=1) ** 2 / np.count_nonzero(boards, axis=1).clip(1)
        costs: Array = self._burdens(boards).sum(axis=1) + self._weights.vowel_imbalance * imbalance
        return costs

    def _burdens(self, boards: Array) -> Array:
        for_letters = self._weights.awkward_letter * self._awkwardness[boards]
        for_dangers = self.faces.is_danger[boards] * self._danger_in_slot
        burdens: Array = for_letters + for_dangers
        return burdens


def _neglect(boards: Array, found: Found) -> Array:
    """For each tile, from near 0 if many words use it to near 1 if one does."""
    places = found.board[:, None] * boards.shape[1] + found.path
    uses = np.bincount(places.ravel(), minlength=boards.size).reshape(boards.shape)
    neglect: Array = 1 / np.sqrt(uses.clip(1))
    neglect[:, -1] = 0
    return neglect


def best_of_each(boards: int, found: Found, worths: Array, without_a_word: Array) -> Array:
    best = np.full(boards, -np.inf)
    np.maximum.at(best, found.board, worths)
    return np.where(np.isinf(best), without_a_word, best)
