"""Hearing the kill key and the pause key, whichever window has the focus."""

import io
import sys
from contextlib import redirect_stdout
from typing import Any

from tileworm.base.device import Stopped, StopSwitch
from tileworm.devices.desktop.listeners import start_listener, stop_listener

_START_SECONDS = 10


def _forget_pynput() -> None:
    """On X11 it connects as it is imported, and keeps that display and key layout."""
    if sys.platform == "linux":
        for module in [module for module in sys.modules if module.partition(".")[0] == "pynput"]:
            del sys.modules[module]


class Hotkeys:
    """The listener's callback only sets a flag: an exception there would end it."""

    def __init__(self, switch: StopSwitch, kill_key: str, pause_key: str) -> None:
        self.is_paused = False
        self._switch = switch
        self._kill_key = kill_key
        self._pause_key = pause_key
        self._tap: Any = None
        self._listener: Any
        if sys.platform == "win32":
            from tileworm.devices.desktop.win32_keys import KeyPoller

            self._listener = KeyPoller((kill_key, pause_key), self._on_press)
            self._listener.start()
        else:
            self._listener = self._start_pynput()

    @property
    def is_listening(self) -> bool:
        if self._tap is not None:
            from tileworm.devices.desktop.macos import revive_tap

            if not revive_tap(self._tap):
                return False
        return bool(self._listener.is_alive())

    def close(self) -> None:
        if self._listener.is_alive():
            stop_listener(self._listener)

    def _start_pynput(self) -> Any:
        try:
            _forget_pynput()
            with redirect_stdout(io.StringIO()):  # Xlib warns there about an empty Xauthority
                from pynput import keyboard

                if not hasattr(keyboard.Key, self._kill_key):
                    detail = f"This system has no key {self._kill_key!r}. Choose another with --kill-key."
                    raise Stopped("no-listener", detail)
                listener = keyboard.Listener(on_press=lambda key: self._on_press(getattr(key, "name", "")))
                self._keep_tap_of(listener)
                start_listener(listener)
                self._switch.wait_for(listener.wait, _START_SECONDS)
        except (ImportError, OSError) as error:
            detail = f"The kill key can't be heard, so nothing was clicked: {error}"
            raise Stopped("no-listener", detail) from error
        return listener

    def _keep_tap_of(self, listener: Any) -> None:
        """On macOS a listener makes an event tap, and keeps it to itself."""
        if create_tap := getattr(listener, "_create_event_tap", None):

            def create_and_keep() -> Any:
                self._tap = create_tap()
                return self._tap

            listener._create_event_tap = create_and_keep

    def _on_press(self, name: str) -> None:
        if name == self._kill_key:
            self._switch.throw(Stopped("hotkey", f"{name.upper()} was pressed."))
        elif name == self._pause_key:
            self.is_paused = not self.is_paused
