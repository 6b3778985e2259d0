"""Naming a game's letters: by templates, and by the network for the tiles that those leave in doubt."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from statistics import mode
from typing import NamedTuple

import numpy as np

from tileworm.base.frame import Frame
from tileworm.base.geometry import Box, Point
from tileworm.board.model import UNREADABLE, Cell
from tileworm.board.scripts import Script, in_script, script_of
from tileworm.profiles.glyph_set import Glyph
from tileworm.vision.crop_memory import CropMemory, KnownCrops
from tileworm.vision.crops import Cutter, face_colours, resized_crop
from tileworm.vision.general import sampling
from tileworm.vision.general.alphabets import in_their_alphabet
from tileworm.vision.general.lens import Lens
from tileworm.vision.general.letters import Letters, by_elimination, name_each
from tileworm.vision.shapes import Floats, Shapes, contrasts_of, shapes_of
from tileworm.vision.templates import CLEAR_SCORE, SAME_DRAWING, Match, Templates, glyph_shapes, likeness

_BEYOND_DOUBT = 0.955
_BEYOND_DOUBT_AS_U = 0.975  # a pixel font's V is a very good likeness of a U
_FONTS_CAN_READ = 0.8  # the share of a game's own glyphs; with fewer, its letters are not what they seem
_SHORTER = 0.87
_AT_THE_EDGE = 0.47  # from the middle of a crop
_NETWORK_OBJECTS = 0.5
_NEARLY_SURE = 0.9
_NEARLY_CLEAR = 0.75
_FAINT_LIKENESS = 0.7
_OVERRULES = 0.99
_THIRD_COLOUR = 30
_MARKED_SHARE = 0.08
_MOST_REMEMBERED = 2000
_LETTER_BLOB = 0.72
_BLOB_MARGIN = 1.7
_MOST_BLOBS = 600  # OpenCV's remap takes strips of under 32,768 rows
_DOTTED_I = "İ"
_NOTHING = Letters(UNREADABLE, 0.0, False)


class Doubt(NamedTuple):
    """A tile for the network."""

    cell: Cell
    centre: Point
    crop: Frame
    is_plain: bool  # drawn just like the tiles that the game's glyphs were cut from


class Namer:
    def __init__(self, glyphs: Sequence[Glyph], lower_case: bool = False) -> None:
        self.memory = CropMemory()
        self._glyphs = tuple(glyphs)
        self._fonts = [glyph for glyph in glyphs if glyph.from_font]
        self._own = [glyph for glyph in glyphs if not glyph.from_font]
        self._vouched_for = [at for at, glyph in enumerate(self._own) if glyph.is_vouched_for]
        self._lower_case = lower_case
        self._opinions: dict[bytes, Letters] = {}

    def twin(self) -> "Namer":
        """One that another thread may use."""
        twin = copy(self)
        twin.memory = CropMemory()
        twin._opinions = dict(self._opinions)
        return twin

    @cached_property
    def templates(self) -> Templates:
        return Templates(self._glyphs)

    @property
    def knows_game(self) -> bool:
        """Whether any glyph was cut from the game itself."""
        return bool(self._own)

    @cached_property
    def usual_contrast(self) -> float | None:
        if not self._own:
            return None
        return float(np.median(contrasts_of(np.stack([resized_crop(glyph.pixels) for glyph in self._own]))))

    @cached_property
    def usual_centres(self) -> dict[str, Floats]:
        """Where in its crop each letter of the game lies."""
        return {glyph.label: self._own_shapes.centres[at] for at, glyph in enumerate(self._own)}

    @cached_property
    def usual_heights(self) -> dict[str, float]:
        return {glyph.label: float(self._own_shapes.heights[at]) for at, glyph in enumerate(self._own)}

    @cached_property
    def usual_height(self) -> float:
        """Of the game's letters, as a fraction of their crops. 0 while none is known."""
        return float(np.median(self._own_shapes.heights)) if self._own else 0.0

    def glance(self, known: KnownCrops, shapes: Shapes) -> list[Match]:
        """By templates alone, less the certainty that a clipped letter, a dot or an accent takes away."""
        matches = self.templates.read(known, shapes)
        if not self._own:
            return matches
        is_clipped = abs(shapes.centres[:, 1] - 0.5) + shapes.heights / 2 > _AT_THE_EDGE
        for at in np.flatnonzero(is_clipped & (shapes.heights < 1)).tolist():
            if matches[at].score < _BEYOND_DOUBT:  # an E without its foot is a good F
                matches[at] = matches[at]._replace(sure=False)
        for at, match in enumerate(matches) if self._lower_case else ():
            if match.label == "L" and shapes.accented[at] and "L" not in self._accented:
                matches[at] = match._replace(label="I", runner_up="L", sure=False)
            # An i whose dot was missed is a perfect l, but for its height.
            elif match.label == "L" and shapes.heights[at] < _SHORTER * self.usual_heights.get("L", np.inf):
                matches[at] = match._replace(sure=False, score=min(match.score, CLEAR_SCORE))
        if self._script != "LATIN":
            matches = [_as_letter_of(self._script, match) for match in matches]
        for at in np.flatnonzero(shapes.accented).tolist():
            if matches[at].label not in self._accented:
                matches[at] = matches[at]._replace(sure=False, runner_up="")
        return self._as_vouched_for(matches, shapes) if self._vouched_for else matches

    def _as_vouched_for(self, matches: list[Match], shapes: Shapes) -> list[Match]:
        """A tile is what a person has called its double, unless another of the game's glyphs is nearer."""
        alike = likeness(shapes, self._own_shapes)
        for at, scores in enumerate(alike):
            best = max(self._vouched_for, key=lambda place: scores[place])
            label, score = self._own[best].label, float(scores[best])
            rivals = [scores[place] for place, glyph in enumerate(self._own) if glyph.label != label]
            if score >= SAME_DRAWING and score >= max(rivals, default=0):
                matches[at] = Match(label, score, "", score, sure=True)
        return matches

    def settles(self, match: Match) -> bool:
        """Once a game's own glyphs are known, a tile that is none of them may be a look-alike."""
        least = _BEYOND_DOUBT_AS_U if match.label == "U" else _BEYOND_DOUBT
        return match.sure and (match.score >= least or not self._own)

    def is_twin(self, match: Match) -> bool:
        return match.score >= _BEYOND_DOUBT and match.label in self.usual_centres

    def second_look(self, lens: Lens, doubts: Sequence[Doubt], matches: Sequence[Match]) -> list[Match]:
        """`matches` with the network's say. It is asked once about each crop."""
        if not self._is_readable:
            return list(matches)
        if len(self._opinions) > _MOST_REMEMBERED:
            self._opinions.clear()
        keys = [doubt.crop.tobytes() for doubt in doubts]
        new = {key: doubt for key, doubt in zip(keys, doubts, strict=True) if key not in self._opinions}
        if new:
            opinions = self._ask(lens, list(new.values()))
            self._opinions |= {key: opinions.get(doubt.cell, _NOTHING) for key, doubt in new.items()}
        return [
            _agreed(match, self._opinions[key], _is_marked(doubt.crop))
            for match, key, doubt in zip(matches, keys, doubts, strict=True)
        ]

    def letters_among(self, frame: Frame, blobs: sampling.Floats) -> sampling.Ints:
        """The places of the blobs that look like this game's letters, the clearest first."""
        boxes = []
        for x, y, w, h in blobs[:_MOST_BLOBS].tolist():
            side = _BLOB_MARGIN * max(h, 0.8 * w)
            boxes.append(Box(x - side / 2, y - side / 2, side, side))
        shapes = shapes_of(Cutter(boxes).cut(frame), "any")
        scores = self.templates.scores(shapes).max(axis=1)
        return np.argsort(-scores, kind="stable")[: np.count_nonzero(scores >= _LETTER_BLOB)]

    def _ask(self, lens: Lens, doubts: Sequence[Doubt]) -> dict[Cell, Letters]:
        sightings = lens.look_at((doubt.cell, doubt.centre) for doubt in doubts)
        tiles = [sighting for sighting in sightings if sighting.has_text or self._script != "LATIN"]
        plain = {doubt.cell for doubt in doubts if doubt.is_plain}
        known = self.usual_centres.keys()
        as_a_to_z = [
            by_elimination(letters, tile, known if tile.cell in plain else (), self._lower_case)
            for tile, letters in zip(tiles, name_each(tiles, lens, self._lower_case), strict=True)
        ]
        named = in_their_alphabet(as_a_to_z, tiles, lens, known)
        if self._lower_case and _DOTTED_I not in known:  # seen alone, a small i passes for that capital
            pairs = zip(as_a_to_z, named, strict=True)
            named = [a_to_z if _DOTTED_I in (own.text, own.runner_up) else own for a_to_z, own in pairs]
        return {tile.cell: letters for tile, letters in zip(tiles, named, strict=True)}

    @cached_property
    def _script(self) -> Script:
        """That of most of the game's own glyphs."""
        return mode([script_of(glyph.label[0]) for glyph in self._own] or ["LATIN"])

    @cached_property
    def _own_shapes(self) -> Shapes:
        return glyph_shapes(self._own)

    @cached_property
    def _accented(self) -> set[str]:
        """The letters that may have a mark above them."""
        marked = {glyph.label for at, glyph in enumerate(self._own) if self._own_shapes.accented[at]}
        return marked | ({"I", "J"} if self._lower_case else set())

    @cached_property
    def _is_readable(self) -> bool:
        """False for a script of the game's own, which the network would take for letters that it knows."""
        if not self._own or not self._fonts:
            return True
        fonts = Templates(self._fonts)
        agreed = [
            glyph.label in (match.label, match.runner_up)
            for glyph, match in zip(self._own, fonts.match(self._own_shapes), strict=True)
            if glyph.label in fonts.labels
        ]
        return sum(agreed) >= _FONTS_CAN_READ * len(agreed)


def _as_letter_of(script: Script, match: Match) -> Match:
    """The fonts' templates are Latin, so they can name only the letters that look like Latin ones."""
    if match.label == UNREADABLE or script_of(match.label[0]) == script:
        return match
    return match._replace(label=in_script(match.label, script) or match.label, sure=False)


def _agreed(match: Match, network: Letters, is_marked: bool) -> Match:
    """A tile is sure if one of the two is, and the other has nothing better to offer.

    A line or a spark can make one letter a fair likeness of another, so a marked tile needs more.
    """
    if network.sure and not network.text.isascii() and not is_marked:  # which no font's template has
        return Match(network.text, max(match.score, CLEAR_SCORE), match.label, 0.0, sure=True)
    if network.text == UNREADABLE and match.score < _FAINT_LIKENESS and not is_marked:
        return match._replace(score=0.0, sure=False)  # a wildcard or a picture is not worth a guess
    if not match.runner_up:  # in doubt for a mark that the network can't name, and it stays so
        return match._replace(label=network.text) if network.sure and not match.sure else match
    if network.text == match.label or {network.text, match.label} == {"Q", "Qu"}:
        is_nearly_clear = match.score >= _NEARLY_CLEAR and not match.is_tied
        is_backed = network.confidence >= _NEARLY_SURE
        sure = network.sure or (is_nearly_clear and is_backed) or (match.sure and not is_marked)
        label = network.text if network.sure else match.label
        return match._replace(label=label, sure=sure, score=max(match.score, CLEAR_SCORE if sure else 0))
    if network.confidence < _NETWORK_OBJECTS:
        return match._replace(sure=match.sure and not is_marked)
    if match.sure and not network.sure:
        return match._replace(sure=False, runner_up=network.text)
    is_near_miss = network.text == match.runner_up or network.runner_up == match.label
    is_plausible = not is_marked and (is_near_miss or not match.sure)
    sure = network.sure and (is_plausible or len(network.text) > 1 or network.confidence >= _OVERRULES)
    return Match(network.text, min(network.confidence, CLEAR_SCORE), match.label, 0.0, sure)


def _is_marked(crop: Frame) -> bool:
    """Whether something of a third colour, neither face nor ink, lies over the middle of a tile."""
    pixels = crop[8:-8:2, 8:-8:2].reshape(-1, 3) - face_colours(crop[None])[0]
    ink = pixels[np.linalg.norm(pixels, axis=1).argmax()]
    aside = np.linalg.norm(np.cross(pixels, ink), axis=1) / (np.linalg.norm(ink) + 1)
    return bool((aside > _THIRD_COLOUR).mean() > _MARKED_SHARE)
