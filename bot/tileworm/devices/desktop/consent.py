"""Input is sent only while the person can stop the bot, and has neither done so nor taken the mouse."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tileworm.base.device import Hindered, Stopped, StopSwitch
from tileworm.base.geometry import Box, Point

if TYPE_CHECKING:
    from tileworm.devices.desktop.hands import Hands
    from tileworm.devices.desktop.hotkeys import Hotkeys

QUIET_SECONDS = 5.0
POINTER_ADVICE = "In a virtual machine, turn mouse integration off; on X11, enable XTEST."
_POINTER_SLACK = 4
_CORNER = 2
_MOST_IGNORED_MOVES = 3
_HELD_SECONDS = 0.1
_POLL = 0.0005
_HEARING_CHECK_SECONDS = 1.0


class Consent:
    def __init__(
        self, switch: StopSwitch, hands: "Hands", hotkeys: "Hotkeys", why_unheard: Callable[[], str | None]
    ) -> None:
        self._switch = switch
        self._hands = hands
        self._hotkeys = hotkeys
        self._why_unheard = why_unheard
        self._heard_until = -math.inf
        self._last_seen: Point | None = None  # where the pointer was at the last look
        self._sent_to: Point | None = None  # where the bot has put it since
        self._ignored_moves = 0

    def note_move(self, target: Point) -> None:
        self._sent_to = target

    def require(self, screens: Sequence[Box]) -> None:
        """A pointer that is pushed into a corner of one of `screens` ends play."""
        self._switch.check()
        pointer = self._await_pointer()
        if not self._hotkeys.is_listening:
            raise Stopped("no-listener", "The kill key can no longer be heard, so play has stopped.")
        was_moved = self._was_moved_by_hand(pointer)
        if was_moved and any(_is_at_corner(pointer, screen) for screen in screens):
            raise Stopped("corner", "The pointer was moved to a corner of the screen.")
        if self._hotkeys.is_paused:
            raise Hindered("the pause key was pressed; press it again to go on")
        if was_moved:
            raise Hindered("someone is using the mouse", QUIET_SECONDS)
        self._require_hearing()

    def _await_pointer(self) -> Point:
        """After a click, a window manager may hold the pointer still until it has dealt with that."""
        deadline = self._switch.now() + _HELD_SECONDS
        while True:
            pointer = self._hands.position()
            has_far_to_go = self._sent_to is not None and math.dist(pointer, self._sent_to) > _POINTER_SLACK
            if not has_far_to_go or pointer != self._last_seen or self._switch.now() >= deadline:
                return pointer
            self._switch.sleep(_POLL)

    def _was_moved_by_hand(self, pointer: Point) -> bool:
        before, target = self._last_seen, self._sent_to
        self._last_seen = pointer
        self._sent_to = None
        expected = target or before
        is_astray = expected is not None and math.dist(pointer, expected) > _POINTER_SLACK
        if pointer != before:
            self._ignored_moves = 0
        elif is_astray:
            self._ignored_moves += 1
            if self._ignored_moves >= _MOST_IGNORED_MOVES:
                raise Stopped(
                    "no-input", f"The pointer stays where it is when the bot moves it. {POINTER_ADVICE}"
                )
            raise Hindered("the pointer did not move")
        return is_astray

    def _require_hearing(self) -> None:
        """The system can take the keys from the listener at any time, and tells nobody."""
        if self._switch.now() < self._heard_until:
            return
        if why := self._why_unheard():
            raise Hindered(f"the kill key can't be heard: {why}")
        self._heard_until = self._switch.now() + _HEARING_CHECK_SECONDS


def _is_at_corner(point: Point, screen: Box) -> bool:
    from_side = min(abs(point.x - screen.x), abs(point.x - screen.right))
    from_edge = min(abs(point.y - screen.y), abs(point.y - screen.bottom))
    return max(from_side, from_edge) <= _CORNER
