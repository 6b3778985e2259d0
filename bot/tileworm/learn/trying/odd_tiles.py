"""Marking the tiles that look odd, and finding out what each look does. Till then it is a danger."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tileworm.board.model import UNREADABLE, Board, Cell, Tile
from tileworm.games.aftermath import after_word, new_cells
from tileworm.games.game import ODD, Game
from tileworm.games.policy import Outcome
from tileworm.learn.trying.lessons import with_rules
from tileworm.play.seat import Seat
from tileworm.profiles.schema import Deed
from tileworm.vision.oddities import SAME_FACE, face_differences, odd_looks
from tileworm.vision.scene import Scene

FLICKER = "flicker"
_SAID: dict[Deed, str] = {
    "pays": "pay more",
    "sinks": "sink",
    "spreads": "spread",
    "ends-game": "end the game from the bottom row",
    "rests": "stay where they are, and are no danger",
}
_DANGEROUS: tuple[Deed, ...] = ("sinks", "spreads", "ends-game")
_SIGHTINGS: dict[Deed, int] = {"pays": 1, "sinks": 2, "spreads": 3, "ends-game": 1, "rests": 6}
_FIRST_WATCH_SECONDS = 0.8  # for a face to fade and come back
_WATCH_SECONDS = 0.3  # in each turn, once the game is known to have tiles that flicker
_WATCHES_OF_A_LOOK = 2
_WATCHES_ON_SUSPICION = 8
_TRIES_OF_A_GUESS = 2
_POLL = 0.03
_MOST_LOOKS = 20


class OddTiles:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._last: Outcome | None = None  # if its word was taken
        self._misses = 0  # words in a row that were not
        self._seen: Counter[tuple[str, Deed]] = Counter()
        self._watches: Counter[str] = Counter()
        self._suspicions = 0
        self._even_kinds = {"plain"}  # those that don't look odd by nature

    def marked(self, scene: Scene, board: Board, rules: Game) -> Board:
        """Each odd tile gets its look as a mark, and ODD too unless that look is known to be harmless."""
        seen = {cell: look for cell, look in odd_looks(scene).items() if cell in board}
        self._even_kinds |= {tile.kind for tile in board.tiles if tile.cell not in seen}
        looks = {cell: look for cell, look in seen.items() if self._is_unexplained(board[cell], look)}
        is_suspect = self._last is not None and _has_burnt_unseen(self._last, board, rules)
        # A face that its hue has named, as a fire's, may flicker too, and then passes for plain at times.
        looks |= {cell: FLICKER for cell in self._flickering(scene, seen, is_suspect) if cell in board}
        if self._last:
            for look, deed in _deeds(self._last, board, looks, rules):
                self._note(look, deed)
            self._last = None
        return board.with_tiles(
            replace(board[cell], marks=(look,) if self._is_harmless(look) else (look, ODD))
            for cell, look in looks.items()
        )

    def with_dangers_guessed(self, playable: Board, read: Board) -> Board:
        """A danger that is left out as doubtful can never be used, so its likeliest letter is tried."""
        if self._misses >= _TRIES_OF_A_GUESS:
            return playable
        dangers = (tile for tile in playable.tiles if ODD in tile.marks or tile.kind == "fire")
        return playable.with_tiles(
            replace(tile, letters=read[tile.cell].letters) for tile in dangers if tile.letters == UNREADABLE
        )

    def note_move(self, outcome: Outcome) -> None:
        self._last = outcome if outcome.verdict == "accepted" else None
        self._misses = 0 if self._last else self._misses + 1

    def note_scoring(self, rules: Game) -> None:
        paying = {*rules.word_factors, *rules.tile_points}
        for look in paying & {FLICKER, *self._watches}:
            self._note(look, "pays")

    def note_game_over(self) -> None:
        if self._last:
            board, path = self._last.position.board, self._last.move.path
            for tile in (column[-1] for column in board.columns() if column):
                if ODD in tile.marks and tile.cell not in path:
                    self._note(tile.marks[0], "ends-game")
        self._last = None

    def forget_last_word(self) -> None:
        self._last = None

    def _is_unexplained(self, tile: Tile, look: str) -> bool:
        """A bonus tile may burn too, but its face is its own."""
        is_own_face = tile.kind != "plain" and look.endswith("-face")
        return tile.kind in self._even_kinds and not is_own_face and tile.marks in ((), (ODD,))

    def _deeds_of(self, look: str) -> tuple[Deed, ...]:
        return self._seat.profile.rules.odd_tiles.get(look, ())

    def _is_harmless(self, look: str) -> bool:
        return "rests" in self._deeds_of(look)

    def _note(self, look: str, deed: Deed) -> None:
        self._seen[look, deed] += 1
        known = self._deeds_of(look)
        was_restless = any(self._seen[look, one] or one in known for one in _DANGEROUS)
        if deed in known or self._seen[look, deed] < _SIGHTINGS[deed] or (deed == "rests" and was_restless):
            return
        self._seat.note(f"Found: tiles with a {look.replace('-', ' ')} {_SAID[deed]}.")
        self._keep(look, (*(one for one in known if one != "rests" or deed == "pays"), deed))

    def _keep(self, look: str, deeds: tuple[Deed, ...]) -> None:
        profile = self._seat.profile
        if look in profile.rules.odd_tiles or len(profile.rules.odd_tiles) < _MOST_LOOKS:
            self._seat.profile = with_rules(profile, odd_tiles=profile.rules.odd_tiles | {look: deeds})

    def _flickering(self, scene: Scene, looks: dict[Cell, str], is_suspect: bool) -> list[Cell]:
        """A tile that flickers looks plain half of the time, so one frame isn't enough."""
        is_known = FLICKER in self._seat.profile.rules.odd_tiles
        faces = {look for look in looks.values() if look.endswith("-face")}
        is_new = any(self._watches[look] < _WATCHES_OF_A_LOOK for look in faces)
        self._watches.update(set(looks.values()))
        self._suspicions += is_suspect
        if not (is_known or is_new or (is_suspect and self._suspicions <= _WATCHES_ON_SUSPICION)):
            return []
        steps = np.diff(self._watch(scene, _WATCH_SECONDS if is_known else _FIRST_WATCH_SECONDS), axis=0)
        grows, fades = (np.maximum(sign * steps, 0).sum(axis=0) > SAME_FACE for sign in (1, -1))
        flickers = grows | fades if is_known else grows & fades  # a new tile's glow only fades
        if flickers.mean() > 0.5:  # the light has changed
            return []
        if flickers.any() and not is_known:
            self._seat.note("Found: some tiles flicker.")
            self._keep(FLICKER, ())
        return [cell for cell, does in zip(scene.cells, flickers, strict=True) if does]

    def _watch(self, first: Scene, seconds: float) -> list[np.ndarray]:
        """How odd each face is, whenever that changes."""
        eyes, clock = self._seat.eyes, self._seat.clock
        scenes = [first]
        end = clock.now() + seconds
        eyes.begin("idle")
        while clock.now() < end:
            clock.sleep(_POLL)
            scene = eyes.look()
            if scene.role != "playing" or scene.cells != first.cells:
                break
            if not np.array_equal(scene.colours, scenes[-1].colours):
                scenes.append(scene)
        eyes.act_on("idle", scenes[1:] or scenes)
        return [face_differences(scene) for scene in scenes]


def _has_burnt_unseen(last: Outcome, now: Board, rules: Game) -> bool:
    """Whether the last word explains all columns but one, in which no tile was known to be odd."""
    if rules.used_tiles != "fall":
        return False
    left = after_word(last.position.board, last.move.path, rules.used_tiles)
    compared = (tile for tile in left if tile.sure and tile.cell in now and now[tile.cell].sure)
    unexplained = {tile.col for tile in compared if now[tile.cell].letters != tile.letters}
    return len(unexplained) == 1 and all(
        tile.traits == ("plain",) for tile in left if tile.col in unexplained
    )


def _deeds(last: Outcome, now: Board, looks: dict[Cell, str], rules: Game) -> Iterator[tuple[str, Deed]]:
    """What the odd tiles that the last word left have done since."""
    before = last.position.board
    moved = new_cells(before, last.move.path, rules.used_tiles)

    def holds(cell: Cell, tile: Tile, look: str) -> bool:
        return looks.get(cell) == look and now[cell].letters == tile.letters

    for old, (col, row) in moved.items():
        tile = before[old]
        look = tile.marks[0] if tile.marks else None
        if look and holds((col, row), tile, look):
            yield look, "rests"
        elif look and holds((col, row + 1), tile, look):
            yield look, "sinks"
        elif (caught := looks.get((col, row))) and now[col, row].letters == tile.letters:
            beside = (before.tiles[at] for at in before.neighbours[before.index[old]])
            if any(caught in other.marks for other in beside):
                yield caught, "spreads"
