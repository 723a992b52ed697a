"""What the forecast has had to assume about a scene."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from rules.dice.formulas import amount_of, value_of
from rules.foresight.futures import is_anyone_armed, lacking_initiative
from rules.foresight.tactics import Repertoire, Tactics
from rules.mechanics.fights.attacking import is_in_fight
from rules.mechanics.fights.planning import AttackOrder, can_parry, plan_blows
from rules.model.house_rules import house_numbers
from rules.model.messages import Lacking, Message, Refusal
from rules.model.pack import Pack
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.terms import Term
from rules.packs.abilities import abilities_of, words_for, words_of
from rules.packs.circumstances import SPELL, borne_by
from rules.packs.sheet import on_sheet
from rules.packs.shelf import pack_of

# What a stat block marks that is no entry, or that has no bearing on a fight.
_BESIDE_THE_FIGHT = Term(
    *("armor class", "clase de armadura", "armour class", "ac", "ca", "hit points", "puntos de golpe", "hp"),
    *("speed", "velocidad", "senses", "sentidos", "languages", "idiomas", "challenge", "desafío", "cr"),
    *("skills", "habilidades", "gear", "equipo", "spellcasting", "innate spellcasting"),
    *("lanzamiento de conjuros", "lanzamiento de conjuros innato", "amphibious", "anfibio", "hold breath"),
    *("water breathing", "keen smell", "keen sight", "keen hearing", "keen hearing and smell"),
    *("keen sight and smell", "keen hearing and sight", "mimicry", "detect", "false appearance"),
)
_MOST_NAMED = 6


class Assumption(Struct, frozen=True):
    """Something that the forecast had to assume.

    A `verb` for `who`, with any `trait`, would do away with it.
    """

    message: Message
    who: list[Character]
    verb: str = "set"
    trait: str = ""


def _names(who: list[Character]) -> list[str]:
    """Return the names of these characters."""
    return [character.name for character in who]


def _cannot_attack(scene: Scene, fighters: list[Character]) -> Iterator[Assumption]:
    """Yield an assumption for the fighters whose attack would be refused, saying why."""
    lacking: dict[str, list[Character]] = {}
    for fighter in fighters:
        try:
            plan_blows(scene, AttackOrder({fighter.id: (fighter.id,)}))
        except Lacking as refusal:
            lacking.setdefault(refusal.message.values["trait"], []).append(fighter)
        except Refusal as refusal:
            yield Assumption(
                Message("{who} never attacks. {problem}", who=fighter.name, problem=refusal.message),
                [fighter],
                "weapon",
            )
    for trait, who in lacking.items():
        message = Message("No {trait:term}, so they never attack: {who:names}.", trait=trait, who=_names(who))
        yield Assumption(message, who, trait=trait)


def _switched_off(pack: Pack, fighter: Character) -> list[str]:
    """Return a fighter's circumstances that hold only if the GM says so, whether or not a spell is cast."""
    borne = borne_by(pack, fighter)
    return [
        name
        for name, rule in borne.items()
        if not any(value_of(rule.usually, {SPELL: is_spell}) for is_spell in (False, True))
    ]


def ignored(scene: Scene) -> dict[str, list[str]]:
    """Return, by id, the abilities, circumstances and parts of a stat block that a forecast leaves out."""
    pack = pack_of(scene.campaign)
    tactics, fighters = Tactics(scene.snapshot()), filter(is_in_fight, scene.cast.values())
    theirs = {}
    for fighter in fighters:
        repertoire = tactics.repertoire(fighter) if fighter.abilities or fighter.tracks else Repertoire()
        played = (*repertoire.hurting, *repertoire.healing, *repertoire.saving, *fighter.weapons)
        by_hand = [name for name in fighter.by_hand if name not in (*played, *fighter.circumstances)]
        theirs[fighter.id] = [*repertoire.ignored, *by_hand, *_switched_off(pack, fighter)]
    return {id: list(dict.fromkeys(names)) for id, names in theirs.items() if names}


def _in_words(pack: Pack, bearer: Character, names: Iterable[str]) -> list[Message]:
    """Return the names of some parts of a sheet, with the game's own in both languages."""
    abilities, words = abilities_of(pack, bearer), []
    for name in names:
        if name in abilities:
            words.append(words_of(pack, abilities[name]))
        else:
            words.append(pack.both(name) if name in pack.circumstances else words_for(pack, name))
    return [Message("{text:both}", text=spellings) for spellings in words]


def _in_brief(pack: Pack, bearer: Character, names: tuple[str, ...]) -> list[Message]:
    """Return the first few of some parts of a sheet in words, and a count of the rest.

    Spells with no command come last, since most of them are of no use in a fight.
    """
    if len(names) <= _MOST_NAMED + 1:
        return _in_words(pack, bearer, names)
    abilities = abilities_of(pack, bearer).values()
    last = {ability.name for ability in abilities if ability.spell and not ability.spell.is_played}
    words = _in_words(pack, bearer, sorted(names, key=lambda name: name in last))
    return [*words[:_MOST_NAMED], Message("{count} more", count=len(words) - _MOST_NAMED)]


def _that_matter(names: Iterable[str]) -> tuple[str, ...]:
    """Return those of the names of a sheet's parts that could matter in a fight."""
    return tuple(name for name in names if not _BESIDE_THE_FIGHT.matches(name))


def _not_played(scene: Scene, left_out: dict[str, list[str]]) -> Iterator[Assumption]:
    """Yield an assumption for each set of characters who have the same abilities left out."""
    pack = pack_of(scene.campaign)
    alike: dict[tuple[str, ...], list[Character]] = {}
    for id, names in left_out.items():
        if mattering := _that_matter(names):
            alike.setdefault(mattering, []).append(scene.cast[id])
    for names_alike, who in alike.items():
        words = _in_brief(pack, who[0], names_alike)
        yield Assumption(
            Message("Not played for {who:names}: {parts:everyone}.", who=_names(who), parts=words), []
        )


def _played_in_part(scene: Scene, left_out: dict[str, list[str]]) -> Iterator[Assumption]:
    """Yield an assumption for each set of fighters whose same abilities are partly left to the GM."""
    pack = pack_of(scene.campaign)
    alike: dict[tuple[str, ...], list[Character]] = {}
    for fighter in filter(is_in_fight, scene.cast.values()):
        theirs = abilities_of(pack, fighter).values()
        spells = [ability.name for ability in theirs if ability.spell and not ability.spell.is_whole]
        marked = dict.fromkeys((*fighter.by_hand, *spells))
        if names := _that_matter(name for name in marked if name not in left_out.get(fighter.id, ())):
            alike.setdefault(names, []).append(fighter)
    for names, who in alike.items():
        words = _in_brief(pack, who[0], names)
        yield Assumption(
            Message("Played only in part for {who:names}: {parts:everyone}.", who=_names(who), parts=words),
            [],
        )


def players_without_attacks(scene: Scene) -> list[Character]:
    """Return the players if they face foes and none has a way to do harm, so that no fight can be judged.

    That is only so in a game where players call out their attacks. In any other, they use their fists.
    """
    fighters = [character for character in scene.cast.values() if is_in_fight(character)]
    players = [fighter for fighter in fighters if fighter.player]
    pack = pack_of(scene.campaign)
    if not (pack.health and pack.attack.called) or all(fighter.is_on_players_side for fighter in fighters):
        return []
    if any(player.weapons for player in players):
        return []
    tactics = Tactics(scene.snapshot())
    return [] if any(tactics.repertoire(player).hurting for player in players) else players


def assumptions(scene: Scene) -> Iterator[Assumption]:
    """Yield all that a forecast of this scene has to assume or leave out, for the GM to read."""
    pack, fighters = (
        pack_of(scene.campaign),
        [character for character in scene.cast.values() if is_in_fight(character)],
    )
    rule = pack.attack
    if not pack.health:
        return
    if who := players_without_attacks(scene):
        yield Assumption(
            Message("The players have no attacks, so the forecast cannot judge this fight."),
            who[:1],
            "weapon",
        )
    if not is_anyone_armed(scene):
        yield Assumption(Message("Nobody has a weapon, so nobody fights."), fighters[:1], "weapon")
        return
    yield from _not_played(scene, left_out := ignored(scene))
    yield from _played_in_part(scene, left_out)
    if len({fighter.is_on_players_side for fighter in fighters}) < 2:
        yield Assumption(Message("Only one side is standing. Players and each `ally` are one side."), [])
    if who := [fighter for fighter in fighters if not (fighter.weapons or fighter.abilities)]:
        fists = str(amount_of(rule.fists, house_numbers(scene.rules)))
        message = Message("No weapon, so fists ({fists}): {who:names}.", fists=fists, who=_names(who))
        if rule.called:
            message = Message(
                "{told} A rough `weapon {who:quoted} round 12 bonus=5` is enough.",
                told=message,
                who=who[0].name,
            )
        yield Assumption(message, who[:1], "weapon")
    if who := [fighter for fighter in fighters if rule.against and not on_sheet(pack, fighter, rule.against)]:
        message = Message(
            "No {trait:both}, so {usual}: {who:names}.",
            trait=pack.both(rule.against),
            usual=rule.usual,
            who=_names(who),
        )
        yield Assumption(message, who[:1], trait=rule.against)
    if who := [
        fighter
        for fighter in fighters
        if can_parry(pack, fighter) and not on_sheet(pack, fighter, rule.parry)
    ]:
        message = Message(
            "No {trait:term}, so they never parry: {who:names}.", trait=rule.parry, who=_names(who)
        )
        yield Assumption(message, who[:1], trait=rule.parry)
    yield from _cannot_attack(
        scene, [fighter for fighter in fighters if fighter.weapons or not fighter.abilities]
    )
    if who := lacking_initiative(scene):
        message = Message("Initiative is rolled anew in each future: {who:names}.", who=_names(who))
        yield Assumption(message, who, "initiative")
