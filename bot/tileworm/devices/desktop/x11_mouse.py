"""The mouse on X11. Nothing waits for the server's answer, which would cost more than the input itself."""

from Xlib import X
from Xlib.ext.xtest import fake_input

from tileworm.base.device import Button
from tileworm.devices.desktop.x11 import connect

_BUTTONS: dict[Button, int] = {"left": X.Button1, "right": X.Button3}
_WHEEL_UP, _WHEEL_DOWN = X.Button4, X.Button5


class X11Mouse:
    def __init__(self) -> None:
        self._display = connect()
        self._root = self._display.screen().root

    def position(self) -> tuple[int, int]:
        pointer = self._root.query_pointer()
        return pointer.root_x, pointer.root_y

    def move(self, x: int, y: int, held: Button | None) -> None:
        fake_input(self._display, X.MotionNotify, x=x, y=y)
        self._display.flush()

    def press(self, x: int, y: int, button: Button) -> None:
        fake_input(self._display, X.MotionNotify, x=x, y=y)
        fake_input(self._display, X.ButtonPress, _BUTTONS[button])
        self._display.flush()

    def release(self, button: Button) -> None:
        fake_input(self._display, X.ButtonRelease, _BUTTONS[button])
        self._display.flush()

    def scroll(self, x: int, y: int, notches: int) -> None:
        wheel = _WHEEL_DOWN if notches > 0 else _WHEEL_UP
        fake_input(self._display, X.MotionNotify, x=x, y=y)
        for _ in range(abs(notches)):
            fake_input(self._display, X.ButtonPress, wheel)
            fake_input(self._display, X.ButtonRelease, wheel)
        self._display.flush()

    def are_buttons_swapped(self) -> bool:
        return bool(self._display.get_pointer_mapping()[0] != X.Button1)

    def close(self) -> None:
        self._display.sync()  # the server may drop what a closed connection has left unread
        self._display.close()
