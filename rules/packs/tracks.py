"""The tracks on a sheet: its own, and those of its traits that the pack knows."""

import re

from msgspec import Struct

from rules.model import limits
from rules.model.pack import Back, Pack, TrackRule
from rules.model.state import Character, Track
from rules.model.terms import AND, NONE
from rules.packs.sheet import formula_on, spelling_of, traits_of

_PLAIN, _AS_THE_PACK_SAYS = TrackRule(), Track()


class TrackState(Struct, frozen=True):
    """One track of a character as it stands, with what the sheet and the pack say of it."""

    name: str  # as the sheet spells it
    now: int
    most: int
    fills: bool
    back: Back
    rule: TrackRule
    is_a_thing: bool = False

    @property
    def left(self) -> int:
        """How much more can be used."""
        return max(0, self.most - self.now) if self.fills else self.now

    @property
    def used(self) -> int:
        """How much has been spent or marked."""
        return self.now if self.fills else max(0, self.most - self.now)

    @property
    def limit(self) -> int:
        """Its maximum, or 0 if that is one of the nines that stand for no real limit."""
        return 0 if self.most >= 99 and set(str(self.most)) == {"9"} else self.most

    @property
    def is_the_games(self) -> bool:
        """Whether the pack defines the track, and not just the sheet."""
        return self.rule is not _PLAIN


def rule_of(pack: Pack, name: str) -> TrackRule:
    """Return the pack's rule for a track, or a plain rule if the pack does not know it."""
    return pack.tracks.get(pack.english(name), _PLAIN) if pack.tracks else _PLAIN


def _state(pack: Pack, character: Character, name: str, value: int | str) -> TrackState | None:
    """Return a trait as a track, or None if it has no maximum or is a modifier such as +2."""
    own, rule = character.tracks.get(name, _AS_THE_PACK_SAYS), rule_of(pack, name)
    if (own.max is None and rule.max is None) or (isinstance(value, str) and not value.endswith("%")):
        return None
    most = own.max or max(1, min(limits.POINTS, formula_on(pack, character, rule.max or 0)))
    now = value if isinstance(value, int) else int(value.removesuffix("%"))
    return TrackState(
        name, now, most, rule.fills if own.fills is None else own.fills, own.back or rule.back, rule
    )


def tracks_of(pack: Pack, character: Character) -> dict[str, TrackState]:
    """Return the state of each of a character's tracks, by name."""
    if not (character.tracks or pack.tracks):
        return {}
    traits = traits_of(pack, character)
    names = [trait for trait in traits if trait in character.tracks or rule_of(pack, trait) is not _PLAIN]
    if pack.players_tracks:  # in the pack's order, whichever have been stored
        places = {name: place for place, name in enumerate(pack.tracks)}
        names.sort(key=lambda name: places.get(pack.english(name), len(places)))
    return {name: state for name in names if (state := _state(pack, character, name, traits[name]))}


def track_called(pack: Pack, character: Character, word: str) -> TrackState | None:
    """Return the state of the character's track that a word names in either language, or None."""
    theirs = tracks_of(pack, character)
    return theirs.get(spelling_of(pack, word, theirs) or "")


def thing_as_track(character: Character, name: str) -> TrackState | None:
    """Return the character's thing of exactly this name as a track with no real maximum, or None."""
    if name not in character.things:
        return None
    return TrackState(name, character.things[name], limits.THING_COUNT, False, "never", _PLAIN, True)


def words_for(pack: Pack, name: str) -> list[str]:
    """Return a track's name in English and in Spanish. The GM's own name is the same in both."""
    return pack.both(pack.english(name)) if rule_of(pack, name) is not _PLAIN else [name, name]


def marks_named(pack: Pack, track: str, note: str) -> list[str]:
    """Return the names that a note gives the marks of a track, as in `Trauma: Cold, Haunted`.

    One that the pack does not list counts only if it is a single word, straight after the colon.
    """
    usual, names = [pack.term(name) for name in rule_of(pack, track).marks], []
    label = "|".join(map(re.escape, pack.term(pack.english(track)).spellings))
    for listed in re.findall(rf"(?i)\b(?:{label})s?: ([^.;:()]{{1,200}})", note) if usual else ():
        parts = re.split(rf", ?| (?:{'|'.join(AND.spellings)}) ", listed.strip())
        for place, part in enumerate(parts):
            is_own = not place and part.isalpha() and not NONE.matches(part)
            if is_own or any(name.matches(part) for name in usual):
                names.append(part)
    return names
