import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from support.commands import Ran
from support.places import ROOT, SHARED, shared
from tileworm.words.lexicon import Lexicon

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Set before any kernel is imported. Compiled lists and kernels are kept between runs.
os.environ["TILEWORM_CACHE"] = str(ROOT / ".pytest_cache/tileworm")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # for the many commands that tests start
settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _away_from_the_user(tmp_path_factory):
    """No test sees the user's files or display."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TILEWORM_HOME", str(tmp_path_factory.mktemp("home")))
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "FORCE_COLOR"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(autouse=True)
def home(_away_from_the_user, tmp_path_factory, monkeypatch) -> Path:
    """An empty TILEWORM_HOME for each test."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TILEWORM_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def english(_away_from_the_user):
    return Lexicon.load("english")


@pytest.fixture(scope="session")
def enable(_away_from_the_user):
    return Lexicon.load(shared("truth/enable2k.txt"))


@pytest.fixture
def cli(capsys):
    """Run a command in this process: `cli("solve", "abc/def", "--json").json`."""
    from tileworm.cli.main import run

    def call(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return call


def pytest_sessionfinish(session):
    """In CI everything is installed, so a skip hides a fault; only the shared data may be absent."""
    if hasattr(session.config, "workerinput"):
        return
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped", [])
    unexcused = [report for report in skipped if SHARED.is_dir() or "../shared" not in str(report.longrepr)]
    if os.environ.get("CI") and unexcused:
        print(f"\n{len(unexcused)} tests were skipped, which fails a CI run.")
        session.exitstatus = 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker("browser")
