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
    return ": ".join(filter(None, (packs_own(pack.title), packs_own(pack.about))))


def listing() -> Iterator[str]:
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
    path = packs.file_of(word)
    return "\n".join(packs.read_lines(path)) if path else shelf.bundled_text(word).rstrip()


def checked(word: str) -> Iterator[str]:
    """With some odds, so that its author can hold them against the book."""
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
    yield from (tr("Look again: {doubt}", doubt=each) for each in doubts(pack))
    yield tr("Play it with: turnkeeper new FILE --system {name:quoted}", name=word)
