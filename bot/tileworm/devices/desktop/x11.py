"""Windows on X11, by the EWMH hints where there is a window manager, and without them where there is none."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any

import Xlib
from Xlib import X, display, error
from Xlib.ext import res, shape
from Xlib.protocol import event

from tileworm.base.errors import MachineCannot
from tileworm.base.geometry import Box
from tileworm.devices.desktop.windows import DisplayLost, WindowInfo, WindowKind
from tileworm.devices.desktop.x11_answers import Answers
from tileworm.devices.desktop.x11_stack import Layer, Stack, is_drawn

_FROM_A_PAGER = 2  # window managers obey this source without their focus-stealing checks
_MANAGED_WINDOWS = "_NET_CLIENT_LIST_STACKING"
_MENU_TYPES = ("MENU", "POPUP_MENU", "DROPDOWN_MENU")
_LONGEST_USUAL_PROPERTY = 256  # in 32-bit units; a longer one takes a second round trip
_ALL_PLANES = 0xFFFFFFFF


def connect() -> Any:
    if Xlib.__version__ < (0, 33):
        raise MachineCannot(
            "python3-xlib has overwritten python-xlib. Repair it: "
            "pip install --force-reinstall --no-deps python-xlib",
            code="old-xlib",
        )
    try:
        with redirect_stdout(io.StringIO()):  # Xlib warns there about an empty Xauthority
            connection = display.Display()
    except (error.DisplayError, error.ConnectionClosedError, OSError, OverflowError) as fault:
        message = f"Can't connect to the display {os.environ['DISPLAY']}. Check DISPLAY and XAUTHORITY."
        raise MachineCannot(message, code="no-display") from fault
    connection.set_error_handler(lambda *_: None)  # windows come and go between two requests
    return connection


@contextmanager
def _connected() -> Iterator[None]:
    try:
        yield
    except (error.ConnectionClosedError, OSError) as fault:
        raise DisplayLost from fault


class X11Windows:
    def __init__(self) -> None:
        self._display = connect()
        self._root = self._display.screen().root
        self._answers = Answers(self._display)
        self._stack = Stack(self._display, self._answers)

    def has_own_screen(self) -> bool:
        """False of the Xwayland that a Wayland desktop runs for X11 programs: its root has no pixels."""
        with _connected(), suppress(error.BadMatch):
            self._root.get_image(0, 0, 1, 1, X.ZPixmap, _ALL_PLANES)
            return True
        return False

    def handles(self) -> list[int]:
        with _connected():
            atom = self._display.get_atom(_MANAGED_WINDOWS)
            managed = self._answers.get(atom, lambda: self._property(self._root, _MANAGED_WINDOWS))
            if managed is None:
                managed = [layer.window.id for layer in self._stack.layers() if not layer.is_unmanaged]
            return list(reversed(managed))

    def describe(self, handle: int) -> WindowInfo | None:
        with _connected(), suppress(error.XError):
            window = self._window(handle)
            title = self._property(window, "_NET_WM_NAME") or self._property(window, "WM_NAME") or b""
            owner = self._property(window, "WM_TRANSIENT_FOR")
            return WindowInfo(
                handle,
                bytes(title).decode(errors="replace"),
                pid=self._pid_of(window),
                owner=owner[0] if owner else None,
                kind=self._kind_of(window),
                client=self._client_of(window),
            )
        return None

    def box(self, window: WindowInfo) -> Box | None:
        with _connected(), suppress(error.XError):
            return self._answers.get(("box", window.handle), lambda: self._read_box(window.handle))
        return None

    def is_shown(self, window: WindowInfo) -> bool:
        with _connected(), suppress(error.XError):
            return self._answers.get(("shown", window.handle), lambda: self._read_shown(window.handle))
        return False

    def covers(self, window: WindowInfo, area: Box) -> list[WindowInfo]:
        covers = []
        with _connected(), suppress(error.XError):
            for layer in reversed(self._stack.layers_above(self._window(window.handle))):
                with suppress(error.XError):
                    if layer.box.overlap(area) and not self._lets_clicks_through(layer.window):
                        covers.append(self.describe(self._content_of(layer).id))
        return [cover for cover in covers if cover]

    def focused(self) -> int | None:
        with _connected(), suppress(error.XError):
            return self._answers.get("focus", self._read_focus) or self._focus_by_pointer()
        return None

    def activate(self, window: WindowInfo) -> None:
        with _connected():
            own = self._window(window.handle)
            if self._property(self._root, "_NET_SUPPORTING_WM_CHECK") is None:
                own.configure(stack_mode=X.Above)
                own.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
            else:
                kind = self._display.get_atom("_NET_ACTIVE_WINDOW")
                message = event.ClientMessage(
                    window=own, client_type=kind, data=(32, [_FROM_A_PAGER, 0, 0, 0, 0])
                )
                self._root.send_event(message, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
            self._display.sync()

    def require_input(self) -> None:
        if not self._display.has_extension("XTEST"):
            raise MachineCannot("This X server lacks the XTEST extension. Enable it.", code="no-permission")

    def why_keys_go_unheard(self, window: WindowInfo) -> str | None:
        return None if self._display.has_extension("RECORD") else "this X server lacks the RECORD extension"

    def close(self) -> None:
        with suppress(DisplayLost), _connected():
            self._display.close()

    def _read_box(self, handle: int) -> Box:
        own = self._watched(handle)
        size = own.get_geometry()
        corner = self._root.translate_coords(own, 0, 0)
        return Box(corner.x, corner.y, size.width, size.height)

    def _read_shown(self, handle: int) -> bool:
        return is_drawn(self._watched(handle).get_attributes())

    def _read_focus(self) -> int | None:
        while not isinstance(focus := self._display.get_input_focus().focus, int):
            named = self._named_ancestor(focus)
            if self._display.get_input_focus().focus == focus:  # or it had left before it was watched
                return named
        return None

    def _focus_by_pointer(self) -> int | None:
        """With no window manager, keys go to the window under the pointer. No change of that is reported."""
        if self._display.get_input_focus().focus != X.PointerRoot:
            return None
        return self._named_ancestor(self._root.query_pointer().child)

    def _named_ancestor(self, window: Any) -> int | None:
        lineage = self._answers.watched_lineage(window)
        return next((own.id for own in lineage if self._property(own, "WM_NAME") is not None), None)

    def _watched(self, handle: int) -> Any:
        window = self._window(handle)
        self._answers.watched_lineage(window)
        return window

    def _window(self, handle: int) -> Any:
        return self._display.create_resource_object("window", handle)

    def _content_of(self, layer: Layer) -> Any:
        """The program's window inside a window manager's frame, which is the one that another client made."""
        if layer.is_unmanaged or self._property(layer.window, "WM_STATE") is not None:
            return layer.window
        level = [layer.window]
        while level := [child for window in level for child in window.query_tree().children]:
            for child in level:
                if self._client_of(child) != self._client_of(layer.window):
                    return child
        return layer.window

    def _client_of(self, window: Any) -> int:
        return int(window.id & ~self._display.display.info.resource_id_mask)

    def _pid_of(self, window: Any) -> int | None:
        """The server knows it also where the window states none (Tk) or a wrong one (a sandbox)."""
        if self._display.has_extension(res.extname):
            with suppress(error.BadRequest):
                asked = [{"client": self._client_of(window), "mask": res.LocalClientPIDMask}]
                for answer in self._display.res_query_client_ids(asked).ids:
                    if answer.value and answer.value[0]:
                        return int(answer.value[0])
        stated = self._property(window, "_NET_WM_PID")
        return int(stated[0]) if stated else None

    def _kind_of(self, window: Any) -> WindowKind:
        if not window.get_attributes().override_redirect:
            return "window"
        menu_types = {self._display.get_atom(f"_NET_WM_WINDOW_TYPE_{name}") for name in _MENU_TYPES}
        return (
            "menu"
            if menu_types.intersection(self._property(window, "_NET_WM_WINDOW_TYPE") or ())
            else "popup"
        )

    def _lets_clicks_through(self, window: Any) -> bool:
        """True of the clear overlays that screen recorders and compositors lay over everything."""
        return (
            self._display.has_extension("SHAPE")
            and not window.shape_get_rectangles(shape.SK.Input).rectangles
        )

    def _property(self, window: Any, name: str) -> Any:
        atom = self._display.get_atom(name)
        found = window.get_full_property(atom, X.AnyPropertyType, _LONGEST_USUAL_PROPERTY)
        return None if found is None else found.value
