"""What the GM needs to know of the players who are in other scenes."""

from msgspec import Struct

from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Counter, Task
from rules.mechanics import RULEBOOK
from rules.mechanics.core.damage.attrition import by_kind, down_in
from rules.model import whereabouts
from rules.model.messages import Message, Wording
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Campaign, Character


class Elsewhere(Struct, frozen=True):
    """Another scene that has players in it: who they are, what threatens them, and how far it lags."""

    encounter: str
    who: list[str]
    threats: dict[str, list[Wording]]  # by name, for those in danger
    turns_behind: int


def those_elsewhere(campaign: Campaign) -> list[Elsewhere]:
    """Return a summary of each other scene that has living players in it.

    The one that is furthest behind comes first, and then any in danger.
    """
    by_scene: dict[str, list[str]] = {}
    for member, encounter in whereabouts.elsewhere(campaign).items():
        if not campaign.party[member].dead:
            by_scene.setdefault(encounter.id, []).append(member)
    found = [_summary_of(campaign, id, members) for id, members in by_scene.items()]
    return sorted(found, key=lambda scene: (-scene.turns_behind, not scene.threats))


def _summary_of(campaign: Campaign, id: str, members: list[str]) -> Elsewhere:
    """Return the summary of one other scene, for these members of the party."""
    analysis = SceneAnalysis(Scene(replace(campaign, current=id)), RULEBOOK)
    people = [character for character in analysis.scene.cast.values() if character.party in members]
    threats = {person.name: theirs for person in people if (theirs := _threats(analysis, person))}
    behind = whereabouts.turns_behind(campaign, campaign.encounters[id])
    return Elsewhere(campaign.encounters[id].name, [person.name for person in people], threats, behind)


def _threats(analysis: SceneAnalysis, character: Character) -> list[Wording]:
    """Return in words what presses on a character: being down, harm each turn, counters and deadlines."""
    threats: list[Wording] = [] if character.up else [Message("{status:status}", status=character.status)]
    for kind, harm in by_kind(analysis.pack, analysis.harms.get(character.id, ())).items():
        threats.append(Message("{kind:term} {damage}", kind=kind, damage=str(harm)))
    if character.up and (turns := down_in(analysis, character)):
        threats.append(Message("down in {count:turns}", count=turns))
    for fact in RULEBOOK.facts(analysis, character):
        if isinstance(fact, Counter):
            threats.append(fact.at_table or fact.label)
        elif isinstance(fact, Task) and fact.turns and not fact.daily:
            threats.append(Message("{name} ({count:turns})", name=fact.label, count=fact.turns))
    return threats
