import secrets
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from support.browser import PHONE, PHONE_SIDEWAYS, swipe, tap_at
from support.server import running_server
from tileworm import solve


@pytest.fixture
def room():
    return f"/live/{secrets.token_hex(4)}"


def join(page, name):
    """Enter the round, and give its words, best first."""
    page.locator("#join").get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#board .tile")).to_have_count(16)
    return solve(" ".join(page.locator("#board .letters").all_text_contents())).words


def expect_score(page, name, points):
    expect(page.locator("#leaders li", has_text=name).locator(".points")).to_have_text(str(points))


def places(page, path, aside=0.0):
    """Where the tiles are on the screen, `aside` tile widths to the right of their centres."""
    boxes = [page.locator(f'[data-cell="{col},{row}"]').bounding_box() for col, row in path]
    return [
        {"x": box["x"] + (0.5 + aside) * box["width"], "y": box["y"] + box["height"] / 2} for box in boxes
    ]


def has_diagonal(found):
    return any(a[0] != b[0] and a[1] != b[1] for a, b in pairwise(found.path))


def expect_to_fit_the_screen(page):
    for part in ("#board", "#clock", "#word", "#leaders .you"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_two_players_one_by_touch_see_each_other_s_score_and_a_reload_loses_nothing(visit, room):
    desk, phone = visit(room), visit(room, PHONE, color_scheme="dark")
    words = join(desk, "Ada")
    assert join(phone, "<img src=x>Bob") == words
    swiped, dragged, typed = [found for found in words if has_diagonal(found)][:3]

    swipe(phone, places(phone, swiped.path, aside=0.25))
    expect_score(desk, "<img src=x>Bob", swiped.points)

    desk.mouse.move(**places(desk, dragged.path[:1])[0])
    desk.mouse.down()
    for point in places(desk, [*dragged.path[1:], dragged.path[-2]]):
        desk.mouse.move(**point)
    expect(desk.locator("#board .selected")).to_have_count(len(dragged.path) - 1)
    desk.mouse.move(**places(desk, dragged.path[-1:])[0])
    desk.mouse.up()
    desk.keyboard.type(typed.word.lower() + "\n")
    expect_score(phone, "Ada", dragged.points + typed.points)

    phone.reload()
    expect(phone.locator("#my-words li")).to_have_text([f"{swiped.word}{swiped.points}"])
    expect(phone.locator("#leaders .you bdi")).to_have_text("<img src=x>Bob")
    expect(phone.locator("#score")).to_have_text(str(swiped.points))
    expect_to_fit_the_screen(phone)
    phone.set_viewport_size(PHONE_SIDEWAYS["viewport"])
    expect_to_fit_the_screen(phone)


def test_a_websocket_that_never_opens_gives_way_to_polling(visit, room):
    page = visit("/api", PHONE)
    page.add_init_script("window.WebSocket = class { close() {} }")
    page.goto(room)
    word = join(page, "Ada")[0]
    for point in places(page, [*word.path, word.path[-1]]):
        tap_at(page, **point)
    expect_score(page, "Ada", word.points)


def test_a_word_made_while_the_connection_is_down_waits_and_counts_after_a_reload(visit, room):
    page = visit("/api")
    page.add_init_script("""window.WebSocket = class extends WebSocket {
        constructor(url) { super(window.line ? `${url}/gone` : url); window.line = this; }
    }""")
    page.goto(room)
    before, during = join(page, "Ada")[:2]
    page.keyboard.type(before.word + "\n")
    expect_score(page, "Ada", before.points)
    page.route("**/api/live/*", lambda route: route.abort())
    page.evaluate("window.line.close()")
    expect(page.locator("#link-state")).to_contain_text("Reconnecting")
    page.keyboard.type(during.word + "\n")
    expect(page.locator("#my-words .waiting")).to_have_text(f"{during.word}waiting")
    page.unroute("**/api/live/*")
    page.reload()
    expect_score(page, "Ada", before.points + during.points)
    expect(page.locator("#link-state")).to_be_hidden()


@pytest.mark.firefox_too
def test_a_private_round_with_the_computer_ends_in_a_ranking_and_the_missed_words(visit, english):
    with running_server("--round-seconds", 1, "--break-seconds", 600) as site:
        page = visit("/live", site=site)
        page.get_by_role("button", name="Private room").click()
        expect(page.get_by_role("heading", name="Your private room")).to_be_visible()
        page.locator("#join").get_by_label("Easy").check()
        words = {found.word for found in join(page, "Ada") if english.is_family_safe(found.word)}
        expect(page.get_by_role("heading", name="You missed")).to_be_visible()
        assert {text.rstrip("0123456789") for text in page.locator("#missed li").all_text_contents()} == words
        expect(page.locator("#leaders .who")).to_have_text(["Adayou", "Wormycomputer, easy"])
