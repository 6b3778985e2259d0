from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.browser import PHONE, double_tap, tap
from support.server import running_server
from tileworm.puzzles.squares.generate import new_puzzle

PUZZLE = "/squares?words=english&size=4&difficulty=easy&seed=1"


@pytest.fixture(scope="module")
def solution(english):
    return "".join(new_puzzle(english, 4, "easy", 1).solution)


def opened(visit, *device):
    page = visit(PUZZLE, *device)
    expect(page.locator("#game")).to_have_attribute("aria-busy", "false")
    return page, page.locator("#board .tile")


def test_a_square_is_dragged_and_typed_to_its_end_across_a_reload(visit, solution):
    page, cells = opened(visit)
    page.locator("#rack .tile", has_text=solution[0]).first.drag_to(cells.nth(5))
    cells.nth(5).drag_to(cells.nth(0))
    page.keyboard.type(solution[1:4].lower())
    expect(page.locator(".mark.good")).to_have_count(1)
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#status")).to_have_text("4 letters in the right place")
    page.reload()
    expect(cells).to_have_text([*solution[:4], *[""] * 12])
    page.keyboard.type(solution[5])
    page.keyboard.press("Backspace")
    page.keyboard.type(solution[4:])
    expect(page.locator(".mark.good")).to_have_count(8)
    expect(page.locator("#verdict")).to_have_text("Brilliant! 975 points")


def test_eight_hints_cost_their_points_and_taps_do_the_rest(visit, solution):
    page, cells = opened(visit, PHONE)
    for letter in solution[:4]:
        tap(page.locator("#rack .tile", has_text=letter).first)
    for given in range(1, 9):
        tap(page.locator("#hint"))
        expect(page.locator(".hinted")).to_have_count(given)
    expect(page.locator("#hint")).to_be_disabled()
    for letter, held in zip(solution, cells.all_text_contents(), strict=True):
        if not held:
            tap(page.locator("#rack .tile", has_text=letter).first)
    expect(page.locator("#verdict")).to_have_text("Solved! 200 points")


def test_everyone_gets_the_same_daily_puzzle(visit, http):
    page = visit("/api")
    page.clock.set_fixed_time("2031-03-04T12:00:00")
    page.goto("/squares")
    expect(page.locator("#subtitle")).to_have_text("March 4 · English")
    letters = http.get("/api/squares/new?seed=20310304").json()["letters"]
    expect(page.locator("#rack .tile")).to_have_text(list(letters))


def test_wordblock_is_played_to_its_end_across_a_reload(visit):
    page = visit("/wordblock", PHONE)
    page.get_by_label("4×4").check()
    page.get_by_label("Barley").uncheck()
    tap(page.get_by_role("button", name="Play", exact=True))
    for turn in range(16):
        if turn == 6:
            page.reload()
        expect(page.locator("#game")).to_have_attribute("aria-busy", "false")
        expect(page.locator("#board .tile.empty")).to_have_count(16 - turn)
        if turn % 4 == 0:
            tap(page.locator("#keys .tile", has_text="E"))
        tap(page.locator("#board .tile").nth(turn))
    expect(page.locator("#finals > li")).to_have_count(4)
    own = page.locator("#finals > li", has=page.get_by_role("heading", name="You"))
    assert own.locator(".tile").all_text_contents()[::4] == ["E"] * 4
    assert sum(map(int, own.locator(".mark").all_text_contents())) == int(
        own.locator("header b").inner_text()
    )


def test_the_others_grids_stay_hidden_until_the_end(http):
    game = {"seed": 1, "size": 4, "players": [0, 2], "moves": [{"letter": "a", "cell": [1, 0]}]}
    own, other = http.post("/api/wordblock/play", json=game).json()["seats"]
    assert (own["grid"][0], other) == (".A..", {"points": 0})


@pytest.mark.parametrize(
    ("route", "body", "message"),
    [
        ("wordblock/play", {"seed": 1, "players": [0, 9]}, "other players"),
        ("wordblock/play", {"seed": 1, "players": [0], "size": 9}, "not 9"),
        ("wordblock/play", {"seed": 1, "players": [0], "words": "README.md"}, "no word list named"),
        (
            "wordblock/play",
            {"seed": 1, "players": [0], "moves": [{"letter": "a", "cell": [0, 7]}]},
            "empty cell",
        ),
        ("squares/hint", {"words": "english", "letters": "q" * 16, "grid": "." * 16}, "just one solution"),
    ],
)
def test_a_bad_request_is_named(http, route, body, message):
    response = http.post(f"/api/{route}", json=body)
    assert (response.status_code, message in response.json()["error"]["message"]) == (422, True)


def test_the_users_players_pictures_and_word_folder(visit, cli, home):
    folder = home / "wordblock"
    folder.mkdir()
    Image.new("RGB", (300, 200), "red").save(folder / "me.jpg")
    (folder / "words4.txt").write_text("cafe café\n", encoding="utf-8")
    (folder / "players.toml").write_text(
        '[[players]]\nname = "<b>Me"\nstrategy = "person"\navatar = "me.jpg"'
    )
    cli("words", "add", folder, "--name", "mine")
    with running_server("--players", folder / "players.toml") as url:
        page = visit("/wordblock", site=url)
        page.get_by_label("Words").select_option("mine")
        page.get_by_label("4×4").check()
        page.locator("#start").click()
        for cell, letter in enumerate("cafe"):
            expect(page.locator("#game")).to_have_attribute("aria-busy", "false")
            page.keyboard.press(letter)
            page.locator("#board .tile").nth(cell).click()
        expect(page.locator("#words")).to_have_text("café8")
        expect(page.locator("#seats")).to_have_text("<b>Me8")
        picture = page.request.get(page.locator("#seats img").get_attribute("src")).body()
        assert Image.open(BytesIO(picture)).size == (192, 192)


def test_a_hint_swaps_two_wrong_letters_and_a_double_click_pays_for_one(visit):
    page = visit("/squares?seed=20261225", PHONE)
    expect(page.locator("#game")).to_have_attribute("aria-busy", "false")
    page.keyboard.type("shdemoveovengent")
    double_tap(page, page.locator("#hint"))
    expect(page.locator("#board .tile")).to_have_text(list("SHEDMOVEOVENGENT"))
    expect(page.locator("#verdict")).to_contain_text("900 points")


@pytest.mark.firefox_too
def test_an_older_tab_takes_up_the_newer_one_s_progress(visit, solution):
    older, cells = opened(visit)
    newer = older.context.new_page()
    newer.goto(PUZZLE)
    expect(newer.locator("#game")).to_have_attribute("aria-busy", "false")
    newer.keyboard.type(solution[:3])
    expect(cells.nth(2)).to_have_text(solution[2])
    older.keyboard.type(solution[3])
    newer.reload()
    expect(newer.locator("#board .tile")).to_have_text([*solution[:4], *[""] * 12])


def test_a_begun_puzzle_outlasts_many_unplayed_ones_and_a_bad_link(visit, solution):
    page, cells = opened(visit)
    page.keyboard.type(solution[0])
    for seed in (*range(2, 12), "abc"):
        page.goto(f"/squares?size=3&seed={seed}")
        expect(page.locator("#game")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#notice")).to_contain_text("doesn't lead to a puzzle")
    page.goto(PUZZLE)
    expect(cells.first).to_have_text(solution[0])


def test_a_wordblock_game_outlasts_a_reload_that_fails(visit):
    page = visit("/wordblock")
    page.get_by_role("button", name="Play", exact=True).click()
    page.locator("#keys .tile", has_text="E").click()
    page.locator("#board .tile").first.click()
    expect(page.locator("#board .tile.empty")).to_have_count(24)
    page.route("**/api/**", lambda route: route.abort())
    page.reload()
    expect(page.locator("#trouble")).to_contain_text("Your game is kept")
    expect(page.locator("#setup")).to_be_hidden()
    page.unroute("**/api/**")
    expect(page.locator("#board .tile").first).to_have_text("E")
