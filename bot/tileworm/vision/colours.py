"""Telling tiles and screens apart by colour."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from tileworm.base.frame import Frame, crop
from tileworm.base.geometry import Box
from tileworm.profiles.schema import Area, Colour, TileSpec
from tileworm.vision.shapes import Floats

_GAMMAS = (1, 0.9, 1.12, 0.8, 1.25)
_GAINS = (1.15, 1.3, 1.5, 1.75, 2)  # an HDR display brightens what is grabbed from it
_DISPLAYS = [*((gamma, 1.0) for gamma in _GAMMAS), *((1, gain) for gain in _GAINS)]
_TRUE_TO_COLOUR = 6
_WASHED_OUT = 30  # under a gain, two kinds whose colours come this near can't be told apart
# macOS grabs in the display's own colours, which on most Macs are Display P3. Both are linear here.
_SRGB_TO_P3 = np.array([[0.8225, 0.1775, 0], [0.0332, 0.9668, 0], [0.0171, 0.0724, 0.9105]])
_P3_SLACK = 0.5


def patch_colour(frame: Frame, patch: Box) -> Floats:
    """Its median. np.median takes four times as long, and every frame has several probes."""
    levels = np.sort(crop(frame, patch).reshape(-1, 3), axis=0)
    middle = levels[(len(levels) - 1) // 2].astype(np.float32) + levels[len(levels) // 2]
    return np.asarray(middle / 2, np.float32)


def colour_share(frame: Frame, patch: Box, colour: Sequence[float], tolerance: float) -> float:
    """Of the patch's pixels, those that have this colour."""
    distances = np.linalg.norm(crop(frame, patch) - np.array(colour, np.float32), axis=2)
    return float((distances <= tolerance).mean())


def spot_colours(frame: Frame, tiles: Sequence[Box], spot: Area) -> Floats:
    """The mean colour of the same part of each tile."""
    return np.array([cv2.mean(crop(frame, tile.part(spot)))[:3] for tile in tiles], np.float32)


class Shade(NamedTuple):
    rgb: Sequence[float]
    slack: float  # the share of a probe's tolerance that it is allowed


@lru_cache(maxsize=256)
def as_grabbed(colour: Colour, gain: float) -> tuple[Shade, ...]:
    """The ways in which a display may hand over a colour."""
    level = np.array(colour) / 255
    linear = _SRGB_TO_P3 @ np.where(level > 0.04045, ((level + 0.055) / 1.055) ** 2.4, level / 12.92)
    in_p3 = 255 * np.where(linear > 0.0031308, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear)
    brightened = [min(255, gain * channel) for channel in colour]
    return Shade(brightened, 1.0), Shade(in_p3.tolist(), _P3_SLACK)


class Faces(NamedTuple):
    """One entry for each tile."""

    names: list[str]
    distances: list[float]
    ambiguous: list[bool]
    gain: float = 1.0


class Palette:
    """Names for the colours of tiles. A display shifts them all, so that is measured on each frame."""

    def __init__(self, spec: TileSpec) -> None:
        tables = (spec.kinds.items(), spec.marks.items(), spec.looks.items())
        named = [(str(name), colour) for table in tables for name, shades in table for colour in shades]
        self._spec = spec
        self._names = np.array([name for name, _ in named], str)
        self._colours = _on_each_display([colour for _, colour in named])

    def faces(self, colours: Floats, frame: Frame, tiles: Sequence[Box]) -> Faces:
        """For each tile, its badge or else the nearest colour. An empty palette calls everything plain."""
        display, faces = self._nearest(colours)
        for name, spots in self._spec.badges.items() if tiles else ():
            shades = _on_each_display([spot.rgb for spot in spots])[display]
            misses = [
                np.linalg.norm(spot_colours(frame, tiles, spot.box) - wanted, axis=1) > spot.tolerance
                for spot, wanted in zip(spots, shades, strict=True)
            ]
            for at in np.flatnonzero(~np.any(misses, axis=0)).tolist():
                faces.names[at] = name
                faces.distances[at] = 0.0
        return faces

    def _nearest(self, colours: Floats) -> tuple[int, Faces]:
        count = len(colours)
        if not len(self._names):
            return 0, Faces(["plain"] * count, [0.0] * count, [False] * count)
        distances = _distances(colours, self._colours[:1])[0]
        display = 0
        if distances.min(axis=1).mean() > _TRUE_TO_COLOUR:
            on_each = _distances(colours, self._colours)
            display = self._likeliest_display(on_each)
            distances = on_each[display]
        names = self._names[distances.argmin(axis=1)]
        least = distances.min(axis=1)
        gain = _DISPLAYS[display][1]
        ambiguous = np.zeros(count, bool)
        if gain != 1:
            rivals = (distances < least[:, None] + _WASHED_OUT) & (self._names != names[:, None])
            ambiguous = rivals.any(axis=1)
            names = np.where((rivals & (self._names == "plain")).any(axis=1), "plain", names)
        return display, Faces(names.tolist(), least.tolist(), ambiguous.tolist(), gain)

    def _likeliest_display(self, distances: Floats) -> int:
        """`distances` are by display, tile and colour. A gain must explain most tiles as plain ones."""
        tolerance = self._spec.tolerance
        misfits = np.minimum(distances.min(axis=2), tolerance).mean(axis=1)
        to_plain = distances[:, :, self._names == "plain"].min(axis=2, initial=np.inf)
        is_possible = (to_plain < tolerance / 2).mean(axis=1) > 0.5
        gained = slice(len(_GAMMAS), None)
        misfits[gained] = np.where(is_possible[gained], misfits[gained] + _TRUE_TO_COLOUR, np.inf)
        return int(misfits.argmin())


def _distances(colours: Floats, palettes: Floats) -> Floats:
    """By display, tile and colour. Tiles run along the rows in memory, since numpy is slow on short ones."""
    gaps = palettes[:, :, :, None] - np.ascontiguousarray(colours.T)
    distances: Floats = np.sqrt((gaps * gaps).sum(axis=2))
    return distances.transpose(0, 2, 1)


def _on_each_display(colours: Sequence[Colour]) -> Floats:
    shades = np.array(colours, np.float32).reshape(1, -1, 3) / 255
    gammas, gains = np.array(_DISPLAYS).T[:, :, None, None]
    return np.asarray(255 * np.minimum(gains * shades**gammas, 1), np.float32)
