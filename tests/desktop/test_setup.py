"""What run.py says when the libraries can't be installed."""

import runpy
import sys

import pytest

from support.places import ROOT


@pytest.fixture
def script():
    return runpy.run_path(str(ROOT / "run.py"))


@pytest.mark.parametrize(
    ("uv_says", "advice"),
    [
        ("it doesn't have a source distribution or wheel for the current platform", "has no wheel"),
        ("it is marked as `--no-build` but has no binary distribution", "has no wheel"),
        ("Failed to fetch: dns error", "Check the network"),
    ],
)
def test_a_missing_wheel_is_not_blamed_on_the_network(script, capsys, uv_says, advice):
    with pytest.raises(SystemExit, match=advice):
        script["must_run"]([sys.executable, "-c", f"raise SystemExit({uv_says!r})"], "Check the network.")
    assert uv_says in capsys.readouterr().err


def test_a_32_bit_python_is_told_before_anything_is_installed(script, monkeypatch):
    monkeypatch.setitem(script["main"].__globals__, "set_up", lambda **_: pytest.fail("it began to install"))
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    with pytest.raises(SystemExit, match="32-bit Python"):
        script["main"](["demo"])


def test_a_lock_file_is_set_aside_once_the_dependencies_have_changed(script, monkeypatch, tmp_path):
    commands = []
    monkeypatch.setitem(script["set_up"].__globals__, "VENV", tmp_path)
    monkeypatch.setitem(script["set_up"].__globals__, "must_run", lambda command, _: commands.append(command))
    script["set_up"](with_dev_tools=False)
    assert "--upgrade" not in commands[-1]
    (tmp_path / "installed").write_text("the digest of an earlier pyproject.toml")
    script["set_up"](with_dev_tools=True)
    assert "--upgrade" in commands[-1]
