"""The desktop device on a real X display, with small Tk programs as games."""

import subprocess
import sys
from contextlib import closing, contextmanager, suppress

import pytest

from support.commands import TILEWORM
from support.display import private_display, wait_for
from support.places import require_programs
from tileworm.base.device import Hindered, Stopped
from tileworm.base.geometry import Box, Point
from tileworm.devices.desktop.platforms import open_window_system
from tileworm.devices.desktop.windows import open_windows
from tileworm.devices.kill_switch import KillSwitch
from tileworm.devices.opening import open_device
from tileworm.devices.request import DeviceRequest


@pytest.fixture
def display(monkeypatch):
    require_programs("wish", "setxkbmap")
    with private_display() as started:
        monkeypatch.setenv("DISPLAY", started.env["DISPLAY"])
        yield started


@contextmanager
def tk_game(display, tmp_path, script, **options):
    """Gives the device, and a function that gives what the script has passed to `say`."""
    log = tmp_path / "said"
    log.touch()
    (tmp_path / "game.tcl").write_text(f"""
        proc say {{text}} {{
            set log [open {{{log}}} a]; fconfigure $log -encoding utf-8; puts $log $text; close $log
        }}
        wm title . Toy; wm geometry . 400x300+50+50
        {script}
    """)
    display.spawn("wish", tmp_path / "game.tcl")
    display.window("Toy")
    with KillSwitch() as switch, open_device(DeviceRequest("Toy", **options), switch) as device:
        await_frame(device, 400, 300)
        yield device, lambda: log.read_text(encoding="utf-8").split()


def await_frame(device, width, height):
    def shows_it():
        with suppress(Hindered):
            frame = device.grab()
            device.require_reachable(Box(0, 0, 10, 10), keys=True)
            return frame.shape[:2] == (height, width)

    wait_for(shows_it)


def click(device, x, y):
    device.move(Point(x, y))
    device.press("left")
    device.release()


def test_a_dialog_and_then_a_window_that_replaces_the_game_are_followed(display, tmp_path):
    script = """
        bind . <ButtonRelease> {
            toplevel .box; wm transient .box .; wm geometry .box 200x100+100+100
            bind .box <ButtonRelease> {say box:%%x,%%y; destroy .box; wm withdraw .; after 100 board}
        }
        proc board {} {
            toplevel .board; wm geometry .board 320x240+600+300
            bind .board <Button-5> {say down}
            bind .board <ButtonRelease-1> {say board:%x,%y; exit}
        }
    """
    with tk_game(display, tmp_path, script) as (device, said):
        click(device, 10, 10)
        await_frame(device, 200, 100)
        click(device, 20, 30)
        await_frame(device, 320, 240)
        device.move(Point(5, 5))
        device.scroll(2)
        click(device, 40, 50)
        with pytest.raises(Stopped, match="was closed"):
            await_frame(device, 1, 1)
        assert said() == ["box:20,30", "down", "down", "board:40,50"]


def test_a_persons_drag_and_keys_are_heard_in_the_game_and_nowhere_else(display, tmp_path):
    with tk_game(display, tmp_path, "", send_input=False) as (device, _), device.overhear() as gestures:
        game = display.window("Toy")
        wait_for(lambda: display.run("xdotool", "key", "x") or gestures)
        display.spawn("xterm", "-T", "Other", "-geometry", "20x5+700+50", "-e", "cat")
        other = display.window("Other")
        display.run("xdotool", *f"mousemove --window {other} 9 9 click 1 sleep 0.3 key s sleep 0.5".split())
        drag = f"mousemove --window {game} 10 20 mousedown 1 mousemove --window {game} 60 20 mouseup 1"
        display.run("xdotool", *drag.split(), "windowactivate", "--sync", game, "key", "a", "Return")
        wait_for(lambda: gestures[-1].name == "enter")
    heard = [each for each in gestures if each.name != "x"]
    assert [(each.kind, each.name, each.point and tuple(map(round, each.point))) for each in heard] == [
        ("press", "left", (10, 20)),
        ("drag", "left", (60, 20)),
        ("release", "left", (60, 20)),
        ("key", "a", None),
        ("key", "enter", None),
    ]


def test_what_is_known_of_a_window_follows_each_change_to_it(display, tmp_path):
    with tk_game(display, tmp_path, "", send_input=False), closing(open_window_system()) as system:
        (game,) = open_windows(system)

        def known():
            box = system.box(game)
            covers = [cover.title for cover in system.covers(game, box)]
            has_focus = system.focused() == game.handle
            return len(system.handles()), round(box.x, -2), box.w, system.is_shown(game), covers, has_focus

        wait_for(lambda: known() == (1, 100, 400, True, [], True))
        display.run("xdotool", "windowmove", str(game.handle), "300", "50")
        wait_for(lambda: known() == (1, 300, 400, True, [], True))
        display.run("xdotool", "windowsize", str(game.handle), "500", "300")
        wait_for(lambda: known() == (1, 300, 500, True, [], True))
        display.spawn("xterm", "-T", "Other", "-geometry", "20x5+900+50", "-e", "cat")
        wait_for(lambda: known() == (2, 300, 500, True, [], False))
        display.run("xdotool", "windowfocus", str(game.handle))
        wait_for(lambda: known() == (2, 300, 500, True, [], True))
        display.run("xdotool", "windowmove", display.window("Other"), "400", "100")
        wait_for(lambda: known() == (2, 300, 500, True, ["Other"], True))
        display.run("xdotool", "windowminimize", str(game.handle))
        wait_for(lambda: not system.is_shown(game))


@pytest.mark.parametrize("mouse", ["x11_mouse.X11Mouse", "pyautogui_mouse.PyautoguiMouse"])
def test_each_mouse_drags_clicks_and_scrolls_alike(display, tmp_path, mouse):
    """pyautogui connects as it is imported, so each runs in a process of its own."""
    module, name = mouse.split(".")
    script = "bind . <Button> {say down%b:%X,%Y}; bind . <ButtonRelease> {say up%b:%X,%Y}"
    program = f"""if True:
        import sys
        from tileworm.devices.desktop.{module} import {name}
        mouse = {name}()
        for step in sys.stdin:
            exec(step)
        assert mouse.position() == (230, 230) and not mouse.are_buttons_swapped()
        mouse.close()
    """
    steps = {
        "mouse.press(200, 200, 'left')": ["down1:200,200"],
        "mouse.move(250, 210, 'left'); mouse.release('left')": ["up1:250,210"],
        "mouse.press(220, 220, 'right'); mouse.release('right')": ["down3:220,220", "up3:220,220"],
        "mouse.scroll(230, 230, 1)": ["down5:230,230", "up5:230,230"],
        "mouse.scroll(230, 230, -1)": ["down4:230,230", "up4:230,230"],
    }
    with tk_game(display, tmp_path, script, send_input=False) as (_, said):
        process = display.spawn(sys.executable, "-c", program, stdin=subprocess.PIPE)
        expected = []
        for step, heard in steps.items():
            process.stdin.write(f"{step}\n".encode())
            process.stdin.flush()
            expected.extend(heard)
            wait_for(lambda: len(said()) >= len(expected))
            assert said() == expected
        process.stdin.close()
        assert process.wait() == 0


@pytest.mark.parametrize("layout", ["fr", "ru", "ru,us"])
def test_keys_are_typed_by_character_and_the_layout_is_left_as_it_was(display, tmp_path, layout):
    from Xlib.display import Display

    def keymap():
        return [list(keysyms) for keysyms in Display().get_keyboard_mapping(8, 248)]

    text = "abcdefghijklmnopqrstuvwxyzñéжa"
    with tk_game(
        display, tmp_path, "bind . <Key> {say [expr {{%K} eq {Return} ? {enter} : {%A}}]}"
    ) as opened:
        device, said = opened
        display.run("setxkbmap", layout)
        before = keymap()
        for count, name in enumerate([*text, "enter"], 1):
            device.key(name)
            wait_for(lambda count=count: len(said()) == count)
    assert said() == [*text, "enter"]
    assert [keysyms[:2] for keysyms in keymap()] == [keysyms[:2] for keysyms in before]


def test_a_nested_x_server_is_used_although_waylands_variables_are_set(display, tmp_path, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-of-no-compositor")
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    with tk_game(display, tmp_path, "", send_input=False) as (device, _):
        assert device.title == "Toy"


def test_the_doctor_finds_no_fault_on_a_server_that_resets_between_clients():
    require_programs("xvfb-run")
    doctor = subprocess.run(["xvfb-run", "-a", *TILEWORM, "doctor"], capture_output=True, text=True)
    assert [line for line in doctor.stdout.splitlines() if not line.startswith("ok")] == []
    assert doctor.returncode == 0
