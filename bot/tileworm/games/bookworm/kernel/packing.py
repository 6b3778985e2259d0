"""From rules, word lists, boards and states to the kernels' records."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from tileworm.board.model import Board
from tileworm.games.bookworm.kernel import records
from tileworm.games.bookworm.kernel.records import KINDS, MAX_TABLE, Array, Record
from tileworm.games.bookworm.kernel.words import Words
from tileworm.games.bookworm.kernel.worth import BLANK_STYLE, OTHER_STYLE, SHAPES, START, WEIGHT_COUNT
from tileworm.games.bookworm.rules import LONGEST_STREAK, PRIZES, Rules, Upgrade, entry
from tileworm.games.bookworm.state import GameState
from tileworm.words.folding import fold
from tileworm.words.lexicon import Lexicon

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_STREAKS = LONGEST_STREAK + 1

# For working towards a bonus word; chosen by self-play with `simulate --bonus-words`.
BONUS_PULL = 0.5
BONUS_PATIENCE = 0.9
LETTER_MISSING = 0.35
LETTERS_APART = 0.55  # in columns that are near enough, so that falling may bring them together
EACH_TILE_APART = 0.85


def shipped_weights() -> Array:
    tables = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return np.concatenate([np.reshape(tables[name], shape).ravel() for name, shape in SHAPES.items()])


def blank(dtype: np.dtype[np.void]) -> Record:
    return np.zeros(1, dtype)[0]


def fits(board: Board) -> bool:
    is_small = board.is_staggered and len(board.tiles) <= records.MAX_CELLS
    return is_small and all(len(fold(letters)) <= 2 for letters in {tile.letters for tile in board.tiles})


def prize_shares(tables: Record) -> Array:
    """By letters, upgrade and streak: the chance that each `prize_by_streak` weight applies."""
    odds = tables["prize_odds"]
    shares = np.zeros((*odds.shape[:3], *SHAPES["prize_by_streak"]))
    shares[..., 0, 0] = odds[..., records.PLAIN]
    for streak in range(_STREAKS):
        shares[:, :, streak, 1:, min(streak + 1, LONGEST_STREAK)] = odds[:, :, streak, 1 : records.FIRE]
    return shares.reshape(*odds.shape[:3], -1)


class Packer:
    """Keeps `tables` and `words` true of the board and the marks that it was last given."""

    def __init__(self, lexicon: Lexicon, rules: Rules, weights: Array) -> None:
        self._lexicon, self._rules = lexicon, rules
        self.tables = blank(records.TABLES)
        children, first_child, word_id = map(np.asarray, lexicon.trie)
        self.words = Words(children, first_child, word_id, np.zeros(len(lexicon), np.uint8))
        self._shape: object = None
        self._refused: frozenset[str] = frozenset()
        self._bonus_word: str | None = None
        self._faces = {letters: face for face, letters in enumerate(rules.weights)}
        for letters, face in self._faces.items():
            self._set_face(face, letters)
        self.tables["style"][records.BLANK] = BLANK_STYLE
        self._set_rules()
        self._set_weights(weights)

    def _set_weights(self, weights: Array) -> None:
        self.tables["weights"][:WEIGHT_COUNT] = weights
        shares = prize_shares(self.tables)
        self.tables["prospect"] = (
            shares @ weights[START.prize_by_streak : START.prize_by_streak + shares.shape[-1]]
        )

    def set_shape(self, board: Board) -> None:
        shape = (board.layout, board.high, [tile.cell for tile in board.tiles])
        if shape == self._shape:
            return
        self._shape, tables = shape, self.tables
        heights = [len(column) for column in board.columns() if column]
        tops = np.cumsum([0, *heights])
        tables["cells"], tables["columns"] = len(board.tiles), len(heights)
        tables["top"][: len(tops)] = tops
        tables["bottoms"] = _as_bits(int(top) - 1 for top in tops[1:])
        for column, height in enumerate(heights):
            cells = slice(tops[column], tops[column + 1])
            tables["height"][cells] = range(height)[::-1]
            tables["inset"][cells] = min(column, len(heights) - 1 - column)
        for cell, around in enumerate(board.neighbours):
            tables["around"][cell] = _as_bits(around)
            tables["neighbours"][cell] = (*around, *[cell] * (6 - len(around)))
        tables["reach"][:, : len(board.tiles), : len(board.tiles)] = [_reach(board, 1), _reach(board, 2)]

    def set_marks(self, refused: frozenset[str], bonus_word: str | None) -> None:
        changed = {*(refused ^ self._refused), bonus_word or "", self._bonus_word or ""}
        self._refused = refused
        self._bonus_word = bonus_word
        self._set_bonus_tiles(
            bonus_word if bonus_word in self._lexicon and bonus_word not in refused else None
        )
        for word in changed:
            if (word_id := self._lexicon.word_id(word)) is not None:
                usable = records.BONUS if word == bonus_word else records.ORDINARY
                self.words.marks[word_id] = records.REFUSED if word in refused else usable

    def pack(self, state: GameState, game: Record) -> None:
        pieces = [piece for column in state.columns for piece in column]
        faces = dict(self._faces)
        for piece in pieces:
            if piece.letters not in faces:
                faces[piece.letters] = len(faces)
                self._set_face(faces[piece.letters], piece.letters)
        game["face"][: len(pieces)] = [faces[piece.letters] for piece in pieces]
        game["kind"][: len(pieces)] = [KINDS.index(piece.kind) for piece in pieces]
        game["heat"][: len(pieces)] = [piece.heat for piece in pieces]
        for name in ("meter", "score", "level", "streak", "scrambles", "alive"):
            game[name] = getattr(state, name)
        game["waive_chance_fire"], game["level_is_fresh"] = state.waive_chance_fire, state.level_is_fresh
        game["level_end"] = self._rules.level_end(state.level)
        game["last_face"] = self._faces.get(state.last_letter, records.BLANK)
        thousands = entry(self._rules.bonus_word_thousands, state.bonus_words_found + 1)
        game["bonus_points"] = 1000 * thousands if state.bonus_word else 0
        # In a long game, each word found means one more at the last and highest price.
        still_to_rise = max(self._rules.bonus_word_thousands[-1] - thousands, 0)
        game["bonus_promise"] = 1000 * still_to_rise if state.bonus_word else 0

    def _set_bonus_tiles(self, word: str | None) -> None:
        tiles = [text.title() for text in re.findall("QU|.", word or "")]
        is_dealt = len(tiles) <= records.MAX_BONUS_TILES and all(text in self._faces for text in tiles)
        faces = [self._faces[text] for text in tiles] if is_dealt else []
        self.tables["bonus_length"] = len(faces)
        self.tables["bonus_faces"][: len(faces)] = faces

    def _set_face(self, face: int, letters: str) -> None:
        tables, codes = self.tables, self._lexicon.encode(letters) or ()
        tables["first_letter"][face], tables["second_letter"][face] = (*codes, *[records.NO_LETTER] * 2)[:2]
        tables["length"][face], tables["value"][face] = len(codes), self._rules.value(letters)
        initial = fold(letters)[:1]
        tables["style"][face] = ord(initial) - ord("A") if codes and "A" <= initial <= "Z" else OTHER_STYLE

    def _set_rules(self) -> None:
        rules, tables = self._rules, self.tables
        tables["drawn_faces"], tables["draw_total"] = len(rules.weights), sum(rules.weights.values())
        tables["draw_weight"][: len(rules.weights)] = list(rules.weights.values())
        for name in ("shortest", "green_chance", "meter_short_with_fire", "most_fires_to_scramble"):
            tables[name] = getattr(rules, name)
        for name in ("reward_resets_heat", "scramble_resets_heat"):
            tables[name] = getattr(rules, name)
        for name in ("bonus", "heat_to_burn"):
            tables[name] = [getattr(rules, name).get(kind, 0) for kind in KINDS]
        for name, first in (("meter_change", 3), ("fire_chance", 1), ("relief", 1)):
            tables[name] = [entry(getattr(rules, name), number, first) for number in range(MAX_TABLE)]
        tables["bonus_pull"] = BONUS_PULL
        tables["bonus_patience"] = BONUS_PATIENCE
        tables["letters_missing"] = LETTER_MISSING ** np.arange(records.MAX_BONUS_TILES)
        kinds = [KINDS.index(prize) for prize in PRIZES]
        for letters, upgrade, streak in np.ndindex(MAX_TABLE, len(Upgrade), _STREAKS):
            odds = rules.prize_odds(letters, Upgrade(upgrade), streak)
            tables["prize_odds"][letters, upgrade, streak, kinds] = odds


def _reach(board: Board, steps: int) -> Array:
    """For each two cells: 1 if so many steps join them, less if tiles must fall first, else 0."""
    across, down = np.array([board.centre(tile.cell) for tile in board.tiles]).T
    columns_apart = np.abs(across[:, None] - across)
    to_fall = np.maximum(np.abs(down[:, None] - down) + columns_apart / 2 - steps, 0)
    reach = np.where(to_fall > 0, LETTERS_APART * EACH_TILE_APART ** (to_fall - 1), 1.0)
    return reach * (columns_apart <= steps) * (1 - np.eye(len(down)))


def _as_bits(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)
