"""The yardstick for pace: it sends keys and clicks to an X display, and looks at nothing."""

import time
from collections.abc import Mapping
from typing import Self

from Xlib import XK, X, display
from Xlib.ext import xtest

PAUSES = (0, 0.001, 0.002, 0.004, 0.007, 0.01, 0.015, 0.02, 0.03, 0.05)


class BlindScript:
    def __init__(self, env: Mapping[str, str], pause: float) -> None:
        self._server = display.Display(env["DISPLAY"])
        self._pause = pause

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._server.close()

    def type(self, word: str) -> None:
        for name in (*word.lower(), "Return"):
            self._tap(X.KeyPress, X.KeyRelease, self._server.keysym_to_keycode(XK.string_to_keysym(name)))

    def click(self, x: float, y: float) -> None:
        xtest.fake_input(self._server, X.MotionNotify, x=round(x), y=round(y))
        self._tap(X.ButtonPress, X.ButtonRelease, X.Button1)

    def _tap(self, down: int, up: int, code: int) -> None:
        xtest.fake_input(self._server, down, code)
        xtest.fake_input(self._server, up, code)
        self._server.sync()
        time.sleep(self._pause)
