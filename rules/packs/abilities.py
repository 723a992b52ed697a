"""The abilities on a sheet: its own, and those that the pack gives it. And what is left of each."""

from msgspec import Struct
from msgspec.structs import asdict

from rules.model.pack import Back, Pack, Timing
from rules.model.records import replace
from rules.model.state import Ability, Character
from rules.model.terms import SELF, THEM
from rules.model.text import find
from rules.packs.features import Feature, as_held, feature_of
from rules.packs.spellbook import spellbook_of
from rules.packs.spells import Cast, cast_by, slot_track, slots_of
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
    spell: Cast | None = None
    takes_a_slot: bool = False
    feature: Feature | None = None  # if it is one of the pack's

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


def _rules_of(pack: Pack, character: Character, language: str) -> dict[str, Ability]:
    """Return all of a character's abilities by name: their own, filled in and added to by the pack.

    A track or a thing that has the name of one of the pack's abilities gives it, and pays for it.
    """
    rules = dict(character.abilities)
    named = (
        {pack.english(name) for name in (*rules, *character.tracks, *character.things)}
        if pack.abilities
        else ()
    )
    for name, rule in pack.abilities.items():
        if not (rule.players or name in named):
            continue
        own, track = pack.find(name, rules), pack.find(name, character.tracks)
        thing = pack.find(name, character.things)
        if thing and not any(find(other.source, [thing]) for other in rules.values()):
            track = track or thing
        if own and not rules[own].do:
            said = {key: value for key, value in asdict(rules[own]).items() if value != _UNSAID[key]}
            rules[own] = replace(as_held(pack, character, rule, rules[own], language), **said)
        elif not own and (track or (rule.players and character.player)):
            paid = Ability(source=track or rule.track)
            rules[name] = replace(as_held(pack, character, rule, paid, language), source=paid.source)
    return rules


def _spell_named_by(pack: Pack, name: str, rule: Ability) -> str:
    """Return the book's name for the spell that an ability is, or "" if it is none.

    One with a command of its own is none. Nor is one with only a text, such as an imp's Invisibility.
    """
    if rule.do or (rule.text and rule.level is None) or not pack.has("spells"):
        return ""
    return spellbook_of(pack).find(name)


def _main_line(cast: Cast) -> str:
    """Return the command that stands for a spell: its attack, or else its first that has targets."""
    if cast.hit:
        return f'attack {SELF.en} {THEM.en} with="{cast.name}"'
    aimed = (line for line in cast.lines if THEM.en in line.split()[:2])
    return next(aimed, cast.lines[0] if cast.lines else "")


def _spell_state(
    pack: Pack, character: Character, name: str, rules: dict[str, Ability], spell: str
) -> AbilityState:
    """Return the state of an ability that is a spell, with its command and its slot filled in.

    It takes a slot if the sheet has any, unless the sheet gives it another price, or `cost=0`.
    """
    own, entry, slots = rules[name], spellbook_of(pack).rule(spell), slots_of(pack, character)
    stated = next((level for level, track in slots.items() if pack.find(own.source, [track.name])), None)
    cast = cast_by(pack, character, spell, entry, replace(own, level=own.level or stated))
    has_other_price = own.uses or own.recharge or own.cost == 0 or (own.source and not stated)
    takes_a_slot = bool(cast.level and slots and not has_other_price)
    rule = replace(
        own,
        do=_main_line(cast),
        source=slot_track(cast.level) if takes_a_slot else own.source,
        concentration=own.concentration or entry.concentration,
        targets=own.targets or entry.targets,
        timing=own.timing or entry.timing,
    )
    return replace(
        _priced(pack, character, name, rules | {name: rule}), spell=cast, takes_a_slot=takes_a_slot
    )


def _state(pack: Pack, character: Character, name: str, rules: dict[str, Ability]) -> AbilityState:
    """Return the state of one of a character's abilities, which may be a spell."""
    if spell := _spell_named_by(pack, name, rules[name]):
        return _spell_state(pack, character, name, rules, spell)
    state = _priced(pack, character, name, rules)
    feature = feature_of(pack, character, name, state.rule) if pack.abilities else None
    return replace(state, feature=feature) if feature else state


def _priced(pack: Pack, character: Character, name: str, rules: dict[str, Ability]) -> AbilityState:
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


def _may_have_any(pack: Pack, character: Character) -> bool:
    """Return whether a character may have an ability, which is quick to rule out for most."""
    may_be_given_one = character.player or character.tracks or character.things
    return bool(character.abilities or (pack.abilities and may_be_given_one))


def ability_names(pack: Pack, character: Character) -> list[str]:
    """Return the names of a character's abilities, without working out the state of each."""
    return list(_rules_of(pack, character, "en")) if _may_have_any(pack, character) else []


def abilities_of(pack: Pack, character: Character, language: str = "en") -> dict[str, AbilityState]:
    """Return the state of each of a character's abilities, by name."""
    rules = _rules_of(pack, character, language) if _may_have_any(pack, character) else {}
    return {name: _state(pack, character, name, rules) for name in rules}


def ability_called(pack: Pack, character: Character, word: str, language: str = "en") -> AbilityState | None:
    """Return the state of the character's ability that a word names in either language, or None."""
    rules = _rules_of(pack, character, language)
    name = pack.find(word, rules)
    return _state(pack, character, name, rules) if name else None


def usable_called(
    pack: Pack,
    character: Character,
    word: str,
    language: str = "en",
    *,
    level: int | None = None,
    is_free: bool = False,
) -> AbilityState | None:
    """Return the character's ability that a word names, or else the game's spell, which anyone can cast.

    A spell is cast at `level` if that is given, and takes no slot if it `is_free`.
    """
    rules = _rules_of(pack, character, language)
    name = pack.find(word, rules)
    if not name and pack.has("spells") and (spell := spellbook_of(pack).find(word)):
        name = next((held for held in rules if spellbook_of(pack).find(held) == spell), spell)
        rules.setdefault(name, Ability())
    if not name:
        return None
    if level is not None:
        rules[name] = (
            replace(rules[name], level=level) if _spell_named_by(pack, name, rules[name]) else rules[name]
        )
    state = _state(pack, character, name, rules)
    if is_free and state.takes_a_slot:
        return replace(
            state, rule=replace(state.rule, source=""), track=None, is_ready=True, takes_a_slot=False
        )
    return state


def with_used(character: Character, name: str, used: int) -> Character:
    """Return the character with this many uses of an ability spent in all."""
    own = character.abilities.get(name, Ability())
    return replace(character, abilities=character.abilities | {name: replace(own, used=used)})


def words_of(pack: Pack, ability: AbilityState) -> list[str]:
    """Return the name of an ability as it stands, which may be a spell, in English and in Spanish."""
    if ability.spell:
        return [ability.spell.name, spellbook_of(pack).spoken(ability.spell.name, "es")]
    return words_for(pack, ability.name)


def words_for(pack: Pack, name: str) -> list[str]:
    """Return an ability's name in English and in Spanish. The GM's own name is the same in both."""
    return pack.both(pack.english(name)) if pack.english(name) in pack.abilities else [name, name]
