"""`turnkeeper packs`: list the games, print one to start from, or check one."""

from collections.abc import Iterator

from campaigns import packs
from rules.foresight.samples import doubts, sample_odds
from rules.model.messages import Refusal
from rules.model.pack import Pack
from rules.packs import shelf
from tui.words.catalogue import _
from tui.words.phrases import say, tr
from tui.words.reference import packs_own


def about(pack: Pack) -> str:
    """Return a game's title and description, on one line."""
    return ": ".join(filter(None, (packs_own(pack.title), packs_own(pack.about))))


def listing() -> Iterator[str]:
    """Yield the lines that list every game, and say where the user's own go."""
    found = list(packs.available())
    width = max(len(name) for name, _pack in found)
    for name, pack in found:
        yield tr(
            "{name}  {about}",
            name=name.ljust(width),
            about=say(pack.message) if isinstance(pack, Refusal) else about(pack),
        )
    yield ""
    yield tr("Your own go in {folder}", folder=packs.packs_folder())
    yield _("`turnkeeper packs NAME` prints one to start from. `turnkeeper packs --check FILE` checks yours.")


def printed(word: str) -> str:
    """Return the TOML text of the game that this name or path stands for."""
    path = packs.file_of(word)
    return "\n".join(packs.read_lines(path)) if path else shelf.bundled_text(word).rstrip()


def checked(word: str) -> Iterator[str]:
    """Check a game, and yield the lines of a report on it.

    The report gives some odds, so that the game's author can hold them against the book.
    """
    name, lines = packs.find_pack(word)
    pack = shelf.own(lines) if lines else shelf.bundled(name)
    yield tr("{name} can be played. {about}", name=name, about=about(pack))
    for roll, trait, dice, chances in sample_odds(pack):
        degrees = [[pack.both(degree), chance] for degree, chance in chances.items()]
        yield tr(
            "  {roll}, trait {trait}, {dice}: {degrees:degrees}",
            roll=roll,
            trait=trait,
            dice=dice,
            degrees=degrees,
        )
    yield from (tr("Look again: {doubt}", doubt=doubt) for doubt in doubts(pack))
    yield tr("Play it with: turnkeeper new FILE --system {name:quoted}", name=word)
