"""What is stacked on an X11 screen: frames, menus, tooltips and lock screens alike."""

from contextlib import suppress
from typing import Any, NamedTuple

from Xlib import X, error
from Xlib.protocol import request

from tileworm.base.geometry import Box
from tileworm.devices.desktop.x11_answers import Answers


class Layer(NamedTuple):
    window: Any  # a child of the root
    box: Box
    is_unmanaged: bool


def is_drawn(attributes: Any) -> bool:
    return bool(attributes.map_state == X.IsViewable and attributes.win_class == X.InputOutput)


class Stack:
    def __init__(self, display: Any, answers: Answers) -> None:
        self._display = display
        self._root = display.screen().root
        self._answers = answers

    def layers(self) -> list[Layer]:
        """Those that are drawn, the back one first."""
        return self._answers.get("layers", self._read_layers)

    def layers_above(self, window: Any) -> list[Layer]:
        layers = self.layers()
        frame = self._answers.get(("frame", window.id), lambda: self._answers.watched_lineage(window)[-1])
        stacked = [layer.window for layer in layers]
        return layers[stacked.index(frame) + 1 :] if frame in stacked else []

    def _read_layers(self) -> list[Layer]:
        # Window managers keep many hidden windows, so all are asked about in one round trip.
        asked = [
            (child, request.GetWindowAttributes(display=self._display.display, defer=True, window=child.id))
            for child in self._root.query_tree().children
        ]
        layers = []
        for child, attributes in asked:
            with suppress(error.XError):
                attributes.reply()
                if is_drawn(attributes):
                    place = child.get_geometry()
                    border = 2 * place.border_width
                    box = Box(place.x, place.y, place.width + border, place.height + border)
                    layers.append(Layer(child, box, bool(attributes.override_redirect)))
        return layers
