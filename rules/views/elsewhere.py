"""What the GM needs to know of the players who are in other scenes."""

from msgspec import Struct

from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Counter, Task
from rules.mechanics import RULEBOOK
from rules.mechanics.core.damage.attrition import down_in, strongest
from rules.model import whereabouts
from rules.model.messages import Message, Wording
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Campaign, Character


class Elsewhere(Struct, frozen=True):
    encounter: str
    who: list[str]
    threats: dict[str, list[Wording]]  # by name, for those in danger
    turns_behind: int


def those_elsewhere(campaign: Campaign) -> list[Elsewhere]:
    """A line for each scene. The one that is furthest behind comes first, and then any in danger."""
    by_scene: dict[str, list[str]] = {}
    for member, encounter in whereabouts.elsewhere(campaign).items():
        if not campaign.party[member].dead:
            by_scene.setdefault(encounter.id, []).append(member)
    found = [_of(campaign, id, members) for id, members in by_scene.items()]
    return sorted(found, key=lambda each: (-each.turns_behind, not each.threats))


def _of(campaign: Campaign, id: str, members: list[str]) -> Elsewhere:
    analysis = SceneAnalysis(Scene(replace(campaign, current=id)), RULEBOOK)
    people = [each for each in analysis.scene.cast.values() if each.party in members]
    threats = {each.name: theirs for each in people if (theirs := _threats(analysis, each))}
    behind = whereabouts.turns_behind(campaign, campaign.encounters[id])
    return Elsewhere(campaign.encounters[id].name, [each.name for each in people], threats, behind)


def _threats(analysis: SceneAnalysis, character: Character) -> list[Wording]:
    threats: list[Wording] = [] if character.up else [Message("{status:status}", status=character.status)]
    for kind, harm in strongest(analysis.pack, analysis.harms.get(character.id, ())).items():
        threats.append(Message("{kind:term} {damage}", kind=kind, damage=str(harm)))
    if character.up and (turns := down_in(analysis, character)):
        threats.append(Message("down in {count:turns}", count=turns))
    for fact in RULEBOOK.facts(analysis, character):
        if isinstance(fact, Counter):
            threats.append(fact.at_table or fact.label)
        elif isinstance(fact, Task) and fact.turns and not fact.daily:
            threats.append(Message("{name} ({count:turns})", name=fact.label, count=fact.turns))
    return threats
