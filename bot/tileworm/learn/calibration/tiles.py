"""Learning a game's tiles: their letters, their kinds, and how they look when selected."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import get_args

from tileworm.base.errors import BadInput
from tileworm.base.frame import Frame, bounds
from tileworm.base.geometry import Box
from tileworm.board.fixes import parse_cell
from tileworm.board.model import KINDS, Board, Cell
from tileworm.board.tile_text import mark_named
from tileworm.games.scoring import default_game, game_or_blank
from tileworm.learn.calibration.state import Calibration
from tileworm.learn.teaching import faces
from tileworm.learn.teaching.faces import PLAIN, SAME_SHADE, SELECTED, Face
from tileworm.learn.teaching.first_profile import column_heights, first_profile
from tileworm.learn.teaching.letters import (
    SAME_LETTER,
    Labelled,
    contradictions,
    inks_of,
    new_samples,
    plain_q,
)
from tileworm.profiles.glyph_set import Glyph
from tileworm.profiles.schema import Look, Profile, TileSpec
from tileworm.vision.general.reader import read_frame
from tileworm.vision.grid import Grid, carried
from tileworm.vision.scene import NEW_FACE, Scene
from tileworm.vision.templates import glyph_shapes, likeness

_MOST_NAMED = 8


def parse_kinds(texts: Sequence[str], board: Board, game: str) -> dict[Cell, Face]:
    """Each is `COL,ROW=NAME`. What is no kind of the contract's, and no look, is one of the game's marks."""
    named = {}
    for text in texts:
        place, has_name, name = text.partition("=")
        if not has_name:
            raise BadInput(
                f"{text[:40]!r} names no kind. Give COL,ROW=KIND from 0, as in 2,1=fire.", code="usage"
            )
        cell, name = parse_cell(place), mark_named(name)
        board.require(cell)
        is_kind = name in KINDS and name not in game_or_blank(game).marks
        named[cell] = Face("kinds" if is_kind else "looks" if name in get_args(Look) else "marks", name)
    return named


def learn_board(
    work: Calibration,
    frame: Frame,
    board: Board,
    grid: Grid,
    kinds: Mapping[Cell, Face],
    vouched: Collection[Cell],
    origin: str,
) -> Box | None:
    """`vouched` are tiles whose letters a person insists on. Gives the game's picture, if it can be told."""
    if work.draft.is_new:
        _start(work, first_profile(frame, board, grid), board)
    picture = _picture_around(work, frame, board, grid)
    named = faces.named_faces(board) | dict(kinds)
    learn_kinds(work, frame, grid, named, [cell for cell in board.index if cell not in named])
    _set_tiles(
        work, faces.with_holes(work.profile.tiles, frame, grid, [c for c in grid.cells if c not in board])
    )
    learned = _learn_letters(work, frame, Labelled.of(board, grid), vouched, origin)
    _check(work, frame, board, learned)
    return picture


def learn_kinds(
    work: Calibration, frame: Frame, grid: Grid, named: Mapping[Cell, Face], rest: Sequence[Cell]
) -> None:
    learned = faces.learn_faces(work.profile.tiles, frame, grid, named, rest)
    _set_tiles(work, learned.spec)
    work.warnings += [
        f"The {name} tiles have no colour of their own, so play can't tell them."
        for name in learned.indistinct
    ]
    if learned.odd:
        col, row = learned.odd[0]
        work.warnings.append(
            f"Tiles of an unusual colour were learned as plain: {_listed(learned.odd)}. "
            f"If they are special, run this again with the like of --kind {col},{row}=fire."
        )


def learn_selection(work: Calibration, scene: Scene, named: Mapping[Cell, Face]) -> None:
    """The selected tiles are those named, or else those that changed since the picture of the board."""
    assert scene.grid is not None
    lit = [cell for cell, face in named.items() if face == SELECTED] or _changed_tiles(work, scene)
    if not lit and "selected" not in scene.faces.values():
        work.warnings.append(
            "No tile has a selected colour in this picture, so play will take any change to a tile for "
            "its selection. If one has, name it, as in --kind 2,1=selected."
        )
    named = {**dict.fromkeys(lit, SELECTED), **named}
    learn_kinds(work, scene.frame, scene.grid, named, plain_cells(scene, named))


def plain_cells(scene: Scene, but: Collection[Cell]) -> list[Cell]:
    return [cell for cell, face in scene.faces.items() if face == PLAIN.name and cell not in but]


def _changed_tiles(work: Calibration, scene: Scene) -> list[Cell]:
    for screen in reversed([screen for screen in work.draft.screens if screen.shows == "board"]):
        before = work.reader.scene(screen.pixels)
        if before.cells == scene.cells and _share_of_same_letters(before, scene) > 0.7:
            changes = map(math.dist, before.colours, scene.colours)
            changed = [cell for cell, change in zip(scene.cells, changes, strict=True) if change > SAME_SHADE]
            break
    else:
        changed = [cell for cell, face in scene.faces.items() if face in (None, NEW_FACE)]
    colours = dict(zip(scene.cells, scene.colours, strict=True))
    groups = [[c for c in changed if math.dist(colours[c], colours[one]) < 2 * SAME_SHADE] for one in changed]
    # Some games also dim the tiles that are out of reach; those outnumber the selected ones.
    dimmed = max((group for group in groups if len(group) > len(scene.cells) / 2), key=len, default=[])
    if dimmed and scene.grid:
        learn_kinds(work, scene.frame, scene.grid, dict.fromkeys(dimmed, Face("looks", "dimmed")), [])
    picked = max((group for group in groups if group[0] not in dimmed), key=len, default=[])
    others = [cell for cell in changed if cell not in dimmed and cell not in picked]
    return [*picked, *_in_another_shade(scene, picked, others)]


def _in_another_shade(scene: Scene, picked: list[Cell], changed: list[Cell]) -> list[Cell]:
    """Some games tint a word's first or last tile. It touches the rest, and looks more picked than plain."""
    colours = dict(zip(scene.cells, scene.colours, strict=True))
    plain = plain_cells(scene, [*picked, *changed])
    if not picked or not plain or scene.board is None:
        return []
    return [
        cell
        for cell in changed
        if any(scene.board.is_chain((cell, other)) for other in picked)
        and math.dist(colours[cell], colours[picked[0]]) < math.dist(colours[cell], colours[plain[0]])
    ]


def _share_of_same_letters(first: Scene, second: Scene) -> float:
    pairs = zip(first.matches, second.matches, strict=True)
    return sum(one.label == other.label for one, other in pairs) / len(first.cells)


def _start(work: Calibration, profile: Profile, board: Board) -> None:
    draft = work.draft
    draft.set("game", default_game(board))
    draft.set("size", profile.size)
    draft.set("glyphs", profile.glyphs)
    staggered = ("high",) * board.is_staggered
    keys = {
        "grid": ("layout", *staggered, "place", "box", "columns"),
        "tiles": ("ink", "letter", "q"),
        "input": ("taken", "respond"),
    }
    for table, names in keys.items():
        for name in names:
            draft.set(f"{table}.{name}", getattr(getattr(profile, table), name))


def _picture_around(work: Calibration, frame: Frame, board: Board, grid: Grid) -> Box | None:
    """The game's picture, going by where the board is. None for a board of another shape."""
    spec, size = work.profile.grid, work.profile.size
    if spec.surround or not spec.box or not size:
        return bounds(frame)
    if (spec.layout, spec.high, spec.columns) == (board.layout, board.high, tuple(column_heights(board))):
        return carried(Box(0, 0, *size), Box(*spec.box), grid.box)
    if spec.place == "fixed" or spec.layout != board.layout:
        raise BadInput(
            f"The profile {work.draft.name!r} is for a board of another shape. Give this one another --name.",
            code="other-board",
        )
    return None


def _set_tiles(work: Calibration, spec: TileSpec) -> None:
    before = work.profile.tiles
    for table in ("kinds", "marks", "looks", "badges"):
        for name, value in getattr(spec, table).items():
            if getattr(before, table).get(name) != value:
                work.draft.set(f"tiles.{table}.{name}", value)
    if spec.empty != before.empty:
        work.draft.set("tiles.empty", spec.empty)


def _learn_letters(
    work: Calibration, frame: Frame, tiles: Labelled, vouched: Collection[Cell], origin: str
) -> list[Cell]:
    spec = work.profile.tiles
    crops = tiles.crops(frame, spec.letter)
    inks = inks_of(crops, spec.ink)
    cut = [Glyph(*sample) for sample in zip(tiles.labels, crops, inks, strict=True)]
    for at, cell in enumerate(tiles.cells):
        if cell in vouched:
            forget_look_alikes(work, cut[at])
    slips = contradictions(glyph_shapes(cut), tiles.labels, work.own_glyphs, work.fonts_reader().templates)
    slips = {at: shown for at, shown in slips.items() if tiles.cells[at] not in vouched}
    if slips and (seen := read_frame(frame).board):  # it must agree that the label is wrong, if it can tell
        agreed = {(tile.cell, tile.letters) for tile in seen.tiles if tile.sure}
        slips = {
            at: shown for at, shown in slips.items() if (tiles.cells[at], tiles.labels[at]) not in agreed
        }
    if slips:
        named = [
            f"{_listed([tiles.cells[at]])} is given as {tiles.labels[at]} but looks like {shown}"
            for at, shown in slips.items()
        ]
        first = next(iter(slips))
        work.warnings.append(
            "The letters contradict the picture, so these tiles weren't learned: "
            f"{'; '.join(named[:_MOST_NAMED])}"
            f"{f'; and {len(named) - _MOST_NAMED} more' * (len(named) > _MOST_NAMED)}. "
            f"To insist on one, add --fix {_listed([tiles.cells[first]])}={tiles.labels[first]}."
        )
    for glyph in new_samples([glyph for at, glyph in enumerate(cut) if at not in slips], work.own_glyphs):
        work.draft.add_glyph(glyph, origin)
    return [cell for at, cell in enumerate(tiles.cells) if at not in slips]


def forget_look_alikes(work: Calibration, glyph: Glyph) -> None:
    """Drop the samples that have this one's shape and another label."""
    if own := work.own_glyphs:
        for other, alike in zip(own, likeness(glyph_shapes([glyph]), glyph_shapes(own))[0], strict=True):
            if alike >= SAME_LETTER and other.label != glyph.label:
                work.draft.remove_glyph(other)


def _check(work: Calibration, frame: Frame, board: Board, cells: Sequence[Cell]) -> None:
    """Read the picture as any later one will be read."""
    read = work.reader.read(frame).board
    if read is None:
        work.warnings.append(
            "The profile can't read its own picture. Check the letters, or give --box X,Y,W,H."
        )
    elif wrong := [
        c for c in cells if c not in read or plain_q(read[c].letters) != plain_q(board[c].letters)
    ]:
        work.warnings.append(f"The profile still misreads these tiles of its own picture: {_listed(wrong)}.")


def _listed(cells: Sequence[Cell]) -> str:
    more = f" and {len(cells) - _MOST_NAMED} more" * (len(cells) > _MOST_NAMED)
    return " ".join(f"{col},{row}" for col, row in cells[:_MOST_NAMED]) + more
