"""Waiting until the screen stands still, and reading the board from several frames."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from tileworm.board.model import UNREADABLE, Board, Cell, Tile, TilePath
from tileworm.games.aftermath import after_word, new_cells
from tileworm.games.game import ODD, UsedTiles
from tileworm.play.eyes import Eyes
from tileworm.vision.changes import are_equal, changed_pixels
from tileworm.vision.scene import Scene

_POLL = 0.03
_DOUBT_SECONDS = 0.35  # how long sparks and flames get to leave a letter
_GAP_SECONDS = 2.0  # how long a cell gets to show a tile at all
_STRANGE_SECONDS = 0.4  # how long an unknown screen must stand still, before a hurried wait ends on it
_LIVELY_SECONDS = 3.0  # or be there, if it never does
_STILL_SHARE = 0.01  # of a screen: a clock may tick on it
_PAUSE_IN_A_FALL = 1.5  # how long a board that looks half done is given to go on
_LONGEST_FALL = 5.0  # however often its tiles change meanwhile
_MOST_OF_A_WORD = 0.7  # the rest may be misread, under an effect or the colour of a selection
_FLICKER_SECONDS = 1.0  # after this, a tile that keeps changing its colour is taken to stand still
_MOVED = 0.08  # of a tile


@dataclass(frozen=True)
class Settled:
    """`board` is set while playing. Otherwise the scene is a dialog, or unknown."""

    scene: Scene
    board: Board | None = None


class _LastWord(NamedTuple):
    board: Board
    path: TilePath
    used_tiles: UsedTiles

    def is_under_way_on(self, now: Board) -> bool:
        """Whether its tiles have yet to go, or new ones to come, however still the board stands."""
        has_gaps = self.used_tiles != "collapse" and len(now.tiles) < len(self.board.tiles)
        unchanged = sum(
            cell in now and (not now[cell].sure or now[cell].letters == self.board[cell].letters)
            for cell in self.path
        )
        return has_gaps or unchanged >= _MOST_OF_A_WORD * len(self.path)


class _Votes:
    """What the frames agree on, since the last time that a tile moved or changed."""

    def __init__(self, since: float) -> None:
        self.since = since
        self.last_change = since  # of which tiles can be read: they may fade one by one
        self._legible: set[Cell] = set()
        self.scenes: list[Scene] = []  # those that added something
        self.sure: dict[Cell, tuple[Tile, list[float]]] = {}
        # A spark on its foot makes a sure I of an L, but not twice over, some time apart.
        self.confirmed: set[Cell] = set()
        self._first_seen: dict[Cell, float] = {}

    def agree_with(self, scene: Scene, minds_colours: bool) -> bool:
        if self.scenes and scene.placement != self.scenes[0].placement:
            return False
        return all(
            (tile == self.sure[cell][0] if minds_colours else tile.letters == self.sure[cell][0].letters)
            and math.dist(centre, self.sure[cell][1]) < _MOVED
            for cell, (tile, centre) in _sure_tiles(scene).items()
            if cell in self.sure
        )

    def whole_board(self, scene: Scene) -> Board | None:
        if scene.board is None or not scene.board.index.keys() <= self.sure.keys():
            return None
        return scene.board.with_tiles(tile for tile, _ in self.sure.values())

    def add(self, scene: Scene, now: float, apart: float) -> None:
        sure = _sure_tiles(scene)
        if sure.keys() != self._legible:
            self.last_change, self._legible = now, set(sure)
        progress = len(self.sure), len(self.confirmed)
        self.sure = sure | self.sure
        self.confirmed |= {cell for cell in sure if now - self._first_seen.setdefault(cell, now) >= apart}
        if not self.scenes or progress != (len(self.sure), len(self.confirmed)):
            self.scenes.append(scene)


def _sure_tiles(scene: Scene) -> dict[Cell, tuple[Tile, list[float]]]:
    board, centres = scene.board, scene.shapes.centres.tolist()
    if board is None:
        return {}
    return {
        c: (board[c], centre)
        for c, centre in zip(scene.cells, centres, strict=True)
        if c in board and board[c].sure
    }


class _Stillness:
    def __init__(self) -> None:
        self._last: tuple[Scene, float] | None = None

    def seconds(self, scene: Scene, now: float) -> float:
        """For how long the scenes that were shown to this have been much the same."""
        if self._last is None or has_moved(self._last[0], scene):
            self._last = scene, now
        return now - self._last[1]


def has_moved(one: Scene, other: Scene) -> bool:
    return one is not other and bool(
        changed_pixels(one.frame[::4, ::4], other.frame[::4, ::4]).mean() > _STILL_SHARE
    )


class Settler:
    def __init__(self, eyes: Eyes, pace: float, needs_sure_board: bool = False) -> None:
        self.hurries = False  # whether an unknown screen ends the wait as soon as it stands still
        self._eyes = eyes
        self._pace = pace
        self._doubt_seconds = math.inf if needs_sure_board else _DOUBT_SECONDS + pace
        self._expected: dict[Cell, Tile] = {}
        self._last_word: _LastWord | None = None
        self._at_rest: Scene | None = None  # the last board that stood still
        self._is_same_expected = False
        self._old_doubts: set[Cell] = set()  # tiles that were waited for in vain before

    def expect_after(self, board: Board, path: TilePath, used_tiles: UsedTiles) -> None:
        """Follow the tiles that stay, so that one that something hides can still be guessed."""
        left = after_word(board, path, used_tiles)
        # An odd tile may burn the one under it, and then all that lay on that one move down.
        may_burn = [tile for tile in left if ODD in tile.marks and used_tiles == "fall"]
        shaken = {(tile.col, row) for tile in may_burn for row in range(tile.row + 2)}
        self._expected = {tile.cell: tile for tile in left if tile.sure and tile.cell not in shaken}
        self._last_word = None if used_tiles == "stay" else _LastWord(board, path, used_tiles)
        self._is_same_expected = used_tiles == "stay"
        moved = new_cells(board, path, used_tiles)
        self._old_doubts = {moved[cell] for cell in self._old_doubts if cell in moved}

    def expect_nothing(self) -> None:
        self._last_word = None
        self._expected = {}
        self._is_same_expected = False
        self._old_doubts = set()

    def settle(
        self,
        unknown_seconds: float,
        vet: Callable[[Scene], None] = lambda scene: None,
        meanwhile: Callable[[Scene, Board], None] = lambda scene, board: None,
    ) -> Settled:
        """Gives up on a screen that stays unknown, or never stands still, for `unknown_seconds`.

        `vet` may raise to end the wait. `meanwhile` is given the board as soon as all of it is legible.
        """
        eyes, clock = self._eyes, self._eyes.clock
        still = eyes.reader.profile.input.settle + self._pace
        eyes.begin("board")
        started = clock.now()
        votes, state = _Votes(started), None
        stillness = _Stillness()
        while True:
            now, scene = clock.now(), eyes.look()
            vet(scene)
            is_board = scene.role == "playing" and scene.board is not None
            minds_colours = now - started < _FLICKER_SECONDS + self._pace
            if scene.state != state or (is_board and not votes.agree_with(scene, minds_colours)):
                votes, state = _Votes(clock.now() if still else now), scene.state
            if is_board:
                votes.add(scene, now, still)
                spare_seconds = now - votes.since - still
                board = (
                    scene.board if self._is_as_it_was(scene) else self._verdict(votes, scene, spare_seconds)
                )
                if board and not self._may_go_on_falling(board, votes, now):
                    self._last_word, self._is_same_expected, self._at_rest = None, False, scene
                    self._old_doubts = {tile.cell for tile in board.tiles if not tile.sure}
                    eyes.act_on("board", [*(s for s in votes.scenes if s is not scene), scene])
                    return Settled(scene, board)
                if votes.scenes[-1] is scene and (legible := votes.whole_board(scene)):
                    meanwhile(scene, legible)
            elif scene.role == "playing":
                votes = _Votes(now)
            is_dialog = scene.role not in (None, "playing") and now - votes.since >= still
            is_strange = (
                self.hurries
                and scene.role is None
                and (
                    stillness.seconds(scene, now) >= _STRANGE_SECONDS or now - votes.since >= _LIVELY_SECONDS
                )
            )
            if is_dialog or is_strange or now - started >= unknown_seconds:
                self._last_word, self._is_same_expected = None, False
                eyes.act_on("screen", [scene])
                return Settled(scene)
            clock.sleep(_POLL)

    def _may_go_on_falling(self, board: Board, votes: _Votes, now: float) -> bool:
        if self._last_word is None or not self._last_word.is_under_way_on(board):
            return False
        has_stopped = now - votes.last_change >= _PAUSE_IN_A_FALL + self._pace
        return not has_stopped and now - votes.since < _LONGEST_FALL + self._pace

    def _is_as_it_was(self, scene: Scene) -> bool:
        """Then nothing is left to wait for, in a game whose tiles stay."""
        last = self._at_rest
        if not self._is_same_expected or last is None or self._pace or scene.placement != last.placement:
            return False
        tiles = scene.board.tiles if scene.board else ()
        return {tile.cell: tile for tile in tiles} == self._expected and all(tile.sure for tile in tiles)

    def _verdict(self, votes: _Votes, scene: Scene, spare_seconds: float) -> Board | None:
        if spare_seconds < 0 or scene.board is None:
            return None
        known = {cell: tile for cell, (tile, _) in votes.sure.items()}
        doubtful = [tile for tile in scene.board.tiles if tile.cell not in known]
        awaited = scene.board.index.keys() - self._lasting_doubts(votes.scenes[0], scene)
        if spare_seconds < self._doubt_seconds and not awaited <= votes.confirmed:
            return None
        has_gap = any(scene.faces[tile.cell] is None for tile in doubtful if tile.cell in awaited)
        if spare_seconds < _GAP_SECONDS + self._pace and has_gap:
            return None
        followed = [self._followed(tile, known) for tile in doubtful]
        return scene.board.with_tiles([*known.values(), *followed])

    def _lasting_doubts(self, first: Scene, scene: Scene) -> set[Cell]:
        """Tiles that were doubtful in the last turn too, and over which nothing moves."""
        if self._doubt_seconds == math.inf:
            return set()
        crops = zip(scene.cells, first.crops, scene.crops, strict=True)
        return {cell for cell, then, now in crops if cell in self._old_doubts and are_equal(then, now)}

    def _followed(self, doubtful: Tile, known: dict[Cell, Tile]) -> Tile:
        """What should have come to lie in this cell. It stays a guess, but a fire is never forgotten."""
        col, row = doubtful.cell
        above = self._expected.get((col, row - 1))
        # A fire that has burnt the tile below it has moved down, and so has all that lay on it.
        has_burnt = (
            above and above.kind == "fire" and above.cell in known and known[above.cell].kind != "fire"
        )
        expected = above if has_burnt else self._expected.get(doubtful.cell)
        column_agrees = all(
            known[cell].letters == tile.letters
            for cell, tile in self._expected.items()
            if cell[0] == col and cell in known and not (has_burnt and cell[1] < row)
        )
        if expected is None or not column_agrees:
            return doubtful
        if doubtful.traits == ("plain",):
            doubtful = replace(doubtful, kind=expected.kind, marks=expected.marks)
        if doubtful.letters == expected.letters:  # two readings agree
            return replace(doubtful, sure=True, runner_up=None)
        seen = None if doubtful.letters == UNREADABLE else doubtful.letters
        return replace(doubtful, letters=expected.letters, runner_up=seen)


def without_guesses(board: Board) -> Board:
    return board.with_tiles(replace(tile, letters=UNREADABLE) for tile in board.tiles if not tile.sure)
