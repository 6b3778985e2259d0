"""What the X server has said of its windows, kept until it reports a change.

The same questions come up before every click and key, and a round trip for each would set the pace.
"""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from Xlib import X

T = TypeVar("T")


class Answers:
    def __init__(self, display: Any) -> None:
        self._display = display
        self._root = display.screen().root
        self._root.change_attributes(event_mask=X.SubstructureNotifyMask | X.PropertyChangeMask)
        self._kept: dict[Hashable, Any] = {}

    def get(self, question: Hashable, ask: Callable[[], T]) -> T:
        """`ask` may look at the root's children, and at a `watched_lineage`. None is never kept.

        For a property of the root, the question is its atom.
        """
        while self._display.pending_events():
            event = self._display.next_event()
            if event.type == X.PropertyNotify:  # a window manager may rewrite its lists after every click
                self._kept.pop(event.atom, None)
            else:
                self._kept = {}
        kept = self._kept  # if a change is reported while `ask` runs, its answer goes with the old ones
        if kept.get(question) is None:
            kept[question] = ask()
        answer: T = kept[question]
        return answer

    def watched_lineage(self, window: Any) -> list[Any]:
        """The window and its ancestors below the root. Their changes are reported from now on."""
        lineage = []
        while window and window != self._root:
            window.change_attributes(event_mask=X.StructureNotifyMask | X.FocusChangeMask)
            lineage.append(window)
            window = window.query_tree().parent
        return lineage
