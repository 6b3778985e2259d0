from dataclasses import replace

from playwright.sync_api import expect

from support.browser import PHONE, tap
from support.places import SCREENSHOTS
from tileworm import Board, solve

PICTURE = SCREENSHOTS / "tanglet/small.png"
BOARD = "pers/latg/sine/ters"


def expect_words_of(page, board, **options):
    solution = solve(board, **options)
    expect(page.locator("#points")).to_have_text(f"{solution.points:,}")
    expect(page.locator("#words button span")).to_have_text([found.word for found in solution.words[:60]])


def test_upload_a_screenshot_correct_a_tile_and_see_the_words_change(visit):
    page = visit("/")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a screenshot").click()
    chooser.value.set_files(PICTURE)
    expect_words_of(page, "rqte/rolu/esbl/iaei")
    expect(page.locator("#board img")).to_be_visible()

    page.locator('[data-cell="1,0"]').click()
    page.locator("#keypad").get_by_role("button", name="S", exact=True).click()
    expect_words_of(page, "rste/rolu/esbl/iaei")

    page.get_by_role("combobox", name="Game").select_option("ruzzle")
    expect_words_of(page, "rste/rolu/esbl/iaei", game="ruzzle")
    page.locator('[data-cell="0,0"]').click()
    page.get_by_role("button", name="3W").click()
    corrected = "[r:3W]ste/rolu/esbl/iaei"
    expect_words_of(page, corrected, game="ruzzle")

    page.reload()
    expect_words_of(page, corrected, game="ruzzle")
    expect(page.locator("#board img")).to_be_visible()

    friend = visit(page.url, PHONE)
    expect_words_of(friend, corrected, game="ruzzle")
    friend.get_by_label("Type a board").fill("bookworm:tea/sing/lor")
    friend.keyboard.press("Enter")
    expect_words_of(friend, "bookworm:tea/sing/lor", game="bookworm")


def test_type_a_board_filter_its_words_and_score_my_own(visit):
    page = visit("/", PHONE)
    page.get_by_label("Type a board").fill("pers/lat/sine/ters")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Row 2")
    page.get_by_label("Type a board").fill(BOARD)
    page.keyboard.press("Enter")
    expect_words_of(page, BOARD)

    page.get_by_label("Words that contain").fill("planet")
    expect(page.locator("#words button span")).to_have_text(["PLANETS", "PLANET"])
    tap(page.locator("#words button").last)
    drawn = page.locator("#board .selected").evaluate_all("tiles => tiles.map(tile => tile.dataset.cell)")
    path = next(found.path for found in solve(BOARD).words if found.word == "PLANET")
    assert set(drawn) == {f"{col},{row}" for col, row in path}

    page.get_by_label("My words").check()
    page.get_by_label("The words that you found").fill("Alerting, slate\nslate <zebra>")
    expect(page.locator("#my-score")).to_contain_text("You got 13 points")
    expect(page.locator("#refused")).to_contain_text("ZEBRA")
    expect(page.locator("#missed button span").first).to_have_text(solve(BOARD).words[1].word)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_a_doubtful_tile_is_marked_until_it_is_corrected_by_keyboard(visit):
    board = Board.parse(BOARD)
    reading = board.with_tiles([replace(board[1, 0], letters="F", sure=False)]).to_json()
    page = visit("/")
    page.route("**/api/solve?*", lambda route: route.fulfill(json={"board": reading, "game": "boggle"}))
    page.evaluate("""() => {
        const clipboardData = new DataTransfer();
        clipboardData.items.add(new File(["pixels"], "shot.png", { type: "image/png" }));
        // Firefox gives a ClipboardEvent of a script's own making no data.
        document.body.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
    }""")
    expect(page.get_by_role("button", name="F, in doubt, row 1, column 2")).to_be_visible()
    page.locator('[data-cell="0,0"]').focus()
    for key in ("ArrowRight", "Enter", "e", "Enter"):
        page.keyboard.press(key)
    expect_words_of(page, BOARD)
    expect(page.get_by_role("button", name="E, row 1, column 2")).to_be_focused()
    expect(page.locator(".unsure")).to_have_count(0)
