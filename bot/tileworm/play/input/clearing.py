"""Dropping a selection. Each step is checked, so no tile is clicked on a guess."""

from collections.abc import Iterator
from contextlib import suppress

from tileworm.board.model import Cell
from tileworm.play import events
from tileworm.play.buttons import ButtonMissing
from tileworm.play.hover import beside_the_board
from tileworm.play.input.unpicking import BY_TILES, Unpicking, far_tile
from tileworm.play.seat import Seat
from tileworm.play.selection import Selection
from tileworm.vision.scene import Scene

_TRIES = 3  # of a way that the profile states; a click may be lost
_FADE_SECONDS = 1.3  # a game may show a bad word for this long, and then drop it
_STILL_SECONDS = 0.1


class Clearing:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._eyes = seat.eyes
        self._gate = seat.gate
        self._drops_by_itself: bool | None = None  # a word that it refused
        self._keeps_one_tile = False  # no way drops the last one, but a click far from it begins a new word
        self._keeps_taken_words = False  # selected, until the clear button is pressed
        self._marks_used_tiles = False  # for good
        self._kept: Cell | None = None

    def drop(self, selection: Selection, was_sent: bool) -> set[Cell]:
        """Gives the tiles that stay lit and are in the way."""
        lit = self._lit_at_rest(selection, self._seconds_to_fade(selection, was_sent))
        if was_sent and self._drops_by_itself is None:
            self._drops_by_itself = not lit
        for way in self._ways(selection):
            if not lit or (len(lit) == 1 and self._keeps_one_tile):
                break
            was_a_word = len(lit) > 1  # a lone tile goes in more ways than a word does
            selection, lit = self._drop_by(way, selection, lit)
            is_assumed = "clear" in self._seat.profile.input.assumed
            if not lit and was_a_word and is_assumed and self._eyes.scene.role == "playing":
                self._seat.emit(events.ClearingFound(way))
        if len(lit) == 1 and self._seat.style == "click" and self._eyes.scene.role == "playing":
            self._kept = lit.pop()
        return lit

    def await_rest(self, selection: Selection) -> None:
        """After a taken word whose tiles stay. While they flash, a game may drop whatever is picked."""
        how = self._seat.profile.input

        def is_at_rest(scene: Scene) -> bool:
            return scene.role != "playing" or not selection.changed(selection.before, scene, selection.path)

        if self._marks_used_tiles:
            self._eyes.after("clear", how.afterglow)
            return
        began = self._seat.clock.now()
        has_a_button = "clear" in self._seat.profile.buttons and self._seat.style != "keys"
        if not self._eyes.until("clear", is_at_rest, 0 if self._keeps_taken_words else _FADE_SECONDS):
            if has_a_button:
                with suppress(ButtonMissing):
                    self._step("clear", selection, selection.path[0])
            self._keeps_taken_words = has_a_button and self._eyes.until(
                "clear", is_at_rest, self._seat.patience
            )
            self._marks_used_tiles = not self._keeps_taken_words
        if self._seat.clock.now() - began > _STILL_SECONDS:  # it may drop a selection just after its glow
            self._eyes.after("clear", how.settle)
        if how.afterglow:  # they may blink, and so be at rest only for a moment
            self._eyes.after("clear", max(how.afterglow - (self._seat.clock.now() - began), 0))

    def drop_unseen(self, selection: Selection) -> None:
        """In a game that shows no selection, only a way that is harmless with nothing selected."""
        how = self._seat.profile.input
        way = "clear" if "clear" in how.assumed and "clear" in self._seat.profile.buttons else how.clear
        if way not in (*BY_TILES, "none"):
            for _ in selection.path if way == "backspace" else [way]:
                self._step(way, selection, selection.path[0])

    def step_away(self, selection: Selection) -> Selection:
        """Move a tile that stayed selected out of this word's way. Gives the word's new starting point."""
        kept, self._kept = self._kept, None
        if kept is None or kept not in selection.board:
            return selection
        away = far_tile(selection.board, [kept], selection.path[:1], avoiding=selection.path)
        if away is None:
            return selection
        before = self._eyes.scene
        self._gate.click(selection.target(away, before))
        self._park(selection)
        self._keeps_one_tile = self._eyes.until(
            "clear", lambda scene: bool(selection.changed(before, scene, [kept])), self._seat.patience
        )
        # If it is still the same, it just looks selected, and this click has begun a word.
        if not self._keeps_one_tile and selection.changed(before, self._eyes.scene, [away]):
            self._gate.click(selection.target(away, self._eyes.scene))
            self._park(selection)
        scene = self._eyes.after("still", _STILL_SECONDS)
        return selection.seen_from(scene) if scene.role == "playing" else selection

    def _seconds_to_fade(self, selection: Selection, was_sent: bool) -> float:
        if self._seat.style != "click":
            return self._seat.patience
        if selection.knows_look and not self._seat.profile.learned:
            return _FADE_SECONDS if self._seat.profile.input.clear == "none" and was_sent else 0
        if not selection.path:  # it may be the last of an animation
            return self._seat.patience
        return _FADE_SECONDS if was_sent and self._drops_by_itself is not False else 0

    def _ways(self, selection: Selection) -> Iterator[str]:
        """The profile's. Where that is only assumed, the others too; Escape last, since it may quit."""
        how, style = self._seat.profile.input, self._seat.style
        if style == "drag" and how.release_sends and not selection.knows_look:
            return  # letting go has ended it, and whatever still differs is no selection
        if "clear" not in how.assumed:
            yield from [how.clear] if how.clear != "none" else []
            # A word that the game took or dropped just then may have passed for cleared.
            if self._seat.profile.learned and how.clear in BY_TILES:
                yield "backspace"
            return
        if "clear" in self._seat.profile.buttons:
            yield "clear"
        if style != "keys":
            if how.submit not in ("last-tile", "double-click"):  # or that click would send the word
                yield "tile-by-tile"
            yield from ("far-tile", "first-tile")
        yield from ("backspace", "escape")

    def _drop_by(self, way: str, selection: Selection, lit: set[Cell]) -> tuple[Selection, set[Cell]]:
        how = self._seat.profile.input
        unpicking = Unpicking(way, selection.board, 1 if "clear" in how.assumed else _TRIES, how.submit)
        while lit and (cell := unpicking.next_tile(selection.path, lit)):
            if way == "far-tile" and cell not in selection.path:
                selection = selection.with_tile(cell)
            try:
                self._step(way, selection, cell)
            except ButtonMissing:
                break
            before, lit = lit, self._lit_after_step(selection, lit)
            unpicking.note(cell, has_helped=lit != before)
        return selection, lit

    def _step(self, way: str, selection: Selection, cell: Cell) -> None:
        scene = self._eyes.scene
        if way in BY_TILES:
            self._gate.click(selection.target(cell, scene))
        elif way == "right-click":
            self._gate.click(selection.target(cell, scene), "right")
        elif way in ("escape", "backspace"):
            self._gate.key(way)
        else:
            self._seat.press(way)

    def _lit_after_step(self, selection: Selection, before: set[Cell]) -> set[Cell]:
        self._park(selection)
        self._eyes.until("clear", lambda scene: self._lit(selection, scene) != before, self._seat.patience)
        return self._without_restless(selection)

    def _lit_at_rest(self, selection: Selection, seconds: float) -> set[Cell]:
        self._park(selection)
        self._eyes.until("clear", lambda scene: not self._lit(selection, scene), seconds)
        return self._without_restless(selection)

    def _without_restless(self, selection: Selection) -> set[Cell]:
        """A tile that fades is waited for. One that never stands still burns, and isn't selected."""
        lit = self._lit(selection, self._eyes.scene)
        if not lit or (selection.knows_look and not self._seat.profile.learned):
            return lit

        def differ(one: Scene, other: Scene) -> bool:
            return bool(selection.changed(one, other, lit))

        if self._eyes.until_still("still", differ, _STILL_SECONDS, self._seat.patience):
            return self._lit(selection, self._eyes.scene)
        earlier = self._eyes.scene
        scene = self._eyes.after("still", _STILL_SECONDS)
        return self._lit(selection, scene) - selection.changed(earlier, scene, lit)

    def _lit(self, selection: Selection, scene: Scene) -> set[Cell]:
        """A tile with another letter is a new tile."""
        if not selection.is_in_view(scene):
            return set()
        return selection.lit(scene) - (set() if selection.knows_look else selection.other_letters(scene))

    def _park(self, selection: Selection) -> None:
        if selection.hover and selection.is_in_view(self._eyes.scene):
            self._gate.move(beside_the_board(selection.before))
