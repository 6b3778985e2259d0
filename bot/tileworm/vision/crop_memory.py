"""What was worked out for crops that were seen before, so that a frame costs only its changed tiles."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np

from tileworm.base.frame import Frame
from tileworm.profiles.schema import Ink
from tileworm.vision.shapes import Floats, Shapes, shapes_of

_MOST_REMEMBERED = 600  # about 4 MB
T = TypeVar("T")
_Notes: TypeAlias = dict[tuple[str, Ink], Any]  # on one crop, by question


class KnownCrops:
    """The crops of one frame, with the notes on each."""

    def __init__(self, crops: Frame, ink: Ink, notes: Sequence[_Notes]) -> None:
        self.crops = crops
        self.ink = ink
        self._notes = notes

    def answers(
        self, question: str, work_out: Callable[[list[int]], Iterable[T]], places: Sequence[int] = ()
    ) -> list[T]:
        """One for each crop, or for those at `places`. `work_out` gets the places that have none yet."""
        places, key = places or range(len(self.crops)), (question, self.ink)
        if new := [at for at in places if key not in self._notes[at]]:
            for at, answer in zip(new, work_out(new), strict=True):
                self._notes[at][key] = answer
        return [self._notes[at][key] for at in places]

    def shapes(self) -> Shapes:
        rows = np.array(self.answers("shape", lambda new: _as_rows(shapes_of(self.crops[new], self.ink))))
        return Shapes(
            aspects=rows[:, 0],
            heights=rows[:, 1],
            accented=rows[:, 2] > 0,
            centres=rows[:, 3:5],
            vectors=rows[:, 5:],
        )


class CropMemory:
    def __init__(self) -> None:
        self._notes: dict[bytes, _Notes] = {}

    def recall(self, crops: Frame, ink: Ink) -> KnownCrops:
        if len(self._notes) > _MOST_REMEMBERED:
            self._notes = {}
        return KnownCrops(crops, ink, [self._notes.setdefault(crop.tobytes(), {}) for crop in crops])


def _as_rows(shapes: Shapes) -> Floats:
    columns = [shapes.aspects, shapes.heights, shapes.accented, shapes.centres, shapes.vectors]
    return np.column_stack(columns).astype(np.float32, copy=False)
