"""One frame, seen through a profile. Each question is worked out when it is first asked."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from tileworm.base.frame import Frame
from tileworm.base.geometry import Box, Point
from tileworm.board.model import KINDS, UNREADABLE, Board, Cell, Tile
from tileworm.profiles.schema import Anchor, Area, Probe, Profile, Role, State
from tileworm.vision.colours import Faces, Palette, Shade, as_grabbed, colour_share, patch_colour
from tileworm.vision.crop_memory import KnownCrops
from tileworm.vision.crops import Cutter, face_colours
from tileworm.vision.general.gems import kind_by_colour
from tileworm.vision.general.lens import Lens
from tileworm.vision.general.letters import SAME_FACE
from tileworm.vision.grid import Grid, carried
from tileworm.vision.naming import Doubt, Namer
from tileworm.vision.presence import Presence
from tileworm.vision.shapes import Floats, Shapes
from tileworm.vision.templates import NO_LETTER_BELOW, Match

NEW_FACE = "?"
_ONLY_STATE = {"playing": State(board=True, role="playing")}
_LEAST_READABLE_SHARE = 0.6
_LEAST_FILLED = 0.6  # a few letters among holes are no evidence of a board
_FAR = 1.5  # tolerances from the nearest kind, beyond which it is no use even as a guess
_SMALLEST_LETTER = 0.58  # of the usual height: a lower-case e, or a tile of two letters, has more
_USUAL_LETTER_HEIGHT = 0.6  # of the letter area


@dataclass(frozen=True)
class Placement:
    """Where the game's picture and its tiles lie in frames of one size."""

    picture: Box
    grid: Grid | None
    letter_area: Area
    gain: float = 1.0  # how much brighter the frames are than the profile's colours, as under HDR
    grid_sure: bool = True

    @cached_property
    def letter_boxes(self) -> list[Box]:
        return [box.part(self.letter_area) for box in self.grid.boxes] if self.grid else [self.picture]

    @cached_property
    def cutter(self) -> Cutter:
        return Cutter(self.letter_boxes)

    @cached_property
    def pixel_boxes(self) -> list[tuple[int, int, int, int]]:
        return [box.rounded() for box in self.grid.boxes] if self.grid else []


@lru_cache(maxsize=1024)
def _tile_of(
    cell: Cell,
    box: tuple[int, int, int, int],
    letters: str,
    face: str,
    is_kind: bool,
    match: Match,
    sure: bool,
) -> Tile:
    """Most tiles of a frame are those of the last."""
    return Tile(
        *cell,
        letters=letters,
        kind=face if is_kind else "plain",
        marks=() if is_kind else (face,),
        box=box,
        confidence=round(min(max(match.score, 0.0), 1.0), 3),
        sure=sure,
        runner_up=None if sure else match.runner_up or None,
    )


class Scene:
    def __init__(
        self, frame: Frame, profile: Profile, placement: Placement, namer: Namer, palette: Palette
    ) -> None:
        self.frame = frame
        self.profile = profile
        self.placement = placement
        self.grid = placement.grid
        self.cells = placement.grid.cells if placement.grid else ()
        self.namer = namer
        self._palette = palette

    def twin(self, frame: Frame | None = None) -> "Scene":
        """This frame, or another of its size, seen in the same way. Another thread may use it."""
        frame = self.frame if frame is None else frame
        return Scene(frame, self.profile, self.placement, self.namer.twin(), self._palette)

    def area(self, box: Box, anchor: Anchor) -> Box | None:
        """A box of the profile's, in this frame. None if it hangs on a board that isn't there."""
        if anchor == "frame":
            return carried(box, Box(0, 0, *(self.profile.size or (1, 1))), self.placement.picture)
        if self.grid and self.profile.grid.box:
            return carried(box, Box(*self.profile.grid.box), self.grid.box)
        return None

    def button(self, name: str) -> Point | None:
        button = self.profile.buttons[name]
        area = self.area(Box(*button.at, 0, 0), button.anchor)
        return area and area.centre

    def probe_colour(self, name: str) -> Floats | None:
        patch = self.patch(name)
        return None if patch is None else patch_colour(self.frame, patch)

    def probe_matches(self, name: str) -> bool:
        probe = self.profile.probes[name]
        patch = self.patch(name)
        shades = self._shades(probe)
        if patch is None:
            return False
        if probe.share is None:
            seen = patch_colour(self.frame, patch).tolist()
            return any(math.dist(seen, shade) <= slack * probe.tolerance for shade, slack in shades)
        return any(
            colour_share(self.frame, patch, shade, slack * probe.tolerance) >= probe.share
            for shade, slack in shades
        )

    def _shades(self, probe: Probe) -> Sequence[Shade]:
        if probe.like:
            colour = self.probe_colour(probe.like)
            return [] if colour is None else [Shade(colour.tolist(), 1.0)]
        return as_grabbed(probe.rgb, self.placement.gain) if probe.rgb else []

    def patch(self, probe_name: str) -> Box | None:
        probe = self.profile.probes[probe_name]
        (x, y), radius = probe.at, probe.radius
        return self.area(Box(x - radius, y - radius, 2 * radius, 2 * radius), probe.anchor)

    @cached_property
    def states(self) -> dict[str, State]:
        """The profile's states, with dialogs first: one may leave the board behind it in view."""
        states = self.profile.states
        if not any(state.role == "playing" for state in states.values()):
            states = states | _ONLY_STATE

        def turn(state: State) -> tuple[bool, int]:
            """A state that has all of another's probes, and more, is the more exact."""
            more_exact = sum(set() < set(state.probes) < set(other.probes) for other in states.values())
            return state.role == "playing", more_exact

        return dict(sorted(states.items(), key=lambda named: turn(named[1])))

    @cached_property
    def state(self) -> str | None:
        """The name of the screen, or None for one that the profile doesn't know."""
        for name, state in self.states.items():
            probes_match = all(self.probe_matches(probe) for probe in state.probes)
            if probes_match and (state.board is None or state.board == self.shows_board):
                return name
        return None

    @property
    def role(self) -> Role | None:
        return None if self.state is None else self.states[self.state].role

    @property
    def is_dialog(self) -> bool:
        """Any known screen other than the board's."""
        return self.role not in (None, "playing")

    @property
    def is_known_by_probes(self) -> bool:
        """Whether probes, and not the board alone, say that this profile's game is in play."""
        return all(state.probes for state in self.states.values() if state.role == "playing")

    @cached_property
    def crops(self) -> Frame:
        """The letter area of each of `cells`."""
        return self.placement.cutter.cut(self.frame)

    @cached_property
    def colours(self) -> Floats:
        return face_colours(self.crops)

    @cached_property
    def shapes(self) -> Shapes:
        return self._known_crops.shapes()

    @cached_property
    def faces(self) -> dict[Cell, str | None]:
        """Each tile's kind, mark or look. For an unknown colour NEW_FACE, or None with no clear letter."""
        return {
            cell: self._known_faces[at] or (NEW_FACE if self.matches[at].sure else None)
            for at, cell in enumerate(self.cells)
        }

    @cached_property
    def glance(self) -> list[Match]:
        """The letter of each of `cells`, by templates alone."""
        return self.namer.glance(self._known_crops, self.shapes)

    @cached_property
    def matches(self) -> list[Match]:
        """The letter of each of `cells`, whatever its colour. The network has its say on doubtful ones."""
        matches = list(self.glance)
        unsettled = [at for at, match in enumerate(matches) if not self.namer.settles(match)]
        if not unsettled or self.presence is None or not self.presence.shows_board:
            return matches
        needless = self.presence.blank | self.presence.holes | self.presence.lit
        if asked := [at for at in unsettled if not needless[at]]:
            second = self.namer.second_look(self.lens, self._doubts(asked), [matches[at] for at in asked])
            for at, match in zip(asked, second, strict=True):
                matches[at] = match
        return matches

    @cached_property
    def holes(self) -> frozenset[Cell]:
        """The cells that hold no tile. In a game that refills, they are there only while tiles fall."""
        flags = self.presence.holes.tolist() if self.presence else []
        return frozenset(cell for cell, is_hole in zip(self.cells, flags, strict=True) if is_hole)

    @cached_property
    def board(self) -> Board | None:
        """A tile is sure if its letter is. On a new colour, its kind is a guess: see `kind_is_sure`."""
        if self.grid is None:
            return None
        tiles = [self._tile(at) for at, cell in enumerate(self.cells) if cell not in self.holes]
        readable = sum(tile.letters != UNREADABLE for tile in tiles)
        if not tiles or (readable < _LEAST_READABLE_SHARE * len(tiles) and not self.shows_board):
            return None
        return Board(self.grid.layout, tuple(tiles), self.grid.high)

    def kind_is_sure(self, cell: Cell) -> bool:
        at = self.cells.index(cell)
        return self._known_faces[at] is not None and not self.nearest_faces.ambiguous[at]

    @cached_property
    def known_share(self) -> float:
        """Of the tiles, those that are read or lit up, and at most as many legible ones of new colours."""
        if (presence := self.presence) is None:
            return 0.0
        known = np.count_nonzero(presence.familiar | presence.lit)
        new = np.count_nonzero(presence.legible & ~presence.familiar)
        tiles = len(self.cells) - len(self.holes)
        return float((known + min(new, known)) / max(tiles, _LEAST_FILLED * len(self.cells)))

    @property
    def shows_board(self) -> bool:
        """Whether a board is in view: its tiles may be selected or gone, but no dialog is over it."""
        return self.shows_selection or (self.presence is not None and self.presence.shows_board)

    @cached_property
    def shows_selection(self) -> bool:
        """Some tiles selected and the rest in known colours: no letter need be read to know the board."""
        if "selected" not in self.profile.tiles.looks:
            return False
        return 0 < self._known_faces.count("selected") < len(self.cells) and all(self._known_faces)

    @cached_property
    def presence(self) -> Presence | None:
        if self.grid is None:
            return None
        return Presence(
            frame=self.frame,
            grid=self.grid,
            spec=self.profile.tiles,
            crops=self.crops,
            colours=self.colours,
            matches=self.glance,
            undersized=self.shapes.heights < _SMALLEST_LETTER * self.namer.usual_height,
            faces=self._known_faces,
            usual_contrast=self.namer.usual_contrast,
            finds_holes=not self.is_known_by_probes,  # there, a blank cell is waiting for its tile
        )

    @cached_property
    def lens(self) -> Lens:
        """For the steps of the general reader, on this scene's grid."""
        assert self.grid is not None
        is_read = np.array([match.sure for match in self.glance]) & self.shapes.vectors.any(axis=1)
        height = np.median(self.shapes.heights[is_read]) if is_read.any() else _USUAL_LETTER_HEIGHT
        return Lens.on_grid(self.frame, self.grid, float(height) * self.placement.letter_boxes[0].h)

    @cached_property
    def nearest_faces(self) -> Faces:
        return self._palette.faces(self.colours, self.frame, self.grid.boxes if self.grid else ())

    @cached_property
    def _known_crops(self) -> KnownCrops:
        return self.namer.memory.recall(self.crops, self.profile.tiles.ink)

    @cached_property
    def _known_faces(self) -> list[str | None]:
        faces = self.nearest_faces
        tolerance = self.profile.tiles.tolerance
        pairs = zip(faces.names, faces.distances, strict=True)
        return [name if distance <= tolerance else None for name, distance in pairs]

    @cached_property
    def _usual_colour(self) -> Floats:
        plain = np.array([face == "plain" for face in self._known_faces])
        return np.asarray(np.median(self.colours[plain] if plain.any() else self.colours, axis=0))

    def _doubts(self, places: list[int]) -> list[Doubt]:
        twins = sum(map(self.namer.is_twin, self.glance))
        is_exactly_drawn = 2 * twins >= len(self.cells) - len(self.holes)
        is_plain = np.linalg.norm(self.colours - self._usual_colour, axis=1) < SAME_FACE
        boxes = self.placement.letter_boxes
        return [
            Doubt(self.cells[at], boxes[at].centre, self.crops[at], is_exactly_drawn and bool(is_plain[at]))
            for at in places
        ]

    def _tile(self, at: int) -> Tile:
        spec = self.profile.tiles
        match = self.matches[at]
        face = self._known_faces[at] or self._guessed_face(at)
        # A look, such as "selected", hides the kind, unless the game has only one.
        sure = match.sure and (face not in spec.looks or len(spec.kinds) + len(spec.marks) == 1)
        if face in spec.looks:
            face = "plain"
        letters = spec.as_played(match.label if match.score >= NO_LETTER_BELOW else UNREADABLE)
        is_kind = face in KINDS and face not in spec.marks
        return _tile_of(self.cells[at], self.placement.pixel_boxes[at], letters, face, is_kind, match, sure)

    def _guessed_face(self, at: int) -> str:
        """For a new colour: a kind of the profile's that is nearly it, or else what its hue usually means."""
        spec = self.profile.tiles
        nearest = self.nearest_faces.names[at]
        if self.nearest_faces.distances[at] <= _FAR * spec.tolerance:
            return "plain" if nearest in spec.looks else nearest
        has_gems = self.grid is not None and self.grid.is_staggered and self.matches[at].sure
        return (has_gems and kind_by_colour(self.colours[at], self._usual_colour)) or "plain"
