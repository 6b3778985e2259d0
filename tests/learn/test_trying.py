"""Play on games that it has no profile for."""

from dataclasses import replace
from itertools import pairwise

import pytest

from support.arcade import ArcadeGame, Design, random_design
from support.learning import learn
from support.playing import give_kind, of_type, practice_game
from tileworm import Board, Lexicon
from tileworm.base.errors import NoAnswer
from tileworm.board.model import Tile
from tileworm.games.policy import Move, Outcome, Position
from tileworm.games.scoring import game_named
from tileworm.learn.trying.odd_tiles import OddTiles
from tileworm.play.events import BoardRead, Concluded, Input
from tileworm.play.settle import Settler
from tileworm.practice.device import GameDevice
from tileworm.profiles.store import installed_profiles, load_profile, profile_path

DECOYS = ("buy", "quit", "new-game")


@pytest.mark.parametrize(
    ("design", "controls"),
    [
        ({"send": "button", "hover": True, "dims_unreachable": True}, ("click", "submit", "shown")),
        ({"send": "last-tile", "selection": "outline", "lag": 0.1}, ("click", "last-tile", "shown")),
        ({"send": "double-click", "selection": "badge", "polls": True}, ("click", "double-click", "shown")),
        ({"send": "enter", "selection": "none", "clear": "backspace"}, ("click", "enter", "text")),
        ({"send": "word-button", "clear": "cross", "spare_tile": True}, ("click", "submit", "shown")),
        ({"send": "at-once", "clear": "tile-by-tile", "second_shade": "last"}, ("click", "none", "shown")),
        ({"style": "drag", "selection": "line", "tile_shape": "bare"}, ("drag", "last-tile", "shown")),
        ({"style": "keys", "field": "unfocused", "placeholder": True}, ("keys", "enter", "shown")),
        ({"style": "keys", "send": "button", "field": "unfocused"}, ("keys", "submit", "shown")),
    ],
)
def test_it_finds_the_controls_and_counts_just_what_the_game_took(english, design, controls):
    game = ArcadeGame(Design(**design, missing_words=0.2, bad_word="stays", decoys=DECOYS), english, 1)
    run = learn(game, english, moves=9)
    how = run.profile.input
    assert (how.style, how.selection) == controls[::2]
    assert how.submit == controls[1] or how.style == "drag"
    assert (run.words("accepted"), run.summary.score, game.decoys_pressed) == (game.took, game.score, [])
    assert len(game.took) >= 4


@pytest.mark.parametrize(
    ("design", "sign"),
    [
        ({"score": "none", "wrong_words": "list"}, "list"),
        ({"score": "none", "bad_sign": "toast", "panel": "top"}, "list"),
        ({"score": "bare", "length_points": (1,), "word_list": "none", "wrong_words": "count"}, "score"),
        ({"score_counts_up": True, "clock": "up", "clock_format": "seconds", "high_scores": True}, "score"),
        ({"score": "above", "list_nudges": True, "bad_sign": "banner", "penalty": 5}, "score"),
        ({"score": "none", "word_list": "none", "used_tiles": "fall"}, "board"),
    ],
)
def test_it_finds_a_sign_that_refused_words_lack(english, design, sign):
    game = ArcadeGame(Design(**design, style="drag", missing_words=0.3), english, 2)
    run = learn(game, english, moves=10)
    assert (run.profile.input.taken, run.words("accepted")) == (sign, game.took)
    assert len([word for word in game.refused if word not in english]) <= 2
    assert min(len(game.took), len(game.refused)) > 0


def test_high_scores_that_a_dialog_dims_have_not_risen(english):
    design = Design(style="drag", panel="top", high_scores=True, bad_sign="dialog", missing_words=0.6)
    game = ArcadeGame(design, english, 1)
    run = learn(game, english, moves=4, menus=True)
    assert game.refused[0] == "FILE"
    assert run.words("accepted") == game.took != []


@pytest.mark.parametrize(
    ("used_tiles", "layout"), [("replace", "square"), ("fall", "staggered"), ("collapse", "square")]
)
def test_it_finds_what_becomes_of_used_tiles(english, used_tiles, layout):
    game = ArcadeGame(
        Design(style="drag", used_tiles=used_tiles, layout=layout, columns=6, rows=6), english, 1
    )
    run = learn(game, english, moves=4)
    assert (run.profile.rules.used_tiles, run.words("accepted")) == (used_tiles, game.took)


def test_the_next_run_knows_the_game_under_another_title_and_size_and_starts_at_once(english):
    design = Design(hover=True)
    assert learn(ArcadeGame(design, english, 1), english, title="Word Garden!", moves=3).name == "word-garden"
    assert "# how tiles are picked" in profile_path("word-garden").read_text()
    game = ArcadeGame(replace(design, tile_pitch=90), english, 2)
    run = learn(game, english, title="Untitled", moves=3)
    assert (run.name, len(game.took), run.summary.accepted) == ("word-garden", 3, 3)
    assert run.first_word_at < 2
    assert not any("Trying" in note for note in run.notes)


def test_a_game_that_behaves_otherwise_is_learned_again_and_a_person_s_edits_stay(english):
    learn(ArcadeGame(Design(send="enter"), english, 1), english, moves=3)
    path = profile_path("some-game")
    path.write_text(edited := path.read_text() + "\n# my own note\n")
    changed = Design(style="drag")
    game = ArcadeGame(changed, english, 2)
    run = learn(game, english, moves=8)
    assert (run.name, run.profile.input.style, path.read_text()) == ("some-game-2", "drag", edited)
    assert run.words("accepted") == game.took
    assert learn(ArcadeGame(changed, english, 3), english, moves=1).name == "some-game-2"


@pytest.mark.parametrize(
    "design",
    [
        {"send": "at-once", "clear": "escape", "score_counts_up": True, "second_shade": "last"},
        {"send": "double-click", "clear": "tile-by-tile", "second_shade": "word", "bad_word": "stays"},
    ],
)
def test_a_score_that_counts_up_or_a_shade_that_changes_is_not_taken_for_a_verdict(english, design):
    game = ArcadeGame(Design(**design), english, 1)
    run = learn(game, english, moves=8)
    assert run.words("accepted") == game.took
    assert len(game.took) >= 6


def test_a_dimmed_gem_is_no_selected_tile(english):
    game = ArcadeGame(random_design(1147), english, 1147)
    assert (game.design.dims_unreachable, game.design.bonus_tiles) == (True, "coloured")
    assert learn(game, english, moves=6, menus=True).summary.accepted == 6


def test_one_word_proves_nothing(english):
    assert learn(ArcadeGame(Design(), english, 1), english, moves=1).name is None
    assert "some-game" not in installed_profiles()


def test_a_board_that_no_input_moves_is_given_up_with_what_was_tried(english):
    run = learn(ArcadeGame(Design(flaw="deaf", decoys=DECOYS), english, 1), english)
    assert (run.summary.stop.reason, run.name) == ("stuck", None)
    assert run.summary.seconds < 38
    assert all(
        part in run.summary.stop.detail for part in ("clicking", "dragging", "typing", "--demonstrate")
    )


@pytest.mark.parametrize("design", [Design(flaw="no-board"), Design(starts_on_board=False)])
def test_a_window_with_no_board_gets_no_input(english, design):
    game = ArcadeGame(design, english, 1)
    with pytest.raises(NoAnswer, match=r"--menus.*--demonstrate"):
        learn(game, english)
    assert (game.inputs, game.now() < 20) == ([], True)


def test_with_menus_it_goes_from_the_first_screen_through_levels_and_a_game_over(english):
    design = Design(
        style="drag",
        starts_on_board=False,
        level_words=4,
        clock="down",
        round_seconds=12,
        small_copy=True,
        decoys=DECOYS,
    )
    game = ArcadeGame(design, english, 1)
    run = learn(game, english, menus=True, seconds=24)
    assert {state.role for state in run.profile.states.values()} >= {"level-up", "game-over"}
    assert (run.summary.games, game.decoys_pressed) == (game.games_over, [])
    assert game.games_over >= 1
    assert 0.9 * len(game.took) - 2 <= run.summary.accepted <= len(game.took)


def test_without_menus_the_end_of_a_round_ends_the_run(english):
    game = ArcadeGame(Design(style="drag", clock="down", round_seconds=6, small_copy=True), english, 1)
    run = learn(game, english)
    assert (run.summary.stop.reason, run.summary.games, game.games_over) == ("done", 1, 1)
    assert game.now() < 10


def test_it_learns_the_scoring_and_saves_it_as_a_game(english):
    game = ArcadeGame(
        Design(style="drag", columns=5, rows=5, length_points=(7, 11, 23, 40, 65, 99)), english, 1
    )
    run = learn(game, english, moves=16)
    fitted = game_named(run.profile.game)
    assert fitted.fitted_on == fitted.fitted_exactly >= 10
    assert [fitted.length_bonus(len(word)) for word in game.took[:10]] == game.points[:10]


def test_it_finds_the_language_of_the_words(english):
    game = ArcadeGame(Design(style="drag", columns=5, rows=5, bad_sign="toast"), Lexicon.load("spanish"), 1)
    run = learn(game, english, moves=40)
    assert (run.profile.words, run.words("accepted")) == ("spanish", game.took)


def test_the_pace_rises_until_the_game_loses_input(english):
    holds = [
        learn(ArcadeGame(Design(polls=polls, theme=theme), english, 1), english, moves=10).profile.input.hold
        for polls, theme in ((False, "paper"), (True, "night"))
    ]
    assert holds == [0.006, 0.045]


@pytest.mark.parametrize("clear", ["tile-by-tile", "first-tile", "button"])
def test_a_word_that_went_in_too_fast_is_dropped_and_entered_slowly(english, clear):
    game = ArcadeGame(Design(polls=True, clear=clear, far_click="ignored", columns=5, rows=5), english, 2)
    run = learn(game, english, moves=8)
    assert (len(game.took), run.words("accepted")) == (8, game.took)


def test_backspace_is_tried_where_the_learned_way_of_clearing_fails(english):
    design = Design(
        send="button", clear="backspace", bad_word="stays", far_click="ignored", missing_words=0.4
    )
    name = learn(ArcadeGame(design, english, 1), english, moves=10).name
    saved = profile_path(name).read_text()
    assert 'clear = "backspace"' in saved
    profile_path(name).write_text(saved.replace('clear = "backspace"', 'clear = "first-tile"'))
    game = ArcadeGame(design, english, 2)
    run = learn(game, english, profile=name, moves=10)
    assert (run.summary.stop.reason, len(game.took) > 3, len(game.refused) > 1) == ("moves", True, True)


@pytest.mark.parametrize(
    ("fire", "look"), [("outline", "red-outline"), ("letter", "red-letter"), ("flicker", "flicker")]
)
def test_a_fire_with_a_plain_face_is_seen_and_put_out(english, fire, look):
    design = Design(style="drag", columns=6, rows=6, used_tiles="fall", fire=fire, fire_chance=0.5)
    game = ArcadeGame(design, english, 3)
    run = learn(game, english, moves=12)
    boards = [event.position.board for event in of_type(run.events, BoardRead)]
    assert {tile.marks for board in boards for tile in board.tiles} == {(), (look, "odd")}
    assert not game.lost


def test_a_tile_that_is_read_as_a_bonus_may_burn_too(english):
    drawn = {
        "theme": "grey",
        "font": "sans-bold",
        "lower_case": True,
        "corner_values": True,
        "tile_pitch": 58,
    }
    design = Design(style="drag", panel="right", columns=7, rows=7, bonus_tiles="labelled", **drawn)
    game = ArcadeGame(replace(design, used_tiles="fall", fire="outline", fire_chance=1), english, 2)
    fires = []

    def look(event):
        if isinstance(event, BoardRead):
            fires.extend(event.position.board[tile.cell] for tile in game.board.tiles if tile.kind == "fire")

    learn(game, english, moves=8, listeners=[look])
    assert "3W" in {tile.kind for tile in fires}
    assert {tile.marks for tile in fires} == {("red-outline", "odd")}


def test_a_doubtful_tile_is_not_taken_for_the_one_that_an_odd_tile_has_burnt():
    typed = Board.parse("[d:odd]ic/tae/xyz")
    before = typed.with_tiles(replace(tile, sure=True) for tile in typed.tiles)
    settler = Settler(eyes=None, pace=0)
    settler.expect_after(before, ((1, 0), (2, 0), (2, 1)), "fall")
    seen = Tile(0, 1, "D", sure=False)
    assert settler._followed(seen, {}) == seen


def test_a_flicker_that_every_reading_misses_is_found_by_the_tile_that_it_burns(english, monkeypatch):
    monkeypatch.setattr("tileworm.learn.trying.odd_tiles.odd_looks", lambda scene: {})
    design = Design(style="drag", columns=7, rows=7, used_tiles="fall", fire="flicker", fire_chance=0.5)
    game = ArcadeGame(design, english, 3)
    run = learn(game, english, moves=12)
    assert "Found: some tiles flicker." in run.notes
    assert not game.lost


def test_a_burning_letter_that_the_templates_see_only_in_outline_is_guessed_right(english):
    look = Design(theme="night", font="pillow", tile_pitch=56, corner_values=False, style="drag")
    game = ArcadeGame(replace(look, used_tiles="fall", fire="letter", fire_chance=0), english, 2)

    def kindle(event):
        if isinstance(event, Concluded) and len(game.took) == 3:
            game.kindle((0, 0), "Q")

    run = learn(game, english, moves=4, listeners=[kindle])
    burning = [tile for tile in of_type(run.events, BoardRead)[-1].position.board.tiles if tile.marks]
    assert [tile.letters for tile in burning] == ["Q"]


def test_a_flicker_is_found_though_its_hue_names_it_a_fire_at_times(english):
    look = {"theme": "black", "layout": "staggered", "columns": 6, "rows": 6}
    design = Design(style="drag", used_tiles="fall", fire="flicker", fire_chance=0.5, **look)
    run = learn(ArcadeGame(design, english, 3), english, moves=10)
    assert "flicker" in run.profile.rules.odd_tiles


def test_a_doubtful_danger_is_played_as_its_likeliest_letter_until_that_fails_twice():
    read = Board.parse("[z:odd]oo/cat")
    playable = read.with_tiles(replace(read[cell], letters="?") for cell in [(0, 0), (0, 1)])
    odd_tiles, offered = OddTiles(seat=None), []
    for verdict in ("refused", "failed", "accepted", "accepted"):
        board = odd_tiles.with_dangers_guessed(playable, read)
        offered.append(board[0, 0].letters + board[0, 1].letters)
        odd_tiles.note_move(Outcome(Position(board), Move("ZOO"), verdict))
    assert offered == ["Z?", "Z?", "??", "Z?"]


def test_small_letters_i_do_not_pile_up_as_doubtful(english):
    look = {"font": "pillow", "theme": "plum", "tile_pitch": 60, "lower_case": True, "corner_values": True}
    design = Design(style="drag", layout="staggered", columns=7, rows=7, used_tiles="fall", **look)
    run = learn(ArcadeGame(design, english, 105), english, moves=6)
    assert "I" in {tile.letters for tile in of_type(run.events, BoardRead)[-1].position.board.tiles}


def test_tiles_that_only_pay_are_found_to_be_no_danger(english):
    design = Design(style="drag", columns=6, rows=6, used_tiles="fall", bonus_tiles="coloured")
    run = learn(ArcadeGame(design, english, 2), english, moves=16)
    deeds = run.profile.rules.odd_tiles
    assert {deed for some in deeds.values() for deed in some} == {"rests", "pays"}


@pytest.mark.parametrize("hazards", [{}, {"missing_words": 0.3, "lag": 0.05}, {"lost_clicks": 0.1}])
def test_the_next_word_is_dragged_while_the_last_is_judged(cli, english, tmp_path, hazards):
    game = ArcadeGame(Design(style="drag", word_count=True, **hazards), english, 1)
    run = learn(game, english, moves=24, record_to=tmp_path / "run")
    assert run.words("accepted") == game.took
    steps = [event for event in run.events if isinstance(event, Input | Concluded)]
    before_verdicts = [one.kind for one, next_one in pairwise(steps) if isinstance(next_one, Concluded)]
    assert before_verdicts.count("move") >= 3
    assert cli("replay", tmp_path / "run", "--json").json["changed"] == 0


def test_learning_replays_from_a_recording(cli, english, tmp_path):
    design = Design(starts_on_board=False, hover=True, missing_words=0.2)
    for number in (1, 2):  # the second run knows the game
        folder = tmp_path / f"run-{number}"
        run = learn(ArcadeGame(design, english, number), english, record_to=folder, moves=6, menus=True)
        totals = cli("replay", folder, "--json").json
        assert (totals["changed"], totals["frames"] > run.summary.moves) == (0, True)


CUT_DOWN = """
version = 1
game = "bookworm"
size = [800, 600]
grid = { layout = "bookworm", box = [288, 20, 490, 560], columns = [7, 8, 7, 8, 7, 8, 7] }

[tiles]
letter = [0.12, 0.1, 0.76, 0.74]
kinds.plain = [[240, 224, 186]]  # my own
kinds.fire = [[240, 92, 48]]
kinds.green = [[120, 208, 104]]
kinds.gold = [[255, 196, 40]]

[input]
style = "click"
submit = "submit"
clear = "right-click"
scramble = "scramble"
taken = "board"
valid = ["submit_lit"]

[probes]
submit_lit = { at = [45, 296], radius = 9, rgb = [255, 200, 60] }
side_bar = { at = [10, 430], radius = 8, rgb = [36, 78, 70], tolerance = 28 }
card = { at = [210, 250], radius = 8, rgb = [252, 246, 230] }

[buttons]
submit = { at = [132, 296] }
scramble = { at = [86, 557] }
page = { at = [400, 412] }

[states.playing]
probes = ["side_bar"]
role = "playing"

[states.level_up]
probes = ["card"]
role = "level-up"
click = "page"
"""


def test_a_profile_as_bare_as_deluxe_s_is_filled_in_play(english, tmp_path):
    path = tmp_path / "bare.toml"
    path.write_text(CUT_DOWN)
    game = practice_game(english, game_over_at=14)
    game.dialog = None
    give_kind(game, (0, 6), "sapphire")
    give_kind(game, (0, 5), "diamond")
    run = learn(GameDevice(game), english, str(path), moves=18, seconds=300)
    profile = load_profile(path)
    assert (run.words("accepted"), run.summary.games) == (game.tally.words, 1)
    assert {"sapphire", "diamond"} <= profile.tiles.kinds.keys()
    assert "selected" in profile.tiles.looks
    positions = [event.position for event in of_type(run.events, BoardRead)]
    assert {"level", "bonus_word"} <= profile.texts.keys()
    assert max(position.level for position in positions) > 1
    bonus_words = [position.bonus_word for position in positions if position.level > 2]
    assert bonus_words
    assert all(word in english for word in bonus_words)
    assert "game-over" in [state.role for state in profile.states.values()]
    assert "[[240, 224, 186]]  # my own" in path.read_text()
    assert "escape" not in [event.target for event in of_type(run.events, Input)]


@pytest.mark.parametrize(("bad_sign", "verdict"), [("named-toast", "refused"), ("none", "unconfirmed")])
def test_a_game_that_leaves_rare_words_selected_gets_common_ones(english, bad_sign, verdict):
    design = Design(columns=6, rows=6, common_only=True, bad_word="stays", bad_sign=bad_sign, send="enter")
    game = ArcadeGame(design, english, 1)
    run = learn(game, english, moves=60, seconds=300)
    assert run.words("accepted") == game.took
    assert len(run.words(verdict)) > len(game.refused) / 2
    assert len(game.took) >= 45


def test_a_field_that_empties_itself_gets_no_backspace_after_a_good_word(english):
    game = ArcadeGame(Design(style="keys", field="unfocused"), english, 1)
    learn(game, english, moves=14)
    keys = [each.detail for each in game.inputs if each.kind == "key"]
    last_words = [key for word in game.took[-5:] for key in (*word.lower(), "enter")]
    assert keys[-len(last_words) :] == last_words
