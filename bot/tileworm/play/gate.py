"""The one way in which input leaves the bot."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tileworm.base.device import Button, Clock, Device, Stopped
from tileworm.base.frame import bounds
from tileworm.base.geometry import Box, Point
from tileworm.board.model import Cell
from tileworm.play.events import Input, Listener
from tileworm.play.eyes import Eyes
from tileworm.vision.scene import Scene

_SAFE_HOLD = 0.045
_STIR = 2  # pixels
_MIDDLE = (0.4, 0.4, 0.2, 0.2)


class Target(NamedTuple):
    name: str
    point: Point
    area: Box  # all of this must be uncovered


def point_target(name: str, point: Point) -> Target:
    return Target(name, point, Box(point.x - 1, point.y - 1, 2, 2))


def tile_target(scene: Scene, cell: Cell) -> Target:
    assert scene.grid is not None
    return Target(f"{cell[0]},{cell[1]}", scene.grid.box_of(cell).centre, scene.grid.box)


def button_target(scene: Scene, name: str) -> Target:
    point = scene.button(name)
    if point is None:
        raise Stopped("stuck", f"The button {name!r} hangs on the board, and no board is in view.")
    return point_target(name, point)


class ScreenUnknown(Exception):
    """The last frame matched no state, so nothing may be sent: it may be a shop, or another program."""


class Gate:
    """A button stays down for the profile's `hold`, and then up, so that a game that polls it sees both."""

    def __init__(self, device: Device, clock: Clock, eyes: Eyes, emit: Listener, pace: float) -> None:
        self.inputs_sent = 0
        self.is_careful = False  # inputs then last long enough for any game, whatever the profile says
        self._device = device
        self._clock = clock
        self._eyes = eyes
        self._emit = emit
        self._pace = pace
        self._ready_at = 0.0
        self._is_held = False
        self._is_understood: Callable[[Scene], bool] = lambda scene: False

    @contextmanager
    def allowing(self, is_understood: Callable[[Scene], bool]) -> Iterator[None]:
        """Meanwhile a scene that matches no state gets input too, if the caller has made sense of it."""
        outer = self._is_understood
        self._is_understood = lambda scene: is_understood(scene) or outer(scene)
        try:
            yield
        finally:
            self._is_understood = outer

    def click(self, target: Target, button: Button = "left") -> None:
        try:
            self._push(target, button)
            self._sent(Input("click" if button == "left" else "right-click", target.name, target.point))
            # Keys can go far faster than a click may, in a game that only looks at the button now and then.
            is_typed = self._eyes.reader.profile.input.style == "keys"
            self._clock.sleep(max(self._hold, _SAFE_HOLD) if is_typed else self._hold)
        finally:
            self.let_go()

    def press(self, target: Target) -> None:
        """The pointer then stirs, as a hand's does: some games take no tile until it has."""
        self._push(target, "left")
        self._device.move(Point(target.point.x + _STIR, target.point.y))
        self._sent(Input("press", target.name, target.point))

    def move(self, target: Target) -> None:
        self._admit(target)
        self._device.move(target.point)
        self._sent(Input("move", target.name, target.point))

    def scroll(self, target: Target, notches: int) -> None:
        self._admit(target)
        self._device.move(target.point)
        self._device.scroll(notches)
        self._sent(Input("scroll", str(notches), target.point))

    def release(self) -> None:
        self.await_turn()
        self.let_go()
        self._sent(Input("release", ""))

    def key(self, name: str) -> None:
        self.await_turn()
        self._device.require_reachable(self._known_area(), keys=True)
        self._device.key(name)
        self._sent(Input("key", name))

    def let_go(self) -> None:
        """Always allowed: no stop may leave a button down."""
        self._device.release()
        if self._is_held:
            self._is_held = False
            self._rest()

    def await_turn(self) -> None:
        if (early := self._ready_at - self._clock.now()) > 0:
            self._clock.sleep(early)

    @property
    def is_held(self) -> bool:
        return self._is_held

    @property
    def _hold(self) -> float:
        hold = self._eyes.reader.profile.input.hold
        return max(hold, _SAFE_HOLD) if self.is_careful else hold

    def _push(self, target: Target, button: Button) -> None:
        self._admit(target)
        self._device.move(target.point)
        self._is_held = True
        self._device.press(button)

    def _admit(self, target: Target) -> None:
        self.await_turn()
        self._known_area()
        if not bounds(self._eyes.scene.frame).contains(target.point):
            raise Stopped("stuck", f"{target.name!r} lies outside the game's window. Check the profile.")
        self._device.require_reachable(target.area, keys=False)

    def _known_area(self) -> Box:
        scene = self._eyes.scene
        if scene.state is None and not self._is_understood(scene):
            raise ScreenUnknown
        whole = bounds(scene.frame)
        return (scene.grid and scene.grid.box.overlap(whole)) or whole.part(_MIDDLE)

    def _sent(self, event: Input) -> None:
        self.inputs_sent += 1
        self._emit(event)
        self._rest()

    def _rest(self) -> None:
        self._ready_at = self._clock.now() + self._hold + self._pace
