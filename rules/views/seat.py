"""What one player may know besides the players' view: their own scene and sheet, and what they must roll."""

from collections.abc import Iterable

from msgspec import Struct

from rules.dice.formulas import names_in
from rules.dice.rolls import Request
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Audience
from rules.engine.stored import StoredCommand
from rules.language.verb import Context
from rules.mechanics import RULEBOOK
from rules.mechanics.abilities.describing import in_words
from rules.mechanics.abilities.showing import terms_of, what_is_left
from rules.mechanics.core.cast.arming import described
from rules.model import party, whereabouts
from rules.model.messages import Message, Wording
from rules.model.pack import Pack, both
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Campaign, Character, Weapon
from rules.packs.abilities import AbilityState, abilities_of, words_of
from rules.packs.influence import BONUS, RECALL, because
from rules.packs.sheet import armour_of, on_sheet, worth
from rules.packs.tracks import tracks_of
from rules.views.players import Asked, Person, in_plain_words, person_of
from rules.views.things import things_on_a_page


class OwnSheet(Struct, frozen=True):
    """A player's sheet as their own page shows it. The GM's notes are no part of it."""

    person: Person
    traits: list[tuple[str, str]]
    lines: list[tuple[Wording, Wording]]
    abilities: list[tuple[Wording, Wording]]


def seat_of(character: Character) -> str:
    """Return the id of a player's seat, or nothing for an NPC.

    It stays the same from one encounter to the next, and through a change of name.
    """
    return (character.party or character.id) if character.player else ""


def players_of(campaign: Campaign) -> dict[str, Character]:
    """Return the players by seat, whether or not they are in this encounter."""
    kept = {id: character for id, character in campaign.party.items() if character.player}
    return kept | {
        seat_of(character): character for character in Scene(campaign).cast.values() if character.player
    }


def seats_by_scene(campaign: Campaign) -> dict[str, list[str]]:
    """Return the seats by the id of the encounter that their pages follow.

    That is the GM's for whoever is on its board, is dead, or is in no other.
    """
    seats: dict[str, list[str]] = {}
    for seat, player in players_of(campaign).items():
        is_with_the_gm = player.dead or party.is_in(campaign.encounter, seat)
        own = None if is_with_the_gm else whereabouts.scene_holding(campaign, seat)
        seats.setdefault((own or campaign.encounter).id, []).append(seat)
    return seats


def own_sheets(campaign: Campaign, id: str, seats: Iterable[str]) -> dict[str, OwnSheet]:
    """Return the sheets of these seats, as they stand in the encounter with that id.

    They hold nothing of an encounter that is still a secret.
    """
    encounter, whole = campaign.encounters[id], campaign
    if encounter.preparing:
        encounter = replace(encounter, characters={}, actions={}, places={}, timers=(), spotlight="")
    scene, wanted = Scene(replace(campaign, encounters={id: encounter}, current=id)), set(seats)
    if not wanted <= set(map(seat_of, scene.cast.values())):
        scene.gather_party()
    analysis = SceneAnalysis(scene, RULEBOOK)
    return {
        seat_of(character): _own_sheet(analysis, character, things_on_a_page(whole, character))
        for character in scene.cast.values()
        if seat_of(character) in wanted
    }


def _weapon_in_words(context: Context, weapon: Weapon) -> Message:
    """Return what a weapon does, in words that name nobody."""
    then = StoredCommand.of_weapon(weapon.then).gist(context)
    return Message("{parts:everyone}", parts=[*described(weapon, ""), *filter(None, [then])])


def _ability_in_words(context: Context, ability: AbilityState) -> tuple[Wording, Wording]:
    """Return its name, and what it costs and does. Its command is the GM's, and may name someone hidden."""
    pack = context.pack
    rule, the_games = ability.rule, pack.abilities.get(pack.english(ability.name))
    if (does := in_words(context, ability)) is None:
        gist: Wording | None = StoredCommand.of_ability(rule.do).gist(context) if rule.do else rule.text
        if the_games and ability.feature and the_games.text:
            gist = Message("{text:both}", text=both(the_games.text))
        does = [*terms_of(pack, ability), *filter(None, [gist or rule.amount])]
    parts = [*what_is_left(pack, ability), *does]
    return Message("{text:both}", text=words_of(pack, ability)), Message("{parts:everyone}", parts=parts)


def _own_sheet(
    analysis: SceneAnalysis, character: Character, things: list[tuple[Wording, Wording]]
) -> OwnSheet:
    """Return what a player may see of their own sheet, with these lines for its things."""
    pack, context = analysis.pack, analysis.context()
    lines: list[tuple[Wording, Wording]] = []
    if pack.has("armour") and (armour := armour_of(pack, character)):
        lines.append((Message("armour"), str(armour)))
    lines += [
        (Message("resists {kind:term}", kind=kind), str(points)) for kind, points in character.resist.items()
    ]
    for kind, points_more in character.vulnerable.items():
        lines.append((Message("vulnerable"), Message("{kind:term} {points}", kind=kind, points=points_more)))
    lines += [(fact.label, fact.value) for fact in RULEBOOK.facts_for(Audience.OWNER, analysis, character)]
    targets = (analysis.scene.cast[id] for id in character.targets)
    if seen := [target.name for target in targets if not target.hidden]:
        lines.append((Message("target"), Message("{who:names}", who=seen)))
    lines += [
        (name, _weapon_in_words(context, weapon)) for name, weapon in character.weapons.items() if pack.health
    ]
    if character.immune:
        lines.append((Message("immune"), Message("{names:terms}", names=character.immune)))
    lines += things
    tracks = tracks_of(pack, character)
    traits = [(name, worth(pack, character, name)) for name in character.traits if name not in tracks]
    abilities = [_ability_in_words(context, ability) for ability in abilities_of(pack, character).values()]
    return OwnSheet(person_of(analysis, character), traits, lines, abilities)


def as_asked(analysis: SceneAnalysis, request: Request) -> Asked:
    """Return a request for a roll as the roller's own page shows it."""
    pack, roller = analysis.pack, analysis.scene.cast[request.who]
    return Asked(
        _reason(analysis, request),
        request.trait,
        in_plain_words(pack, request),
        _counted_in(analysis, request),
        _lacks_modifier(pack, roller, request),
        [because(pack, roller, cause) for cause in request.causes if cause.what == RECALL],
    )


def _reason(analysis: SceneAnalysis, request: Request) -> Wording:
    """Return what a roll is for, as far as its roller may know.

    It names nobody hidden, nor anything that they have a part in, nor what an NPC rolled.
    """
    cast = analysis.scene.cast
    if request.against:
        other = cast[request.against]
        named = Message("{what} against {who}", what=request.label_without_rival, who=other.name)
        return request.label_without_rival if other.hidden else named
    facts = RULEBOOK.facts_for(Audience.TABLE, analysis, cast[request.who])
    is_known = any(fact.purpose == request.purpose for fact in facts)
    return request.label if is_known or not request.purpose.kind.recurs else ""


def _counted_in(analysis: SceneAnalysis, request: Request) -> list[Wording]:
    """Return what bears on a roll, unless it names someone hidden or tells what an NPC's is worth."""
    cast = analysis.scene.cast
    known = (
        cause
        for cause in request.causes
        if cause.what != RECALL
        and (cause.who == request.who or not (cast[cause.who].hidden or cause.what == BONUS))
    )
    return [] if request.is_open else [because(analysis.pack, cast[cause.who], cause) for cause in known]


def _lacks_modifier(pack: Pack, roller: Character, request: Request) -> bool:
    """Return whether the total takes a modifier of the roller's, and their sheet has none."""
    rule = request.test.rule
    if request.is_open or not pack.traits.signed or "trait" not in names_in(rule.add):
        return False
    if request.asks == "attack":
        return not (request.trait or any(weapon.bonus for weapon in roller.weapons.values()))
    trait = request.trait or pack.initiative.trait
    return not (request.test.trait or on_sheet(pack, roller, trait))
