"""An `attack` with a spell, which is cast and paid for like any other."""

from typing import Any

from rules.engine.casting import Casting
from rules.engine.step import Step
from rules.language.verb import Command
from rules.model.pack import Pack
from rules.model.state import Character
from rules.model.text import begins, find
from rules.packs.abilities import abilities_of, words_of


def attack_spells(pack: Pack, character: Character) -> dict[str, str]:
    """Return the name on the sheet of each spell that rolls to hit, under its name in either language."""
    if not (character.abilities and pack.has("spells")):
        return {}
    theirs = abilities_of(pack, character).values()
    hitting = (ability for ability in theirs if ability.spell and ability.spell.hit)
    return {word: ability.name for ability in hitting for word in (ability.name, *words_of(pack, ability))}


def _spell_meant(pack: Pack, fighter: Character, weapon: str) -> str:
    """Return the fighter's spell that the name of a weapon, or the start of one, singles out, or ""."""
    spells = attack_spells(pack, fighter)
    if exact := find(weapon, (*spells, *fighter.weapons)):
        return spells.get(exact, "")
    begun = {spells.get(name, "") for name in (*spells, *fighter.weapons) if begins(name, weapon)}
    return begun.pop() if len(begun) == 1 else ""


def casts_instead(step: Step, fighters: list[Character], weapon: str, args: dict[str, Any]) -> bool:
    """Cast the spell that an attack names as its weapon, if it names one, and return whether it did.

    `args` are those of the attack that `use` takes too.
    """
    if not weapon or step.scratch(Casting).is_spell:
        return False
    spells = {_spell_meant(step.pack, fighter, weapon) for fighter in fighters}
    use = step.context().verbs.called("use") if any(spells) else None
    if not use or len(spells) > 1:
        return False
    given = {name: value for name, value in args.items() if value}
    for index, fighter in enumerate(fighters):
        targets = given.get("targets") or fighter.targets
        if len(fighters) > 1 and "targets" in given:  # one each in turn, as with any weapon
            targets = (targets[index % len(targets)],)
        aimed = {"targets": targets} if targets else {}
        step.run(Command(use, given | aimed | {"who": (fighter.id,), "name": next(iter(spells))}))
    return True
