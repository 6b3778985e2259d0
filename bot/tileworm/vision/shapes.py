"""From tile crops to letter shapes that can be compared, whatever their colour, place and size.

All crops are stacked into one tall strip, so that each step is a single call for the whole board.
"""

from typing import NamedTuple, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from tileworm.base.frame import Frame
from tileworm.profiles.schema import Ink
from tileworm.vision.crops import CROP_SIDE, dark_on_light

Floats: TypeAlias = NDArray[np.float32]
OTHER_WAYS = 3
_SHAPE_SIDE = 24
_POOL = 4
_LEAST_CONTRAST = 30
_FACE_QUANTILE = 0.595  # above the median, since a bold letter can fill half of its crop
_RIM = 8  # pixels of a crop, in which the darkest may be the tile's border
_THIN_RIM = 6
_FURTHEST_LETTER = 0.33  # of a crop, from its middle
_LEAST_PIECE = 0.15  # of the largest blob's area; less is a speck
_SOLID = 96  # of 255: low enough for a serif font's hairlines


class Shapes(NamedTuple):
    """One row for each crop. A crop without a letter has a vector of zeros."""

    vectors: Floats  # of length 1, so that a dot product is a correlation
    aspects: Floats  # log of width over height
    centres: Floats  # x and y of the letter, as fractions of the crop
    heights: Floats  # of the letter, as a fraction of the crop
    accented: NDArray[np.bool_]  # whether a small mark stands above the letter

    def at(self, places: list[int]) -> "Shapes":
        return Shapes._make(field[places] for field in self)


def shapes_of(crops: Frame, ink: Ink) -> Shapes:
    return _shapes(_ink_strength(crops, ink))


def contrasts_of(crops: Frame) -> Floats:
    """How far the middle of each crop ranges, in the channel where that is furthest."""
    middles = (
        crops[:, _THIN_RIM:-_THIN_RIM, _THIN_RIM:-_THIN_RIM].reshape(len(crops), -1, 3).transpose(0, 2, 1)
    )
    return np.asarray(np.ptp(np.ascontiguousarray(middles), axis=2).max(axis=1), np.float32)


def other_shapes_of(crops: Frame, ink: Ink) -> Shapes:
    """`OTHER_WAYS` more shapes for each crop, way by way, for tiles on which the usual way fails."""
    strength = _ink_strength(crops, ink)
    strip = strength.reshape(-1, CROP_SIDE)
    # Facets, chains and cracks are paler than the letter, or thinner.
    darkest = cv2.addWeighted(strip, 2, strip, 0, -255)
    thickest = cv2.morphologyEx(strip, cv2.MORPH_OPEN, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (3, 3)))
    both = cv2.medianBlur(cv2.addWeighted(thickest, 1.8, thickest, 0, -180), 3)
    other_ink = _ink_strength(crops, "any").reshape(strip.shape)
    ways = np.asarray(np.concatenate([darkest, both, other_ink]), np.uint8)
    return _shapes(ways.reshape(-1, CROP_SIDE, CROP_SIDE))


def brightest_channel(pixels: Frame) -> NDArray[np.uint8]:
    """In place of grey, in which a red or green face is as dark as its letter."""
    red, green, blue = cv2.split(pixels)
    return np.asarray(cv2.max(cv2.max(red, green), blue), np.uint8)


def _shapes(strength: NDArray[np.uint8]) -> Shapes:
    letters, boxes, accented = _isolate_letters(strength)
    left, top, width, height = boxes.T
    vectors = _describe(_centre_and_scale(letters, boxes))
    centres = np.stack([left + width / 2, top + height / 2], axis=1) / CROP_SIDE
    return Shapes(vectors, np.log(width / height), centres.astype(np.float32), height / CROP_SIDE, accented)


def _ink_strength(crops: Frame, ink: Ink) -> NDArray[np.uint8]:
    """0 on the tile's face and 255 on its darkest ink."""
    bright = brightest_channel(dark_on_light(crops, ink).reshape(-1, CROP_SIDE, 3)).reshape(crops.shape[:3])
    levels = np.sort(bright[:, 1::3, 1::3].reshape(len(crops), -1), axis=1, kind="stable")
    face = levels[:, int(_FACE_QUANTILE * levels.shape[1])]
    darkest = bright[:, _RIM:-_RIM, _RIM:-_RIM].min(axis=(1, 2))
    contrast = face.astype(np.float32) - darkest
    gain = np.where(contrast >= _LEAST_CONTRAST, 255 / np.maximum(contrast, 1), 0).astype(np.float32)
    depth = (face[:, None, None] - np.minimum(bright, face[:, None, None])) * gain[:, None, None]
    return np.asarray(cv2.convertScaleAbs(depth.reshape(-1, CROP_SIDE)), np.uint8).reshape(bright.shape)


def _isolate_letters(strength: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], Floats, NDArray[np.bool_]]:
    """The strip with borders, dots and specks wiped, each crop's box of what is left, and its accent."""
    count = len(strength)
    solid = (strength > _SOLID).view(np.uint8)
    solid[:, -1] = 0  # keeps one crop's blobs from joining the next one's
    _, labels, stats, _ = cv2.connectedComponentsWithStats(solid.reshape(-1, CROP_SIDE), connectivity=8)
    x, strip_y, w, h, area = np.asarray(stats, np.int32).T
    crop, y = np.divmod(strip_y, CROP_SIDE)
    off_centre = np.maximum(abs(x + w / 2 - CROP_SIDE / 2), abs(y + h / 2 - CROP_SIDE / 2))
    keep = (off_centre < _FURTHEST_LETTER * CROP_SIDE) & (h < CROP_SIDE - 1)
    largest = np.zeros(count, np.int32)
    np.maximum.at(largest, crop[keep], area[keep])
    is_accent = (abs(x + w / 2 - CROP_SIDE / 2) < 4) & (y > 0) & (y + h < 0.33 * CROP_SIDE)
    is_accent &= (area >= 0.04 * largest[crop]) & (area < 0.3 * largest[crop])
    keep = (keep & (area >= _LEAST_PIECE * largest[crop])) | is_accent

    corners = np.full((count, 4), CROP_SIDE, np.int32)  # left, top, and right and bottom negated
    np.minimum.at(corners, crop[keep], np.stack([x, y, -x - w, -y - h], axis=1)[keep])
    corners[largest == 0] = (0, 0, -CROP_SIDE, -CROP_SIDE)
    boxes = np.hstack([corners[:, :2], -corners[:, 2:] - corners[:, :2]]).astype(np.float32)
    accented = np.zeros(count, bool)
    accented[crop[is_accent]] = True
    near_letter = cv2.dilate(
        keep.view(np.uint8).take(np.asarray(labels, np.int32)), np.ones((3, 3), np.uint8)
    )
    return strength.reshape(-1, CROP_SIDE) * np.asarray(near_letter, np.uint8), boxes, accented


def _centre_and_scale(strip: NDArray[np.uint8], boxes: Floats) -> NDArray[np.uint8]:
    """Each letter filling its square. Narrow ones are stretched only in part, so that I stays a line."""
    left, top, width, height = boxes.T[:, :, None]
    steps = np.linspace(-0.62, 0.62, _SHAPE_SIDE, dtype=np.float32)
    span = np.maximum(width, np.sqrt(width * height) * 0.9)
    first_rows = np.arange(len(boxes), dtype=np.float32)[:, None] * CROP_SIDE
    xs = left + width / 2 - 0.5 + steps * span
    ys = first_rows + np.clip(top + height / 2 - 0.5 + steps * height, -1, CROP_SIDE - 1)
    map_x = np.repeat(xs, _SHAPE_SIDE, axis=0)
    map_y = np.repeat(ys.reshape(-1, 1), _SHAPE_SIDE, axis=1)
    return np.asarray(cv2.remap(strip, map_x, map_y, cv2.INTER_LINEAR), np.uint8)


def _describe(strip: NDArray[np.uint8]) -> Floats:
    """How much edge faces each of eight ways, in each part of the square.

    Edges change far less with a font's weight than the ink itself does.
    """
    across, down = (cv2.Sobel(strip, cv2.CV_16S, dx, 1 - dx) for dx in (1, 0))
    rising, falling = cv2.addWeighted(across, 0.7, down, 0.7, 0), cv2.addWeighted(across, 0.7, down, -0.7, 0)
    # Taking off the edge at right angles leaves each direction only what is nearly its own.
    sharpened = [
        cv2.addWeighted(edge, sign / 4, np.abs(other), -0.2, 0, dtype=cv2.CV_8U)
        for edge, other in ((across, down), (down, across), (rising, falling), (falling, rising))
        for sign in (1, -1)
    ]
    planes = cv2.blur(cv2.vconcat(sharpened), (3, 3))
    pooled = cv2.resize(planes, None, fx=1 / _POOL, fy=1 / _POOL, interpolation=cv2.INTER_AREA)
    count = len(strip) // _SHAPE_SIDE
    vectors = np.sqrt(np.asarray(pooled, np.float32).reshape(8, count, -1).transpose(1, 0, 2)).reshape(
        count, -1
    )
    vectors -= vectors.mean(axis=1, keepdims=True)
    unit: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
    return unit
