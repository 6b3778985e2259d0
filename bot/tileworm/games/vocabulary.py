"""Which words a game knows, estimated from those that it took and refused."""

import math
from collections import Counter
from functools import cache
from itertools import pairwise, product
from operator import mul
from typing import NamedTuple

from tileworm.board.model import TilePath
from tileworm.games.policy import Outcome
from tileworm.games.scoring import grade_of
from tileworm.words.lexicon import Lexicon

# Bands of commonness, by the rarest grade in each. Words beyond the last make one more band.
_BAND_GRADES = (10, 20, 35, 50, 60)
BANDS = len(_BAND_GRADES) + 1
_FIRST_RARE_BAND = 3
_PLAIN_LENGTH = 4
LONGEST_TOLD_APART = 9

_JUDGED = ("accepted", "refused")
_CHANCE_AGAINST_A_RULE = 0.01  # a verdict can be wrong
_FORGETTING = 0.99  # for each word, so that a bad start is outlived
_WORDS_TAKEN_BEFORE_POINTS = 2
_WORDS_TAKEN_WARILY = 25  # a bad word may cost points, or open a box that play may not close
_WARINESS = 24
_RARE_REFUSALS_TO_ADAPT = 4
_COMMON_WORDS_TO_ADAPT = 2
_TILES_OF_TIME_FOR_A_WORD = 3  # sending a word and seeing its fate take about as long as three tiles


class WordClass(NamedTuple):
    """Words that any game is about as likely to know."""

    band: int
    length: int
    is_plural: bool


class _ListSize(NamedTuple):
    prior: float
    share_by_band: tuple[float, ...]  # of the four-letter words that such a list holds
    for_each_letter: float = 1.0  # small lists favour short words


_LIST_SIZES = (
    _ListSize(0.20, (0.98, 0.98, 0.97, 0.96, 0.95, 0.95)),  # the very list that is played from
    _ListSize(0.35, (0.98, 0.97, 0.95, 0.90, 0.80, 0.55)),  # a tournament list
    _ListSize(0.12, (0.97, 0.95, 0.90, 0.60, 0.30, 0.08)),  # a desk dictionary
    _ListSize(0.08, (0.96, 0.92, 0.80, 0.20, 0.05, 0.02)),  # 40,000 words
    _ListSize(0.08, (0.95, 0.85, 0.35, 0.06, 0.02, 0.01)),  # 20,000
    _ListSize(0.05, (0.90, 0.60, 0.10, 0.02, 0.01, 0.005)),  # 10,000
    _ListSize(0.04, (0.70, 0.15, 0.03, 0.01, 0.005, 0.002), 0.9),  # 4,000
    _ListSize(0.04, (0.35, 0.05, 0.01, 0.003, 0.002, 0.001), 0.7),  # 1,000
    _ListSize(0.04, (0.12, 0.02, 0.004, 0.002, 0.001, 0.001), 0.5),  # a few dozen
)
_PRIOR_OF_EXTRA_LETTERS = {0: 0.78, 1: 0.18, 2: 0.04}  # the shortest word may be longer than the rules say
_PRIOR_OF_LONGEST = {6: 0.02, 8: 0.05, LONGEST_TOLD_APART: 0.93}
_PRIOR_OF_PLURALS = {True: 0.85, False: 0.15}


class _Guess(NamedTuple):
    """One thing that the game's word list might be."""

    size: _ListSize
    shortest: int
    longest: int
    has_plurals: bool

    def chance(self, words: WordClass) -> float:
        share = self.size.share_by_band[words.band]
        share *= self.size.for_each_letter ** max(words.length - _PLAIN_LENGTH, -1)
        is_allowed = self.shortest <= words.length <= self.longest
        if is_allowed and (self.has_plurals or not words.is_plural):
            return share
        return share * _CHANCE_AGAINST_A_RULE


class Vocabulary:
    """Weighs guesses at the game's list by Bayes' rule: its size, its lengths, and whether it has plurals."""

    def __init__(
        self, lexicon: Lexicon, shortest: int, *, common_first: bool = False, adapts: bool = True
    ) -> None:
        self._lexicon = lexicon
        self._common_first = common_first
        self._adapts = adapts
        self._guesses: list[_Guess] = []
        self._priors: list[float] = []
        for size, extra, longest, plurals in product(
            _LIST_SIZES, _PRIOR_OF_EXTRA_LETTERS, _PRIOR_OF_LONGEST, _PRIOR_OF_PLURALS
        ):
            self._guesses.append(_Guess(size, shortest + extra, longest, plurals))
            prior = size.prior * _PRIOR_OF_EXTRA_LETTERS[extra] * _PRIOR_OF_LONGEST[longest]
            self._priors.append(prior * _PRIOR_OF_PLURALS[plurals])
        self._evidence = [0.0] * len(self._guesses)  # logarithms
        self._weights = self._priors
        self._everyday = WordClass(0, max(shortest + 1, _PLAIN_LENGTH), is_plural=False)
        self._safest = WordClass(0, shortest + max(_PRIOR_OF_EXTRA_LETTERS), is_plural=False)
        self._verdicts: Counter[tuple[bool, bool]] = Counter()  # by (is rare, was taken)
        self._class_of = cache(self._classify)
        self._chances_by_guess = cache(lambda words: [guess.chance(words) for guess in self._guesses])
        self._likelihood = cache(self._weighed_chance)

    @property
    def is_in_use(self) -> bool:
        """Whether words should be ranked by their chance, and not by their points alone."""
        rare_refused = self._verdicts[True, False]
        shuns_rare_words = (
            rare_refused >= max(_RARE_REFUSALS_TO_ADAPT, self._verdicts[True, True])
            and self._verdicts[False, True] >= _COMMON_WORDS_TO_ADAPT
        )
        return self._common_first or (self._adapts and shuns_rare_words)

    @property
    def wants_safe_words(self) -> bool:
        """Points don't count until the game has taken some words, nor where it refuses most common ones."""
        return self.is_in_use and (
            self._taken < _WORDS_TAKEN_BEFORE_POINTS or self._likelihood(self._everyday) < 0.5
        )

    def observe(self, outcome: Outcome) -> None:
        # Where good words are seen to be taken, one that shows no sign is nearly always a bad one.
        is_telling = self._taken > 0 if outcome.verdict == "unconfirmed" else outcome.verdict in _JUDGED
        if outcome.move.is_scramble or not is_telling:
            return
        words = self._class_of(outcome.move.word)
        was_taken = outcome.verdict == "accepted"
        self._verdicts[words.band >= _FIRST_RARE_BAND, was_taken] += 1
        self._evidence = [
            earlier * _FORGETTING + math.log(chance if was_taken else 1 - chance)
            for earlier, chance in zip(self._evidence, self._chances_by_guess(words), strict=True)
        ]
        strongest = max(self._evidence)
        weights = [
            prior * math.exp(evidence - strongest)
            for prior, evidence in zip(self._priors, self._evidence, strict=True)
        ]
        total = sum(weights)
        self._weights = [weight / total for weight in weights]
        self._likelihood.cache_clear()

    def chance(self, word: str) -> float:
        return self.chance_of(self._class_of(word))

    def chance_of(self, words: WordClass, *, may_be_wary: bool = True) -> float:
        """That the game takes such a word. It counts for more until a refusal has proved harmless."""
        is_wary = self._common_first and self._verdicts.total() == self._taken < _WORDS_TAKEN_WARILY
        if not (is_wary and may_be_wary):
            return self._likelihood(words)
        # Doubts are magnified beside the safest word, which keeps its own chance.
        safest = max(self._likelihood(self._safest), self._likelihood(words))
        return safest * (self._likelihood(words) / safest) ** _WARINESS

    def seems_planted(self, path: TilePath) -> bool:
        """A game with very few words may lay them out in rows."""
        steps = {(col - last[0], row - last[1]) for last, (col, row) in pairwise(path)}
        is_straight = len(path) >= _PLAIN_LENGTH and steps in ({(1, 0)}, {(0, 1)})
        return is_straight and self._verdicts.total() > 2 * self._taken

    @property
    def _taken(self) -> int:
        return self._verdicts[True, True] + self._verdicts[False, True]

    def safety(self, word: str, tiles: int) -> float:
        """Ranks the likeliest words first, and of those the quickest."""
        return self._likelihood(self._class_of(word)) ** 3 / entry_time(tiles)

    def _weighed_chance(self, words: WordClass) -> float:
        return float(sum(map(mul, self._weights, self._chances_by_guess(words))))

    def _classify(self, word: str) -> WordClass:
        band = band_of(grade_of(word, self._lexicon))
        is_plural = word.endswith("S") and not word.endswith("SS") and word[:-1] in self._lexicon
        return WordClass(band, min(len(word), LONGEST_TOLD_APART), is_plural)


def band_of(grade: int | None) -> int:
    return BANDS - 1 if grade is None else sum(grade > rarest for rarest in _BAND_GRADES)


def entry_time(tiles: int) -> int:
    """How long a word takes to play, counted in the time of one tile."""
    return tiles + _TILES_OF_TIME_FOR_A_WORD
