"""The vocabulary's chances, for thousands of words at once."""

import numpy as np

from tileworm.games.falling.finder import Found
from tileworm.games.falling.slots import Array
from tileworm.games.scoring import grade_of
from tileworm.games.vocabulary import BANDS, LONGEST_TOLD_APART, Vocabulary, WordClass, band_of
from tileworm.words.flat_trie import NO_WORD
from tileworm.words.lexicon import Lexicon

_NOT_LOOKED_UP = -1
_GRADES = 128


class Chances:
    def __init__(self, lexicon: Lexicon, vocabulary: Vocabulary) -> None:
        self.is_wary = True  # as far as the vocabulary still is
        self._lexicon = lexicon
        self._vocabulary = vocabulary
        self._is_plural = _plurals(lexicon)
        self._bands = np.full(len(lexicon), _NOT_LOOKED_UP, np.int8)
        if lexicon.is_graded:
            band_of_grade = np.array([band_of(grade) for grade in range(_GRADES)], np.int8)
            self._bands = band_of_grade[np.frombuffer(lexicon.grades_by_id(), np.uint8)]
        self._tables: dict[bool, Array] = {}  # by `is_wary`

    def refresh(self) -> None:
        """After the vocabulary has learned something."""
        self._tables.clear()

    def of(self, found: Found) -> Array:
        """All are 1 until the vocabulary is in use."""
        if not self._vocabulary.is_in_use:
            return np.ones(len(found.word))
        for word_id in np.unique(found.word[self._bands[found.word] == _NOT_LOOKED_UP]).tolist():
            self._bands[word_id] = band_of(grade_of(self._lexicon.word(word_id), self._lexicon))
        lengths = np.minimum(found.letters, LONGEST_TOLD_APART)
        chances: Array = self._table()[self._bands[found.word], lengths, self._is_plural[found.word]]
        return chances

    def _table(self) -> Array:
        if self.is_wary not in self._tables:
            shape = BANDS, LONGEST_TOLD_APART + 1, 2
            classes = (WordClass(band, length, bool(plural)) for band, length, plural in np.ndindex(shape))
            chances = [self._vocabulary.chance_of(each, may_be_wary=self.is_wary) for each in classes]
            self._tables[self.is_wary] = np.reshape(chances, shape)
        return self._tables[self.is_wary]


def _plurals(lexicon: Lexicon) -> Array:
    """By word id: 1 for a word that is another with an S added, unless that one ends in S too."""
    is_plural = np.zeros(len(lexicon), np.uint8)
    if (code := lexicon.alphabet.find("S")) < 0:
        return is_plural
    children, first_child, word_id = map(np.asarray, lexicon.trie)
    stems = np.flatnonzero(children >> code & 1)
    with_s = first_child[stems] + np.bitwise_count(children[stems] & (1 << code) - 1)
    is_both = (word_id[stems] != NO_WORD) & (word_id[with_s] != NO_WORD) & ~np.isin(stems, with_s)
    is_plural[word_id[with_s[is_both]]] = 1
    return is_plural
