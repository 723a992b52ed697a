"""A GM's own packs, in their data folder or at a path."""

import os
from collections.abc import Iterator
from pathlib import Path

from campaigns import disk
from campaigns.files import TOML_FILES, campaign_files, data_folder
from rules.model.messages import Refusal
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.state import Campaign
from rules.model.text import check_name, closest, find
from rules.packs import shelf


def packs_folder() -> Path:
    """Return the folder in which a GM keeps their own packs."""
    return data_folder() / "packs"


def own_files() -> dict[str, Path]:
    """Return the files of the GM's own packs, by name.

    Campaigns share the data folder itself, so there only what is no campaign counts.
    """
    loose = set(data_folder().glob(TOML_FILES)) - set(campaign_files(data_folder()))
    paths = [*sorted(loose), *sorted(packs_folder().glob(TOML_FILES))]
    return {path.stem: path for path in paths if path.is_file()}


def file_of(word: str) -> Path | None:
    """Return the file of the pack that a name or path means. Refuses a name that is no pack's.

    It is None for a bundled pack, which comes before a GM's own of the same name.
    """
    if find(word, shelf.bundled_names()):
        return None
    if "/" in word or word.lower().endswith(".toml"):
        return Path(os.path.expanduser(word))  # noqa: PTH111 - Path's own raises for an unknown user
    files = own_files()
    if name := find(word, files):
        return files[name]
    raise Refusal(
        'No game is called "{word}". Try {options:any}, or the path of a pack.',
        word=word,
        options=closest(word, (*shelf.bundled_names(), *files)),
    )


def read_lines(path: Path) -> tuple[str, ...]:
    """Return the lines of a pack's file, as a campaign stores them. Refuses a pack with a mistake."""
    from rules.foresight.pack_commands import check_commands_of
    from rules.packs.reader import lines_of, read_pack  # only a GM's own pack pays for the checks

    with disk.reading(path):
        data = disk.read_limited(path)
        read_pack(data, shelf.bundled_table)
        lines = lines_of(data)
        check_commands_of(lines)
    return lines


def find_pack(word: str) -> tuple[str, tuple[str, ...]]:
    """Return the name of the game that a name or path means, and its pack's lines unless it is bundled."""
    if path := file_of(word):
        lines = read_lines(path)
        return check_name(path.stem), lines
    return shelf.find_bundled(word)


def under(campaign: Campaign, word: str) -> Campaign:
    """Return a new campaign set to the game that a name or path means."""
    name, lines = find_pack(word)
    return replace(campaign, system=name, pack=lines)


def available() -> Iterator[tuple[str, Pack | Refusal]]:
    """Yield the name of every bundled and own pack, with the pack or the reason why it cannot be used."""
    yield from ((name, shelf.bundled(name)) for name in shelf.bundled_names())
    for name, path in own_files().items():
        try:
            if find(name, shelf.bundled_names()):
                raise Refusal("{file} has the name of a bundled pack. Rename it.", file=path)
            yield name, shelf.own(read_lines(path))
        except Refusal as refusal:
            yield name, refusal
