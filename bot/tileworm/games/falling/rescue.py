"""Looking two words further for a way to use a danger that no word uses now."""

import numpy as np

from tileworm.games.falling.finder import Finder, Found
from tileworm.games.falling.judge import LIKELY, Judge
from tileworm.games.falling.shortlist import stirring
from tileworm.games.falling.slots import NEW, Array

_DRAWS = 3
_MOST_SECOND_WORDS = 40  # for each first one
_FEWEST_SECOND_WORDS = 4
_EVEN_ODDS = 0.5  # that a way which one draw of new tiles opens is there after another
_ONE_WORD_LATER = 0.9


class Rescue:
    """`danger` is the number of its tile. New tiles are drawn from `refills`."""

    def __init__(
        self, danger: int, judge: Judge, finder: Finder, refills: Array, chance: np.random.Generator
    ) -> None:
        self._danger = danger
        self._judge = judge
        self._finder = finder
        self._with_its_letter = finder.for_words_with(int(judge.faces.letters[danger, 0]))
        self._refills = refills
        self._chance = chance
        # The rarer the letter, the quicker the search for its words, and the more boards get one.
        affordable = round(_FEWEST_SECOND_WORDS / self._with_its_letter.share_of_trie)
        self._second_words = min(affordable, _MOST_SECOND_WORDS)

    def chances(self, boards: Array) -> Array:
        """For each board that a move leaves: from 0 if no way is seen, to 1 if the danger is gone."""
        chances: Array = np.mean([self._after_a_draw(self._refilled(boards)) for _ in range(_DRAWS)], axis=0)
        return chances

    def _after_a_draw(self, boards: Array) -> Array:
        judge, slots = self._judge, self._judge.slots
        is_danger = boards == self._danger
        at_once = np.where(is_danger.any(axis=1), self._chance_of_using(boards), 1)
        has_time = ~(is_danger & (slots.heights == 0)).any(axis=1)
        waiting = np.flatnonzero((at_once <= LIKELY) & has_time)
        found = self._finder.find(boards[waiting], slots, judge.faces)
        second = found.take(self._stirring_rows(found, is_danger[waiting]))
        first = waiting[second.board]
        later = self._refilled(judge.burnt(slots.after_words(boards[first], second.path)))
        ways = np.bincount(first, self._chance_of_using(later), minlength=len(boards))
        chances: Array = np.maximum(at_once, _ONE_WORD_LATER * (1 - _EVEN_ODDS**ways))
        return chances

    def _stirring_rows(self, found: Found, is_danger: Array) -> Array:
        is_likely = self._judge.chances(found) > LIKELY
        rows = [np.zeros(0, np.intp)]
        for board, where in enumerate(is_danger):
            own = np.flatnonzero(is_likely & (found.board == board))
            rows.append(stirring(found, own, np.flatnonzero(where), self._judge.slots)[: self._second_words])
        return np.concatenate(rows)

    def _chance_of_using(self, boards: Array) -> Array:
        """That of the likeliest word with the danger, on each board."""
        found = self._with_its_letter.find(boards, self._judge.slots, self._judge.faces)
        uses_it = (boards[found.board[:, None], found.path] == self._danger).any(axis=1)
        best = np.zeros(len(boards))
        np.maximum.at(best, found.board, self._judge.chances(found) * uses_it)
        return best

    def _refilled(self, boards: Array) -> Array:
        return np.where(boards == NEW, self._chance.choice(self._refills, boards.shape), boards)
