"""Campaign files: finding them, reading them, and making new ones and fresh copies of the demos."""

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
    """Return the GM's own folder for campaigns, packs and seats, wherever their system keeps such data."""
    from platformdirs import user_data_path  # most calls never need it

    return user_data_path("turnkeeper", appauthor=False)


def load(path: Path) -> Campaign:
    """Read a campaign, changing nothing. Raises `Refusal`."""
    return read(path).campaign


def read(path: Path) -> Document:
    """Read a campaign file with its id, step and any repairs, changing nothing. Raises `Refusal`."""
    with disk.reading(path):
        return read_campaign(disk.read_limited(path))


def new_seed() -> int:
    """Return a random seed for a new campaign's dice."""
    return int.from_bytes(os.urandom(4))


def campaign_files(*folders: Path) -> list[Path]:
    """Return the campaign files in these folders, the latest changed first.

    A broken campaign is listed, so that opening it can say what is wrong.
    """
    found = {path.resolve(): path for folder in folders for path in _campaigns_in(folder)}
    return sorted(found.values(), key=lambda path: path.stat().st_mtime, reverse=True)


def _campaigns_in(folder: Path) -> Iterator[Path]:
    """Yield the readable TOML files in a folder that look like campaigns, without parsing them."""
    for path in folder.glob(TOML_FILES):
        try:
            if path.is_file() and _LOOKS_LIKE_OURS.search(disk.read_limited(path)):
                yield path
        except (OSError, Refusal):
            continue


def create_in(folder: Path, campaign: Campaign) -> Path:
    """Write a new campaign in a folder, under a free file name made from its own, and return the path."""
    words = (re.sub(r"\W", "", fold(word)) for word in campaign.name.split())
    stem = "-".join(word for word in words if word)[:40] or "campaign"
    paths = (folder / (f"{stem}-{number}.toml" if number > 1 else f"{stem}.toml") for number in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = next(
            candidate
            for candidate in paths
            if not os.path.lexists(candidate) and not os.path.lexists(f"{candidate}.history")
        )
    except OSError as error:
        raise Refusal("Cannot create {file}: {cause}.", file=folder, cause=disk.cause(error)) from None
    create(path, campaign)
    return path


def demo(name: str) -> Campaign:
    """Return the bundled campaign of this name. Refuses an unknown name, and suggests the closest."""
    if spelling := find(name, DEMOS):
        return load(_DEMOS / f"{spelling}.toml")
    raise does_not_fit(name, closest(name, DEMOS))


def is_demo(campaign: Campaign) -> bool:
    """Return whether a campaign seems to be a copy of a demo, as it has the same name and party."""
    demos = map(demo, DEMOS)
    return any(
        (original.name, original.party.keys()) == (campaign.name, campaign.party.keys()) for original in demos
    )
