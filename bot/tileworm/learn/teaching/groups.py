"""Sorting the tiles of many pictures into groups of one shape, and finding the groups that may be misread."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tileworm.learn.teaching.letters import SAME_LETTER, label_scores
from tileworm.profiles.glyph_set import Glyph
from tileworm.vision.crop_memory import CropMemory
from tileworm.vision.scene import NEW_FACE, Scene
from tileworm.vision.shapes import Floats, Shapes
from tileworm.vision.templates import Templates, glyph_shapes, likeness

MAX_GROUPS = 2000
_SAME_GROUP = 0.93
_STRAY_SHARE = 1 / 4000  # of all tiles; a rarer shape is a spark, or a tile in mid-fall
_FONTS_CAN_TELL = 0.78
_FONTS_DISAGREE = 0.04


@dataclass(eq=False)
class Group:
    glyph: Glyph  # the most typical member so far
    total: Floats  # of the members' vectors
    typical: Floats
    count: int = 1


class Doubt(NamedTuple):
    group: Group
    likeliest: str
    why: str


class TileGroups:
    def __init__(self) -> None:
        self._groups: list[Group] = []
        self._centres = np.zeros((0, 0), np.float32)

    def add(self, scene: Scene) -> bool:
        """False, and nothing added, unless the scene has letters on tiles of known colours."""
        if scene.grid is None or scene.role not in (None, "playing") or scene.board is None:
            return False
        vectors = scene.shapes.vectors
        usable = [
            at
            for at, face in enumerate(scene.faces.values())
            if face not in (None, NEW_FACE) and vectors[at].any()
        ]
        if len(usable) < 0.75 * len(scene.board.tiles):
            return False
        for at in usable:
            self._add(Glyph("", scene.crops[at].copy(), scene.profile.tiles.ink), vectors[at].copy())
        return True

    def common(self) -> list[Group]:
        """The largest first."""
        least = _STRAY_SHARE * sum(group.count for group in self._groups)
        return sorted(
            (group for group in self._groups if group.count > least), key=lambda group: -group.count
        )

    def _add(self, glyph: Glyph, vector: Floats) -> None:
        alike = self._centres @ vector if self._groups else np.zeros(1)
        nearest = int(alike.argmax())
        if alike[nearest] >= _SAME_GROUP:
            group = self._groups[nearest]
            group.total, group.count = group.total + vector, group.count + 1
            centre = self._centres[nearest] = group.total / np.linalg.norm(group.total)
            if centre @ vector > centre @ group.typical:
                group.glyph, group.typical = glyph, vector
        elif len(self._groups) < MAX_GROUPS:
            self._groups.append(Group(glyph, vector, vector))
            self._centres = np.vstack([self._centres.reshape(-1, len(vector)), vector])


def doubts_about(
    groups: Sequence[Group],
    own: Sequence[Glyph],
    confirmed: Sequence[Glyph],
    now: Templates,
    fonts: Templates,
) -> list[Doubt]:
    """Groups that `now` is unsure of, or reads by a sample that the fonts or other samples speak against."""
    if not groups:
        return []
    shapes = glyph_shapes([group.glyph for group in groups])
    crops = np.stack([group.glyph.pixels for group in groups])
    font_scores = fonts.scores(shapes)
    twins, vouched = _labels_alike(shapes, own), _labels_alike(shapes, confirmed)
    matches = now.read(CropMemory().recall(crops, groups[0].glyph.ink), shapes)
    as_read = label_scores(font_scores, [match.label for match in matches], fonts)
    doubts = []
    for at, match in enumerate(matches):
        by_fonts, best = fonts.labels[font_scores[at].argmax()], float(font_scores[at].max())
        if vouched[at] == twins[at] == {match.label}:
            continue
        if len(twins[at]) > 1:
            doubts.append(
                Doubt(groups[at], by_fonts, f"samples of {' and '.join(sorted(twins[at]))} both fit")
            )
        elif not match.sure:
            doubts.append(
                Doubt(groups[at], match.label, f"read as {match.label}, or perhaps {match.runner_up}")
            )
        elif best >= _FONTS_CAN_TELL and best - as_read[at] >= _FONTS_DISAGREE:
            doubts.append(Doubt(groups[at], by_fonts, f"read as {match.label}, but the fonts say {by_fonts}"))
    return doubts


def _labels_alike(shapes: Shapes, glyphs: Sequence[Glyph]) -> list[set[str]]:
    if not glyphs:
        return [set() for _ in shapes.vectors]
    alike = likeness(shapes, glyph_shapes(glyphs)) >= SAME_LETTER
    return [{glyphs[at].label for at in np.flatnonzero(row).tolist()} for row in alike]
