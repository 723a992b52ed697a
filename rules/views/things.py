"""Who carries what: everything for the GM, and for each player their own things and the stash."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from rules.language.tallies import tallies_kept
from rules.language.things import STASH, counted
from rules.model.messages import Message, Wording
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Campaign, Character
from rules.packs.shelf import pack_of
from rules.packs.tracks import TrackState, track_called, words_for


class Load(Struct, frozen=True):
    """What one holder carries."""

    name: str  # or the word for the stash
    things: dict[str, str]  # each with its count in words, by its stored name
    is_the_stash: bool = False
    is_here: bool = True
    is_a_player: bool = False


def _in_words(campaign: Campaign, things: dict[str, int], language: str) -> dict[str, str]:
    """Return each thing of which there is any, with its count."""
    return {name: counted(campaign, name, count, language) for name, count in things.items() if count > 0}


def _with_tallies(pack: Pack, character: Character, language: str) -> dict[str, int]:
    """Return a character's things, with their own share of any tally, such as coin, that is also a track."""
    tracks = (track_called(pack, character, tally) for tally in pack.tallies)
    return {pack.spoken(track.name, language): track.now for track in tracks if track} | character.things


def loads(campaign: Campaign, language: str) -> Iterator[Load]:
    """Yield the stash, the players, whoever else here carries anything, and the party who are elsewhere."""
    yield Load(STASH.spoken(language), _in_words(campaign, campaign.stash, language), is_the_stash=True)
    cast, pack = Scene(campaign).cast.values(), pack_of(campaign)
    for character in sorted(cast, key=lambda character: not character.player):
        things = _in_words(campaign, _with_tallies(pack, character, language), language)
        if things or character.player:
            yield Load(character.name, things, is_a_player=character.player)
    for name, left in campaign.encounter.dropped.items():
        yield Load(name, _in_words(campaign, left, language))
    here = {character.party for character in cast}
    for id, member in campaign.party.items():
        things = _in_words(campaign, _with_tallies(pack, member, language), language)
        if id not in here and things:
            yield Load(member.name, things, is_here=False, is_a_player=member.player)


def _known_to_players(campaign: Campaign, owner: str, things: dict[str, int]) -> dict[str, int]:
    """Return an owner's things, less whatever they have gained in scenes that are still being prepared."""
    known = dict(things)
    for encounter in campaign.encounters.values():
        unseen = encounter.unseen_things.get(owner, {}) if encounter.preparing else {}
        for name in unseen.keys() & known.keys():
            known[name] -= unseen[name]
    return known


def tally_words(campaign: Campaign, *, for_players: bool) -> list[Message]:
    """Return each of the game's tallies with its count, as in `heat 3`."""
    pack = pack_of(campaign)
    if not pack.tallies:
        return []
    if for_players:
        campaign = replace(campaign, stash=_known_to_players(campaign, STASH.en, campaign.stash))
    kept = tallies_kept(Scene(campaign))
    return [
        Message("{track:both} {count}", track=pack.both(tally), count=max(0, kept[tally])) for tally in kept
    ]


def track_words(pack: Pack, tracks: Iterable[TrackState]) -> list[Message]:
    """Return each of some tracks that is above 0, as in `stress 5/9`."""
    return [
        Message(
            "{track:both} {count}",
            track=words_for(pack, track.name),
            count=f"{track.now}/{track.limit}" if track.limit else track.now,
        )
        for track in tracks
        if track.now
    ]


def things_on_a_page(campaign: Campaign, player: Character) -> list[tuple[Wording, Wording]]:
    """Return the lines of a player's own page for their things and the stash, unless they are empty."""
    lines: list[tuple[Wording, Wording]] = []
    for label, owner, things in (
        (Message("carries"), player.party, player.things),
        (Message("the stash"), STASH.en, campaign.stash),
    ):
        known = _known_to_players(campaign, owner, things)
        english, spanish = (
            ", ".join(_in_words(campaign, known, language).values()) for language in ("en", "es")
        )
        if english:
            lines.append((label, Message("{text:both}", text=[english, spanish])))
    return lines
