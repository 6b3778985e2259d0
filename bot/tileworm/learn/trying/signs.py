"""All that follows a word on the screen and may mean that it was taken, or wasn't."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tileworm.base.geometry import Box
from tileworm.play.counters import is_in_place_of
from tileworm.play.evidence import has_joined_a_list, lines_round, new_lines, tiles_were_replaced
from tileworm.play.selection import Selection
from tileworm.vision.page.figures import Figure, figures_on, numbers_in, same_caption
from tileworm.vision.page.lines import Line
from tileworm.vision.page.phrases import mentions, plain
from tileworm.vision.scene import Scene

_MOST_LINES = 30
_LONGEST_FIGURE = 24  # heights
_FURTHEST_MOVE = 8  # heights that a captioned number may be pushed along by a growing page


class Rise(NamedTuple):
    figure: Figure  # as it is afterwards
    by: int

    @property
    def may_be_the_score(self) -> bool:
        """A count of words rises by one. A number that rises by more only stands near such a caption."""
        return self.figure.meaning != "count" or self.by > 1

    def is_of(self, other: Figure) -> bool:
        """Whether it is the same number of the game's that rose."""
        is_placed = bool(other.caption) or is_in_place_of(self.figure.box, other.box)
        return is_placed and same_caption(self.figure.caption, other.caption)


@dataclass(frozen=True)
class Signs:
    rises: tuple[Rise, ...] = ()
    is_listed: bool = False
    tiles_replaced: bool = False
    complaint: str = ""  # a message that the word is bad, or was found before

    @property
    def are_hopeful(self) -> bool:
        return bool(self.rises) or self.is_listed or self.tiles_replaced


def signs_of(word: str, selection: Selection, entered: Scene, scene: Scene) -> Signs:
    """`entered` is the scene just before the word was sent."""
    if scene is entered:
        return Signs()
    if scene.role == "refused":
        return Signs(complaint=f"the screen {scene.state!r}")
    texts = (line.text for line in new_lines(entered, scene))
    complaint = next((text for text in texts if mentions(text, "refusal") or mentions(text, "repeat")), "")
    if not selection.is_in_view(scene) and scene.frame.shape != entered.frame.shape:
        return Signs(complaint=complaint)
    return Signs(
        tuple(rises_between(entered, scene)),
        scene.role == "playing"
        and not complaint
        and has_joined_a_list(word, selection.before, entered, scene),
        tiles_were_replaced(selection, scene),
        complaint,
    )


def rises_between(earlier: Scene, later: Scene) -> Iterator[Rise]:
    """Clocks, and numbers whose caption says that they prove nothing, are left out."""
    old, page = lines_round(earlier), lines_round(later)
    short = (line for line in page if line.box.w <= _LONGEST_FIGURE * line.box.h)
    changed = [line for line in short if not any(o.box == line.box and o.looks_like(line) for o in old)]
    # A line that has only moved is read last.
    changed.sort(key=lambda line: (any(map(line.looks_like, old)), -line.box.h))
    shift = _board_shift(earlier, later)
    for line in changed[:_MOST_LINES]:
        for figure in figures_on(line, page):
            was = None if figure.meaning == "other_number" else _earlier_value(figure, old, shift)
            if was is not None and figure.value > was:
                yield Rise(figure, figure.value - was)


def _earlier_value(figure: Figure, old: Sequence[Line], shift: tuple[float, float]) -> int | None:
    box = figure.box
    places = (box, box._replace(x=box.x - shift[0], y=box.y - shift[1]))

    def distance(line: Line) -> float:
        return min(_gap(line.box, place) for place in places)

    near = sorted((line for line in old if distance(line) <= _FURTHEST_MOVE * box.h), key=distance)
    for line in near[: _MOST_LINES // 4]:
        if figure.meaning or any(is_in_place_of(line.box, place) for place in places):
            values = [one.value for one in figures_on(line, old) if same_caption(one.caption, figure.caption)]
            if values:  # both numbers of "1. Ada 9400" have its caption
                return min(values, key=lambda value: abs(value - figure.value))
    # Some games show a caption with nothing after it, until there are points.
    blank = (line for line in near[:2] if not numbers_in(line.text) and plain(line.text) == figure.caption)
    return 0 if figure.meaning == "score" and any(blank) else None


def _gap(one: Box, other: Box) -> float:
    return math.hypot(max(one.x - other.right, other.x - one.right, 0), one.centre.y - other.centre.y)


def _board_shift(earlier: Scene, later: Scene) -> tuple[float, float]:
    if earlier.grid is None or later.grid is None:
        return 0, 0
    return later.grid.box.x - earlier.grid.box.x, later.grid.box.y - earlier.grid.box.y
