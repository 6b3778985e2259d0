"""Calibrating on a picture of a board."""

import string
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from support.tile_game import LEFT, PITCH, TOP, random_board, screenshot
from tileworm import Board, read_board
from tileworm.base.geometry import Box
from tileworm.learn.screens.probing import all_match
from tileworm.learn.teaching.first_profile import profile_from_reading
from tileworm.learn.teaching.probes import Picker
from tileworm.profiles.glyph_set import load_glyph_set
from tileworm.profiles.store import installed_profiles, load_profile
from tileworm.vision.general.reader import read_frame
from tileworm.vision.reader import Reader
from tileworm.vision.scene import NEW_FACE

FIRST = Board.parse("pers/latg/sine/ters")


@pytest.fixture
def teach(cli, tmp_path):
    def call(board, *options, letters=None, **look):
        picture = screenshot(board, tmp_path / "böard.png", **look)
        return cli("calibrate", picture, "--name", "mine", "--letters", letters or board, "--json", *options)

    return call


def read(board, **look):
    return read_board(screenshot(board, **look), profile="mine")


def test_one_picture_gives_a_commented_profile_and_lists_the_missing_letters(teach, home):
    ran = teach(FIRST)
    assert (ran.status, ran.err, ran.json["profile"]) == (0, "", "mine")
    assert ran.json["learned"] == list("AEGILNPRST")
    assert ran.json["missing"] == [*"BCDFHJKMO", "Q", *"UVWXYZ"]
    assert (home / "calibration/mine.toml").read_text().count("#") > 5
    assert len(load_glyph_set("mine")) == 10


def test_unseen_letters_fall_back_to_the_fonts_at_any_size_and_shape(teach):
    teach(FIRST)
    for seed, side, scale in ((1, 4, 1), (2, 4, 0.7), (3, 4, 2), (4, 5, 1), (5, 3, 1)):
        assert read(random_board(seed, side), scale=scale).board == random_board(seed, side)


def test_two_pictures_teach_a_script_that_no_font_reads(teach):
    boards = [Board.parse("abcd/efgh/ijkl/mnoa"), Board.parse("prst/uvwx/yzab/cdep")]
    unaided = read_board(screenshot(boards[0], runes=True)).board
    assert unaided is None or len(set(unaided.tiles) & set(boards[0].tiles)) < 8
    assert [teach(board, runes=True).json["warnings"] for board in boards] == [[], []]
    for seed in range(8):
        reading = read(random_board(seed), runes=True, scale=(1, 1.4)[seed % 2])
        assert (reading.board, reading.sure) == (random_board(seed), True)


def test_kinds_badges_and_holes_are_learned_from_examples(teach):
    teach(Board.parse("[p:fire]ers/la[t:2W]g/sin./ters"))
    other = Board.parse("[s:2W]ing/.ate/re[s:fire]t/pa[i:2W]l")
    scene = Reader(load_profile("mine")).scene(np.asarray(screenshot(other)))
    assert scene.board == other
    assert all(tile.sure for tile in scene.board.tiles)


def test_a_colour_that_was_taken_for_plain_can_be_named_later(teach, cli, tmp_path):
    burning = Board.parse("pers/l[a:fire]tg/sine/ters")
    assert "--kind 1,1=fire" in teach(burning, letters=FIRST).err
    assert read(burning).board == FIRST
    cli("calibrate", screenshot(burning, tmp_path / "a.png"), "--name", "mine", "--kind", "1,1=fire")
    assert read(burning).board == burning


@pytest.mark.parametrize("shown", ["Q", "Qu"])
def test_a_lone_q_is_learned_as_the_tile_shows_it(teach, shown):
    board = Board.parse(f"pers/la[{shown}]g/sine/ters")
    assert shown in teach(board, letters="pers/laqg/sine/ters").json["learned"]
    assert read(board).board == board


@pytest.mark.parametrize(("typed", "slip"), [("pers/latg/sine/tebs", "2,3"), ("pers/lxtg/sine/ters", "1,1")])
def test_a_letter_that_contradicts_the_picture_is_named_and_not_learned(teach, typed, slip):
    ran = teach(FIRST, letters=typed)
    assert f"{slip} is given as" in ran.err
    assert set(ran.json["learned"]) <= set("AEGILNPRST")
    assert read(FIRST).board == FIRST


def test_the_letters_of_another_board_are_warned_of(teach):
    assert "contradict" in teach(FIRST, letters="mudo/whyk/zvcf/jxbo").err


def test_fix_insists_and_replaces_what_was_learned(teach):
    teach(FIRST)
    ran = teach(FIRST, "--fix", "1,1=Å")
    assert (ran.err, "A" in ran.json["learned"], read(FIRST).board[1, 1].letters) == ("", False, "Å")


def test_the_reading_is_shown_for_correction(cli, answers, tmp_path):
    picture = screenshot(FIRST, tmp_path / "a.png")
    answers()
    assert "--yes" in cli("calibrate", picture, "--name", "mine").err
    assert "mine" not in installed_profiles()
    answers("3,1=Ğ", "")
    ran = cli("calibrate", picture, "--name", "mine", "--json")
    assert " P  E  R  S" in ran.err
    assert ran.json["learned"] == [*"AEILNPRST", "Ğ"]


def test_a_box_picks_one_of_two_boards(cli, tmp_path):
    small, large = screenshot(FIRST), screenshot(FIRST, scale=1.5)
    page = Image.new("RGB", (900, 500), "#27405a")
    page.paste(large, (0, 0))
    page.paste(small, (550, 100))
    page.save(tmp_path / "a.png")
    cli("calibrate", tmp_path / "a.png", "--name", "mine", "--letters", FIRST, "--box", "585,180,240,210")
    assert load_profile("mine").grid.box == pytest.approx((590, 170, 224, 224), abs=3)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("board.png --letters per/lat/sin", 2, "the picture shows 4 columns by 4 rows"),
        ("board.png --letters pers/lat", 2, "Row"),
        ("board.png --letters a/b", 2, "2 by 2"),
        ("board.png --yes --box 1,2,3", 2, "X,Y,W,H"),
        ("board.png --yes --box 5000,0,90,90", 2, "must lie in the picture"),
        ("board.png --yes --fix 9,9=a", 2, "9"),
        ("board.png --yes --game scrabbel", 2, "no game named"),
        ("board.png --yes --submit often", 2, "last-tile, double-click, enter"),
        ("board.png --yes --submit point", 2, "--window"),
        ("board.png --yes --valid", 2, "one thing"),
        ("board.png --click 1,1", 2, "--screen"),
        ("board.png --screen menu", 2, "no profile 'mine' yet"),
        ("board.png --yes --name ../up", 2, "can't name a profile"),
        ("board.png --yes --name sans", 2, "built-in glyph set"),
        ("blank.png --letters pers/latg/sine/ters", 1, "--box"),
        ("blank.png --yes", 1, "No board"),
        ("gone.png --yes", 2, "gone.png"),
        ("--yes", 2, "needs a picture"),
        ("--window game", 3, "display"),
        (". --yes", 2, "folder"),
    ],
)
def test_bad_input_is_named_and_nothing_is_saved(
    cli, home, tmp_path, monkeypatch, arguments, status, message
):
    monkeypatch.chdir(tmp_path)
    screenshot(FIRST, "board.png")
    Image.new("RGB", (300, 300), "white").save("blank.png")
    ran = cli("calibrate", "--name", "mine", *arguments.split(), "--json")
    assert (ran.status, message in ran.json["error"]["message"]) == (status, True), ran.err
    assert not [path for path in home.rglob("*") if path.is_file()]


def test_a_sure_reading_gives_a_profile_that_reads_the_next_board():
    frame = np.asarray(screenshot(FIRST))
    profile, glyphs = profile_from_reading(frame, read_board(frame))
    other = random_board(7, letters=string.ascii_uppercase[:16])
    scene = Reader(profile, glyphs).scene(np.asarray(screenshot(other)))
    assert (profile.tiles.ink, scene.state, scene.board) == ("dark", "playing", other)


def test_a_first_look_leaves_out_spare_doubtful_and_hovered_tiles():
    frame = np.array(screenshot(Board.parse(".pers/xlatg/.sine/.terz")))
    hovered = frame[TOP : TOP + PITCH, LEFT + PITCH : LEFT + 2 * PITCH]
    hovered[(hovered == (0xE9, 0xDC, 0xC0)).all(axis=2)] = (120, 200, 255)
    reading = read_frame(frame)
    doubted = reading.board.with_tiles([replace(reading.board[4, 3], letters="K", sure=False)])
    profile, glyphs = profile_from_reading(frame, replace(reading, board=doubted, sure=False))
    assert {glyph.label for glyph in glyphs} == set("PERSLATGIN")
    assert profile.tiles.kinds == {"plain": ((0xE9, 0xDC, 0xC0),)}
    scene = Reader(profile, glyphs).scene(frame)
    assert scene.board == Board.parse("pers/latg/sine/terz")
    assert (scene.faces[0, 0], scene.board[0, 0].sure) == (NEW_FACE, True)


def test_a_selection_with_no_colour_of_its_own_is_a_warning_and_keeps_the_other_options(teach, cli, tmp_path):
    teach(FIRST)
    outlined = screenshot(FIRST)
    ImageDraw.Draw(outlined).rectangle((LEFT, TOP, LEFT + PITCH, TOP + PITCH), outline="red", width=3)
    outlined.save(tmp_path / "a.png")
    ran = cli("calibrate", tmp_path / "a.png", "--name", "mine", "--selected", "--submit", "enter")
    assert (ran.status, "any change" in ran.err) == (0, True)
    assert (load_profile("mine").tiles.looks, load_profile("mine").input.submit) == ({}, "enter")


def test_a_first_or_last_tile_in_a_shade_of_its_own_is_selected_too(teach, cli, tmp_path):
    teach(FIRST)
    picture = np.array(screenshot(FIRST))
    shades = {(0, 0): (255, 150, 20), (1, 0): (255, 181, 71), (0, 1): (150, 200, 255)}
    for (col, row), shade in shades.items():
        tile = picture[TOP + row * PITCH :, LEFT + col * PITCH :][:PITCH, :PITCH]
        tile[(tile == tile[PITCH // 2, PITCH // 8]).all(axis=2)] = shade
    Image.fromarray(picture).save(tmp_path / "a.png")
    cli("calibrate", tmp_path / "a.png", "--name", "mine", "--selected")
    faces = Reader(load_profile("mine")).still(picture).faces
    assert [faces[cell] for cell in shades] == ["selected", "selected", NEW_FACE]


@settings(max_examples=30)
@given(st.sampled_from([300, 800, 1600]), st.integers(20, 60), st.integers(1, 4), st.integers(1, 9))
def test_a_valid_sign_matches_the_picture_that_it_was_made_from(width, top, thickness, spacing):
    plain = np.full((200, width, 3), 240, np.uint8)
    valid = plain.copy()
    for y in (top, top + thickness + spacing):
        valid[y : y + thickness, 40:120] = (0, 160, 0)
    probes = Picker([valid]).valid_sign([plain], Box(150, 100, 90, 90))
    assert all_match(probes, valid)
    assert not probes or not all_match(probes, plain)
    assert probes or width > 300 or thickness < 2


def test_a_picture_that_fails_does_not_cost_the_other_options(teach, cli, tmp_path):
    teach(FIRST)
    options = ("--name", "mine", "--screen", "menu", "--clear", "tile-by-tile")
    ran = cli("calibrate", tmp_path / "böard.png", *options)
    assert (ran.status, "other options were saved" in ran.err) == (2, True)
    assert load_profile("mine").input.clear == "tile-by-tile"
