"""The words of one board that are worth a closer look."""

import numpy as np

from tileworm.board.model import Tile
from tileworm.games.falling.finder import Found, first_rows
from tileworm.games.falling.judge import Judge
from tileworm.games.falling.slots import EMPTY, Array, Slots
from tileworm.games.fitting import ScoringLearner
from tileworm.words.lexicon import Lexicon

_LENGTH = 64
_PATHS_SIFTED = 8 * _LENGTH
_STIRRING = 40
_KEPT_BESIDE_STIRRING = 8
_NOVELTY = 1.0  # of a usual move, for each thing that a word would teach of the scoring


class Shortlist:
    """`moves` come best first, with their exact `points`, and their `worths` before any looking ahead.

    With `safest_first` points don't count. With a `learner`, what a word would teach it counts too.
    """

    def __init__(
        self,
        board: Array,
        found: Found,
        judge: Judge,
        lexicon: Lexicon,
        *,
        safest_first: bool,
        learner: ScoringLearner | None,
    ) -> None:
        self.board = board
        self.judge = judge
        self._lexicon = lexicon
        estimates = judge.estimated_points(board, found).astype(float)
        self.most_points = estimates.max()

        def worths_by(points: Array) -> Array:
            return judge.safeties(board, found) if safest_first else judge.worths(board, found, points)

        order = np.argsort(-worths_by(estimates), kind="stable")
        # Anagrams leave the same board, so one of them will do.
        rows = order[first_rows(np.sort(found.path[order[:_PATHS_SIFTED]], axis=1))[:_LENGTH]]
        stubborn = self.stubborn_dangers = judge.stubborn_dangers(board, found)
        self.has_stubborn_danger = bool(len(stubborn))
        if self.has_stubborn_danger:
            rows = np.union1d(rows[:_KEPT_BESIDE_STIRRING], stirring(found, order, stubborn, judge.slots))
        if learner:
            best_of_each_length = order[np.unique(found.letters[order], return_index=True)[1]]
            rows = np.union1d(rows, best_of_each_length)
        moves = found.take(rows)
        words = [self._spelt(moves, row) for row in range(len(rows))]
        points = estimates.copy()
        points[rows] = [judge.faces.points(*each) for each in words]
        worths = worths_by(points)[rows] - judge.sinking_costs(board, moves)
        if learner:
            lessons = [learner.novelty(*each) + learner.would_learn_from(*each) for each in words]
            worths += _NOVELTY * judge.chances(moves) * lessons

        best_first = np.argsort(-worths, kind="stable")
        self.moves = moves.take(best_first)
        self.points = points[rows[best_first]]
        self.worths = worths[best_first]

    def __len__(self) -> int:
        return len(self.worths)

    def spelt(self, row: int) -> tuple[str, list[Tile]]:
        return self._spelt(self.moves, row)

    def boards_after(self, count: int) -> Array:
        """What each of the first `count` moves leaves."""
        paths = self.moves.path[:count]
        return self.judge.slots.after_words(self.board.repeat(len(paths), axis=0), paths)

    def _spelt(self, found: Found, row: int) -> tuple[str, list[Tile]]:
        tiles = [
            self.judge.faces.tiles[number] for number in self.board[0, found.path[row]] if number != EMPTY
        ]
        return self._lexicon.word(int(found.word[row])), tiles


def stirring(found: Found, order: Array, dangers: Array, slots: Slots) -> Array:
    """The first words of `order` that bring other tiles beside the lowest danger, each in its own way."""
    danger = dangers[slots.heights[dangers].argmin()]
    columns_away = abs(slots.columns - slots.columns[danger])
    is_near = (columns_away <= 1) & (slots.heights <= slots.heights[danger] + 1)
    is_near[slots.padding] = False
    paths = found.path[order]
    stirred = np.sort(np.where(is_near[paths], paths, slots.padding), axis=1)
    rows: Array = order[first_rows(stirred)[:_STIRRING]]
    return rows
