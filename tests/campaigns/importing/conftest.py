import pytest

from campaigns.importing import import_files
from tests.support.table import play
from tui.words.phrases import say


@pytest.fixture
def imported(game):
    """Imports some text or bytes as a file, and gives the report."""

    def run(data, name="roster.csv", **options):
        source = game.path.with_name(name)
        source.write_bytes(data if isinstance(data, bytes) else data.encode())
        return " ".join(map(say, import_files(game, [source], **options)))

    return run


@pytest.fixture
def srd(game):
    return play(game, "system srd52")
