"""Every word on many boards at once. All paths grow by a tile together, so numpy does the looping."""

from copy import copy
from typing import NamedTuple

import numpy as np

from tileworm.games.falling.faces import Faces
from tileworm.games.falling.slots import Array, Slots
from tileworm.words.flat_trie import NO_WORD
from tileworm.words.lexicon import Lexicon

# A search stops short at this many paths of one length, or of words. Only a board of a few repeated
# letters comes near it.
_MOST_PATHS_A_TILE = 400
_SPARE_PATHS = 20_000


class Found(NamedTuple):
    """A row for each path of each word."""

    board: Array
    path: Array  # slots, padded
    word: Array  # ids
    letters: Array

    def take(self, rows: Array) -> "Found":
        return Found(*(column[rows] for column in self))


class Finder:
    def __init__(self, lexicon: Lexicon, shortest: int, takes_at_once: bool) -> None:
        self._lexicon = lexicon
        self._shortest = shortest
        self._takes_at_once = takes_at_once
        self._children, self._first_child, self._word_id = map(np.asarray, lexicon.trie)
        self._open = self._children  # the branches that are walked
        self._open_with: dict[int, Array] = {}  # by letter
        self._left_out: frozenset[str] = frozenset()
        self._is_left_out = np.zeros(len(lexicon), bool)
        self._is_dead_end = np.zeros(len(lexicon), bool)

    def leave_out(self, words: frozenset[str], dead_ends: frozenset[str] = frozenset()) -> None:
        """A game that takes words at once lets none go on from `dead_ends`, though those are left out."""
        self._is_dead_end[:] = False
        self._is_dead_end[[at for at in map(self._lexicon.word_id, dead_ends) if at is not None]] = True
        for word in words ^ self._left_out:
            if (word_id := self._lexicon.word_id(word)) is not None:
                self._is_left_out[word_id] = word in words
        self._left_out = words

    def for_words_with(self, letter: int) -> "Finder":
        """One that finds all words with this letter, and skips most others."""
        if letter not in self._open_with:
            self._open_with[letter] = self._branches_to(letter)
        narrower = copy(self)
        narrower._open = self._open_with[letter]
        return narrower

    @property
    def share_of_trie(self) -> float:
        """That it may walk."""
        return max(int(np.count_nonzero(self._open)), 1) / int(np.count_nonzero(self._children))

    def _branches_to(self, letter: int) -> Array:
        """By node, the children that lie before, at or after this letter in some word."""
        parent = np.zeros(len(self._children), np.intp)
        bit = np.zeros_like(self._children)  # of the letter that leads to a node
        for code in range(len(self._lexicon.alphabet)):
            nodes = np.flatnonzero(self._children >> code & 1)
            children = self._child(nodes, np.array(1 << code, bit.dtype))
            parent[children], bit[children] = nodes, 1 << code
        is_wanted = bit == 1 << letter
        while (is_wanted[parent] & ~is_wanted).any():  # all that comes after the letter
            is_wanted |= is_wanted[parent]
        while not is_wanted[parent[is_wanted]].all():  # and the way to it
            is_wanted[parent[is_wanted]] = True
        branches = np.zeros_like(bit)
        np.bitwise_or.at(branches, parent[is_wanted], bit[is_wanted])
        return branches

    def find(self, boards: Array, slots: Slots, faces: Faces) -> Found:
        # A spot is a slot of one board, counted through all the boards.
        size = boards.shape[1]
        face_at = boards.ravel()
        first_bits = faces.letter_bits[boards, 0]
        sides = slots.neighbours.shape[1]
        bits_around = first_bits[:, slots.neighbours].reshape(boards.size, sides)

        spot = np.flatnonzero(first_bits & self._open[0])
        path = (spot % size).astype(np.int16)[None]  # a row for each step
        node = np.zeros(len(spot), np.intp)
        letters = np.zeros(len(spot), np.intp)
        found: list[Found] = []
        most_paths = _SPARE_PATHS + _MOST_PATHS_A_TILE * len(spot)
        while len(spot) and sum(len(part.word) for part in found) < most_paths:
            face = face_at[spot]
            node, fits = self._follow(node, face, faces)
            letters += faces.lengths[face]
            word = self._word_id[node]
            is_word = fits & (word != NO_WORD) & (letters >= self._shortest) & ~self._is_left_out[word]
            ends = np.flatnonzero(is_word)
            found.append(Found(spot[ends] // size, path[:, ends].T, word[ends], letters[ends]))

            if self._takes_at_once:
                fits &= ~is_word & ~((word != NO_WORD) & self._is_dead_end[word])
            onward = self._open[node] * fits
            steps = np.flatnonzero((onward[:, None] & bits_around.take(spot, axis=0)) != 0)[:most_paths]
            row = steps // sides
            earlier = path.take(row, axis=1)
            slot = slots.neighbours[earlier[-1], steps % sides].astype(np.int16)
            fresh = np.flatnonzero((earlier != slot).all(axis=0))
            row = row[fresh]
            path = np.vstack([earlier, slot]).take(fresh, axis=1)
            spot = spot[row] - path[-2] + path[-1]
            node = node[row]
            letters = letters[row]
        return _joined(found, slots.padding)

    def _follow(self, node: Array, face: Array, faces: Faces) -> tuple[Array, Array]:
        """The nodes after each tile's letters, and whether the trie has them. It does have the first."""
        node = self._child(node, faces.letter_bits[face, 0])
        fits = np.ones(len(node), bool)
        for place in range(1, faces.letter_bits.shape[1]):
            longer = np.flatnonzero(faces.lengths[face] > place)
            bits = faces.letter_bits[face[longer], place]
            has_letter = (self._children[node[longer]] & bits) != 0
            fits[longer] &= has_letter
            node[longer] = np.where(has_letter, self._child(node[longer], bits), 0)
        return node, fits

    def _child(self, node: Array, letter_bits: Array) -> Array:
        earlier = np.bitwise_count(self._children[node] & letter_bits - 1)
        child: Array = self._first_child[node].astype(np.intp) + earlier
        return child


def first_rows(rows: Array) -> Array:
    """The place of each row that differs from all before it."""
    places: dict[bytes, int] = {}
    for place, row in enumerate(rows):
        places.setdefault(row.tobytes(), place)
    return np.array(list(places.values()), np.intp)


def _joined(parts: list[Found], padding: int) -> Found:
    nothing = np.zeros(0, np.intp)
    parts = [part for part in parts if len(part.word)] or [Found(nothing, nothing[:, None], nothing, nothing)]
    board, _, word, letters = zip(*parts, strict=True)
    paths = np.full((sum(map(len, word)), parts[-1].path.shape[1]), padding)
    start = 0
    for part in parts:
        paths[start : start + len(part.path), : part.path.shape[1]] = part.path
        start += len(part.path)
    return Found(np.concatenate(board), paths, np.concatenate(word), np.concatenate(letters))
