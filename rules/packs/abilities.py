"""The abilities on a sheet: its own, and those that the pack gives it. And what is left of each."""

from msgspec import Struct
from msgspec.structs import asdict

from rules.model.pack import AbilityRule, Back, Pack, Timing, both
from rules.model.records import replace
from rules.model.state import Ability, Character
from rules.model.text import find
from rules.packs.tracks import TrackState, track_called

_UNSAID = asdict(Ability())


class AbilityState(Struct, frozen=True):
    name: str  # as the sheet spells it
    rule: Ability
    counted_on: str  # the ability whose uses it takes: itself, or one that it shares them with
    uses: int | None  # that are left
    most: int | None
    track: TrackState | None
    is_ready: bool

    @property
    def cost(self) -> int:
        return 1 if self.rule.cost is None else self.rule.cost

    @property
    def timing(self) -> Timing:
        return self.rule.timing or "action"

    @property
    def back(self) -> Back:
        return self.rule.back or ("short" if self.rule.recharge else "long")


def _from_pack(rule: AbilityRule, language: str) -> Ability:
    do, text = (both(each)[language == "es"] for each in (rule.do, rule.text))
    return Ability(do, rule.uses, rule.back, source=rule.track, cost=rule.cost, timing=rule.timing, text=text)


def _rules_of(pack: Pack, character: Character, language: str) -> dict[str, Ability]:
    """A track that has the name of one of the pack's abilities gives it, and pays for it."""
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
    rule = rules[name]
    track = track_called(pack, character, rule.source) if rule.source else None
    shared = find(rule.source, rules) if rule.source and not track else None
    counted = rules[shared or name]
    most = 1 if counted.recharge else counted.uses
    uses = None if most is None else max(0, most - counted.used)
    state = AbilityState(name, rule, shared or name, uses, most, track, is_ready=False)
    is_paid = not rule.source or shared or (track and (track.left >= state.cost or track.rule.used_up))
    return replace(state, is_ready=bool(is_paid) and uses != 0)


def abilities_of(pack: Pack, character: Character, language: str = "en") -> dict[str, AbilityState]:
    if not (character.abilities or (pack.abilities and (character.player or character.tracks))):
        return {}
    rules = _rules_of(pack, character, language)
    return {name: _state(pack, character, name, rules) for name in rules}


def ability_called(pack: Pack, character: Character, word: str, language: str = "en") -> AbilityState | None:
    rules = _rules_of(pack, character, language)
    name = pack.find(word, rules)
    return _state(pack, character, name, rules) if name else None


def about_of(pack: Pack, ability: AbilityState, line: str, language: str) -> str:
    """The pack's words, unless the sheet gives it another command. Otherwise `line`, or its text."""
    rule = pack.abilities.get(pack.english(ability.name))
    about = both(rule.about)[language == "es"] if rule and ability.rule.do in both(rule.do) else ""
    return about or line or ability.rule.text


def with_used(character: Character, name: str, used: int) -> Character:
    own = character.abilities.get(name, Ability())
    return replace(character, abilities=character.abilities | {name: replace(own, used=used)})


def words_for(pack: Pack, name: str) -> list[str]:
    """In English and in Spanish. The GM's own name is the same in both."""
    return pack.both(pack.english(name)) if pack.english(name) in pack.abilities else [name, name]
