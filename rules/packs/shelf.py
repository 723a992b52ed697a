"""The bundled packs, and the pack that a campaign plays under."""

import tomllib
from collections.abc import Callable
from functools import cache, lru_cache
from pkgutil import get_data

import msgspec

from rules.model.messages import does_not_fit
from rules.model.pack import ExampleRule, Pack
from rules.model.state import USUAL_SYSTEM, Campaign
from rules.model.text import closest, find
from rules.packs.extending import Table, extended


@cache
def bundled_names() -> list[str]:
    """Return the names of the bundled packs, with the usual one first."""
    from importlib.resources import files  # slow to import, and most campaigns never ask

    names = (file.name for file in files("rules.packs").iterdir())
    others = sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))
    return list(dict.fromkeys([USUAL_SYSTEM, *others]))


def bundled_name(word: str) -> str:
    """Return the name of the bundled pack that a word spells, or refuse it."""
    if name := word if word == USUAL_SYSTEM else find(word, bundled_names()):
        return name
    raise does_not_fit(word, closest(word, bundled_names()))


def bundled_text(name: str) -> str:
    """Return the text of a bundled pack's file."""
    return (get_data("rules.packs", f"{bundled_name(name)}.toml") or b"").decode()


def bundled_table(name: str) -> Table:
    """Return a bundled pack's parsed TOML, laid over that of any pack that it extends."""
    table = tomllib.loads(bundled_text(name))
    return extended(bundled_table(table["extends"]), table) if "extends" in table else table


@cache
def bundled(name: str) -> Pack:
    """Return a bundled pack. It is not checked as a GM's own is, since the tests do that."""
    return msgspec.convert(bundled_table(name), Pack)


@lru_cache(maxsize=16)
def own(lines: tuple[str, ...]) -> Pack:
    """Return the checked pack in the lines that a campaign stores."""
    from rules.packs.reader import read_pack  # only a GM's own pack pays for the checks

    return read_pack("\n".join(lines).encode(), bundled_table)


def pack_of(campaign: Campaign) -> Pack:
    """Return the pack that a campaign plays under: its own, or else a bundled one."""
    return own(campaign.pack) if campaign.pack else bundled(campaign.system)


@cache
def _bundled_examples() -> dict[str, ExampleRule]:
    """Return the examples of all the bundled packs, by name."""
    games = [game for game in bundled_names() if "[examples." in bundled_text(game)]  # parsing is slow
    return {name: example for game in games for name, example in bundled(game).examples.items()}


def examples_of(campaign: Campaign) -> list[ExampleRule]:
    """Return the examples of commands that the campaign's pack offers.

    A GM's own pack also gets the bundled examples whose `needs` it meets, since it may be a copy of a bundled
    pack that was made before packs held examples.
    """
    pack = pack_of(campaign)
    examples = pack.examples
    if campaign.pack:
        examples = {
            name: example for name, example in _bundled_examples().items() if example.needs
        } | examples
    return [example for example in examples.values() if pack.has(example.needs)]


# Finds a game by name or path: what it is called, and its lines unless it is bundled.
Finder = Callable[[str], tuple[str, tuple[str, ...]]]


def find_bundled(word: str) -> tuple[str, tuple[str, ...]]:
    """Return a bundled pack's name and no lines. This is the `Finder` that reads no files."""
    return bundled_name(word), ()
