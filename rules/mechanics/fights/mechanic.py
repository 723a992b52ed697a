"""The part of weapons and targets in saving and on screen."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict

from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import BEARER, Fact
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.engine.stored import StoredCommand
from rules.language.verb import Context
from rules.mechanics.fights.attacking import ATTACK, is_in_fight
from rules.mechanics.fights.planning import FISTS, calls_damage, full_attack
from rules.mechanics.fights.ruling import BLOW
from rules.mechanics.fights.smiting import SMITE
from rules.mechanics.fights.weapons import WEAPON, check_weapons, weapon_fact
from rules.model.invalid import check_known
from rules.model.messages import Message
from rules.model.records import replace
from rules.model.state import Character, Encounter


def _in_hand(analysis: SceneAnalysis, character: Character) -> str:
    """Return what a character strikes with, as the board shows it: `bite+claw×2`, or `sword/bow`."""
    if not character.weapons:
        return "" if calls_damage(analysis.pack, character) else FISTS.spoken(analysis.language)
    counts = Counter(name for name, _ in full_attack(analysis.pack, character))
    if counts.total() == 1:  # with one blow a turn, it may have been any of them
        return "/".join([*counts, *(name for name in character.weapons if name not in counts)])
    return "+".join(f"{name}×{count}" if count > 1 else name for name, count in counts.items())


class Fights(Mechanic):
    """The mechanic of attacks, weapons and targets."""

    section = Section.FIGHTS
    verbs = (ATTACK, BLOW, SMITE, WEAPON)

    def on_death(self, character: Character) -> Character:
        """Return the dead character with no targets."""
        return replace(character, targets=())

    def settle(self, step: Step) -> None:
        """Forget each target that is no longer in the fight."""
        cast = step.cast
        for fighter in [fighter for fighter in cast.values() if fighter.targets]:
            standing = tuple([id for id in fighter.targets if id in cast and is_in_fight(cast[id])])
            if standing != fighter.targets:
                step.put(replace(fighter, targets=standing))

    def check(self, context: Context, earlier: Encounter | None) -> None:
        """Raise `Invalid` if a character has an invalid weapon, or a target who is not in the scene."""
        cast = context.scene.cast
        for character in cast.values():
            if character.weapons:
                check_weapons(character, ("characters", character.id))
            for id in character.targets:
                check_known(id, cast, ("characters", character.id, "targets"))

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
        """Yield a fact for a fighter's targets and one for each weapon."""
        pack = analysis.pack
        if not (character.weapons or character.targets) or not analysis.pack.health:
            return
        held, fights = _in_hand(analysis, character), is_in_fight(character)
        if character.targets and fights:
            names = [analysis.scene.cast[id].name for id in character.targets]
            yield Fact(
                label=Message("target"),
                value=Message("{who:names}", who=names),
                tag=Message("→ {who:names} ({weapon})", who=names, weapon=held)
                if held
                else Message("→ {who:names}", who=names),
                edit=(ATTACK.term, BEARER, ""),
            )
        for place, (name, weapon) in enumerate(character.weapons.items()):
            then, context, language = (
                StoredCommand.of_weapon(weapon.then),
                analysis.context(),
                analysis.language,
            )
            fact = weapon_fact(
                pack, name, weapon, then.spoken(context, language), then.full_gist(context), language
            )
            is_tagged = not place and not character.targets and fights
            yield replace(fact, tag=held) if is_tagged else fact

    def report_character(self, analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
        """Return the JSON keys for a character's weapons, their first target, and if they are an ally."""
        targets = [analysis.scene.cast[id].name for id in character.targets]
        return {
            "weapons": {
                name: asdict(weapon)
                | {
                    "more": list(map(asdict, weapon.more)),
                    "circumstances": list(weapon.circumstances),
                    "offers": weapon.offers and asdict(weapon.offers),
                }
                for name, weapon in character.weapons.items()
            },
            "target": targets[0] if targets else None,
            "ally": character.ally,
        }
