"""`ability`: giving one, changing what is named of one, or dropping it."""

from contextlib import suppress
from typing import Any

from rules.dice.rolls import RollsNeeded
from rules.engine.gist import as_data
from rules.engine.step import Step
from rules.engine.stored import StoredCommand
from rules.language.bearers import BEARERS
from rules.language.kinds import Choice, Either, Nested
from rules.language.numbers import Number
from rules.language.params import flag, option
from rules.language.remarks import near_miss
from rules.language.things import known_things, same_thing, things_meant
from rules.language.verb import Command, Param, Verb
from rules.mechanics.abilities.showing import terms_of, what_is_left
from rules.mechanics.abilities.using import carry_out
from rules.mechanics.abilities.words import NewAbilityName, PaidFrom, Quoted, Recharge
from rules.mechanics.core.menus import CHARACTER_KEY
from rules.mechanics.core.tracks.verbs import BACK
from rules.model import limits, party, terms
from rules.model.events import EventKind, Remark
from rules.model.messages import N_, Incomplete, Lacking, Refusal, TooDeep, UnknownNumber
from rules.model.records import replace
from rules.model.state import Ability, Character
from rules.model.terms import NONE, Term
from rules.model.text import find
from rules.packs.abilities import AbilityState, ability_called
from rules.packs.tracks import track_called

GIVEN = EventKind("ability-given", N_("{who:names}: {ability}{does:details}."))
DROPPED = EventKind("ability-dropped", N_("{who:names}: no more {ability}."))
UNUSABLE = Remark(
    "ability-unusable", N_("As things stand, it could not be used. The preview of `use` says why.")
)

_UNSAID = Ability()


def _without_ability(step: Step, sheet: Character, name: str) -> Character:
    """Return the sheet without one of its own abilities. It refuses if others share that one's uses."""
    if not (own := step.pack.find(name, sheet.abilities)):
        raise Refusal("{who} has no ability of their own called {name}.", who=sheet.name, name=name)
    if twins := [key for key, other in sheet.abilities.items() if find(other.source, [own])]:
        raise Refusal(
            "Its uses are shared by {names:terms}. Drop that first, or give it `from=none`.", names=twins
        )
    return replace(sheet, abilities={key: other for key, other in sheet.abilities.items() if key != own})


def _thing_that_pays(step: Step, sheet: Character, source: object) -> str:
    """Return the stored name of the thing that `from=` names, or "" if it names anything else."""
    if not isinstance(source, str) or track_called(step.pack, sheet, source):
        return ""
    if find(source, sheet.abilities) and not same_thing(source, sheet.things):
        return ""
    meant = things_meant(source, sheet.things) or things_meant(source, known_things(step))
    return meant[0] if len(meant) == 1 else ""


def _with_ability(
    step: Step, sheet: Character, name: str, left: int | None, named: dict[str, Any]
) -> Character:
    """Return the sheet with an ability added, or with the `named` fields of one changed."""
    if thing := _thing_that_pays(step, sheet, named.get("source")):
        sheet = replace(sheet, things=sheet.things | {thing: sheet.things.get(thing, 0)})
        named = named | {"source": thing}
    had = ability_called(step.pack, sheet, name)
    name = had.name if had else name
    if not had:
        step.remark(*near_miss(name, sheet.abilities))
    if name not in sheet.abilities and len(sheet.abilities) >= limits.ABILITIES:
        raise Refusal("A sheet holds at most {limit} abilities.", limit=limits.ABILITIES)
    rule = sheet.abilities.get(name, _UNSAID)
    if named.get("uses") or named.get("recharge"):
        rule = replace(rule, uses=None, recharge=None)
    rule = replace(rule, **named)
    if had and had.spell and rule.text and rule.level is None:  # or a text alone would make it no spell
        rule = replace(rule, level=had.spell.level)
    now = _checked(step, replace(sheet, abilities=sheet.abilities | {name: rule}), name)
    if left is not None and (now.most is None or left > now.most or now.counted_on != name):
        raise Refusal("`left` goes with `uses` or `recharge`, and is no more than those give.")
    used = min(rule.used, now.most or 0) if left is None else (now.most or 0) - left
    return replace(sheet, abilities=sheet.abilities | {name: replace(rule, used=used)})


def _checked(step: Step, sheet: Character, name: str) -> AbilityState:
    """Return a sheet's ability, or refuse it if its uses, cost and source do not fit together."""
    ability = ability_called(step.pack, sheet, name)
    assert ability
    rule = ability.rule
    if rule.uses and rule.recharge:
        raise Refusal("Give `uses` or `recharge`, not both.")
    if rule.source and not (
        ability.track or ability.takes_a_slot or (ability.counted_on != name and ability.most)
    ):
        raise Refusal(
            "No track is called {name} on the sheet of {who:names}. "
            "Give one with `track {first:quoted} {name:quoted} 10`.",
            name=rule.source,
            who=[sheet.name],
            first=sheet.name,
        )
    if rule.cost is not None and not (ability.track or (ability.spell and not rule.cost)):
        raise Incomplete("Say which track pays that cost, as in `from=stress`.")
    if rule.back and not ability.most:
        raise Incomplete("Say how many uses come back, as in `uses=1`.")
    return ability


def _try_out(step: Step, sheet: Character, name: str, command: Command) -> None:
    """Rehearse an ability on copies of its bearer, and remark if it could not be used.

    A mistake then shows now, and not in the middle of a fight.
    """
    trial = step.rehearsal()
    fresh = step.rulebook.on_copy(party.sheet_of(replace(sheet, max_hp=sheet.max_hp or 1), ""))
    user, target = (trial.put(replace(fresh, id=id)) for id in trial.new_ids(["user", "target"]))
    ability = ability_called(step.pack, user, name)
    assert ability
    try:
        with suppress(RollsNeeded, Lacking, UnknownNumber):
            carry_out(trial, user, ability, [target.id] if command.takes_targets else [], terms.STRENGTH.en)
    except TooDeep:
        raise
    except Refusal:
        step.remark(UNUSABLE())


def _tell_of(step: Step, sheets: list[Character], name: str) -> None:
    """Tell what an ability on these sheets now costs and does, or that it has been dropped."""
    names = list(dict.fromkeys(sheet.name for sheet in sheets))
    if not (now := ability_called(step.pack, sheets[0], name, step.language)):
        step.tell(DROPPED, who=names, ability=name)
        return
    gist = StoredCommand.of_ability(now.rule.do).full_gist(step.context())
    is_shared = len({sheet.abilities.get(now.name, _UNSAID).used for sheet in sheets}) == 1
    parts = [
        *(what_is_left(step.pack, now) if is_shared else []),
        *terms_of(step.pack, now),
        gist or now.rule.text,
    ]
    does = [as_data(part) for part in parts if part]
    step.tell(GIVEN, who=names, ability=name, does=does)


def ability(
    step: Step,
    bearers: tuple[list[Character], Character | None],
    name: str,
    drop: str = "",
    left: int | None = None,
    **given: Any,
) -> None:
    """Run `ability`: give, change or drop an ability, on characters or on a template."""
    if drop and (given or left is not None):
        raise Refusal("`none` drops it, so give nothing else.")
    named = {key: getattr(_UNSAID, key) if value is NONE else value for key, value in given.items()}
    who, template = bearers
    if command := given.get("do"):
        named["do"] = StoredCommand.of(step, command, travels=True).line
        who = [step.cast[bearer.id] for bearer in who]  # one of them may now have a handle
    sheets = [*who, *filter(None, [template])]
    changed = [
        _without_ability(step, sheet, name) if drop else _with_ability(step, sheet, name, left, named)
        for sheet in sheets
    ]
    for sheet in changed[: len(who)]:
        step.put(sheet)
    if template:
        step.campaign = replace(step.campaign, templates=step.campaign.templates | {template.id: changed[-1]})
    if changed != sheets:
        _tell_of(step, changed, name)
    if command:
        _try_out(step, changed[0], name, command)


def _droppable(param: Param) -> Param:
    """Return the parameter so that it also takes `none`."""
    return replace(param, kind=Either(param.kind, NONE))


_TIMING = Choice(
    Term("action", "acción"),
    Term("extra", "extra", "bonus", "adicional"),
    Term("between", "entre", "legendary", "legendaria"),
    Term("reaction", "reacción"),
    Term("lair", "guarida"),
)
_FROM = option(Term("from", "de"), PaidFrom(), N_("the track that pays for it"), keyword="source")
ABILITY = Verb(
    Term("ability", "habilidad", "aptitud"),
    N_("Save a command with a price. In it, `them` is its targets and `self` its user."),
    (
        BEARERS,
        Param(Term("name", "nombre"), NewAbilityName(), N_("what to call it"), required=True),
        _droppable(option(Term("uses", "usos"), Number(), N_("how many times it can be used"))),
        BACK,
        _droppable(
            option(Term("recharge", "recarga"), Recharge(2, 6), N_("what a d6 must reach to bring it back"))
        ),
        option(Term("left", "quedan"), Number(0), N_("how many uses are left now")),
        replace(_droppable(_FROM), needs_equals=True),  # or it would cut `bola de fuego` in two
        _droppable(option(Term("cost", "coste"), Number(0, limits.POINTS), N_("how much of that track"))),
        flag(Term("concentration", "concentración"), N_("it needs concentration")),
        option(Term("targets", "objetivos"), Number(), N_("how many it catches, for the forecast")),
        option(Term("timing", "momento"), _TIMING, N_("when it is used")),
        option(Term("text", "texto"), Quoted(), N_("what to show when it is used, in quotes")),
        Param(NONE, Choice(NONE, whole=True), N_("`none` drops it"), keyword="drop"),
        replace(option(terms.DO, Nested(), N_("its command")), lower_case=True),
    ),
    ability,
    CHARACTER_KEY,
    "bb",
    deferrable=False,
)
