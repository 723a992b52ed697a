"""The abilities on a sheet: its own, and those that the pack gives it. And what is left of each."""

from msgspec import Struct
from msgspec.structs import asdict

from rules.model.pack import AbilityRule, Back, Pack, Text, Timing, both
from rules.model.records import replace
from rules.model.state import Ability, Character
from rules.model.text import find
from rules.packs.tracks import TrackState, thing_as_track, track_called

_UNSAID = asdict(Ability())


class AbilityState(Struct, frozen=True):
    """One ability of a character as it stands: its rule, what is left, and whether it can be used."""

    name: str  # as the sheet spells it
    rule: Ability
    counted_on: str  # the ability whose uses it takes: itself, or one that it shares them with
    uses: int | None  # that are left
    most: int | None
    track: TrackState | None
    is_ready: bool

    @property
    def cost(self) -> int:
        """How much one use takes from its track."""
        return 1 if self.rule.cost is None else self.rule.cost

    @property
    def timing(self) -> Timing:
        """When it can be used, which is as an action unless it says otherwise."""
        return self.rule.timing or "action"

    @property
    def back(self) -> Back:
        """When its uses come back. Unless it says, that is a long rest, or a short one if it recharges."""
        return self.rule.back or ("short" if self.rule.recharge else "long")


def _in_language(text: Text, language: str) -> str:
    """Return a pack's text in Spanish if that is the language, and otherwise in English."""
    english, spanish = both(text)
    return spanish if language == "es" else english


def _from_pack(rule: AbilityRule, language: str) -> Ability:
    """Return one of the pack's abilities as a sheet would hold it, in a language."""
    do, text = _in_language(rule.do, language), _in_language(rule.text, language)
    return Ability(do, rule.uses, rule.back, source=rule.track, cost=rule.cost, timing=rule.timing, text=text)


def _rules_of(pack: Pack, character: Character, language: str) -> dict[str, Ability]:
    """Return all of a character's abilities by name: their own, filled in and added to by the pack.

    A track that has the name of one of the pack's abilities gives it, and pays for it.
    """
    rules = dict(character.abilities)
    for name, rule in pack.abilities.items():
        own, track = pack.find(name, rules), pack.find(name, character.tracks)
        if own and not rules[own].do:
            said = {key: value for key, value in asdict(rules[own]).items() if value != _UNSAID[key]}
            rules[own] = replace(_from_pack(rule, language), **said)
        elif not own and (track or (rule.players and character.player)):
            rules[name] = replace(_from_pack(rule, language), source=track or rule.track)
    return rules


def _state(pack: Pack, character: Character, name: str, rules: dict[str, Ability]) -> AbilityState:
    """Work out what is left of one of a character's abilities, and whether they can pay for it."""
    rule = rules[name]
    track = track_called(pack, character, rule.source) if rule.source else None
    track = track or thing_as_track(character, rule.source)
    shared = find(rule.source, rules) if rule.source and not track else None
    counted = rules[shared or name]
    most = 1 if counted.recharge else counted.uses
    uses = None if most is None else max(0, most - counted.used)
    state = AbilityState(name, rule, shared or name, uses, most, track, is_ready=False)
    is_paid = not rule.source or shared or (track and (track.left >= state.cost or track.rule.used_up))
    return replace(state, is_ready=bool(is_paid) and uses != 0)


def abilities_of(pack: Pack, character: Character, language: str = "en") -> dict[str, AbilityState]:
    """Return the state of each of a character's abilities, by name."""
    if not (character.abilities or (pack.abilities and (character.player or character.tracks))):
        return {}
    rules = _rules_of(pack, character, language)
    return {name: _state(pack, character, name, rules) for name in rules}


def ability_called(pack: Pack, character: Character, word: str, language: str = "en") -> AbilityState | None:
    """Return the state of the character's ability that a word names in either language, or None."""
    rules = _rules_of(pack, character, language)
    name = pack.find(word, rules)
    return _state(pack, character, name, rules) if name else None


def about_of(pack: Pack, ability: AbilityState, line: str, language: str) -> str:
    """Return what lists say of an ability: the pack's description, or else `line`, or else its text.

    The pack's description is not used if the sheet gives the ability another command.
    """
    rule = pack.abilities.get(pack.english(ability.name))
    about = _in_language(rule.about, language) if rule and ability.rule.do in both(rule.do) else ""
    return about or line or ability.rule.text


def with_used(character: Character, name: str, used: int) -> Character:
    """Return the character with this many uses of an ability spent in all."""
    own = character.abilities.get(name, Ability())
    return replace(character, abilities=character.abilities | {name: replace(own, used=used)})


def words_for(pack: Pack, name: str) -> list[str]:
    """Return an ability's name in English and in Spanish. The GM's own name is the same in both."""
    return pack.both(pack.english(name)) if pack.english(name) in pack.abilities else [name, name]
