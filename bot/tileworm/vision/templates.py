"""Matching letter shapes against a glyph set."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tileworm.base.errors import BadInput
from tileworm.profiles.glyph_set import Glyph
from tileworm.vision.crop_memory import KnownCrops
from tileworm.vision.crops import dark_on_light, resized_crop
from tileworm.vision.shapes import OTHER_WAYS, Floats, Shapes, other_shapes_of, shapes_of

NO_LETTER_BELOW = 0.5
SAME_DRAWING = 0.97  # the likeness of one letter of one game, on two tiles
CLEAR_SCORE = 0.82
_SURE_MARGIN = 0.03
_ASPECT_SLACK = 0.15
_ASPECT_WEIGHT = 0.25
_SECOND_LOOK_COST = 0.03  # the best of several tries flatters
_OWN_STRICTNESS = 1.4
_GLYPHS_AT_ONCE = 500  # OpenCV's remap takes strips of under 32,768 rows
_MOST_SECOND_LOOKS = _GLYPHS_AT_ONCE // OTHER_WAYS


class Match(NamedTuple):
    label: str
    score: float
    runner_up: str
    margin: float
    sure: bool

    @classmethod
    def ranked(cls, label: str, score: float, runner_up: str, margin: float) -> "Match":
        return cls(label, score, runner_up, margin, score >= CLEAR_SCORE and margin >= _SURE_MARGIN)

    @property
    def is_tied(self) -> bool:
        return self.margin < _SURE_MARGIN


def glyph_shapes(glyphs: Sequence[Glyph]) -> Shapes:
    crops = np.concatenate([dark_on_light(resized_crop(glyph.pixels)[None], glyph.ink) for glyph in glyphs])
    starts = range(0, len(crops), _GLYPHS_AT_ONCE)
    batches = [shapes_of(crops[at : at + _GLYPHS_AT_ONCE], "dark") for at in starts]
    return Shapes(*map(np.concatenate, zip(*batches, strict=True)))


def likeness(first: Shapes, second: Shapes) -> Floats:
    """Of each of `first` to each of `second`; 1 for the same shape."""
    misfit = abs(first.aspects[:, None] - second.aspects) - _ASPECT_SLACK
    return np.asarray(first.vectors @ second.vectors.T - _ASPECT_WEIGHT * np.maximum(misfit, 0), np.float32)


class Templates:
    def __init__(self, glyphs: Sequence[Glyph]) -> None:
        if not glyphs:
            raise BadInput('The profile has no glyphs. Add "sans" to its `glyphs`.', code="bad-glyphs")
        ordered = sorted(glyphs, key=lambda glyph: glyph.label)
        self._shapes = glyph_shapes(ordered)
        labels, self._starts = np.unique([glyph.label for glyph in ordered], return_index=True)
        self.labels: list[str] = labels.tolist()
        # A game's E is more like its F than any font's F is. So its own glyphs must fit more closely.
        from_font = np.array([glyph.from_font for glyph in ordered])
        is_mixed = from_font.any() and not from_font.all()
        self._strictness = np.where(from_font, 1, _OWN_STRICTNESS).astype(np.float32) if is_mixed else None

    def scores(self, shapes: Shapes) -> Floats:
        """For each shape, a score for each of `labels`."""
        scores = likeness(shapes, self._shapes)
        if self._strictness is not None:
            scores = 1 - (1 - scores) * self._strictness
        return np.maximum.reduceat(scores, self._starts, axis=1)

    def match(self, shapes: Shapes) -> list[Match]:
        return self._matches(self.scores(shapes))

    def read(self, known: KnownCrops, shapes: Shapes) -> list[Match]:
        """As `match` on the `shapes` of these crops, with a second look at those that stay in doubt."""

        def with_other_scores(new: list[int], others: Floats) -> list[Match]:
            return self._matches(np.maximum(self.scores(shapes.at(new)), others - _SECOND_LOOK_COST))

        def without_ornaments(new: list[int]) -> list[Match]:
            each_way = self.scores(other_shapes_of(known.crops[new], known.ink))
            return with_other_scores(new, each_way.reshape(OTHER_WAYS, len(new), -1).max(axis=0))

        def in_any_ink(new: list[int]) -> list[Match]:
            return with_other_scores(new, self.scores(shapes_of(known.crops[new], "any")))

        matches = known.answers("letter", lambda new: self.match(shapes.at(new)))
        doubtful = [at for at, match in enumerate(matches) if not match.sure]
        if not doubtful:
            return matches
        if len(doubtful) <= min(len(matches) / 2, _MOST_SECOND_LOOKS):
            second = known.answers("letter without ornaments", without_ornaments, doubtful)
        else:  # no ornament is on so many tiles, but a selection or a theme may invert their ink
            second = known.answers("letter in any ink", in_any_ink, doubtful)
        for at, match in zip(doubtful, second, strict=True):
            matches[at] = match
        return matches

    def _matches(self, scores: Floats) -> list[Match]:
        if len(self.labels) == 1:
            return [Match.ranked(self.labels[0], score, "", score) for score in scores[:, 0].tolist()]
        order = np.argsort(-scores, axis=1)[:, :2]
        return [
            Match.ranked(self.labels[first], best, self.labels[second], best - next_best)
            for (first, second), (best, next_best) in zip(
                order.tolist(), np.take_along_axis(scores, order, axis=1).tolist(), strict=True
            )
        ]
