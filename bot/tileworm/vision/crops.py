"""Cutting every tile out of a frame at once, at one size."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from tileworm.base.frame import Frame
from tileworm.base.geometry import Box
from tileworm.profiles.schema import Ink

CROP_SIDE = 40


class Cutter:
    """Made once for a set of boxes, and then cheap for each frame."""

    def __init__(self, boxes: Sequence[Box]) -> None:
        x, y, w, h = np.array(boxes, np.float32).T[:, :, None]
        # Sampling skips pixels when it shrinks by much, so large tiles are averaged down first.
        self._shrink = max(1, round(float(w.min()) / CROP_SIDE))
        steps = (np.arange(CROP_SIDE, dtype=np.float32) + 0.5) / CROP_SIDE
        xs, ys = (x + w * steps) / self._shrink - 0.5, (y + h * steps) / self._shrink - 0.5
        grids = np.broadcast_arrays(xs[:, None, :], ys[:, :, None])
        # One long row for each crop, since OpenCV pays for every row.
        map_x, map_y = (np.ascontiguousarray(grid).reshape(len(boxes), -1) for grid in grids)
        self._maps = map_x, map_y

    def cut(self, frame: Frame) -> Frame:
        """Count × side × side × RGB."""
        source: cv2.typing.MatLike = frame
        if 1 < self._shrink <= min(frame.shape[:2]):
            source = cv2.resize(
                frame, None, fx=1 / self._shrink, fy=1 / self._shrink, interpolation=cv2.INTER_AREA
            )
        strip = cv2.remap(source, *self._maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(strip, np.uint8).reshape(-1, CROP_SIDE, CROP_SIDE, 3)


def resized_crop(pixels: Frame) -> Frame:
    return np.asarray(cv2.resize(pixels, (CROP_SIDE, CROP_SIDE), interpolation=cv2.INTER_AREA), np.uint8)


def face_colours(crops: Frame) -> NDArray[np.float32]:
    """Each crop's median colour, which its letter, arrows and sparks don't move."""
    samples = crops[:, 2::5, 2::5].reshape(len(crops), -1, 3).transpose(0, 2, 1)
    return np.sort(samples, axis=2, kind="stable")[:, :, samples.shape[2] // 2].astype(np.float32)


def dark_on_light(crops: Frame, ink: Ink) -> Frame:
    """With "any" ink, a pixel is as dark as it is unlike its tile's face, which also suits blue on green."""
    if ink != "any":
        return crops if ink == "dark" else ~crops
    faces = face_colours(crops).astype(np.int16)[:, None, None]
    return np.asarray(255 - np.abs(crops - faces).max(axis=3, keepdims=True), np.uint8).repeat(3, axis=3)
