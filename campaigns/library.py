"""Finding campaigns, and making new ones and fresh copies of the demos."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from campaigns import disk
from campaigns.store import create
from campaigns.toml.document import Document
from campaigns.toml.reader import read_campaign
from rules.model.messages import Refusal, does_not_fit
from rules.model.state import Campaign
from rules.model.text import closest, find, fold

_DEMOS = Path(__file__).with_name("demos")
DEMOS = ("inn", "tunnel", "rooftops", "posada", "crypt", "heist", "gate")
TOML_FILES = "*.[tT][oO][mM][lL]"
_LOOKS_LIKE_OURS = re.compile(rb"^[ \t]*\[(?:encounters|party)[.\]]", re.MULTILINE | re.IGNORECASE)


def data_folder() -> Path:
    from platformdirs import user_data_path  # most calls never need it

    return user_data_path("turnkeeper", appauthor=False)


def load(path: Path) -> Campaign:
    """Read a campaign, changing nothing. Raises `Refusal`."""
    return read(path).campaign


def read(path: Path) -> Document:
    with disk.reading(path):
        return read_campaign(disk.read_limited(path))


def new_seed() -> int:
    return int.from_bytes(os.urandom(4))


def campaign_files(*folders: Path) -> list[Path]:
    """Latest first. A broken campaign is listed, so that opening it can say what is wrong."""
    found = {path.resolve(): path for folder in folders for path in _campaigns_in(folder)}
    return sorted(found.values(), key=lambda path: path.stat().st_mtime, reverse=True)


def _campaigns_in(folder: Path) -> Iterator[Path]:
    for path in folder.glob(TOML_FILES):
        try:
            if path.is_file() and _LOOKS_LIKE_OURS.search(disk.read_limited(path)):
                yield path
        except (OSError, Refusal):
            continue


def create_in(folder: Path, campaign: Campaign) -> Path:
    """Under a free file name made from the campaign's."""
    stem = "-".join(filter(None, (re.sub(r"\W", "", fold(word)) for word in campaign.name.split())))[:40]
    paths = (folder / f"{stem or 'campaign'}{f'-{n}' if n > 1 else ''}.toml" for n in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = next(
            each for each in paths if not os.path.lexists(each) and not os.path.lexists(f"{each}.history")
        )
    except OSError as error:
        raise Refusal("Cannot create {file}: {cause}.", file=folder, cause=disk.cause(error)) from None
    create(path, campaign)
    return path


def demo(name: str) -> Campaign:
    if spelling := find(name, DEMOS):
        return load(_DEMOS / f"{spelling}.toml")
    raise does_not_fit(name, closest(name, DEMOS))


def is_demo(campaign: Campaign) -> bool:
    """Whether it began as a copy of one."""
    demos = map(demo, DEMOS)
    return any((each.name, each.party.keys()) == (campaign.name, campaign.party.keys()) for each in demos)
