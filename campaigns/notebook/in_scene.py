"""The scene that a section was made into, and which of the section's monsters it already has."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from campaigns.notebook.copies import original_of, storable, storable_lines
from campaigns.notebook.offers.characters import Mention, sheets_in
from campaigns.notebook.offers.monsters import mentions_in
from campaigns.notebook.offers.offer import NotesOffer
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.offers.used import adds_someone
from campaigns.notebook.text import Block, Section
from rules.language.references import called
from rules.language.words import Words
from rules.model import limits
from rules.model.party import cast_of
from rules.model.state import Campaign, Character, Encounter, Timer
from rules.model.text import fold, split_number
from rules.views.commands import ADD

_PEOPLE = ("monsters", "character")


class Arrival(Struct, frozen=True):
    """Whom an offer brings into a scene."""

    key: str  # the offer's
    name: str
    earlier: int  # how many of that name the section brings on earlier turns


def scene_of(section: Section, surroundings: Surroundings) -> Encounter | None:
    """Return the open scene that was made from a section, by preparing it or by an import."""
    scenes = surroundings.campaign.encounters.values()
    namesakes = [other for other in surroundings.sections if other.title == section.title] or [section]
    for scene in scenes:
        if scene.section and original_of(scene.section, namesakes) == section:
            return scene
    return called(title_of(section), [scene for scene in scenes if not scene.section])


def title_of(section: Section) -> str:
    """Return a section's title as a scene can be called."""
    return " ".join(storable(section.title).split())[: limits.NAME_LETTERS].strip() or "?"


def everyone_in(section: Section, blocks: Sequence[Block], surroundings: Surroundings) -> list[Mention]:
    """Return each sheet and each mention of someone who is no player, in order."""
    written = sheets_in(section, blocks, surroundings)
    named = (mention for mention in mentions_in(section, blocks, surroundings) if not mention.is_in_a_sheet)
    everyone = sorted([*written, *named], key=lambda mention: (mention.block, mention.start))
    return [mention for mention in everyone if not mention.newcomer.model.is_a_player]


def those_called(name: str, campaign: Campaign, scene: Encounter) -> list[Character]:
    """Return those in a scene who have a name, with or without a number, and are no players."""
    return [
        character
        for character in cast_of(campaign, scene).values()
        if fold(name) in (fold(character.name), fold(split_number(character.name)[0]))
        and not character.player
    ]


def added_by(timer: Timer, name: str) -> str:
    """Return how many of a name a timer adds, or "" if it does something else."""
    words = Words(timer.do)
    texts = [word.text for word in words.ahead(min(3, len(words)))]
    if texts[0] != ADD.term.en or fold(name) not in map(fold, (*texts[1:2], timer.template, timer.member)):
        return ""
    return next((text[1:] for text in texts[2:] if text[:1] == "x" and text[1:2] in "d123456789"), "1")


def scene_holding(section: Section, surroundings: Surroundings) -> Encounter | None:
    """Return a section's scene, or else that of a heading above it whose scene took the section in."""
    if scene := scene_of(section, surroundings):
        return scene
    heading, level = storable_lines(section.source.partition("\n")[0])[0], section.level
    for above in reversed(surroundings.sections_of(section.file)):
        if above.line < section.line and above.level < level:
            scene, level = scene_of(above, surroundings), above.level
            if scene and scene.section and heading in scene.section.text:
                return scene
    return None


def arrivals_in(
    section: Section, blocks: Sequence[Block], offers: Sequence[NotesOffer], surroundings: Surroundings
) -> list[Arrival]:
    """Return whom each of a section's offers brings. One that only brings a sheet up to date is left out."""
    newcomers = {
        (mention.block, mention.start): mention.newcomer
        for mention in everyone_in(section, blocks, surroundings)
    }
    waves: dict[str, dict[int, int]] = {}  # how many of each name come on each turn
    for newcomer in newcomers.values():
        if newcomer.count.isdigit():
            waves.setdefault(fold(newcomer.name), {}).setdefault(newcomer.turn, int(newcomer.count))
    arrivals, by_command = [], {}
    for offer in offers:
        found = newcomers.get((offer.block, offer.start)) if offer.kind in _PEOPLE else None
        if found and (adds_someone(offer) or not offer.command):
            counts = waves.get(fold(found.name), {})
            earlier = sum(count for turn, count in counts.items() if turn < found.turn)
            arrivals.append(Arrival(offer.key, found.name, earlier))
            by_command[offer.block, offer.command] = arrivals[-1]
    for offer in offers:
        if offer.kind == "rule" and offer.command and adds_someone(offer):
            # Its first line is the command of some people in its sentence, after the words of a timer.
            _, verb, rest = offer.command.partition("\n")[0].partition(f"{ADD.term.en} ")
            if timed := by_command.get((offer.block, verb + rest)):
                arrivals.append(Arrival(offer.key, timed.name, timed.earlier))
    return arrivals


def already_in(scene: Encounter, campaign: Campaign, arrivals: Sequence[Arrival]) -> frozenset[str]:
    """Return the keys of the offers whose people a scene has, or has a timer for."""
    here, due = {}, {}
    for name in {arrival.name for arrival in arrivals}:
        here[name] = _how_many_came(those_called(name, campaign, scene))
        due[name] = any(added_by(timer, name) for timer in scene.timers)
    return frozenset(
        arrival.key for arrival in arrivals if due[arrival.name] or here[arrival.name] > arrival.earlier
    )


def _how_many_came(namesakes: Iterable[Character]) -> int:
    """Return the highest number that some namesakes bear, which also counts those who have gone since."""
    return max((split_number(character.name)[1] or 1 for character in namesakes), default=0)
