"""Conditions, such as stunned. Beyond a bonus, idleness and a save, they mean what the table says."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from rules.dice.checks import names_used
from rules.dice.formulas import value_of
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import BEARER, Audience, Fact
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import DamageTaken, Step
from rules.language.numbers import Shift
from rules.language.params import BONUS, DAYS, TURNS, WHO, changeable, flag, option, with_save
from rules.language.references import subjects
from rules.language.remarks import near_miss
from rules.language.verb import Context, Key, Param, Verb
from rules.language.who import Who, only
from rules.language.words import quote
from rules.mechanics.core.menus import CHARACTER_KEY
from rules.mechanics.core.saving import changed_save
from rules.mechanics.core.statuses import effect_rules
from rules.mechanics.core.statuses.lifecycle import end, give, tell_gained, unbind_elsewhere
from rules.mechanics.core.statuses.naming import ClearedCondition, GivenCondition
from rules.mechanics.core.statuses.saves import tell_of_save
from rules.model.events import EventKind, Remark, Tone
from rules.model.house_rules import house_numbers
from rules.model.messages import N_, Message, Refusal, Wording
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.status import FOREVER, Duration, Status, UntilTurn
from rules.model.terms import FLED, Term
from rules.packs.sheet import bonus_from, can_act, is_idle_from

CARRIES = EventKind("condition-carries", N_("{who}, while {condition}: {does:facts}."), restates=True)
LASTS_UNTIL = EventKind("lasts-until", N_("{condition} lasts until {whose}'s next turn starts."))
LASTS_THROUGH = EventKind("lasts-through", N_("{condition} lasts until {whose}'s next turn ends."))
NO_LIMIT = Remark("no-limit", N_("{condition} had a time limit, and now has none."))
SAVE_CALLED = EventKind(
    "save-called",
    N_("{who} must pass a {trait:both} save against {against}, or lose: {condition}."),
    Tone.NOTICE,
    stops=True,
)


def condition(
    step: Step,
    who: list[Character],
    name: str,
    turns: int | Shift = 0,
    save: str | Term = "",
    options: dict[str, int] | None = None,
    bonus: int | None = None,
    idle: bool | None = None,
    until: list[Character] | None = None,
    through: list[Character] | None = None,
    days: int | Shift = 0,
) -> None:
    pack, until_turn = step.pack, _until_turn(until, through)
    is_timed = bool(turns or days or until_turn)
    details: dict[str, Any] = {key: it for key, it in (("bonus", bonus), ("idle", idle)) if it is not None}
    is_bare = not (is_timed or details or save or options)
    if days and (turns or until_turn):
        raise Refusal("Give turns or days, not both.")
    if pack.english(name) in pack.effects:
        if not is_bare:
            raise Refusal("The game says how {name} goes. Give it alone.", name=name)
        effect_rules.begin_by_hand(step, who, pack.english(name))
        return
    if pack.english(name) not in pack.conditions:
        step.remark(*near_miss(name, (*_names(step.cast.values()), *_the_packs(pack, step.language))))
    if bonus and not any("bonus" in names_used(each) for each in pack.rolls.values()):
        raise Refusal("This game's roll takes no bonus: its pack does not use one.")
    name = pack.find(name, _names(step.cast.values())) or name
    for character in who:
        theirs = character.bearing("condition")
        had = theirs.get(pack.find(name, theirs) or name)
        given = replace(had or Status("condition", name), **details)
        if save or options:
            given = replace(given, save=changed_save(step, character, given.save, save, options))
        if is_bare and given.lasts != FOREVER:
            step.remark(NO_LIMIT(condition=given.name))
        if is_timed or is_bare:  # given bare, it has no limit; otherwise what is not named stays
            left = step.new_value(turns, given.lasts.turns or 0)
            lasts = Duration(left or None, step.new_value(days, given.lasts.days or 0) or None, until_turn)
            given = replace(given, lasts=lasts)
            unbind_elsewhere(step, character, given)
        if given != had:
            _tell_of(step, give(step, character, given), given, had)


def _until_turn(until: list[Character] | None, through: list[Character] | None) -> UntilTurn | None:
    if until and through:
        raise Refusal("Give `until` or `through`, not both.")
    whose = until or through
    return UntilTurn(only(whose).id, through=bool(through)) if whose else None


def _tell_of(step: Step, who: Character, given: Status, had: Status | None) -> None:
    before, until = had.lasts if had else FOREVER, given.lasts.until
    if (
        not had
        or (before.turns, before.days) != (given.lasts.turns, given.lasts.days)
        or (before.until and not until)
    ):
        tell_gained(step, who, given)
    if does := _what_it_does(step.pack, given):
        step.tell(
            CARRIES, who=who, condition=given.name, does=[[each.template, each.values] for each in does]
        )
    if given.save != (had.save if had else None):
        tell_of_save(step, who, given)
    if until and until != before.until:
        told = LASTS_THROUGH if until.through else LASTS_UNTIL
        step.tell(told, condition=given.name, whose=step.cast[until.whose])


def _what_it_does(pack: Pack, condition: Status) -> list[Message]:
    does = []
    if bonus := bonus_from(pack, condition):
        does.append(Message("{bonus} to rolls", bonus=f"{bonus:+}"))
    if is_idle_from(pack, condition):
        does.append(Message("no rolls for actions"))
    return does


def clear(step: Step, who: list[Character], name: str = "") -> None:
    pack = step.pack
    if name and pack.english(name) not in pack.effects and not pack.find(name, _names(who)):
        step.remark(*near_miss(name, _names(who)))
    for character in who:
        theirs = character.bearing("condition").values()
        character = end(
            step, character, [each for each in theirs if not name or pack.find(name, [each.name])]
        )
        effect_rules.clear(step, character, pack.english(name))


def _the_packs(pack: Pack, language: str) -> list[str]:
    return [pack.spoken(each, language) for each in (*pack.conditions, *pack.effects)]


def _names(characters: Iterable[Character]) -> list[str]:
    return list({name: None for each in characters for name in each.bearing("condition")})


def _in_use(context: Context) -> Iterable[str]:
    return (*_names(context.scene.cast.values()), *_the_packs(context.pack, context.language))


def _their_own(context: Context) -> Iterable[str]:
    running = (
        context.pack.spoken(name, context.language)
        for each in subjects(context)
        for name in each.bearing("effect")
    )
    return (*_names(subjects(context)), *running)


CLEAR = Term("clear", "limpiar", "quitar-estado")
_IDLE = flag(Term("idle", "inactivo", "inactiva"), N_("makes no rolls for actions"))
_NAME = Term("name", "nombre")
_UNTIL = option(Term("until", "hasta"), Who(), N_("whose next turn ends it, at its start"))
_THROUGH = option(Term("through", "tras"), Who(), N_("whose next turn ends it, at its end"))

VERBS = (
    Verb(
        Term("condition", "estado", "condición"),
        N_("Give a condition, for some turns or days, or until cleared."),
        (
            WHO,
            Param(_NAME, GivenCondition(_in_use), N_("which condition"), required=True),
            changeable(TURNS),
            replace(BONUS, exact=True),
            replace(_IDLE, exact=True, lower_case=True),
            replace(_UNTIL, exact=True),
            replace(_THROUGH, exact=True),
            changeable(DAYS),
        ),
        condition,
        Key("condition", "c", N_("condition")),
        adapt_to_pack=partial(with_save, exact=True, can_be_dropped=True),
    ),
    Verb(
        CLEAR,
        N_("End a condition, or all of them."),
        (WHO, Param(_NAME, ClearedCondition(_their_own), N_("which condition"))),
        clear,
        CHARACTER_KEY,
        "cl",
    ),
)


def _fact(scene: Scene, pack: Pack, condition: Status, *, is_player: bool) -> Fact:
    name, turns, bonus = condition.name, condition.lasts.turns, bonus_from(pack, condition)
    lasts = Message("{count:turns}", count=turns) if turns else Message("no limit")
    at_table = (
        Message("{name:term} ({count:turns})", name=name, count=turns)
        if turns
        else Message("{name:term}", name=name)
    )
    tag: Wording = " ".join(filter(None, (name, f"({bonus:+})" if bonus else "", str(turns or ""))))
    if days := condition.lasts.days:
        lasts = Message("{count:days}", count=days)
        tag = Message("{name} {count}d", name=tag, count=days)
        at_table = Message("{name:term} ({count:days})", name=name, count=days)
    if until := condition.lasts.until:
        whose = scene.cast[until.whose]
        lasts = Message(N_("through {who}'s turn") if until.through else N_("until {who}"), who=whose.name)
        tag = Message("{name} ({lasts})", name=tag, lasts=lasts)
        if not whose.hidden:
            at_table = Message(
                "{name:term} ({lasts:facts})", name=name, lasts=[[lasts.template, lasts.values]]
            )
    if bonus and is_player:
        at_table = Message(
            "{name:facts}, {bonus} to rolls", name=[[at_table.template, at_table.values]], bonus=f"{bonus:+}"
        )
    return Fact(
        label=name,
        value=Message("{parts:everyone}", parts=[lasts, *_what_it_does(pack, condition)]),
        tag=tag,
        audience=Audience.TABLE,
        at_table=at_table,
        weight="warning",
        edit=(CLEAR, BEARER, quote(name)),
    )


def _for_scripts(pack: Pack, name: str) -> str:
    """The game's own are in English, whichever language they were typed in."""
    if name == FLED.es:
        return FLED.en
    return pack.english(name) if pack.english(name) in pack.conditions else name


class Conditions(Mechanic):
    section = Section.CHARACTERS
    verbs = VERBS

    def on_damage(self, step: Step, before: Character, taken: DamageTaken) -> None:
        if not before.statuses or not (character := step.cast[before.id]).up:
            return
        for name in character.bearing("condition"):
            if (rule := step.pack.condition(name)).save_when_hurt:
                against = value_of(rule.against, {**house_numbers(step.rules), "damage": taken.damage})
                trait = step.pack.both(rule.save_when_hurt)
                step.tell(SAVE_CALLED, who=character, trait=trait, against=against, condition=name)

    def settle(self, step: Step) -> None:
        """What is fragile ends when its bearer can no longer act."""
        pack = step.pack
        if pack.conditions:
            for each in [each for each in step.cast.values() if each.statuses and not can_act(pack, each)]:
                end(
                    step,
                    each,
                    [it for it in each.bearing("condition").values() if pack.condition(it.name).fragile],
                )

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
        return [
            _fact(analysis.scene, analysis.pack, each, is_player=character.player)
            for each in character.statuses
            if each.kind == "condition"
        ]

    def report_character(self, analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
        theirs = character.bearing("condition").items()
        lasts = {_for_scripts(analysis.pack, name): each.lasts for name, each in theirs}
        return {
            "conditions": {name: each.turns for name, each in lasts.items()},
            "condition_days": {name: each.days for name, each in lasts.items() if each.days},
        }
