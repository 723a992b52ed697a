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
from rules.mechanics.fights.weapons import WEAPON, check_weapons, weapon_fact
from rules.model.invalid import check_known
from rules.model.messages import Message
from rules.model.records import replace
from rules.model.state import Character, Encounter


def _in_hand(analysis: SceneAnalysis, character: Character) -> str:
    if not character.weapons:
        return "" if calls_damage(analysis.pack, character) else FISTS.spoken(analysis.language)
    counts = Counter(name for name, _ in full_attack(character))
    if counts.total() == 1:  # with one blow a turn, it may have been any of them
        return "/".join([*counts, *(each for each in character.weapons if each not in counts)])
    return "+".join(f"{name}×{count}" if count > 1 else name for name, count in counts.items())


class Fights(Mechanic):
    section = Section.FIGHTS
    verbs = (ATTACK, BLOW, WEAPON)

    def on_death(self, character: Character) -> Character:
        return replace(character, targets=())

    def settle(self, step: Step) -> None:
        """A target is remembered while it stands."""
        cast = step.cast
        for each in [each for each in cast.values() if each.targets]:
            standing = tuple([id for id in each.targets if id in cast and is_in_fight(cast[id])])
            if standing != each.targets:
                step.put(replace(each, targets=standing))

    def check(self, context: Context, earlier: Encounter | None) -> None:
        cast = context.scene.cast
        for each in cast.values():
            if each.weapons:
                check_weapons(each, ("characters", each.id))
            for id in each.targets:
                check_known(id, cast, ("characters", each.id, "targets"))

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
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
        for at, (name, each) in enumerate(character.weapons.items()):
            then = StoredCommand.of_weapon(each.then).spoken(analysis.context(), analysis.language)
            fact = weapon_fact(name, each, then, analysis.language)
            is_tagged = not at and not character.targets and fights
            yield replace(fact, tag=held) if is_tagged else fact

    def report_character(self, analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
        targets = [analysis.scene.cast[id].name for id in character.targets]
        return {
            "weapons": {
                name: asdict(each) | {"more": list(map(asdict, each.more))}
                for name, each in character.weapons.items()
            },
            "target": targets[0] if targets else None,
            "ally": character.ally,
        }
