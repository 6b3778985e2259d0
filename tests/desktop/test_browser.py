"""A real browser as a device."""

import socket
from contextlib import contextmanager, suppress

import numpy as np
import psutil
import pytest

from support.commands import finish, start
from support.display import InputLog, private_display, wait_for
from support.pages import offline_browser, toy_page
from support.processes import processes_of
from support.tile_game import random_board, screenshot
from tileworm import solve
from tileworm.base.device import Hindered, Stopped
from tileworm.base.errors import BadInput, MachineCannot
from tileworm.base.geometry import Box, Point
from tileworm.devices.browser.address import full_address, site_of
from tileworm.devices.kill_switch import KillSwitch
from tileworm.devices.opening import open_device
from tileworm.devices.request import DeviceRequest

RED = (255, 0, 0)
BLUE = (0, 0, 255)
ANYWHERE = Box(0, 0, 1, 1)


def spot(action, top=100):
    """A small red square that does something when it is clicked."""
    style = f"position: absolute; left: 200px; top: {top}px; width: 12px; height: 12px; background: red"
    return f'<div style="{style}" onclick="{action}"></div>'


@pytest.fixture(autouse=True)
def _offline(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWORM_BROWSER", offline_browser(tmp_path))


@contextmanager
def opened(url, **options):
    with (
        KillSwitch() as switch,
        open_device(DeviceRequest(url=url, **{"headless": True} | options), switch) as device,
    ):
        yield device


def find(device, colour):
    rows, columns = np.nonzero((device.grab() == colour).all(axis=2))
    return Point(columns.mean(), rows.mean()) if len(rows) else None


def click(device, point):
    device.require_reachable(ANYWHERE, keys=False)
    device.move(point)
    device.press("left")
    device.release()


def click_the_spot(device):
    click(device, wait_for(lambda: find(device, RED)))


def test_a_drag_a_double_click_and_keys_arrive_as_a_persons_would():
    html = """<input autofocus style="position: absolute; top: 300px" oninput="say(this.value)"><script>
        onpointerdown = onpointerup = ondblclick = (event) => say(`${event.type} ${event.x}`);
        onpointermove = (event) => event.buttons && say(`drag ${event.x}`);
        onmousedown = (event) => event.preventDefault();
        onkeyup = (event) => event.key.length > 1 && say(event.key);
    </script>"""
    with toy_page(html) as (url, said), opened(url) as device:
        device.move(Point(10, 10))
        device.press("left")
        for x in (20, 30, 40):
            device.require_reachable(ANYWHERE, keys=False)
            device.move(Point(x, 10))
        device.release()
        for _ in range(2):
            device.move(Point(90, 10))
            device.press("left")
            device.release()
        for name in ("a", "ñ", "ж", "backspace", "enter"):
            device.key(name)
        wait_for(lambda: "Enter" in said)
        assert device.title == "Toy"
    drag = ["pointerdown 10", "drag 20", "drag 30", "drag 40", "pointerup 40"]
    double_click = ["pointerdown 90", "pointerup 90"] * 2 + ["dblclick 90"]
    assert said == [*drag, *double_click, "a", "añ", "añж", "añ", "Backspace", "Enter"]


def test_a_game_far_down_in_another_sites_frame_is_reached_and_its_alerts_hang_nothing():
    action = "alert('Hello'); say(confirm('Buy?')); this.style.background = 'blue'"
    with toy_page(spot(action)) as (game_url, said):
        frame = f'<iframe src="{game_url}" style="margin: 1200px 0 0 70px"></iframe>'
        with toy_page(frame) as (url, _), opened(url) as device:
            assert find(device, RED) is None
            device.scroll(20)
            wait_for(lambda: (point := find(device, RED)) and point.y < 970)
            wait_for(lambda: find(device, BLUE) or click_unless_blue(device))
    assert set(said) == {"false"}


def click_unless_blue(device):
    """The page may still be scrolling, so a click can miss."""
    with suppress(Hindered):
        if point := find(device, RED):
            click(device, point)


def test_in_a_window_at_twice_the_pixels_clicks_land_and_the_real_pointer_stays(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWORM_BROWSER", offline_browser(tmp_path, "--force-device-scale-factor=2"))
    with private_display() as display, toy_page(spot("say('hit')")) as (url, said):
        monkeypatch.setenv("DISPLAY", display.env["DISPLAY"])
        log = InputLog(display.env)
        with opened(url, headless=False, region=Box(300, 100, 400, 300)) as device:
            point = wait_for(lambda: find(device, RED))
            assert point == pytest.approx((2 * 206 - 300, 2 * 106 - 100), abs=1)
            click(device, point)
            assert (wait_for(lambda: said), log.events) == (["hit"], [])


@pytest.mark.parametrize(
    ("action", "named"),
    [
        ("window.open('/')", "opened a new tab"),
        ("location = 'ELSEWHERE'", "went to 127.0.0.1"),
        (
            "Object.assign(document.createElement('a'), {href: '/', download: 'x'}).click()",
            "began a download",
        ),
    ],
)
def test_what_leads_out_of_the_game_stops_input(action, named):
    with (
        toy_page("<script>onpointerdown = () => say('pressed')</script>") as (elsewhere, said),
        toy_page(spot(action.replace("ELSEWHERE", elsewhere))) as (url, _),
        opened(url) as device,
    ):
        click_the_spot(device)
        with pytest.raises(Stopped, match=named) as stop:
            wait_for(lambda: click(device, Point(5, 5)))
    assert (stop.value.reason, stop.value.exit_status, said) == ("left-page", 1, [])


def test_a_saved_game_is_kept_and_a_second_run_at_once_has_a_profile_of_its_own():
    html = "<script>say(localStorage.saved); localStorage.saved = 'level 2'</script>"
    with toy_page(html) as (url, said):
        with opened(url), opened(url):
            pass
        with opened(url):
            pass
    assert said == ["", "", "level 2"]


def test_a_frozen_page_gets_no_more_input_and_a_crashed_one_is_named():
    with toy_page(spot("for (;;);")) as (url, _), opened(url) as device:
        click_the_spot(device)
        with pytest.raises(Hindered, match="does not answer"):
            device.require_reachable(ANYWHERE, keys=False)
        for process in psutil.Process().children(recursive=True):
            if "--type=renderer" in " ".join(process.cmdline()):
                process.kill()
        with pytest.raises(Stopped, match="crashed") as stop:
            wait_for(lambda: device.grab() is None)
    assert stop.value.exit_status == 1


def test_a_page_that_does_not_load_is_named():
    with socket.socket() as unanswered, toy_page("") as (url, _):
        unanswered.bind(("127.0.0.1", 0))
        faults = {
            f"127.0.0.1:{unanswered.getsockname()[1]}": "CONNECTION_REFUSED",
            f"{url}gone": "answers 404",
        }
        for address, cause in faults.items():
            with pytest.raises(BadInput, match=cause), opened(address):
                pass


@pytest.mark.parametrize(("program", "cause"), [("absent", "not a program"), ("false", "doesn't start")])
def test_a_missing_or_broken_browser_is_named(tmp_path, monkeypatch, cli, program, cause):
    (tmp_path / "game.html").touch()
    monkeypatch.setenv("TILEWORM_BROWSER", program)
    ran = cli("watch", "--url", tmp_path / "game.html", "--headless", "--json")
    assert (ran.status, ran.json["error"]["code"], cause in ran.err) == (3, "no-browser", True)


def test_a_window_needs_a_display():
    with (
        toy_page("") as (url, _),
        pytest.raises(MachineCannot, match="--headless"),
        opened(url, headless=False),
    ):
        pass


def test_the_browser_ends_with_the_bot_even_if_that_is_killed(home):
    with toy_page("<script>say('open')</script>") as (url, said):
        bot = start("watch", "--url", url, "--headless", "--profile", "practice")
        wait_for(lambda: said)
        assert any("chrom" in process.name() for process in processes_of(home))
        bot.kill()
        finish(bot)
    wait_for(lambda: not processes_of(home))


@pytest.mark.parametrize(
    ("typed", "address", "site"),
    [
        ("www.example.org/game", "https://www.example.org/game", "example.org"),
        (" localhost:8000 ", "http://localhost:8000", "localhost:8000"),
        ("http://EXAMPLE.org@games.test/", "http://EXAMPLE.org@games.test/", "games.test"),
    ],
)
def test_addresses_are_taken_as_people_type_them(typed, address, site):
    assert (full_address(typed), site_of(address)) == (address, site)


@pytest.mark.parametrize("typed", ["", "chrome://settings", "javascript:alert(1)", "http://[", "http://a:b"])
def test_what_is_no_page_is_refused(typed):
    with pytest.raises(BadInput, match="--url takes"):
        full_address(typed)


def test_a_page_is_calibrated_and_then_watched(tmp_path, cli):
    board = random_board(seed=3)
    screenshot(board, tmp_path / "board.png")
    (tmp_path / "game.html").write_text('<title>Toy</title><img src="board.png" style="margin: 200px">')
    page = ("--url", tmp_path / "game.html", "--headless", "--json")
    assert cli("calibrate", "--name", "toy", "--letters", board, *page).status == 0
    watched = cli("watch", "--profile", "toy", "--seconds", 2, *page)
    assert watched.json["words"][0]["word"] == solve(board).words[0].word
