"""Looking ahead where new tiles come: play each word, draw a refill, and see what the best reply is worth."""

import numpy as np

from tileworm.games.falling.finder import Finder, Found
from tileworm.games.falling.judge import DANGER_BY_HEIGHT, best_of_each
from tileworm.games.falling.rescue import Rescue
from tileworm.games.falling.shortlist import Shortlist
from tileworm.games.falling.slots import NEW, Array

_TILES_IN_A_STEP = 400  # on all of its boards together, which sets how long a step takes
_FEWEST_TRIED = 4
_NO_WORD = 5.0  # what a board without one costs
_RESCUED = DANGER_BY_HEIGHT[0]
_LOST = 3 * DANGER_BY_HEIGHT[0]


class RefillTrials:
    """Tries the first few moves of a shortlist. New tiles are drawn from `refills`."""

    def __init__(
        self, shortlist: Shortlist, finder: Finder, refills: Array, chance: np.random.Generator
    ) -> None:
        self._shortlist = shortlist
        self._judge = shortlist.judge
        self._finder = finder
        self._refills = refills
        self._chance = chance
        tried = max(_TILES_IN_A_STEP // int(np.count_nonzero(shortlist.board)), _FEWEST_TRIED)
        if shortlist.has_stubborn_danger:  # rare, and worth the time
            tried = len(shortlist)
        self._after = self._judge.burnt(shortlist.boards_after(tried))
        self._totals = np.zeros(len(self._after))
        self._trials = 0
        self._rescues = np.zeros(len(self._after))

    def step(self) -> bool:
        """Gives False if there is nothing to choose between."""
        if len(self._after) < 2:
            return False
        # Each slot gets the same new tile after every move, so that luck cancels out between them.
        drawn = self._chance.choice(self._refills, self._after.shape[1])
        boards = np.where(self._after == NEW, drawn, self._after)
        found = self._finder.find(boards, self._judge.slots, self._judge.faces)
        stuck = -_NO_WORD - self._judge.board_costs(boards)
        self._totals += best_of_each(len(boards), found, self._judge.worths(boards, found), stuck)
        self._totals -= self._judge.dead_ground_costs(boards, found)
        self._trials += 1
        return True

    def ranking(self) -> Array:
        """The worth at first sight counts as one trial. Trials count only as far as the word may be taken."""
        shortlist = self._shortlist
        tried = np.arange(len(self._after))
        moves = shortlist.moves.take(tried)
        gains = self._judge.gains(moves, shortlist.points[tried])
        chances = self._judge.chances(moves)
        at_first_sight = shortlist.worths[tried] - gains
        on_trial = (at_first_sight + self._totals) / (1 + self._trials)
        outlook = chances * (on_trial - on_trial.mean()) + (1 - chances) * (
            at_first_sight - at_first_sight.mean()
        )
        outlook += _RESCUED * chances * self._rescues
        standing = gains + outlook - _LOST * self._leaves_danger_at_bottom(shortlist.board, moves)
        return np.concatenate([np.argsort(-standing, kind="stable"), np.arange(len(tried), len(shortlist))])

    def look_for_a_rescue(self) -> None:
        """Of the lowest danger that no likely word uses. This takes far longer than a step."""
        slots, dangers = self._judge.slots, self._shortlist.stubborn_dangers
        danger = self._shortlist.board[0, dangers[slots.heights[dangers].argmin()]]
        if self._judge.faces.lengths[danger]:  # or no word can ever use it
            rescue = Rescue(danger, self._judge, self._finder, self._refills, self._chance)
            self._rescues = rescue.chances(self._after)

    def _leaves_danger_at_bottom(self, board: Array, moves: Found) -> Array:
        at_bottom = self._judge.faces.is_danger[board[0]] & (self._judge.slots.heights == 0)
        leaves: Array = at_bottom[moves.path].sum(axis=1) < at_bottom.sum()
        return leaves
