"""What one player may know besides the players' view: their own sheet, and what they are asked to roll."""

from msgspec import Struct

from rules.dice.rolls import Request
from rules.engine.outlook import Outlook
from rules.mechanics import RULEBOOK
from rules.mechanics.fights.weapons import weapon_fact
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
    outlook = Outlook(Scene(campaign), RULEBOOK)
    return {seat: _own_sheet(outlook, each) for seat, each in players_of(campaign).items()}


def _own_sheet(outlook: Outlook, character: Character) -> OwnSheet:
    pack = outlook.pack
    if outlook.scene.cast.get(character.id) == character:
        person = person_of(outlook, character)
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
    weapons = [weapon_fact(name, each, outlook.language) for name, each in character.weapons.items()]
    lines += [(each.label, each.value) for each in weapons]
    return OwnSheet(person, [(name, worth(pack, character, name)) for name in character.traits], lines)


def as_asked(outlook: Outlook, request: Request) -> Asked:
    return Asked(_reason(outlook, request), request.trait, request.wording(for_players=True))


def _reason(outlook: Outlook, request: Request) -> Wording:
    """It names nobody hidden, nor anything that they have a part in, nor what an NPC rolled."""
    cast = outlook.scene.cast
    if request.against:
        other = cast[request.against]
        named = Message("{what} against {who}", what=request.veiled, who=other.name)
        return request.veiled if other.hidden else named
    known = {"", *(each.purpose for each in RULEBOOK.facts(outlook, cast[request.who]) if each.public)}
    return request.label if request.purpose in known else ""
