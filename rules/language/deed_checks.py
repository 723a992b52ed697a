"""What a sentence implies that its command leaves out: the kind of a blow, and who gets experience."""

from itertools import chain

from rules.language.parser import parse
from rules.language.patterns import fits
from rules.language.slots.names import named_in
from rules.language.spelling import spell
from rules.language.switches import SWITCH
from rules.language.things import EXPERIENCE
from rules.language.verb import Command, Context
from rules.language.who import members
from rules.language.words import Words
from rules.model.messages import Incomplete, Unclear
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.state import Character
from rules.packs.abilities import abilities_of
from rules.packs.circumstances import borne_by, wards_against, word_of
from rules.packs.conditions import kinds_that_differ

_NAMING_A_STRIKER = ("<one> <rest>", "<text> from|de|del|por <one>")
_MOST_KINDS = 3

Blow = tuple[str, tuple[str, ...]]  # its kind, or "" if that is unknown, and its marks, such as `magical`


def _blows_of(pack: Pack, striker: Character) -> list[Blow]:
    """Return each sort of damage that someone's weapons and abilities deal."""
    kinds = pack.health.kinds if pack.health else ()
    blows: list[Blow] = [] if striker.weapons else [("", ())]
    for weapon in striker.weapons.values():
        borne = borne_by(pack, striker, weapon)
        marks = tuple(name for name, rule in borne.items() if rule.weapon and not rule.anew)
        blows += [(kind, marks) for kind in (weapon.kind, *(part.kind for part in weapon.more))]
    for ability in abilities_of(pack, striker).values():
        said = f"{ability.rule.do} {ability.spell.hit if ability.spell else ''}".split()
        marks = ("magical",) if ability.spell and "magical" in pack.circumstances else ()
        blows += [(word, marks) for word in said if word in kinds]
    return blows


def _dealing(blow: Blow, command: Command, context: Context) -> str:
    """Return the line of a `damage` that is of this sort."""
    kind, marks = blow
    switches = {SWITCH + word_of(context.pack, mark): True for mark in marks}
    return spell(replace(command, args=switches | command.args | {"kind": kind}), context)


def with_the_strikers_kind(typed: str, command: Command, context: Context) -> str | None:
    """Return the line for a sentence such as `Ana hits Orc for 9`, if all her blows are of one kind.

    If they are not, and the kind would matter to the target, it is refused with the kinds to choose from.
    """
    pack, args = context.pack, command.args
    if command.verb.term.en != "damage" or pack.has("armour") or args.get("kind") or args.get("more"):
        return None
    targets = members(context.scene, args["who"])
    namings = chain.from_iterable(fits(pattern, Words(typed), context) for pattern in _NAMING_A_STRIKER)
    strikers = [one for filled in namings for one in named_in(filled["one"], context) if one not in targets]
    blows = list(dict.fromkeys(blow for striker in strikers for blow in _blows_of(pack, striker)))
    known = [blow for blow in blows if blow[0]]
    if len(blows) == len(known) == 1:
        return _dealing(known[0], command, context)
    telling = [kind for target in targets for kind in kinds_that_differ(pack, target)]
    for target in targets:
        wards = wards_against(context.scene, target, [""], {})
        telling += [kind for ward in wards for kind in ward.kinds if kind]
    likely = [blow for blow in known if pack.find(blow[0], telling)]
    possible: list[Blow] = [(kind, ()) for kind in telling] if len(known) < len(blows) else []
    if not (likely or possible):
        return None
    lines = list(dict.fromkeys(_dealing(blow, command, context) for blow in (*likely, *known, *possible)))
    raise Unclear(
        "The kind of damage matters here. Do you mean {lines:commands}?",
        lines=[*lines[:_MOST_KINDS], spell(command, context)],
    )


def check_attacker_is_armed(command: Command, context: Context) -> None:
    """Refuse the attack of monsters that have no weapon, in a game whose fists would deal no damage."""
    pack, args = context.pack, command.args
    if command.verb.term.en != "attack" or not pack.attack.called or pack.attack.fists not in (0, "0"):
        return
    if args.get("weapon") or args.get("called"):  # they name fists or a spell, or give the damage
        return
    fighters = members(context.scene, args["who"])
    if fighters and not any(one.weapons or one.player or one.rolls_at_table for one in fighters):
        raise Incomplete(
            "{who} has no weapon. Give one, as in `set {who:quoted} claw +4 1d6+2`.", who=fighters[0].name
        )


def check_experience_is_not_stashed(command: Command, context: Context) -> None:
    """Refuse a sentence such as `party gains 350 xp`, which may be so much in all or for each player."""
    if command.verb.term.en != "give" or command.args.get("giver") or context.pack.tallies:
        return
    earned = [lot for lot in command.args["goods"] if EXPERIENCE.matches(lot.name)]
    if not earned or command.args["who"]:  # the stash is nobody
        return
    stashing = spell(command, context)
    if len(command.args["goods"]) > 1:
        raise Unclear(
            "Nobody earns experience that is in the stash. To `share` it later, write {lines:commands}.",
            lines=[stashing],
        )
    lines = (f"share {earned[0].amount} xp found", f"give players {earned[0].amount} xp")
    raise Unclear(
        "Is that to be shared, or for each? Write {lines:commands}.",
        lines=[*(spell(parse(line, context), context) for line in lines), stashing],
    )
