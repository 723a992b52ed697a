import gc
import os
import tempfile
from collections import Counter
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings
from textual.css import stylesheet

from campaigns import Game, create
from rules import new_campaign
from tests.support.screen import Screen, close_screens
from tui.words.catalogue import use_language
from tui.words.rounds import use_rounds_of

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("seeded"), derandomize=False, max_examples=600)
settings.load_profile("seeded")

_NEVER_SAMPLED = ("test_secrets.py", "test_snapshots.py")

# This is no address, so neither a test nor a program that it starts can download without a mirror of its own.
os.environ["TURNKEEPER_DOWNLOADS"] = "nowhere"


def pytest_addoption(parser):
    parser.addoption(
        "--every-letter", action="store_true", help="look at the screen after each letter of a command"
    )


def pytest_configure(config):
    Screen.sees_every_letter = config.getoption("--every-letter")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Leave two in three of a screen test's cases to `pytest -m slow`, as each of them starts the app."""
    seen = Counter()
    for item in items:
        is_of_the_screen = item.nodeid.startswith("tests/tui/") and item.path.name not in _NEVER_SAMPLED
        if is_of_the_screen and not item.get_closest_marker("slow"):
            test = item.nodeid.partition("[")[0]
            if seen[test] % 3:
                item.add_marker(pytest.mark.slow)
            seen[test] += 1


def pytest_collection_finish():
    """Or the collector would walk every imported module again and again, for a fifth of the run."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True, scope="session")
def unsynced_disk():
    """No test cuts the power, so none need wait for the disk. Programs that a test starts still do."""
    with mock.patch.object(os, "fsync", lambda file: None):
        yield


@pytest.fixture(autouse=True, scope="session")
def styles_parsed_once():
    """Textual parses the same styles again for each app that starts, and that is slow."""
    parse, parsed = stylesheet.parse, {}

    def parse_once(*source, variable_tokens, **options):
        theme = tuple((name, *(token.value for token in tokens)) for name, tokens in variable_tokens.items())
        key = (source, theme, *options.items())
        if key not in parsed:
            parsed[key] = list(parse(*source, variable_tokens=variable_tokens, **options))
        return parsed[key]

    with mock.patch.object(stylesheet, "parse", parse_once):
        yield


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """A folder for every test's home. `mktemp` lists its neighbours, which is slow among thousands."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def private_home(homes, monkeypatch):
    home = Path(tempfile.mkdtemp(dir=homes))
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(home / name))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("LANGUAGE", "")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # or each program started is compiled anew
    use_language("en")
    use_rounds_of(None)
    yield
    close_screens()


@pytest.fixture
def path(tmp_path):
    file = tmp_path / "game.toml"
    create(file, new_campaign("Test", seed=1))
    return file


@pytest.fixture
def game(path):
    return Game(path)
