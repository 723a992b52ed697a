"""The `attack` command: who takes part, and at whom."""

from collections.abc import Iterable
from functools import partial

from rules.engine.rolling import remark_on_causes
from rules.engine.step import Step
from rules.engine.switching import switchable
from rules.language.directory import Directory
from rules.language.kinds import Choice, Flag
from rules.language.params import BONUS, CALLED, OPTIONS, STRAIGHT, WHO, flag, option, options_of
from rules.language.spelling import spell
from rules.language.switches import SWITCH
from rules.language.verb import Command, Context, Key, Param, Verb
from rules.language.who import Another, members, spell_names
from rules.mechanics.core.rolling import check_up
from rules.mechanics.fights import dividing, odds, preview
from rules.mechanics.fights.additions import foretell_circumstances, remark_on_spent
from rules.mechanics.fights.called_results import DOUBTFUL_LEADS, CalledResults
from rules.mechanics.fights.planning import FISTS, AttackOrder, blows_of, plan_blows, weapon_for
from rules.mechanics.fights.reach import weapons_for
from rules.mechanics.fights.spell_attacks import casts_instead
from rules.mechanics.fights.striking import strike
from rules.mechanics.fights.weapon_words import REACH_FLAGS, HeldWeapon, weapons_in_use
from rules.model.events import Remark
from rules.model.messages import N_, Incomplete, Message, Refusal, unclear
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.state import Character, Reach
from rules.model.terms import NONE, Term
from rules.packs.conditions import can_act, has_fled

LEFT_OUT = Remark("attack-left-out", N_("Left out, as they cannot act: {who:names}."))
AIMLESS = Remark("attack-aimless", N_("Left out, as they have no target: {who:names}."))


def is_in_fight(character: Character) -> bool:
    """Return whether a character is up and has not fled."""
    return character.up and not has_fled(character)


def _those_who_can_act(step: Step, who: list[Character]) -> list[Character]:
    """Return the attackers who can act, and remark on the rest. Refuse if none can."""
    able = [character for character in who if can_act(step.pack, character)]
    unable = [character.name for character in who if not can_act(step.pack, character)]
    if not able:
        check_up(who)
        raise Refusal("A condition keeps them from acting: {who:names}. `clear` ends it.", who=unable)
    if unable:
        step.remark(LEFT_OUT(who=unable))
    return able


def _last_targets(step: Step, fighters: list[Character]) -> dict[str, tuple[str, ...]]:
    """Return each fighter's last targets, by id, and remark on those with none. Refuse if none has any."""
    aimless = [fighter.name for fighter in fighters if not fighter.targets]
    if len(aimless) == len(fighters):
        raise Incomplete("Say whom to attack. Without a target: {who:names}.", who=aimless)
    if aimless:
        step.remark(AIMLESS(who=aimless))
    return {fighter.id: fighter.targets for fighter in fighters if fighter.targets}


def _share_out_targets(
    pack: Pack, fighters: list[Character], targets: list[Character], order: AttackOrder
) -> dict[str, tuple[str, ...]]:
    """Return each fighter's targets, by id: all of them for a lone fighter, or else one each in turn.

    Refuse more targets than there are blows or fighters.
    """
    most = len(fighters) if len(fighters) > 1 else len(blows_of(pack, fighters[0], order))
    if len(targets) > most:
        raise Refusal(
            "That is more targets than blows. Pick up to {most} of {names:all}.",
            most=most,
            names=[target.name for target in targets],
        )
    if len(fighters) == 1:
        return {fighters[0].id: tuple(target.id for target in targets)}
    return {fighter.id: (targets[index % len(targets)].id,) for index, fighter in enumerate(fighters)}


def _check_reach_picks_a_weapon(
    step: Step, fighters: list[Character], targets: list[Character], order: AttackOrder
) -> None:
    """Refuse `ranged` or `melee` if a fighter has no such weapon or several, with a line for each choice."""
    if order.weapon or not order.reach:
        return
    for fighter in fighters:
        if weapon_for(step.pack, fighter, order.reach) is not None:
            continue
        fitting = weapons_for(fighter, order.reach)
        choices = fitting or list(fighter.weapons) or [FISTS.spoken(step.language)]
        lines = [_line_of(step, fighters, targets, replace(order, weapon=weapon)) for weapon in choices]
        if fitting:
            raise unclear(*lines)
        raise Refusal(
            "{who} has no weapon for that reach. Write {lines:commands}.", who=fighter.name, lines=lines
        )


def _line_of(step: Step, fighters: list[Character], targets: list[Character], order: AttackOrder) -> str:
    """Return the line that gives an attack. Its weapon stands in place of its reach."""
    args = {
        "who": tuple(fighter.id for fighter in fighters),
        "targets": tuple(target.id for target in targets),
        "weapon": order.weapon,
        "bonus": order.bonus,
        "parry": order.parry,
        "called": order.called,
        "divided": order.divided,
        "again": order.count == 1,
        "twice": order.count == 2,
        **{OPTIONS + name: value for name, value in order.options.items()},
    }
    given = {name: value for name, value in args.items() if value}
    given |= {SWITCH + word: is_on for word, is_on in order.switches.items()}
    return spell(Command(ATTACK.under(step.pack), given), step.context())


def attack(
    step: Step,
    who: list[Character],
    targets: list[Character] | None = None,
    weapon: str = "",
    bonus: int = 0,
    parry: str = "",
    options: dict[str, int] | None = None,
    melee: bool = False,
    ranged: bool = False,
    called: tuple[TableResult, ...] = (),
    divided: bool = False,
    again: bool = False,
    twice: bool = False,
) -> None:
    """Run `attack`: plan each attacker's blows at the `targets`, or at their last ones, and strike them."""
    fighters = _those_who_can_act(step, who)
    if melee and ranged:
        raise Refusal("Give melee or ranged, not both.")
    if again and twice:
        raise Refusal("Give `again` or `twice`, not both.")
    if called and len(fighters) > 1:
        raise Refusal(
            "Results on the line are for one attacker. Pick {names:any}.",
            names=[fighter.name for fighter in fighters],
        )
    for_a_spell = {"targets": tuple(target.id for target in targets or ()), "bonus": bonus, "called": called}
    if not twice and casts_instead(
        step, fighters, weapon, for_a_spell | {OPTIONS + key: on for key, on in (options or {}).items()}
    ):
        return
    reach: Reach | None = "ranged" if ranged else "melee" if melee else None
    order = AttackOrder({}, weapon, bonus, parry, options or {}, reach, called, divided, dict(step.switches))
    order = replace(order, count=2 if twice else int(again))
    _check_reach_picks_a_weapon(step, fighters, targets or [], order)
    aims = (
        _share_out_targets(step.pack, fighters, targets, order) if targets else _last_targets(step, fighters)
    )
    if both_ends := [step.cast[id].name for id, theirs in aims.items() if id in theirs]:
        raise Refusal("Nobody attacks themselves: {who:names}.", who=both_ends)
    order = replace(order, targets=aims)
    planned_blows = plan_blows(step, order)
    remark_on_spent(step, planned_blows)
    if step.dice.is_rehearsal:
        foretell_circumstances(step, planned_blows)
        remark_on_causes(step, [planned.aim for planned in planned_blows])
        step.remark(*preview.reminders(step, planned_blows))
        step.remark(*preview.blows_unused(step, order))
        step.remark(*dividing.reminders(step, [step.cast[id] for id in aims], is_divided=divided))
        step.prospect = partial(preview.prospects, step, preview.with_rolls_typed_ahead(step, planned_blows))
    step.verdict["chance"] = odds.hit_chance(step, planned_blows[0])
    strike(step, order, planned_blows, {})
    hidden = [step.cast[id] for id in aims if id in step.cast and step.cast[id].hidden]
    if hidden and step.dice.has_table:
        label = Message("reveal {who:names}", who=[character.name for character in hidden])
        step.offer("set", spell_names(step, hidden), "visible", label=label)


class Target(Another):
    """The argument for whom to attack."""

    def choices(self, context: Context) -> Iterable[str]:
        """Return the names of the others who are still in the fight, with foes first."""
        scene, directory = context.scene, Directory(context.scene)
        own = {character.id: character for character in members(scene, context.args.get("who", ()))}
        sides = {character.is_on_players_side for character in own.values()}
        others = [other for id, other in scene.cast.items() if id not in own and is_in_fight(other)]
        others.sort(key=lambda other: other.is_on_players_side in sides)
        return [spell_names(scene, [other], directory) for other in others]


def _with_options(verb: Verb, pack: Pack) -> Verb:
    """Return the `attack` verb with the pack's options for a roll.

    Where the target's sheet has the number to reach, an option for one would be ignored.
    """
    own = [param for param in options_of(pack) if isinstance(param.kind, Flag) or not pack.attack.against]
    return replace(verb, params=(*verb.params, *own, STRAIGHT))


_MELEE, _RANGED = REACH_FLAGS
_AGAIN = Term("again", "otra-vez", "otra vez", "de nuevo", "once", "una vez")
_TWICE = Term("twice", "dos-veces", "dos veces", "two times")
_PARRY = Choice(NONE, Term("main", "útil", "diestra"), Term("off", "otra", "torpe"))
TARGET = Param(
    Term("target", "objetivo"), Target(), N_("whom"), keyword="targets", lead=Term("at", "a", "contra", "vs")
)
_ATTACK = Verb(
    Term("attack", "atacar", "ataque"),
    N_("Attack as they usually do, at the last target unless you name one."),
    (
        WHO,
        TARGET,
        replace(
            option(Term("with", "con"), HeldWeapon(), N_("one weapon"), bare=True, keyword="weapon"),
            offer=weapons_in_use,
        ),
        BONUS,
        option(Term("parry", "parada"), _PARRY, N_("no parry, or one with a single hand"), needs="parry"),
        replace(_MELEE, ask=N_("with their melee weapon")),
        replace(_RANGED, ask=N_("with their ranged weapon")),
        dividing.DIVIDED,
        flag(_AGAIN, N_("one more blow, and no more"), needs="several blows"),
        flag(_TWICE, N_("two blows"), needs="several blows"),
        replace(
            CALLED,
            kind=CalledResults(),
            ask=N_("the roll to hit, and then damage"),
            bare=True,
            lead=DOUBTFUL_LEADS,
        ),
    ),
    attack,
    Key("attack", "A", N_("attack")),
    needs="health",
    adapt_to_pack=_with_options,
    opens=True,
)
ATTACK = switchable(_ATTACK, "attack", "damage", "save")
