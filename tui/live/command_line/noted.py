"""What the scene's notes offer for a line that is not understood, such as `Ana opens the gate`."""

import re
from typing import TYPE_CHECKING

from msgspec import Struct

from campaigns.game import Game
from rules.language.skimming import is_denied, skim
from rules.language.who import Who, members
from rules.language.words import Words, quote
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.terms import SMALL_WORDS, TREASURE, Term
from rules.model.text import fold
from tui.drawing.view import View

if TYPE_CHECKING:
    from campaigns.notebook.offers.offer import NotesOffer

_TAKES = Term(
    *("take", "takes", "grab", "grabs", "get", "gets", "find", "finds"),
    *("collect", "collects", "pick", "picks"),
    *("coge", "cogen", "cogemos", "recoge", "recogen", "toma", "toman", "agarra", "agarran"),
    *("lleva", "llevan", "queda", "quedan", "encuentra", "encuentran", "guarda", "guardan"),
)
_VERB_ENDINGS = (
    *("s", "e", "es", "ed", "ing"),
    *("ar", "er", "ir", "arse", "erse", "irse", "ando", "iendo", "o", "a", "an", "en", "ye", "yen"),
    *("amos", "emos", "imos", "io", "aron", "ieron"),
)
_TO_THE_STASH = "give stash "
_MOST_LETTERS = 20_000  # of a section, so that no refusal makes the GM wait


class NotedOffer(Struct, frozen=True):
    """An offer for those whom a line names. Carrying it out uses up its `parts`."""

    offer: "NotesOffer"
    names: list[str]
    parts: list["NotesOffer"]


def noted_offers(game: Game, view: View, line: str) -> dict[str, NotedOffer]:
    """Return the unused actions and treasure of the scene's notes that a line tells of, by their commands."""
    copy, context = view.campaign.encounter.section, view.context()
    if not copy or is_denied(line) or '"' in line:
        return {}
    # The reader of notes is slow to import, and few lines need it.
    from campaigns.notebook.blocks import blocks_of
    from campaigns.notebook.copies import as_section
    from campaigns.notebook.offers.carrying_out import lines_for
    from campaigns.notebook.offers.finding import offers_in
    from campaigns.notebook.offers.surroundings import Surroundings
    from campaigns.notebook.offers.used import is_used
    from campaigns.notebook.shelf import shelf_of

    section, words = as_section(copy), _telling_words(line)
    section = replace(section, source=section.source[:_MOST_LETTERS])
    blocks = blocks_of(section)
    offers = offers_in(section, blocks, Surroundings(view.campaign, shelf_of(game)))
    unused = [offer for offer in offers if offer.command and not is_used(view.campaign, offer)]
    try:
        named = [
            id for names in skim(line, context).names[:1] for id in Who().take(Words(names), view.context())
        ]
        names = [character.name for character in members(context.scene, tuple(named))]
    except Refusal:
        names = []
    found = [NotedOffer(offer, names, [offer]) for offer in unused if _tells_of_action(words, offer)]
    rolled_for = {row.block for offer in offers if offer.is_lit for row in offer.rows}
    loot = [offer for offer in unused if offer.kind == "loot" and offer.block not in rolled_for]
    if any(map(TREASURE.matches, words)) and (len(words) == 1 or any(map(_TAKES.matches, words))):
        for block in dict.fromkeys(offer.block for offer in loot):
            if any(map(TREASURE.matches, _telling_words(blocks[block].text)[:1])):
                found.append(_hoard([offer for offer in loot if offer.block == block], names))
    everyone = names or [character.name for character in view.cast.values() if character.player]
    return {lines_for(game, noted.offer, everyone)[0]: noted for noted in found if everyone}


def _telling_words(text: str) -> list[str]:
    """Return a text's words, folded and without the small ones."""
    return [fold(word) for word in re.findall(r"\w+", text) if not SMALL_WORDS.matches(word)]


def _tells_of_action(words: list[str], offer: "NotesOffer") -> bool:
    """Return whether some words have all of the name of an offer's action, with its verb in any form."""
    command = Words((offer.command or "").partition("\n")[0])
    names = [word.value.text for word in command.ahead(len(command)) if word.key == "as"]
    verb, *things = _telling_words(" ".join(names)) or [""]
    others = [word for word in words if word not in things]
    return bool(things) and set(things) <= set(words) and any(_stems(verb) & _stems(word) for word in others)


def _stems(verb: str) -> set[str]:
    """Return what may be left of a folded verb without its ending. The forms of one verb share one of them.

    Letters that change from form to form are levelled, as in `fuerza`, `cierra`, `cutting` and `pries`.
    """
    stems = {verb.removesuffix(ending) for ending in _VERB_ENDINGS}
    if verb.endswith("ir"):  # `derretir` gives `derrite`
        stems.add(re.sub("e(?=[^e]*$)", "i", verb.removesuffix("ir")))
    levelled = (stem.replace("ue", "o").replace("ie", "e").replace("y", "i") for stem in stems)
    return {re.sub(r"(.)\1$", r"\1", stem) for stem in levelled if len(stem) > 1}


def _hoard(loot: list["NotesOffer"], names: list[str]) -> NotedOffer:
    """Return one offer of all of some treasure, for the one who is named or else for the stash."""
    things = ", ".join((offer.command or "").removeprefix(_TO_THE_STASH) for offer in loot)
    start = f"give {quote(names[0])} " if len(names) == 1 else _TO_THE_STASH
    return NotedOffer(replace(loot[0], command=start + things), [], loot)
