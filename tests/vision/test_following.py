"""Play's reader on a game that it has had one look at: what is still the board, and what is not."""

import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from support.arcade import ArcadeGame, random_design
from support.arcade.player import ScriptedPlayer
from support.tile_game import LEFT, PITCH, TOP, random_board, screenshot
from tileworm import Board
from tileworm.learn.teaching.first_profile import profile_from_reading
from tileworm.vision import crop_memory, finding, naming
from tileworm.vision.general.reader import read_frame
from tileworm.vision.reader import Reader
from tileworm.vision.scene import NEW_FACE

FIRST = Board.parse("pers/latg/sine/ters")
GROUND, FACE, INK = (0x27, 0x40, 0x5A), (0xE9, 0xDC, 0xC0), (0x2A, 0x20, 0x18)
MARGIN = 100


def page(board=FIRST, across=0, down=0, scale=1.0, size=(560, 560)):
    """The game, somewhere on a larger page."""
    picture = np.asarray(screenshot(board, scale=scale))
    matrix = np.array([[1.0, 0, MARGIN + across], [0, 1, MARGIN + down]])
    return cv2.warpAffine(picture, matrix, size, borderValue=GROUND)


def at(col, row):
    return round(MARGIN + LEFT + col * PITCH), round(MARGIN + TOP + row * PITCH)


def tile_of(frame, col, row):
    x, y = at(col, row)
    return frame[y + 2 : y + PITCH - 2, x + 2 : x + PITCH - 2]


def recolour(pixels, old, new):
    pixels[(pixels == old).all(axis=2)] = new


@pytest.fixture(scope="module")
def first_look():
    return profile_from_reading(page(), read_frame(page()))


@pytest.fixture
def reader(first_look):
    reader = Reader(*first_look)
    assert reader.scene(page()).board == FIRST
    return reader


def assert_reads(scene, board):
    assert (scene.role, scene.board) == ("playing", board)
    assert all(tile.sure for tile in scene.board.tiles)


@pytest.mark.parametrize("board", [FIRST, random_board(3)], ids=["same letters", "new letters"])
@pytest.mark.parametrize("shift", [(0, -3), (5, 4), (0, 17), (0, 28), (0, PITCH), (-PITCH, 0), (90, -130)])
def test_the_grid_follows_a_board_that_shifts_and_comes_back(reader, board, shift):
    home = reader.scene(page()).grid
    scene = reader.scene(page(board, *shift))
    assert_reads(scene, board)
    assert scene.grid.box == pytest.approx(home.moved(*shift).box, abs=2)
    assert reader.scene(page(board)).grid == home


def test_a_board_that_comes_back_is_not_held_by_a_button_in_the_colour_of_a_selection(reader):
    blue = (90, 170, 250)
    tiles = reader.profile.tiles
    reader.profile = replace(reader.profile, tiles=replace(tiles, looks=tiles.looks | {"selected": [blue]}))
    assert_reads(reader.scene(page(down=PITCH)), FIRST)
    frame = page()
    for col in range(4):
        tile_of(frame, col, 4)[:] = blue
    assert_reads(reader.scene(frame), FIRST)


@pytest.mark.parametrize("scale", [1, 0.7, 1.6])
def test_the_game_is_found_again_in_a_window_of_another_size(reader, scale):
    assert_reads(reader.scene(page(random_board(5), 140, -60, scale, size=(900, 700))), random_board(5))


@pytest.mark.parametrize("colour", [GROUND, FACE], ids=["behind the tiles", "on them"])
def test_a_red_board_is_still_the_board(reader, colour):
    frame = page()
    recolour(frame, colour, (230, 40, 40))
    assert_reads(reader.scene(frame), FIRST)


def test_a_board_that_shrinks_keeps_its_numbering(reader):
    for text in ("p..s/la.g/sine/ters", "..../.a../.in./.ers", "..../..../..../.er."):
        board = Board.parse("abcd/" + text)
        frame = page(board, down=-PITCH)
        frame[: at(0, 0)[1]] = GROUND
        scene = reader.scene(frame)
        assert scene.role == "playing"
        assert {tile.cell: tile.letters for tile in scene.board.tiles if tile.sure} == {
            (tile.col, tile.row - 1): tile.letters for tile in board.tiles if tile.row
        }
        assert scene.holes == set(scene.cells) - scene.board.index.keys()


def test_tiles_in_inverted_ink_are_read(reader):
    frame = page()
    for tile in FIRST.tiles[:12]:
        tile_of(frame, *tile.cell)[:] = ~tile_of(frame, *tile.cell)
    scene = reader.scene(frame)
    assert_reads(scene, FIRST)
    assert (scene.faces[0, 0], scene.faces[0, 3]) == (NEW_FACE, "plain")


@pytest.mark.parametrize("thickness", [6, 36])
def test_a_long_selection_with_a_line_across_it_is_still_the_board(reader, thickness):
    frame = page()
    path = [(0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (2, 1), (1, 1), (0, 1), (0, 2), (1, 2), (2, 2)]
    for cell in path:
        recolour(tile_of(frame, *cell), FACE, (90, 170, 250))
    cv2.polylines(frame, [np.array([at(col + 0.5, row + 0.5) for col, row in path])], False, INK, thickness)
    scene = reader.scene(frame)
    assert scene.role == "playing"
    assert all(tile == FIRST[tile.cell] for tile in scene.board.tiles if tile.sure)


@pytest.mark.parametrize("colour", [(255, 255, 255), FACE, GROUND])
@pytest.mark.parametrize("corners", [((0.7, 1.2), (3.3, 2.8)), ((-1, -0.4), (5, 1.8)), ((1.8, 1.7), (6, 5))])
def test_a_dialog_over_part_of_the_board_is_not_play(reader, colour, corners):
    frame = page()
    first, last = (at(*corner) for corner in corners)
    cv2.rectangle(frame, first, last, colour, -1)
    cv2.rectangle(frame, first, last, (128, 128, 128), 2)
    cv2.putText(frame, "Not a word", (first[0] + 20, first[1] + 40), 0, 0.6, (128, 0, 0), 2)
    assert reader.scene(frame).role is None
    assert_reads(reader.scene(page()), FIRST)


@pytest.mark.parametrize(("overlay", "opacity"), [(0, 0.3), (0, 0.7), (255, 0.6)])
def test_a_board_under_an_overlay_is_not_play(reader, overlay, opacity):
    assert reader.scene((page() * (1 - opacity) + overlay * opacity).astype(np.uint8)).role is None


def test_a_small_copy_is_not_the_board_but_read_reports_it(reader, first_look):
    results = page(across=60, down=150, scale=0.5)
    assert reader.scene(results).role is Reader(*first_look).scene(results).role is None
    assert reader.read(results).board == FIRST


def test_the_bars_of_a_dialog_are_no_board_and_leave_no_trace(reader):
    home = reader.scene(page()).grid
    bars = np.full_like(page(), FACE)
    for tile in FIRST.tiles:
        x, y = at(tile.col + 0.6, tile.row + 0.25)
        bars[y : y + PITCH // 2, x : x + 4] = INK
    assert reader.scene(bars).role is None
    assert reader.scene(page()).grid == home


def test_a_clear_letter_on_a_new_colour_is_sure_in_play_and_its_kind_is_not(reader):
    frame = page()
    recolour(tile_of(frame, 1, 1), FACE, (90, 170, 250))
    scene = reader.scene(frame)
    assert_reads(scene, FIRST)
    assert (scene.faces[1, 1], scene.kind_is_sure((1, 1))) == (NEW_FACE, False)
    kinds = scene.profile.tiles.kinds | {"sapphire": ((90, 170, 250),)}
    reader.profile = replace(scene.profile, tiles=replace(scene.profile.tiles, kinds=kinds))
    assert reader.scene(frame).board[1, 1].kind == "sapphire"


def counted(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: calls.append(arguments) or real(*arguments))
    return calls


def test_the_network_is_asked_once_about_a_new_letter_and_never_about_known_ones(reader, monkeypatch):
    asked = counted(monkeypatch, naming, "name_each")
    assert_reads(reader.scene(page(Board.parse("sret/gtal/enis/srep"))), Board.parse("sret/gtal/enis/srep"))
    assert asked == []
    new = Board.parse("pers/l[th]tg/sine/ters")
    for _ in range(3):
        assert reader.scene(page(new)).board == new
    assert len(asked) == 1


def test_the_slow_search_is_rare_while_a_screen_moves_and_is_made_up_for_after(reader, monkeypatch):
    searches = counted(monkeypatch, finding, "locate")
    for step in range(60):
        frame = np.zeros_like(page())
        cv2.circle(frame, (40 + 8 * step, 280), 120, (200, 200, 90), -1)
        assert reader.scene(frame).role is None
    assert len(searches) <= 6
    larger = page(scale=1.4, across=-60, down=-60)
    while (scene := reader.scene(larger)).role is None:
        assert reader.owes_search
    assert_reads(scene, FIRST)


@pytest.mark.parametrize("seed", [1, 2, 5, 8, 29, 42])
def test_generated_games_are_read_rightly_from_first_look_to_game_over(english, seed):
    game = ArcadeGame(random_design(seed), english, seed)
    player = ScriptedPlayer(game)
    player.reach_board()
    game.sleep(1)
    reader = Reader(*profile_from_reading(game.grab(), read_frame(game.grab())))
    for seconds in (2, 2, 2, 2, 2, 400):
        player.play_a_word()
        game.sleep(seconds)
        scene = reader.scene(game.grab().copy())
        assert (scene.role == "playing") == (game.screen == "board")
        if scene.role:
            read = {tile.cell: tile.letters.upper() for tile in scene.board.tiles if tile.sure}
            assert read == {tile.cell: tile.letters.upper() for tile in game.board.tiles}


def test_only_tiles_that_were_never_seen_are_read_and_the_board_is_as_a_new_reader_has_it(
    reader, first_look, monkeypatch
):
    counts = []
    shapes_of = crop_memory.shapes_of
    monkeypatch.setattr(
        crop_memory, "shapes_of", lambda crops, ink: counts.append(len(crops)) or shapes_of(crops, ink)
    )
    changed = Board.parse("pers/lang/sine/tars")
    scene = reader.scene(page(changed))
    assert_reads(scene, changed)
    assert_reads(reader.scene(page()), FIRST)
    assert sum(counts) <= 2
    anew = Reader(*first_look).scene_at(page(changed), scene.placement)
    assert np.allclose(scene.shapes.vectors, anew.shapes.vectors, atol=0.01)
