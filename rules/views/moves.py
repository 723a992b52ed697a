"""What someone can do: their weapons and abilities, with what is left of each."""

from msgspec import Struct

from rules.engine.analysis import SceneAnalysis
from rules.engine.stored import StoredCommand
from rules.language.verb import Context
from rules.mechanics.abilities.describing import is_partly_played, what_it_does
from rules.mechanics.abilities.showing import what_is_left
from rules.mechanics.core.cast.arming import described
from rules.mechanics.core.cast.granting import circumstance_in_words
from rules.model.messages import Message, Wording
from rules.model.pack import Pack, Timing
from rules.model.state import Character
from rules.packs.abilities import AbilityState, abilities_of, words_of
from rules.packs.circumstances import word_of
from rules.packs.spells import slots_of

_FIRST, _DECIDING, _WEAPON, _HELPING, _UNPLAYED = range(5)  # the parts of the list
_DECISIVE = ("damage ", "heal ", "hazard ", "smite ")


class Move(Struct, frozen=True):
    """One weapon or ability, as the list of what someone can do shows it."""

    key: str  # as the sheet has it
    name: str  # as the GM would type it
    about: list[Wording]
    is_weapon: bool = False
    left: list[Wording] = []
    is_ready: bool = True
    timing: Timing = "action"
    takes_targets: bool = True
    is_partly_played: bool = False
    switch: str = ""  # the word that turns it on in an attack, if it is a circumstance


def _place(ability: AbilityState, context: Context) -> tuple[int, int]:
    """Return where an ability goes in the list: what matters most in a fight is first, by highest level.

    It does not depend on what is left, so that the digits can be learnt.
    """
    if not (cast := ability.spell):
        is_named_only = not ability.feature and is_partly_played(context.pack, ability)
        return _UNPLAYED if is_named_only and not (ability.most or ability.track) else _FIRST, 0
    if not cast.is_played:
        return _UNPLAYED, -cast.level
    is_decisive = cast.hit or any(line.startswith(_DECISIVE) or " save=" in line for line in cast.lines)
    return _DECIDING if is_decisive and ability.timing != "reaction" else _HELPING, -cast.level


def _left_of(pack: Pack, character: Character, ability: AbilityState) -> tuple[list[Wording], bool]:
    """Return an ability's level and what is left to pay for it, and whether anything can."""
    if not (cast := ability.spell):
        return what_is_left(pack, ability), ability.is_ready
    level = Message("level {level}", level=cast.level) if cast.level else Message("cantrip")
    if not ability.takes_a_slot:
        return [level, *what_is_left(pack, ability)], ability.is_ready
    slots = slots_of(pack, character)
    own = slots.get(cast.level)
    left = (
        Message("level {level} ({left}/{most})", level=cast.level, left=own.left, most=own.most)
        if own
        else level
    )
    return [left], any(track.left for height, track in slots.items() if height >= cast.level)


def _ability_move(analysis: SceneAnalysis, character: Character, ability: AbilityState) -> Move:
    """Return the move that uses an ability."""
    pack, language, context = analysis.pack, analysis.language, analysis.context()
    command = StoredCommand.of_ability(ability.rule.do)
    left, is_ready = _left_of(pack, character, ability)
    return Move(
        ability.name,
        words_of(pack, ability)[language == "es"],
        what_it_does(context, ability),
        left=left,
        is_ready=is_ready,
        timing=ability.timing,
        takes_targets=command.takes_targets(context),
        is_partly_played=is_partly_played(pack, ability),
    )


def moves_of(analysis: SceneAnalysis, character: Character) -> list[Move]:
    """Return what a character can do: abilities, spells that decide a fight, weapons, and other spells."""
    pack, language, context = analysis.pack, analysis.language, analysis.context()
    placed = [
        (_place(ability, context), _ability_move(analysis, character, ability))
        for ability in abilities_of(pack, character, language).values()
    ]
    for name, rule in pack.circumstances.items() if character.circumstances else ():
        if rule.adds is not None and name in character.circumstances:
            about, word = circumstance_in_words(pack, character, name), word_of(pack, name)
            move = Move(name, pack.spoken(name, language), about, switch=pack.spoken(word, language))
            placed.append(((_FIRST, 0), move))
    # A weapon with a price, such as a spell, is used through the ability of its name.
    priced = [
        name for name, ability in character.abilities.items() if ability.timing not in ("between", "lair")
    ]
    weapons = {name: weapon for name, weapon in character.weapons.items() if name not in priced}
    for name, weapon in weapons.items() if pack.health else ():
        then = StoredCommand.of_weapon(weapon.then).full_gist(context)
        placed.append(((_WEAPON, 0), Move(name, name, [*described(weapon, then)], is_weapon=True)))
    return [move for _, move in sorted(placed, key=lambda entry: entry[0])]
