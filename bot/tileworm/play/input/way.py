"""What all ways of entering a word share."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from tileworm.board.model import TilePath
from tileworm.games.policy import Move
from tileworm.play.hover import beside_the_board
from tileworm.play.seat import Seat
from tileworm.play.selection import Selection
from tileworm.vision.scene import Scene

NO_EFFECT = "the game didn't react to the input"
OTHER_TILES = "other tiles lit up than those picked"
BOARD_CHANGED = "the board changed"
_CLICKS_ON_THE_LAST_TILE = {"last-tile": 1, "none": 1, "double-click": 2}
_DOUBLE_CLICK_SECONDS = 0.5
_STILL_SECONDS = 0.1


class NotEntered(Exception):
    """The word never reached the game's judgement. The message says why."""


class Way(ABC):
    def __init__(self, seat: Seat) -> None:
        self.tiles_picked = 0  # of the word in progress
        self.has_ended_early: Callable[[], bool] = lambda: False  # the game took a beginning of the word
        self._seat = seat
        self._eyes = seat.eyes
        self._gate = seat.gate

    @abstractmethod
    def pick(self, move: Move, selection: Selection, checks_each_tile: bool) -> None:
        """Enter the word without sending it, and see that it shows. Raises NotEntered."""

    @abstractmethod
    def pick_unseen(self, move: Move, selection: Selection) -> None:
        """The same input, with no look at what it does."""

    @abstractmethod
    def send(self, move: Move, selection: Selection) -> None: ...

    def back_out(self, selection: Selection) -> None:
        """Take back a word that is only half entered, where ending the input would send it."""
        self.tiles_picked = 0

    def abandon(self, selection: Selection) -> None:
        """Undo what only this way knows of. Tiles that stay lit are cleared afterwards."""
        self._gate.let_go()

    def note_typed(self, letters: int) -> None:
        """Something else has entered a word in this way."""
        self.tiles_picked = 0

    def was_taken(self) -> None:
        """The game has emptied whatever held the word."""
        self._gate.let_go()

    def _press_send(self, move: Move, selection: Selection) -> None:
        how, scene = self._seat.profile.input.submit, self._eyes.scene
        if how == "enter":
            self._gate.key("enter")
        elif how in _CLICKS_ON_THE_LAST_TILE:
            if how == "double-click":  # or the click that picked the tile would be its first half
                self._seat.clock.sleep(_DOUBLE_CLICK_SECONDS)
            for _ in range(_CLICKS_ON_THE_LAST_TILE[how]):
                self._gate.click(selection.target(move.path[-1], scene))
        else:
            self._seat.press(how, move.word)

    def _await(self, goal: Callable[[Scene], bool], selection: Selection) -> bool:
        """Whether `goal` came to hold while the board stayed in view."""

        def is_decided(scene: Scene) -> bool:
            return scene.role not in ("playing", None) or goal(scene)

        self._eyes.until("select", is_decided, self._seat.patience)
        if not selection.is_in_view(self._eyes.scene):
            raise NotEntered(BOARD_CHANGED)
        return goal(self._eyes.scene)

    def _await_tile(self, count: int, earlier: Scene, selection: Selection) -> bool:
        """Whether the last of the path's first `count` tiles lit up since `earlier`."""
        picked = selection.path[:count]

        def has_reacted(scene: Scene) -> bool:
            return selection.has_lit_up(picked[-1], earlier, scene) or bool(selection.strays(scene, picked))

        has_lit_up = self._await(has_reacted, selection)
        scene = self._eyes.scene
        # An earlier tile that has gone dark again means that the game began a new word.
        if selection.strays(scene, picked) or not selection.are_lit(picked[:-1], scene):
            raise NotEntered(OTHER_TILES)
        return has_lit_up

    def _await_all(self, cells: TilePath, selection: Selection, can_leave: bool) -> None:
        """`can_leave` says whether the pointer may be taken off the last tile, to see it better."""
        hover = None if selection.word_line else selection.hover

        def are_lit(scene: Scene) -> bool:
            is_blind = hover is not None and (hover.hides_selection or not can_leave)
            has_last = is_blind or selection.has_lit_up(cells[-1], selection.before, scene)
            return has_last and selection.are_lit(cells, scene)

        if not (can_leave and hover and hover.hides_selection) and self._await(are_lit, selection):
            is_whole = True
        elif can_leave and hover and (hover.hides_selection or selection.are_lit(cells, self._eyes.scene)):
            is_whole = self._stay_lit_without_the_pointer(cells, selection)
            hover.hides_selection |= is_whole
        else:
            is_whole = False
        if not is_whole:
            raise NotEntered(OTHER_TILES if selection.lit(self._eyes.scene) else NO_EFFECT)
        if selection.strays(self._eyes.scene, cells):
            raise NotEntered(OTHER_TILES)

    def _stay_lit_without_the_pointer(self, cells: TilePath, selection: Selection) -> bool:
        def differ(one: Scene, other: Scene) -> bool:
            return bool(selection.changed(one, other, cells))

        self._gate.move(beside_the_board(selection.before))
        self._await(lambda scene: selection.are_lit(cells, scene), selection)
        self._eyes.until_still("still", differ, _STILL_SECONDS, self._seat.patience)
        return selection.are_lit(cells, self._eyes.scene)
