"""The mouse on Windows and macOS.

It calls pyautogui's module for the platform. The public functions ask where the pointer is and move it there
again, twice for a press, and their fail-safe would block a release too.
"""

import sys
from typing import Any

from tileworm.base.device import Button

# pyautogui passes its count on as it is: Windows has 120 to a notch, and macOS counts lines.
_WHEEL_UNITS = {"win32": 120, "darwin": 3}


class PyautoguiMouse:
    def __init__(self) -> None:
        # Without tkinter, mouseinfo would exit the process; the other two are slow and unused.
        for unused in ("mouseinfo", "pymsgbox", "pyscreeze"):
            sys.modules.setdefault(unused, None)  # type: ignore[arg-type]
        import pyautogui

        self._platform: Any = pyautogui.platformModule

    def position(self) -> tuple[int, int]:
        x, y = self._platform._position()
        return x, y

    def move(self, x: int, y: int, held: Button | None) -> None:
        if held and sys.platform == "darwin":  # there a drag is an event of its own
            self._platform._dragTo(x, y, held)
        else:
            self._platform._moveTo(x, y)

    def press(self, x: int, y: int, button: Button) -> None:
        self._platform._mouseDown(x, y, button)

    def release(self, button: Button) -> None:
        self._platform._mouseUp(*self.position(), button)

    def scroll(self, x: int, y: int, notches: int) -> None:
        self._platform._scroll(-notches * _WHEEL_UNITS.get(sys.platform, 1), x, y)

    def are_buttons_swapped(self) -> bool:
        return sys.platform == "win32" and bool(self._platform._mouse_is_swapped())

    def close(self) -> None:
        """Nothing is held open."""
