"""Entering a word by its letters, and Enter."""

import numpy as np
from numpy.typing import NDArray

from tileworm.base.frame import bounds, crop
from tileworm.base.geometry import Box
from tileworm.games.policy import Move
from tileworm.play.input.way import NO_EFFECT, NotEntered, Way
from tileworm.play.seat import Seat
from tileworm.play.selection import Selection, lit_by_look
from tileworm.vision.changes import changed_pixels
from tileworm.vision.scene import Scene

_LONGEST_TYPED = 32
_STILL_SECONDS = 0.1
_FIELD_REACH = 24  # pixels above and below the middle of a field
_WIDER_THAN_A_CARET = 10
_MOST_LEFT = 0.25  # of the columns that a word took, which a caret may still fill
_WORDS_BEFORE_EMPTYING = 3  # untaken in a row: the field may hold more than was typed


class Typing(Way):
    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self._typed = 0
        self._untaken = 0
        self._field_line: Box | None = None  # set while the field has the focus
        self._seen_typed: tuple[Scene, Scene] | None = None  # before the word, and with it

    def pick(self, move: Move, selection: Selection, checks_each_tile: bool) -> None:
        self.focus()
        earlier = self._eyes.scene
        self.pick_unseen(move, selection)

        def is_shown(scene: Scene) -> bool:
            if (
                selection.knows_look and not self._is_taken_at_once
            ):  # the game picks its own path, so only the count can be checked
                return len(lit_by_look(scene)) == len(move.path)
            return self.shows_typing(earlier, scene)

        if not self._await(is_shown, selection):
            self._typed = _LONGEST_TYPED  # the field may have held something already
            self._field_line = None
            raise NotEntered(NO_EFFECT)
        self._seen_typed = earlier, self._eyes.scene
        if self._seat.profile.input.taken == "list":  # the word mustn't pass for listed as it is completed
            self._eyes.until_still("still", self.shows_typing, _STILL_SECONDS, self._seat.patience)

    def pick_unseen(self, move: Move, selection: Selection) -> None:
        self.focus()
        self.type(move.word[:-1] if self._is_taken_at_once else move.word)

    def type(self, letters: str) -> None:
        self._seen_typed = None
        for letter in letters.lower():
            self._gate.key(letter)
            self._typed += 1

    def send(self, move: Move, selection: Selection) -> None:
        how = self._seat.profile.input
        button = self._seat.profile.buttons.get(how.submit)
        # A calibrated profile's button is for clicked words; one found in trials is for typed ones.
        if how.style == "keys" and button and (button.says or self._seat.profile.learned):
            self._seat.press(how.submit, move.word)
            self._field_line = None
        elif self._is_taken_at_once:
            self.type(move.word[-1])
        else:
            self._gate.key("enter")

    def abandon(self, selection: Selection) -> None:
        if not self._typed:
            return
        if self._has_emptied_itself():
            self._typed = 0
        self._untaken += 1
        if self._untaken == _WORDS_BEFORE_EMPTYING and not selection.knows_look:
            self._typed = _LONGEST_TYPED
        self.focus()
        while self._typed:
            self._gate.key("backspace")
            self._typed -= 1

    def _has_emptied_itself(self) -> bool:
        """Whether the field looks as it did before the word, where that was seen to appear."""
        seen, self._seen_typed = self._seen_typed, None
        if seen is None or self._field_line is None or seen[0].frame.shape != self._eyes.scene.frame.shape:
            return False
        typed, now = (self._changed_columns(seen[0], scene) for scene in (seen[1], self._eyes.scene))
        return bool((typed & now).sum() < _MOST_LEFT * typed.sum())

    @property
    def _is_taken_at_once(self) -> bool:
        """Then the last letter is what sends the word."""
        how = self._seat.profile.input
        return how.style == "keys" and how.submit == "none"

    def note_typed(self, letters: int) -> None:
        self._typed = letters

    def was_taken(self) -> None:
        self._typed = 0
        self._untaken = 0

    def shows_typing(self, earlier: Scene, scene: Scene) -> bool:
        return bool(self._changed_columns(earlier, scene).sum() >= _WIDER_THAN_A_CARET)

    def _changed_columns(self, earlier: Scene, scene: Scene) -> NDArray[np.bool_]:
        area = self._field_line or bounds(scene.frame)
        return np.asarray(changed_pixels(crop(earlier.frame, area), crop(scene.frame, area)).any(axis=0))

    def focus(self) -> None:
        name, scene = self._seat.profile.input.field, self._eyes.scene
        if name and self._field_line is None:
            target = self._seat.buttons.target(scene, name)
            self._gate.click(target)
            self._field_line = Box(0, target.point.y - _FIELD_REACH, scene.frame.shape[1], 2 * _FIELD_REACH)
            self._eyes.after("field", self._seat.patience / 4)  # its border may light up
