"""The policy for any game whose used tiles go: on either layout, at any size, with or without refill."""

import time
import zlib
from collections import deque
from collections.abc import Callable, Iterable
from statistics import fmean

import numpy as np

from tileworm.board.model import UNREADABLE, Board, Cell, Tile
from tileworm.games.aftermath import after_word
from tileworm.games.falling.chances import Chances
from tileworm.games.falling.clearing import ClearingSearch
from tileworm.games.falling.faces import Faces, face_of
from tileworm.games.falling.finder import Finder, Found
from tileworm.games.falling.judge import Judge
from tileworm.games.falling.letters import Letters
from tileworm.games.falling.reasons import reason_for
from tileworm.games.falling.refills import RefillTrials
from tileworm.games.falling.shortlist import Shortlist
from tileworm.games.falling.slots import Array, Slots
from tileworm.games.fitting import ScoringLearner
from tileworm.games.game import DANGERS, Game
from tileworm.games.policy import MOVES_OFFERED, Budget, Decision, Move, Outcome, Position
from tileworm.games.scoring import scored_words
from tileworm.games.tried_words import TriedWords
from tileworm.games.vocabulary import Vocabulary
from tileworm.words.lexicon import Lexicon

_MOVES_REMEMBERED = 20
_TILES_REMEMBERED = 300
_AWKWARD = 1.3  # rarer than this, a letter is worth a mention
_MOST_FACES = 2_000  # misread values could otherwise add up without end


class FallingPolicy:
    """`is_timed` ranks by points for the time that a word takes, and not by points a word."""

    def __init__(
        self,
        lexicon: Lexicon,
        game: Game,
        vocabulary: Vocabulary,
        seed: int = 0,
        *,
        is_timed: bool = False,
        is_typed: bool = False,
        scoring: ScoringLearner | None = None,
    ) -> None:
        self._lexicon = lexicon
        self._game = game
        self._vocabulary = vocabulary
        self._seed = seed
        self._is_timed = is_timed
        self._is_typed = is_typed
        self._scoring = scoring
        self._letters = Letters(lexicon)
        self._chances = Chances(lexicon, vocabulary)
        self._finder = Finder(lexicon, game.shortest, game.takes_at_once)
        self._faces = Faces(lexicon, game, level=1)
        self._tried = TriedWords(game, lexicon)
        self._played: deque[tuple[str, list[Tile]]] = deque(maxlen=_MOVES_REMEMBERED)
        self._used_tiles: deque[Tile] = deque(maxlen=_TILES_REMEMBERED)
        self._dangers_left: set[Cell] = set()  # where the last word should have left them
        self._dangers_sink = False

    def choose(self, position: Position, budget: Budget) -> Decision:
        started = time.perf_counter()
        faces = self._faces_for(position)
        slots = Slots(position.board, self._game.used_tiles)
        board = np.zeros((1, len(slots.cells)), np.intp)
        board[0, slots.of_place] = faces.numbers(position.board.tiles)
        refills = faces.numbers(self._likely_refills(position.board))
        found = self._words_on(position, board, slots)
        if not len(found.word):
            return Decision((Move(reason="there is no word on the board"),) * self._game.has_scramble)

        has_danger = faces.is_danger[board].any()
        if has_danger and self._is_typed:
            found = _on_their_worst_paths(found, faces.is_danger[board[0]])
        judge = Judge(slots, faces, self._letters, self._chances, is_timed=self._is_timed)
        self._dangers_sink |= self._has_danger_sunk(position.board)
        self._chances.is_wary = True
        if self._dangers_sink and len(judge.stubborn_dangers(board, found)):
            self._chances.is_wary = False  # a refused word is now the lesser risk
        judge.usual_points = self._usual_points(judge, board, found)
        safest_first = self._vocabulary.wants_safe_words
        is_curious = self._scoring is not None and self._scoring.is_curious and not safest_first
        learner = self._scoring if is_curious else None
        shortlist = Shortlist(board, found, judge, self._lexicon, safest_first=safest_first, learner=learner)
        search = self._search(shortlist, refills, position.board)
        is_worth_it = shortlist.has_stubborn_danger or (not safest_first and (has_danger or not is_curious))
        looks_ahead = self._is_plain(position.board) and is_worth_it
        steps = _think(search.step, budget, started) if looks_ahead else 0

        offered: dict[str, Move] = {}
        for row in search.ranking() if steps else range(len(shortlist)):
            tiles_left = search.fewest_left[row] if steps and isinstance(search, ClearingSearch) else None
            move = self._move(shortlist, row, tiles_left)
            offered.setdefault(move.word, move)
            if len(offered) == MOVES_OFFERED:
                break
        return Decision(tuple(offered.values()), steps)

    def observe(self, outcome: Outcome) -> None:
        self._tried.observe(outcome)
        self._vocabulary.observe(outcome)
        self._chances.refresh()
        if outcome.verdict == "accepted":
            tiles = [face_of(outcome.position.board[cell]) for cell in outcome.move.path]
            self._played.append((outcome.move.word, tiles))
            self._used_tiles.extend(tiles)
            left = after_word(outcome.position.board, outcome.move.path, self._game.used_tiles)
            self._dangers_left = _dangers_among(left)

    def reset(self) -> None:
        """What was learned of the game's word list and letters is kept."""
        self._tried.reset()
        self._played.clear()
        self._dangers_left = set()

    def _has_danger_sunk(self, board: Board) -> bool:
        dangers = _dangers_among(board.tiles)
        return any((col, row + 1) in dangers for col, row in self._dangers_left - dangers)

    def _faces_for(self, position: Position) -> Faces:
        game = self._game.with_scoring_of(self._scoring.game) if self._scoring else self._game
        level = position.level if game.scores_by_level else 1
        faces = self._faces
        if not game.scores_as(faces.game) or level != faces.level or len(faces.tiles) > _MOST_FACES:
            self._faces = Faces(self._lexicon, game, level)
        return self._faces

    def _likely_refills(self, board: Board) -> list[Tile]:
        """Tiles that stay are the awkward ones, so those that were used count too."""
        seen = (*self._used_tiles, *board.tiles)
        return [Tile(0, 0, tile.letters, value=tile.value) for tile in seen if tile.letters != UNREADABLE]

    def _is_plain(self, board: Board) -> bool:
        """Whether the finder knows all the ways in which these tiles make words."""
        return self._game.touching and all(tile.form == "plain" for tile in board.tiles)

    def _search(self, shortlist: Shortlist, refills: Array, board: Board) -> ClearingSearch | RefillTrials:
        if self._game.used_tiles == "collapse":
            return ClearingSearch(shortlist, self._finder)
        # Seeded by the board, so that a replay decides the same whatever was asked before.
        chance = np.random.default_rng([self._seed, zlib.crc32(str(board).encode())])
        trials = RefillTrials(shortlist, self._finder, refills, chance)
        if self._dangers_sink and shortlist.has_stubborn_danger and self._is_plain(board):
            trials.look_for_a_rescue()
        return trials

    def _words_on(self, position: Position, board: Array, slots: Slots) -> Found:
        left_out = self._tried.left_out(position)
        self._finder.leave_out(left_out, self._tried.may_be_taken_again)
        if self._is_plain(position.board):
            return self._finder.find(board, slots, self._faces)
        words = [
            each
            for each in scored_words(position.board, self._lexicon, self._faces.game, position.level)
            if each.word not in left_out and not self._tried.is_cut_short(position.board, each.path, left_out)
        ]
        paths = np.full((len(words), max((len(each.path) for each in words), default=1)), slots.padding)
        for path, each in zip(paths, words, strict=True):
            path[: len(each.path)] = [slots.of_place[position.board.index[cell]] for cell in each.path]
        ids = np.array([self._lexicon.word_id(each.word) for each in words], np.intp)
        return Found(np.zeros_like(ids), paths, ids, np.array([len(each.word) for each in words], np.intp))

    def _usual_points(self, judge: Judge, board: Array, found: Found) -> float:
        """Of the last words by today's scoring, and of the best one now."""
        faces = judge.faces
        best_now = (judge.chances(found) * judge.estimated_points(board, found)).max()
        earlier = [faces.points(word, tiles) for word, tiles in self._played]
        return fmean([best_now, *earlier]) or 1.0

    def _move(self, shortlist: Shortlist, row: int, tiles_left: int | None) -> Move:
        word, tiles = shortlist.spelt(row)
        slots = shortlist.moves.path[row]
        path = tuple(cell for slot in slots if (cell := shortlist.judge.slots.cells[slot]))
        awkwardness = self._letters.awkwardness(self._faces)[shortlist.board[0, slots[: len(path)]]]
        awkward = {tile.letters for tile, amount in zip(tiles, awkwardness, strict=True) if amount > _AWKWARD}
        reason = reason_for(
            tiles,
            awkward=sorted(awkward),
            is_safe=self._vocabulary.wants_safe_words,
            has_most_points=shortlist.points[row] >= shortlist.most_points,
            is_timed=self._is_timed,
            tiles_left=tiles_left,
        )
        return Move(word, path, int(shortlist.points[row]), reason)


def _dangers_among(tiles: Iterable[Tile]) -> set[Cell]:
    return {tile.cell for tile in tiles if not DANGERS.isdisjoint(tile.traits)}


def _on_their_worst_paths(found: Found, is_danger: Array) -> Found:
    """A typed word is sure to use only as many dangers as each of its paths does."""
    dangers = is_danger[found.path].sum(axis=1)
    fewest = np.full(found.word.max() + 1, dangers.max())
    np.minimum.at(fewest, found.word, dangers)
    return found.take(np.flatnonzero(dangers == fewest[found.word]))


def _think(step: Callable[[], bool], budget: Budget, started: float) -> int:
    """Gives the number of steps made. After the first, none is begun that would end too late."""
    deadline = started + budget.ms / 1000
    steps = 0
    while budget.steps is None or steps < budget.steps:
        step_began = time.perf_counter()
        if not step():
            break
        steps += 1
        now = time.perf_counter()
        if budget.steps is None and now + (now - step_began) > deadline:
            break
    return steps
