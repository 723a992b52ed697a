"""What one player may know besides the players' view: their own sheet, and what they are asked to roll."""

from msgspec import Struct

from rules.dice.rolls import Request
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Audience
from rules.mechanics import RULEBOOK
from rules.model.messages import Message, Wording
from rules.model.scene import Scene
from rules.model.state import Campaign, Character
from rules.packs.sheet import worth
from rules.views.players import Asked, Person, health_of, person_of


class OwnSheet(Struct, frozen=True):
    """The GM's notes are no part of it."""

    person: Person
    traits: list[tuple[str, str]]
    lines: list[tuple[Wording, Wording]]


def seat_of(character: Character) -> str:
    """It stays the same from one encounter to the next, and through a change of name."""
    return (character.party or character.id) if character.player else ""


def players_of(campaign: Campaign) -> dict[str, Character]:
    """By seat, whether or not they are in this encounter."""
    kept = {id: each for id, each in campaign.party.items() if each.player}
    return kept | {seat_of(each): each for each in Scene(campaign).cast.values() if each.player}


def own_sheets(campaign: Campaign) -> dict[str, OwnSheet]:
    """There are none while the GM prepares a scene, as a change to a sheet would give it away."""
    if campaign.encounter.preparing:
        return {}
    analysis = SceneAnalysis(Scene(campaign), RULEBOOK)
    return {seat: _own_sheet(analysis, each) for seat, each in players_of(campaign).items()}


def _own_sheet(analysis: SceneAnalysis, character: Character) -> OwnSheet:
    pack = analysis.pack
    if analysis.scene.cast.get(character.id) == character:
        person = person_of(analysis, character)
    elif pack.health:
        points = character.hp, character.max_hp
        person = Person(character.name, True, character.status, health_of(character), points)
    else:
        person = Person(character.name, True, character.status, None, None)
    lines: list[tuple[Wording, Wording]] = []
    if character.armour:
        lines.append((Message("armour"), str(character.armour)))
    lines += [(Message("resists {kind:term}", kind=kind), str(it)) for kind, it in character.resist.items()]
    for kind, points_more in character.vulnerable.items():
        lines.append((Message("vulnerable"), Message("{kind:term} {points}", kind=kind, points=points_more)))
    facts = RULEBOOK.facts(analysis, character)
    lines += [(each.label, each.value) for each in facts if each.audience is Audience.OWNER]
    return OwnSheet(person, [(name, worth(pack, character, name)) for name in character.traits], lines)


def as_asked(analysis: SceneAnalysis, request: Request) -> Asked:
    return Asked(_reason(analysis, request), request.trait, request.wording(for_players=True))


def _reason(analysis: SceneAnalysis, request: Request) -> Wording:
    """It names nobody hidden, nor anything that they have a part in, nor what an NPC rolled."""
    cast = analysis.scene.cast
    if request.against:
        other = cast[request.against]
        named = Message("{what} against {who}", what=request.label_without_rival, who=other.name)
        return request.label_without_rival if other.hidden else named
    facts = RULEBOOK.facts(analysis, cast[request.who])
    is_known = any(each.purpose == request.purpose and each.audience is Audience.TABLE for each in facts)
    return request.label if is_known or not request.purpose.kind.recurs else ""
