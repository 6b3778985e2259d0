"""The mouse and the keys. Points are in the pointer's units."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property

from tileworm.base.device import Button
from tileworm.base.geometry import Point
from tileworm.devices.desktop.platforms import Keyboard, open_keyboard, open_mouse
from tileworm.devices.desktop.windows import DisplayLost


@contextmanager
def _connected() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if type(error).__name__ == "ConnectionClosedError" or isinstance(error, ConnectionError):
            raise DisplayLost from error
        raise


class Hands:
    def __init__(self) -> None:
        self._mouse = open_mouse()
        self._held: Button | None = None
        self._last_seen = (0, 0)

    def position(self) -> Point:
        with _connected():
            self._last_seen = self._mouse.position()
        return Point(*self._last_seen)

    def move(self, point: Point) -> None:
        self._last_seen = round(point.x), round(point.y)
        with _connected():
            self._mouse.move(*self._last_seen, self._held)

    def press(self, button: Button) -> None:
        with _connected():
            self._held = self._physical_buttons[button]
            self._mouse.press(*self._last_seen, self._held)

    def release(self) -> None:
        button, self._held = self._held, None
        if button:
            with suppress(DisplayLost), _connected():
                self._mouse.release(button)

    def scroll(self, notches: int) -> None:
        with _connected():
            self._mouse.scroll(*self._last_seen, notches)

    def key(self, name: str) -> None:
        with _connected():
            self._keyboard.tap(name)

    def close(self) -> None:
        self.release()
        with suppress(DisplayLost), _connected():
            if "_keyboard" in vars(self):
                self._keyboard.close()
            self._mouse.close()

    @cached_property
    def _keyboard(self) -> Keyboard:
        return open_keyboard()

    @cached_property
    def _physical_buttons(self) -> dict[Button, Button]:
        if self._mouse.are_buttons_swapped():
            return {"left": "right", "right": "left"}
        return {"left": "left", "right": "right"}
