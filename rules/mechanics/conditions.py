"""Conditions, such as stunned. Beyond a bonus, idleness and a save, they mean what the table says."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from rules.dice.checks import names_used
from rules.dice.formulas import value_of
from rules.dice.rolls import Roll
from rules.engine.facts import BEARER, Fact
from rules.engine.mechanic import Mechanic, Section
from rules.engine.outlook import Outlook
from rules.engine.step import Blow, Step
from rules.language.names import Label
from rules.language.numbers import Shift
from rules.language.params import BONUS, DAYS, TURNS, WHO, changeable, flag, with_save
from rules.language.references import subjects
from rules.language.remarks import near_miss
from rules.language.verb import Context, Key, Param, Verb
from rules.language.words import quote
from rules.mechanics.condition_changes import ENDED, days_left, gain, lose
from rules.mechanics.damage import CHARACTER_KEY
from rules.mechanics.effects import running as effects
from rules.mechanics.lapses import THROUGH, UNTIL, lasting, make_lapse, set_lapse
from rules.mechanics.saves import CONDITION_SAVE, OVER, make_save, tell_of_save
from rules.model.events import EventKind, Tone
from rules.model.invalid import check_known
from rules.model.messages import N_, Message, Refusal, Wording
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.state import Character, Encounter, Rider
from rules.model.terms import FLED, Term
from rules.packs.sheet import bonus_from, house_numbers, idle_turns, is_idle_from

CARRIES = EventKind("condition-carries", N_("{who}, while {condition}: {does:facts}."), restates=True)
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
    save: str = "",
    options: dict[str, int] | None = None,
    bonus: int | None = None,
    idle: bool | None = None,
    until: list[Character] | None = None,
    through: list[Character] | None = None,
    days: int | Shift = 0,
) -> None:
    pack, given = step.pack, Rider(bonus, idle, make_save(step, who, save, options))
    lapse = make_lapse(until, through)
    if days and (turns or lapse):
        raise Refusal("Give turns or days, not both.")
    if pack.english(name) in pack.effects:
        if turns or days or lapse or given != Rider():
            raise Refusal("The game says how {name} goes. Give it alone.", name=name)
        effects.begin_by_hand(step, who, pack.english(name))
        return
    if pack.english(name) not in pack.conditions:
        step.remark(*near_miss(name, (*_names(step.cast.values()), *_the_packs(pack, step.language))))
    if bonus and not any("bonus" in names_used(each) for each in pack.rolls.values()):
        raise Refusal("This game's roll takes no bonus: its pack does not use one.")
    name = pack.find(name, _names(step.cast.values())) or name
    for before in who:
        spelling = pack.find(name, before.conditions) or name
        left = step.settled(turns, before.conditions.get(spelling, 0))
        lasts = step.settled(days, days_left(before, spelling))
        after = _with_rider(step, gain(step, before, spelling, left, lasts), spelling, given)
        if after != before and (does := _what_it_does(pack, after, spelling)):
            step.tell(
                CARRIES, who=after, condition=spelling, does=[[each.template, each.values] for each in does]
            )
        if after.riders.get(spelling) != before.riders.get(spelling):
            tell_of_save(step, after, given.save)
        set_lapse(step, after, spelling, lapse)


def _with_rider(step: Step, character: Character, name: str, given: Rider) -> Character:
    """What is not given again stays as it was."""
    if given == Rider():
        return character
    had = character.riders.get(name, Rider())
    rider = Rider(
        had.bonus if given.bonus is None else given.bonus,
        had.idle if given.idle is None else given.idle,
        given.save or had.save,
        had.days,
    )
    return step.put(replace(character, riders=character.riders | {name: rider}))


def _what_it_does(pack: Pack, character: Character, name: str) -> list[Message]:
    bonus = bonus_from(pack, character, name)
    does = [Message("{bonus} to rolls", bonus=f"{bonus:+}")] * bool(bonus)
    return does + [Message("no rolls for actions")] * is_idle_from(pack, character, name)


def clear(step: Step, who: list[Character], name: str = "") -> None:
    pack = step.pack
    if name and pack.english(name) not in pack.effects and not pack.find(name, _names(who)):
        step.remark(*near_miss(name, _names(who)))
    for character in who:
        lose(step, character, [each for each in character.conditions if not name or pack.find(name, [each])])
        effects.clear(step, step.cast[character.id], pack.english(name))


def _the_packs(pack: Pack, language: str) -> list[str]:
    return [pack.spoken(each, language) for each in (*pack.conditions, *pack.effects)]


def _names(characters: Iterable[Character]) -> list[str]:
    return list({name: None for each in characters for name in each.conditions})


def _in_use(context: Context) -> Iterable[str]:
    return map(quote, (*_names(context.scene.cast.values()), *_the_packs(context.pack, context.language)))


def _their_own(context: Context) -> Iterable[str]:
    running = (
        context.pack.spoken(name, context.language) for each in subjects(context) for name in each.effects
    )
    return map(quote, (*_names(subjects(context)), *running))


CLEAR = Term("clear", "limpiar", "quitar-estado")
_IDLE = flag(Term("idle", "inactivo", "inactiva"), N_("makes no rolls for actions"))
_NAME = Term("name", "nombre")

VERBS = (
    Verb(
        Term("condition", "estado", "condición"),
        N_("Give a condition, for some turns or days, or until cleared."),
        (
            WHO,
            Param(_NAME, Label(), N_("which condition"), required=True, offer=_in_use),
            changeable(TURNS),
            replace(BONUS, exact=True),
            replace(_IDLE, exact=True, lower_case=True),
            UNTIL,
            THROUGH,
            changeable(DAYS),
        ),
        condition,
        Key("condition", "c", N_("condition")),
        fit=partial(with_save, exact=True),
    ),
    Verb(
        CLEAR,
        N_("End a condition, or all of them."),
        (WHO, Param(_NAME, Label(), N_("which condition"), offer=_their_own)),
        clear,
        CHARACTER_KEY,
        "cl",
    ),
)


class Conditions(Mechanic):
    section = Section.CHARACTERS
    verbs = VERBS
    personal = True

    def count_down(self, step: Step) -> None:
        for character in step.ending():
            if any(character.conditions.values()):
                left = {name: max(0, turns - 1) for name, turns in character.conditions.items() if turns != 1}
                riders = {name: rider for name, rider in character.riders.items() if name in left}
                step.put(replace(character, conditions=left, riders=riders))
                for name in character.conditions:
                    if name not in left and not character.dead:
                        step.tell(ENDED, who=character, condition=name)
                        step.endings[character.id, CONDITION_SAVE + name] = OVER

    def pass_day(self, step: Step, rolls: Sequence[Roll]) -> None:
        for character in [each for each in step.cast.values() if each.riders and not each.dead]:
            riders = {
                name: replace(each, days=each.days - 1 or None) if each.days else each
                for name, each in character.riders.items()
            }
            over = [name for name, each in character.riders.items() if each.days == 1]
            lose(step, step.put(replace(character, riders=riders)), over)

    def on_damage(self, step: Step, before: Character, blow: Blow) -> None:
        if not before.conditions or not (character := step.cast[before.id]).up:
            return
        for name in character.conditions:
            if (rule := step.pack.condition(name)).save_when_hurt:
                against = value_of(rule.against, {**house_numbers(step.rules), "damage": blow.damage})
                trait = step.pack.both(rule.save_when_hurt)
                step.tell(SAVE_CALLED, who=character, trait=trait, against=against, condition=name)

    def settle(self, step: Step) -> None:
        """What is fragile ends when its bearer can no longer act."""
        pack = step.pack
        for each in [each for each in step.cast.values() if each.conditions] if pack.conditions else ():
            if not each.up or idle_turns(pack, each):
                lose(step, each, [name for name in each.conditions if pack.condition(name).fragile])

    def on_copy(self, character: Character) -> Character:
        return replace(character, conditions={}, riders={})

    def check(self, context: Context, earlier: Encounter | None) -> None:
        for each in context.scene.cast.values():
            for name in each.riders:
                check_known(name, each.conditions, ("characters", each.id, "riders"))

    def facts(self, outlook: Outlook, character: Character) -> Iterable[Fact]:
        for name, left in character.conditions.items():
            bonus = bonus_from(outlook.pack, character, name)
            lasts = Message("{count:turns}", count=left) if left else Message("no limit")
            public = Message("{name} ({count:turns})", name=name, count=left) if left else name
            tag: Wording = " ".join(filter(None, (name, f"({bonus:+})" * bool(bonus), str(left or ""))))
            if days := days_left(character, name):
                lasts = Message("{count:days}", count=days)
                tag = Message("{name} {count}d", name=tag, count=days)
                public = Message("{name} ({count:days})", name=name, count=days)
            if lapse := character.lapses.get(name):
                lasts = lasting(outlook.scene, lapse)
                tag = Message("{name} ({lasts})", name=tag, lasts=lasts)
                if not outlook.scene.cast[lapse.whose].hidden:
                    public = Message(
                        "{name} ({lasts:facts})", name=name, lasts=[[lasts.template, lasts.values]]
                    )
            yield Fact(
                label=name,
                value=Message(
                    "{parts:everyone}", parts=[lasts, *_what_it_does(outlook.pack, character, name)]
                ),
                tag=tag,
                public=public,
                weight="warning",
                edit=(CLEAR, BEARER, quote(name)),
            )

    def report_character(self, outlook: Outlook, character: Character) -> dict[str, Any]:
        """The game's own are in English, whichever language they were typed in."""
        pack = outlook.pack
        own = {
            name: pack.english(name) for name in character.conditions if pack.english(name) in pack.conditions
        }
        own |= {name: FLED.en for name in character.conditions if name == FLED.es}
        return {
            "conditions": {
                own.get(name, name): turns or None for name, turns in character.conditions.items()
            },
            "condition_days": {
                own.get(name, name): each.days for name, each in character.riders.items() if each.days
            },
        }
