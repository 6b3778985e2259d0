"""Typing by character on X11. For one that the layout lacks, an unused key is borrowed, and given back."""

from typing import Any

from Xlib import XK, X
from Xlib.ext.xtest import fake_input

from tileworm.base.device import Stopped
from tileworm.devices.desktop.x11 import connect

_NAMED_KEYS = {
    "enter": XK.XK_Return,
    "escape": XK.XK_Escape,
    "backspace": XK.XK_BackSpace,
    "space": XK.XK_space,
    "tab": XK.XK_Tab,
    "delete": XK.XK_Delete,
    "home": XK.XK_Home,
    "end": XK.XK_End,
}
_LAST_LATIN_1 = 0xFF  # up to here a keysym is its character's number
_UNICODE_KEYSYMS = 0x01000000
_GROUP_SHIFT = 13  # where the state of the keys holds the number of the active layout
_GROUP_MASK = 0b11
_COLUMNS_OF_GROUPS = {0: 0, 1: 2}  # the core protocol has fixed places for two layouts only


class X11Keyboard:
    def __init__(self) -> None:
        self._display = connect()
        self._root = self._display.screen().root
        self._borrowed: dict[int, int] = {}  # keycodes by keysym, the least recently used first
        self._keys = self._read_keys()

    def tap(self, name: str) -> None:
        keycode = self._keycode_for(name)
        fake_input(self._display, X.KeyPress, keycode)
        fake_input(self._display, X.KeyRelease, keycode)
        self._display.flush()

    def close(self) -> None:
        self._display.sync()
        self._notice_new_layout()
        for keycode in self._borrowed.values():
            self._bind(keycode, X.NoSymbol)
        self._display.sync()
        self._display.close()

    def _keycode_for(self, name: str) -> int:
        keysym = _keysym_of(name)
        group = (self._root.query_pointer().mask >> _GROUP_SHIFT) & _GROUP_MASK
        self._notice_new_layout()
        column = 0 if name in _NAMED_KEYS else _COLUMNS_OF_GROUPS.get(group)
        if keysym not in self._borrowed and column is not None:
            for keycode, keysyms in self._keys.items():
                if keysyms[column] == keysym:
                    return keycode
        keycode = self._borrowed.pop(keysym) if keysym in self._borrowed else self._borrow(keysym, name)
        self._borrowed[keysym] = keycode
        return keycode

    def _borrow(self, keysym: int, name: str) -> int:
        """The key that has rested longest: the game may not have read the latest presses yet."""
        taken = set(self._borrowed.values())
        unused = [
            keycode for keycode, keysyms in self._keys.items() if not any(keysyms) and keycode not in taken
        ]
        if not unused and not self._borrowed:
            raise Stopped(
                "no-input",
                f"The keyboard layout {self._layout_name()!r} has no {name!r}, and no key to spare for it. "
                "Switch to a layout that has.",
            )
        keycode = unused[-1] if unused else self._borrowed.pop(next(iter(self._borrowed)))
        self._bind(keycode, keysym)
        return keycode

    def _bind(self, keycode: int, keysym: int) -> None:
        self._display.change_keyboard_mapping(keycode, [(keysym, keysym)])

    def _notice_new_layout(self) -> None:
        """Call it after a round trip. Nothing but changes of the mapping is sent to this connection."""
        if self._display.pending_events():
            while self._display.pending_events():
                self._display.next_event()
            self._keys = self._read_keys()
            self._borrowed = {sym: code for sym, code in self._borrowed.items() if self._keys[code][0] == sym}

    def _read_keys(self) -> dict[int, Any]:
        first = self._display.display.info.min_keycode
        count = self._display.display.info.max_keycode - first + 1
        keys = dict(enumerate(self._display.get_keyboard_mapping(first, count), first))
        del keys[first]  # it stands for no key, and toolkits drop it
        return keys

    def _layout_name(self) -> str:
        names = self._root.get_full_property(self._display.get_atom("_XKB_RULES_NAMES"), X.AnyPropertyType)
        _rules, _model, layout, *_ = bytes(names.value).split(b"\0") if names else (b"", b"", b"unknown")
        return layout.decode(errors="replace")


def _keysym_of(name: str) -> int:
    if len(name) > 1:
        return int(_NAMED_KEYS[name])
    return ord(name) if ord(name) <= _LAST_LATIN_1 else ord(name) | _UNICODE_KEYSYMS
