"""Which words are known, to the language, the pack or the campaign, and the note of one that is not."""

from collections.abc import Callable, Iterable, Iterator

from rules.language.things import known_things
from rules.language.verb import Context, NewWord, WordSort
from rules.model import limits, terms
from rules.model.events import Event, Remark, Tone
from rules.model.messages import N_
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Campaign, Character
from rules.model.text import fold
from rules.packs.sheet import is_the_games

_ANNOUNCED: dict[WordSort, Remark] = {
    "trait": Remark("new-traits", N_("New to this campaign, as a trait: {words:terms}."), Tone.ROUTINE),
    "condition": Remark(
        "new-conditions", N_("New to this campaign, as a condition: {words:terms}."), Tone.ROUTINE
    ),
    "thing": Remark("new-things", N_("New to this campaign, as a thing: {words:terms}."), Tone.ROUTINE),
    "kind": Remark("new-kinds", N_("New to this campaign, as a kind of damage: {words:terms}.")),
}
_PASSING: tuple[WordSort, ...] = ("condition", "kind")  # no sheet keeps these for long, so the campaign does


def _sheets(scene: Scene) -> Iterator[Character]:
    """Yield every sheet in the campaign, beginning with those of this scene."""
    campaign = scene.campaign
    yield from scene.cast.values()
    yield from campaign.party.values()
    yield from campaign.templates.values()
    for encounter in campaign.encounters.values():
        yield from encounter.characters.values()


def _traits(context: Context) -> Iterator[str]:
    """Yield the traits and tracks of every sheet."""
    for sheet in _sheets(context.scene):
        yield from sheet.traits


def _places(context: Context) -> Iterator[str]:
    """Yield the names of the places in every scene."""
    yield from (place.name for place in context.scene.places.values())
    for encounter in context.scene.campaign.encounters.values():
        yield from (place.name for place in encounter.places.values())


def known_conditions(context: Context) -> Iterator[str]:
    """Yield the game's conditions and effects, the everyday ones, and those that the campaign has met."""
    pack = context.pack
    for name in (*pack.conditions, *pack.effects):
        yield from pack.term(name).spellings
    yield from terms.EVERYDAY_CONDITIONS
    yield from context.scene.campaign.words.get("condition", ())
    for character in context.scene.cast.values():
        yield from character.bearing("condition")


def _kinds(context: Context) -> Iterator[str]:
    """Yield the game's kinds of damage, the everyday ones, and those that the campaign has met."""
    pack, scene = context.pack, context.scene
    for name in (*(pack.health.kinds if pack.health else ()), *pack.hazards):
        yield from pack.term(name).spellings
    yield from terms.EVERYDAY_KINDS
    yield from scene.campaign.words.get("kind", ())
    for hazard in scene.campaign.hazards.values():
        yield from (hazard.name, hazard.kind)
    for place in scene.places.values():
        yield from place.bearing("hazard")
    for sheet in _sheets(scene):
        yield from (*sheet.hazard_kinds, *sheet.resist, *sheet.vulnerable)
        yield from (weapon.kind for weapon in sheet.weapons.values())


def _weapons(context: Context) -> Iterator[str]:
    """Yield the weapons of every sheet."""
    for sheet in _sheets(context.scene):
        yield from sheet.weapons


def _names(context: Context) -> Iterator[str]:
    """Yield the names of the campaign's characters, abilities, scenes and places, and of what is running."""
    scene = context.scene
    yield from (named.name for named in (*scene.clocks.values(), *scene.actions.values()))
    yield from (encounter.name for encounter in scene.campaign.encounters.values())
    yield from _places(context)
    for sheet in _sheets(scene):
        yield from (sheet.name, *sheet.abilities)


_KNOWN: dict[WordSort, Callable[[Context], Iterable[str]]] = {
    "trait": _traits,
    "place": _places,
    "condition": known_conditions,
    "kind": _kinds,
    "weapon": _weapons,
    "thing": lambda context: known_things(context.scene),
    "name": _names,
}


def is_known(sort: WordSort, word: str, context: Context) -> bool:
    """Whether the language, the pack or the campaign has a word as one of this sort."""
    pack = context.pack
    if sort == "trait" and (terms.is_usual_trait(word) or is_the_games(pack, word)):
        return True
    spellings = {fold(word), fold(terms.canonical(word)), *map(fold, pack.both(pack.english(word)))}
    return any(fold(known) in spellings for known in _KNOWN[sort](context))


def note_if_new(sort: WordSort, word: str, context: Context) -> None:
    """Note that the line being read would bring a word into being, unless that word is known."""
    new = NewWord(sort, word)
    if not (context.by_id or new in context.new_words or is_known(sort, word, context)):
        context.new_words.append(new)


def announcements(new_words: Iterable[NewWord]) -> list[Event]:
    """Return a remark for each sort of new word that the GM is told of. Names and places have events."""
    by_sort: dict[WordSort, list[str]] = {}
    for new in new_words:
        by_sort.setdefault(new.sort, []).append(new.word)
    return [_ANNOUNCED[sort](words=words) for sort, words in by_sort.items() if sort in _ANNOUNCED]


def with_words(campaign: Campaign, new_words: Iterable[NewWord]) -> Campaign:
    """Return a campaign that goes on knowing any new conditions and kinds of damage. The oldest give way."""
    for new in new_words:
        known = campaign.words.get(new.sort, ())
        if new.sort in _PASSING and new.word not in known:
            latest = (*known, new.word)[-limits.OWN_WORDS :]
            campaign = replace(campaign, words=campaign.words | {new.sort: latest})
    return campaign
