"""The code for macOS, against stand-ins that answer as Apple's documentation says."""

import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from tileworm.base.errors import MachineCannot
from tileworm.base.geometry import Box, Point
from tileworm.devices.desktop.windows import WindowInfo, window_at

BUNDLES = {1: "com.apple.dock", 2: "com.apple.Notes", 3: "org.example.game"}
ANCESTORS = [
    "/Library/Frameworks/Python.framework/Resources/Python.app/Contents/MacOS/Python",
    "/bin/zsh",
    "/Applications/Visual Studio Code.app/Contents/Frameworks/Code Helper.app/Contents/MacOS/Code Helper",
    "/sbin/launchd",
]


def entry(number, owner, layer, *box):
    bounds = dict(zip(("X", "Y", "Width", "Height"), box, strict=True))
    values = {"Number": number, "OwnerName": owner, "OwnerPID": number, "Layer": layer, "Bounds": bounds}
    return {f"kCGWindow{name}": value for name, value in values.items()} | {"kCGWindowIsOnscreen": True}


ENTRIES = [
    entry(1, "程序坞", 20, -1440, 0, 1440, 900),
    entry(2, "Notes", 0, -150, 0, 90, 80),
    entry(3, "Game", 0, -900, 25, 800, 628),
]


@pytest.fixture
def macos(backend):
    module = backend("macos", "darwin", AppKit=None, ApplicationServices=None, Quartz=None)
    quartz = module.Quartz
    quartz.CGWindowListCopyWindowInfo = lambda option, below: ENTRIES[: below - 1] if below else ENTRIES
    quartz.kCGNullWindowID = 0
    quartz.CGWindowListCreateDescriptionFromArray = lambda numbers: [ENTRIES[numbers[0] - 1]]
    quartz.CGSessionCopyCurrentDictionary = dict
    applications = module.AppKit.NSRunningApplication
    applications.runningApplicationWithProcessIdentifier_ = lambda pid: SimpleNamespace(
        bundleIdentifier=lambda: BUNDLES[pid]
    )
    parents = [SimpleNamespace(exe=lambda path=path: path) for path in ANCESTORS]
    module.psutil = SimpleNamespace(Error=OSError, Process=lambda: SimpleNamespace(parents=lambda: parents))
    return module


def test_the_dock_covers_nothing_in_any_language(macos):
    system = macos.MacWindows()
    game = window_at(system, Point(-500, 300))
    assert (game.title, system.box(game), system.focused()) == ("Game", Box(-900, 25, 800, 628), 2)
    assert [cover.title for cover in system.covers(game, system.box(game))] == ["Notes"]


def test_a_missing_permission_is_requested_and_its_app_named(macos):
    macos.Quartz.CGPreflightScreenCaptureAccess = lambda: False
    macos.Quartz.CGRequestScreenCaptureAccess = MagicMock(return_value=False)
    with pytest.raises(MachineCannot, match="give Visual Studio Code Screen Recording"):
        macos.MacWindows()
    macos.Quartz.CGRequestScreenCaptureAccess.assert_called_once()


def test_only_input_needs_accessibility(macos):
    is_trusted = macos.ApplicationServices.AXIsProcessTrustedWithOptions
    is_trusted.return_value = False
    system = macos.MacWindows()
    is_trusted.assert_not_called()
    with pytest.raises(MachineCannot, match="Accessibility"):
        system.require_input()
    is_trusted.assert_called_once_with({macos.ApplicationServices.kAXTrustedCheckOptionPrompt: True})


def test_secure_input_is_noticed_and_its_holder_named(macos):
    system, game = macos.MacWindows(), WindowInfo(3, "Game")
    assert system.why_keys_go_unheard(game) is None
    macos.Quartz.CGSessionCopyCurrentDictionary = lambda: {"kCGSSessionSecureInputPID": 44}
    macos.program_name = {44: "Vault"}.get
    assert "Vault has turned Secure Input on" in system.why_keys_go_unheard(game)


@pytest.mark.parametrize("may_come_back", [True, False])
def test_a_tap_that_was_switched_off_is_switched_on_or_reported(macos, backend, monkeypatch, may_come_back):
    tap = {"is_on": False}
    macos.Quartz.CGEventTapIsEnabled = lambda tap: tap["is_on"]
    macos.Quartz.CGEventTapEnable = lambda tap, is_on: tap.update(is_on=is_on and may_come_back)
    listener = MagicMock(_create_event_tap=lambda: tap)
    listener.start = lambda: listener._create_event_tap()
    hotkeys = backend("hotkeys", "darwin")
    hotkeys.sys = SimpleNamespace(platform="darwin")
    pynput = MagicMock()
    pynput.keyboard.Listener.return_value = listener
    monkeypatch.setitem(sys.modules, "pynput", pynput)
    assert hotkeys.Hotkeys(MagicMock(), "f8", "f7").is_listening == may_come_back
