"""Following a board from frame to frame. Nothing here reads a clock, so that a recording replays."""

from collections.abc import Iterator

import cv2
import numpy as np

from tileworm.base.frame import Frame, bounds, crop
from tileworm.base.geometry import Box
from tileworm.vision.aligning import ONE_TILE, Viewer, aligned, fit, is_exact, moved
from tileworm.vision.finding import Search, profile_grid
from tileworm.vision.scene import Placement, Scene

_SAME_CROP = 2.0  # the mean difference of a crop's levels
_TILE_PIXELS = 10  # when the board's last picture is looked for
_LEAST_RESEMBLANCE = 0.5
_THUMBNAIL = (96, 72)
_THUMBNAIL_CHANGE = 10
_LEAST_CHANGED_PIXELS = 24  # a ticking clock changes fewer
_FREE_SEARCHES = 2
_LONGEST_WAIT = 32  # frames
_STILL_FRAME_COUNTS = 8


class Tracker:
    """For frames of one size. Only a placement at which the board was seen in play is kept."""

    def __init__(self, frame: Frame) -> None:
        self.shape = frame.shape
        self._home: Placement | None = None  # where a search last found the board
        self._last: Scene | None = None  # the last in which the board's place was checked
        self._budget = _SearchBudget()
        self.owes_search = False

    def scene(self, search: Search) -> Scene:
        self.owes_search = False
        followed = self._follow(search.frame, search.view)
        if followed and followed.state is not None and not _is_poor(followed):
            return followed
        found = self._search(search, followed)
        if followed and not _is_better(found, followed):
            return followed
        if self._keep(found):
            self._home = found.placement
        return found

    def _search(self, search: Search, followed: Scene | None) -> Scene:
        if (followed is None or search.profile.grid.surround) and (near := search.nearby()):
            return near
        usual = followed or search.best_so_far()
        if (followed or search.is_as_profiled) and _is_only_hidden(usual):
            return search.best_so_far()
        if not self._budget.allows(search.frame):
            self.owes_search = self._budget.is_waiting
            return search.best_so_far()
        if self._last:
            search.full_size = self._last.grid
        elif search.is_as_profiled:
            search.full_size = profile_grid(search.profile)
        return search.everywhere()

    def _follow(self, frame: Frame, view: Viewer) -> Scene | None:
        if self._last is None:
            return None
        scene = view(self._last.placement)
        # A board that has gone home leaves its last row's place to a button, which may look selected.
        is_selected = scene.shows_selection and not self._has_gone_home(scene, view)
        if is_selected or _is_unmoved(scene, self._last) or scene.is_dialog:
            return scene
        best = None
        for start in self._starts(scene, view):
            candidate = aligned(start, view)
            if best is None or fit(candidate) >= fit(best) + ONE_TILE:
                best = candidate
            if is_exact(best):
                break
        assert best is not None
        # Even where the board is hidden at its new place, it mustn't be read at the old one.
        return best if self._keep(best) or fit(best) >= fit(scene) + ONE_TILE else scene

    def _has_gone_home(self, scene: Scene, view: Viewer) -> bool:
        assert self._home is not None
        return self._home != scene.placement and fit(view(self._home)) >= fit(scene) + ONE_TILE

    def _starts(self, scene: Scene, view: Viewer) -> Iterator[Scene]:
        """Where to look for the board. Its home comes first, so that a passing shift leaves no trace."""
        assert self._last is not None and self._home is not None
        if self._home != scene.placement:
            yield view(self._home)
        yield scene
        if shift := _shift_of_picture(self._last, scene.frame):
            yield view(moved(scene.placement, *shift))

    def _keep(self, scene: Scene) -> bool:
        if scene.role != "playing" or not scene.shows_board:
            return False
        if not _is_poor(scene):
            self._budget = _SearchBudget()
        self._last = scene
        return True


class _SearchBudget:
    """The slow search runs ever more rarely while it fails, and never twice on much the same picture."""

    def __init__(self) -> None:
        self._searches = 0
        self._wait = 0
        self.is_waiting = False  # with a picture that hasn't been searched
        self._searched: cv2.typing.MatLike | None = None
        self._previous: cv2.typing.MatLike | None = None

    def allows(self, frame: Frame) -> bool:
        thumbnail = cv2.resize(frame[::2, ::2, 1], _THUMBNAIL, interpolation=cv2.INTER_AREA)
        self._wait -= _STILL_FRAME_COUNTS if _are_alike(thumbnail, self._previous) else 1
        self._previous = thumbnail
        is_new = not _are_alike(thumbnail, self._searched)
        self.is_waiting = is_new and self._wait > 0
        if self.is_waiting or not is_new:
            return False
        self._searches += 1
        self._wait = 0 if self._searches < _FREE_SEARCHES else min(2**self._searches, _LONGEST_WAIT)
        self._searched = thumbnail
        return True


def _are_alike(thumbnail: cv2.typing.MatLike, other: cv2.typing.MatLike | None) -> bool:
    if other is None:
        return False
    return bool(np.count_nonzero(cv2.absdiff(thumbnail, other) > _THUMBNAIL_CHANGE) < _LEAST_CHANGED_PIXELS)


def _is_better(found: Scene, followed: Scene) -> bool:
    if found.grid is None and not found.is_dialog:
        return bool(found.profile.grid.surround)
    if found.role == followed.role == "playing":
        return fit(found) >= fit(followed) + ONE_TILE
    return found.state is not None


def _is_only_hidden(scene: Scene) -> bool:
    """The board is in its place, behind a dialog or an overlay."""
    return scene.presence is not None and scene.presence.has_letters and not scene.presence.shows_board


def _is_poor(scene: Scene) -> bool:
    """Whether a game that has boards of several shapes may have gone on to another."""
    if scene.role != "playing" or scene.profile.grid.place != "find" or scene.shows_selection:
        return False
    return scene.presence is not None and bool(scene.presence.obscured.mean() > 0.5)


def _is_unmoved(scene: Scene, last: Scene) -> bool:
    """Most letters are just as they were, so none need be read to know the board's place."""
    assert last.presence is not None
    change = cv2.absdiff(scene.crops.reshape(len(scene.cells), -1), last.crops.reshape(len(last.cells), -1))
    means = cv2.reduce(change, 1, cv2.REDUCE_AVG, dtype=cv2.CV_32F).ravel()[last.presence.legible]
    return bool(2 * np.count_nonzero(means < _SAME_CROP) > len(means))


def _shift_of_picture(last: Scene, frame: Frame) -> tuple[int, int] | None:
    """How far the board has moved since `last`, roughly, if something much like it lies elsewhere."""
    assert last.grid is not None
    scale = 1 / max(1, int(min(last.grid.pitch) / _TILE_PIXELS))
    before = _small_and_grey(last.frame, scale)
    board = Box(*(side * scale for side in last.grid.box)).overlap(bounds(before))
    if board is None:
        return None
    resemblance = cv2.matchTemplate(_small_and_grey(frame, scale), crop(before, board), cv2.TM_CCOEFF_NORMED)
    _, best, _, (x, y) = cv2.minMaxLoc(resemblance)
    shift = round((x - round(board.x)) / scale), round((y - round(board.y)) / scale)
    return shift if best >= _LEAST_RESEMBLANCE and any(shift) else None


def _small_and_grey(frame: Frame, scale: float) -> Frame:
    grey = cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY)
    return np.asarray(cv2.resize(grey, None, None, scale, scale, cv2.INTER_AREA), np.uint8)
