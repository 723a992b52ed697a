"""What someone can do: their weapons and abilities, with what is left of each."""

from msgspec import Struct

from rules.engine.analysis import SceneAnalysis
from rules.engine.stored import StoredCommand
from rules.mechanics.abilities.showing import terms_of, what_is_left
from rules.mechanics.core.cast.arming import described
from rules.model.messages import Wording
from rules.model.pack import Timing
from rules.model.state import Character
from rules.packs.abilities import abilities_of, about_of, words_of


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


def moves_of(analysis: SceneAnalysis, character: Character) -> list[Move]:
    """Return what a character can do: their abilities, and then their weapons."""
    pack, language, context, moves = analysis.pack, analysis.language, analysis.context(), []
    for ability in abilities_of(pack, character, language).values():
        command = StoredCommand.of_ability(ability.rule.do)
        line = command.spoken(context, language)
        moves.append(
            Move(
                ability.name,
                words_of(pack, ability)[language == "es"],
                [*terms_of(ability), *filter(None, [about_of(pack, ability, line, language)])],
                left=what_is_left(pack, ability),
                is_ready=ability.is_ready,
                timing=ability.timing,
                takes_targets=command.takes_targets(context),
            )
        )
    # A weapon with a price, such as a spell, is used through the ability of its name.
    priced = [
        name for name, ability in character.abilities.items() if ability.timing not in ("between", "lair")
    ]
    weapons = {name: weapon for name, weapon in character.weapons.items() if name not in priced}
    for name, weapon in weapons.items() if pack.health else ():
        then = StoredCommand.of_weapon(weapon.then).spoken(context, language)
        moves.append(Move(name, name, [*described(weapon, then)], is_weapon=True))
    return moves
