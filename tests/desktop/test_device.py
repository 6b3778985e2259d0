"""The desktop device on a fake desktop: which window it follows, and what holds its input back."""

from dataclasses import replace

import pytest

from support.fake_desktop import NOTES, WINDOW, FakeDesktop
from support.playing import practice_game
from tileworm.base.device import Hindered, Stopped
from tileworm.base.geometry import Box, Point
from tileworm.devices.desktop import programs
from tileworm.devices.desktop.following import Follower
from tileworm.devices.desktop.person import Ear
from tileworm.devices.desktop.view import View
from tileworm.devices.desktop.windows import WindowInfo

BOARD = Box(0, 0, 800, 600)
OVER_THE_GAME = Box(300, 200, 200, 100)
BESIDE_THE_GAME = Box(1000, 200, 200, 100)
GAME_FRAME = (600, 800, 3)
DIALOG_FRAME = (100, 200, 3)
SIBLING = WindowInfo(5, "Scores", client=1)
DIALOG = WindowInfo(6, "Not a word", owner=WINDOW.handle, client=1)
TOOLTIP = WindowInfo(7, "", kind="popup", client=1)
MENU = WindowInfo(8, "", kind="menu", client=1)


@pytest.fixture
def desktop(english):
    return FakeDesktop(practice_game(english))


@pytest.fixture
def in_a_browser(monkeypatch):
    monkeypatch.setattr(programs, "program_name", lambda pid: "Google Chrome")


def opened(desktop):
    device = desktop.device()
    device.grab()
    return device


def click(device, point):
    device.require_reachable(Box(*point, 1, 1), keys=False)
    device.move(point)
    device.press("left")
    device.release()


def keep_clicking(desktop, device, point):
    """As play does, until the click goes in."""
    while not desktop.presses:
        try:
            click(device, point)
        except Hindered:
            desktop.sleep(0.2)


@pytest.mark.parametrize("window", [SIBLING, DIALOG])
def test_a_new_window_of_the_game_is_the_frame_and_gets_the_input_until_it_closes(desktop, window):
    device = opened(desktop)
    desktop.above = {window: OVER_THE_GAME}
    for _ in range(2):  # a point of the old frame is never used
        with pytest.raises(Hindered, match="opened or closed a window") as hindrance:
            click(device, Point(10, 10))
    assert (hindrance.value.quiet, device.grab().shape) == (0, DIALOG_FRAME)
    click(device, Point(10, 10))
    desktop.above = {}
    assert device.grab().shape == GAME_FRAME
    click(device, Point(10, 10))
    assert [point for _, point in desktop.presses] == [(310, 210), (110, 60)]


def test_a_box_beside_the_game_is_followed_from_when_it_takes_the_keys_until_the_game_has_them(desktop):
    device = opened(desktop)
    desktop.above = {SIBLING: BESIDE_THE_GAME}
    frames = []
    for focused in (WINDOW, SIBLING, NOTES, WINDOW):
        desktop.focus = focused.handle
        frames.append(device.grab().shape)
    assert frames == [GAME_FRAME, DIALOG_FRAME, DIALOG_FRAME, GAME_FRAME]


def test_another_programs_new_window_is_named_and_not_followed(desktop):
    device = opened(desktop)
    desktop.above, desktop.focus = {NOTES: OVER_THE_GAME}, NOTES.handle
    assert device.grab().shape == GAME_FRAME
    with pytest.raises(Hindered, match="the window 'Notes' covers the game"):
        device.require_reachable(BOARD, keys=False)


def test_in_a_browser_only_the_games_dialogs_are_followed(desktop, in_a_browser):
    device = opened(desktop)
    desktop.above = {SIBLING: OVER_THE_GAME}
    assert device.grab().shape == GAME_FRAME
    desktop.above = {DIALOG: OVER_THE_GAME}
    assert device.grab().shape == DIALOG_FRAME
    desktop.above, desktop.window_box = {SIBLING: OVER_THE_GAME}, None
    with pytest.raises(Stopped, match="was closed"):
        device.grab()
    assert desktop.now() == 0


def test_a_program_that_already_had_other_windows_is_treated_as_a_browser_is(desktop):
    desktop.above = {WindowInfo(9, "Mail", client=1): BESIDE_THE_GAME}
    device = opened(desktop)
    desktop.above = {SIBLING: OVER_THE_GAME}
    assert device.grab().shape == GAME_FRAME


def test_the_programs_next_window_takes_the_place_of_a_closed_one(desktop):
    device = opened(desktop)
    desktop.window_box = None
    desktop.at_time(0.5, above={NOTES: BOARD}).at_time(2, above={SIBLING: BESIDE_THE_GAME, NOTES: BOARD})
    assert (device.grab().shape, device.title) == (DIALOG_FRAME, "Scores")


def test_once_the_games_program_has_ended_no_window_with_its_handle_is_the_game(desktop, monkeypatch):
    running = {77}
    monkeypatch.setattr(programs, "is_running", running.__contains__)
    follower = Follower(desktop, replace(WINDOW, pid=77), desktop)
    assert follower.current().handle == WINDOW.handle
    running.clear()
    with pytest.raises(Stopped, match="was closed"):
        follower.current()


@pytest.mark.parametrize("is_in_a_browser", [False, True])
def test_a_tooltip_holds_nothing_up(desktop, request, is_in_a_browser):
    if is_in_a_browser:
        request.getfixturevalue("in_a_browser")
    device = opened(desktop)
    desktop.above = {TOOLTIP: OVER_THE_GAME}
    device.require_reachable(BOARD, keys=True)
    desktop.at_time(0.1, above={})  # the pointer's move ends it
    click(device, Point(250, 200))
    assert (desktop.presses[0][0] >= 0.1, desktop.keys) == (True, [])


@pytest.mark.parametrize("cover", [TOOLTIP, MENU])
def test_a_browsers_popup_or_menu_is_closed_with_escape_and_never_pressed(desktop, in_a_browser, cover):
    device = opened(desktop)
    desktop.above = {cover: OVER_THE_GAME}
    desktop.when(lambda: desktop.keys, above={})
    keep_clicking(desktop, device, Point(250, 200))
    assert (desktop.keys, desktop.above) == (["escape"], {})


def test_a_menu_that_stays_ends_play_and_no_escape_goes_to_another_program(desktop):
    device = opened(desktop)
    desktop.above, desktop.focus = {MENU: OVER_THE_GAME, NOTES: BESIDE_THE_GAME}, NOTES.handle
    with pytest.raises(Stopped, match="covered by the menu"):
        keep_clicking(desktop, device, Point(10, 10))
    assert desktop.keys == []


def test_a_pointer_that_will_not_move_ends_play_and_is_not_blamed_on_a_person(desktop):
    desktop.move = lambda point: None
    with pytest.raises(Stopped, match="pointer stays where it is") as stop:
        keep_clicking(desktop, opened(desktop), Point(10, 10))
    assert (stop.value.reason, stop.value.exit_status, desktop.presses) == ("no-input", 3, [])


def test_a_pointer_that_a_window_manager_holds_for_a_moment_is_waited_for(desktop):
    device = opened(desktop)
    device.require_reachable(Box(0, 0, 20, 20), keys=False)
    desktop.move = lambda point: desktop.at_time(desktop.now() + 0.03, pointer=point)
    device.move(Point(10, 10))
    device.press("left")
    assert [point for _, point in desktop.presses] == [Point(110, 60)]


def test_no_click_goes_in_while_the_system_keeps_the_kill_key_from_the_bot(desktop):
    device = opened(desktop)
    desktop.why_unheard = "Secure Input is on"
    desktop.at_time(30, why_unheard=None)
    keep_clicking(desktop, device, Point(10, 10))
    assert desktop.presses[0][0] >= 30


def test_a_failed_grab_reopens_the_capture_and_a_new_monitor_is_noticed(desktop):
    device = opened(desktop)
    desktop.grabs = "stale"
    with pytest.raises(Hindered, match="captured"):
        device.grab()
    assert device.grab().shape == GAME_FRAME
    desktop.screens.append(Box(1920, 0, 1920, 1080))
    desktop.window_box = Box(2000, 0, 800, 600)
    for why in ("moved", "off the screen"):
        with pytest.raises(Hindered, match=why):
            device.grab()
    assert device.grab().any()


def test_only_what_is_meant_for_the_game_is_heard(desktop):
    view = View(WINDOW, desktop.window_box, desktop.window_box, 1600, 1200)
    desktop.above = {NOTES: OVER_THE_GAME}
    ear = Ear(desktop)
    for time, point in enumerate([Point(10, 10), Point(350, 250), Point(110, 60)]):
        ear.press(view, time, "left", point)
        ear.move(time, Point(120, 60))
        ear.release(time, "left", Point(120, 60))
    ear.move(3, Point(130, 60))
    ear.key(view, 4, "a")
    desktop.focus = NOTES.handle
    ear.key(view, 5, "b")
    assert ear.gestures == [
        ("press", "left", (20, 20), 2),
        ("drag", "left", (40, 20), 2),
        ("release", "left", (40, 20), 2),
        ("key", "a", None, 4),
    ]
