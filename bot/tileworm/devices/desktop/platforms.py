"""Choosing this platform's window system, mouse and keyboard."""

import os
import sys
from typing import Protocol

from tileworm.base.device import Button
from tileworm.base.errors import MachineCannot
from tileworm.devices.desktop.windows import WindowSystem

_WITHOUT_A_DESKTOP = "Use `play --url URL` for a page, or `play --launch COMMAND` for a program"


class Mouse(Protocol):
    def position(self) -> tuple[int, int]: ...

    def move(self, x: int, y: int, held: Button | None) -> None: ...

    def press(self, x: int, y: int, button: Button) -> None: ...

    def release(self, button: Button) -> None:
        """Where the pointer is now: a person may have taken it."""

    def scroll(self, x: int, y: int, notches: int) -> None:
        """Down, if `notches` is positive."""

    def are_buttons_swapped(self) -> bool:
        """Windows and X11 apply a left-handed person's swap to the bot's buttons too."""

    def close(self) -> None: ...


class Keyboard(Protocol):
    def tap(self, name: str) -> None:
        """Type this character, whatever the layout, or press a named key such as `enter`."""

    def close(self) -> None: ...


def open_window_system() -> WindowSystem:
    if sys.platform == "win32":
        from tileworm.devices.desktop.win32 import Win32Windows

        return Win32Windows()
    elif sys.platform == "darwin":  # noqa: RET505 (mypy follows platform tests only in this form)
        from tileworm.devices.desktop.macos import MacWindows

        return MacWindows()
    else:
        return _open_x11()


def open_mouse() -> Mouse:
    if sys.platform in ("win32", "darwin"):
        from tileworm.devices.desktop.pyautogui_mouse import PyautoguiMouse

        return PyautoguiMouse()
    from tileworm.devices.desktop.x11_mouse import X11Mouse

    return X11Mouse()


def open_keyboard() -> Keyboard:
    if sys.platform in ("win32", "darwin"):
        from tileworm.devices.desktop.pynput_keyboard import PynputKeyboard

        return PynputKeyboard()
    from tileworm.devices.desktop.x11_keyboard import X11Keyboard

    return X11Keyboard()


def _open_x11() -> WindowSystem:
    """An X server inside a Wayland session will do, if it has a screen of its own."""
    from tileworm.devices.desktop.x11 import X11Windows

    is_wayland = os.environ.get("XDG_SESSION_TYPE") == "wayland" or os.environ.get("WAYLAND_DISPLAY")
    if os.environ.get("DISPLAY"):
        system = X11Windows()
        if system.has_own_screen():
            return system
        system.close()
    elif not is_wayland:
        raise MachineCannot(
            f"There is no display: DISPLAY is not set. {_WITHOUT_A_DESKTOP}, with --headless. "
            "`tileworm read`, `solve` and `demo` need none.",
            code="no-display",
        )
    raise MachineCannot(
        "This desktop is Wayland, which lets no program see other windows or hear the kill key. "
        f"{_WITHOUT_A_DESKTOP}, or choose an X11 session at the login screen.",
        code="wayland",
    )
