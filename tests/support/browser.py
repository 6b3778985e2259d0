"""Fixtures for testing pages in a real browser, against a real server."""

import os
import shutil

import pytest

from support.places import require_programs
from support.server import running_server

IN_FIREFOX = os.environ.get("TEST_BROWSER") == "firefox"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# Playwright can't touch a stock Firefox, so there a phone is a narrow window with a mouse.
_TOUCH = {} if IN_FIREFOX else {"has_touch": True, "is_mobile": True}
PHONE = {"viewport": {"width": 390, "height": 750}} | _TOUCH
PHONE_SIDEWAYS = PHONE | {"viewport": {"width": 800, "height": 360}}
_PATIENCE_MS = 30_000


def tap(locator):
    locator.click() if IN_FIREFOX else locator.tap()


def tap_at(page, x, y):
    page.mouse.click(x, y) if IN_FIREFOX else page.touchscreen.tap(x, y)


def swipe(page, points):
    if IN_FIREFOX:
        page.mouse.move(**points[0])
        page.mouse.down()
        for point in points[1:]:
            page.mouse.move(**point)
        page.mouse.up()
        return
    screen = page.context.new_cdp_session(page)
    for at, point in enumerate(points):
        screen.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if at else "touchStart", "touchPoints": [point]}
        )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def double_tap(page, locator):
    """Twice on one spot of the screen, whatever the first tap brings there."""
    box = locator.bounding_box()
    page.evaluate("""() => {
        // On a busy machine the taps lie far apart, so the page's timers stand still between them.
        const [setTimeoutItself, held] = [window.setTimeout, []];
        window.setTimeout = (...timer) => void held.push(timer);
        window.releaseTimers = () => {
            window.setTimeout = setTimeoutItself;
            for (const timer of held) setTimeout(...timer);
        };
    }""")
    tap_at(page, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.locator("[aria-busy=true]").wait_for(state="detached")
    tap_at(page, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.evaluate("releaseTimers()")


@pytest.fixture(scope="session")
def server(_away_from_the_user):
    """The URL of a server that the tests share."""
    with running_server("--round-seconds", 3600) as url:
        yield url


# Not for the whole session: while Playwright runs, no other event loop can in this thread.
@pytest.fixture(scope="module")
def browser():
    program = "firefox-esr" if IN_FIREFOX else "chromium"
    require_programs(program)
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        if IN_FIREFOX:
            launched = playwright.firefox.launch(channel="moz-firefox", executable_path=shutil.which(program))
        else:
            launched = playwright.chromium.launch(executable_path=shutil.which(program))
        yield launched
        launched.close()


@pytest.fixture
def visit(browser, server):
    """Open a page as a new person: `visit("/live", PHONE)`. A script error or an outside request fails."""
    contexts, faults = [], []

    def open_page(path, device=DESKTOP, site=server, **options):
        context = browser.new_context(base_url=site, **{"reduced_motion": "reduce"} | device | options)
        contexts.append(context)
        own = (site, "blob:", "data:")
        context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        context.on("weberror", lambda fault: faults.append(fault.error))
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
