"""The `condition` verb, which gives a condition or changes the named parts of one that a character has."""

from collections.abc import Container, Iterable
from itertools import count
from typing import Any

from rules.dice.checks import names_used, takes_bonus_dice
from rules.engine.answering import is_spared
from rules.engine.step import CHANGE, Step
from rules.language.durations import Time, lasting
from rules.language.kinds import Either
from rules.language.numbers import Changeable, Number, Shift
from rules.language.params import BONUS, DAYS, TURNS, WHO, changeable, flag, option, with_save
from rules.language.remarks import near_miss
from rules.language.saves import SavingTrait, with_said_save
from rules.language.verb import Context, Key, Param, Verb
from rules.language.who import Who, only
from rules.mechanics.core.saving import SAVE_CHANCE, changed_save, make_save, roll_saves, tell_save
from rules.mechanics.core.statuses import effect_rules
from rules.mechanics.core.statuses.giving_words import LEVEL, BonusOrDice, GivenCondition, TraitChanges
from rules.mechanics.core.statuses.labels import Labelled
from rules.mechanics.core.statuses.levels import kill_at_the_last, level_with_room
from rules.mechanics.core.statuses.lifecycle import (
    AT_LEVEL,
    LetGo,
    Released,
    end,
    give,
    swap,
    tell_gained,
    unbind_elsewhere,
)
from rules.mechanics.core.statuses.naming import conditions_among, names_among
from rules.mechanics.core.statuses.saves import tell_of_save
from rules.mechanics.core.statuses.showing import as_stored, what_it_does
from rules.mechanics.core.statuses.sources import drop_concentration, source_for
from rules.model import limits
from rules.model.events import EventKind, Remark, Tone
from rules.model.messages import N_, Refusal, does_not_fit
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.state import Character
from rules.model.status import FOREVER, Duration, Status, UntilTurn
from rules.model.terms import ARMOUR, MAX_HP, NONE, Term
from rules.model.time import DAY
from rules.packs.conditions import (
    borne_as,
    can_keep_up,
    concentration_of,
    is_borne_once,
    is_concentration,
    is_immune,
    level_of,
)
from rules.packs.sheet import is_the_games, lacking, on_sheet, points_of, spelling_of

CARRIES = EventKind("condition-carries", N_("{who} ({condition:bare}): {does:facts}."), restates=True)
LASTS_UNTIL = EventKind("lasts-until", N_("{condition} lasts until {whose}'s next turn starts."))
LASTS_THROUGH = EventKind("lasts-through", N_("{condition} lasts until {whose}'s next turn ends."))
IMMUNE = EventKind(
    "immune", N_("{who} is immune to the condition {condition:term}."), Tone.NOTICE, public=True
)
LOWERED = Remark(
    "level-lowered",
    N_("That lowers their {condition} from {before} to {level}. To give one more instead, give it a name."),
)
NO_LIMIT = Remark("no-limit", N_("{condition} had a time limit, and now has none."))


def condition(
    step: Step,
    who: list[Character],
    name: str | Labelled,
    *,
    unless: str = "",
    options: dict[str, int] | None = None,
    **named: Any,
) -> None:
    """Run `condition`: give the named condition or effect, or change it on those who already have it.

    `unless` is a trait whose save avoids it, and `options` go with that save or with the one made each turn.
    `named` holds the other arguments that were typed, such as `turns` and `level`.
    """
    pack = step.pack
    wanted = Status("condition", str(name), counts_as=name.condition if isinstance(name, Labelled) else "")
    if options and ("save" in named or not unless):
        named["options"] = options
    _check_arguments(step, wanted.known_as, named)
    who = _those_who_get_it(step, who, wanted.known_as, unless, options)
    if not who and isinstance(by := named.get("by"), list):
        keepers = (keeper for keeper in by if can_keep_up(pack, keeper))
        lasts = _new_duration(step, by[0], wanted, named)
        step.scratch(Released).conditions += [
            LetGo(source_for(step, keeper, step.cast[keeper.id]), lasts) for keeper in keepers
        ]
    if (effect := pack.english(wanted.known_as)) in pack.effects:
        effect_rules.begin_by_hand(step, who, effect)
        return
    wanted = replace(wanted, name=pack.find(wanted.name, names_among(step.cast.values())) or wanted.name)
    for id in [character.id for character in who]:
        _give_or_change(step, step.cast[id], wanted, named)


def _check_arguments(step: Step, name: str, named: dict[str, Any]) -> None:
    """Refuse arguments of `condition` that conflict or that the game lacks, and remark on a typo."""
    pack = step.pack
    if named.get("days") and named.keys() & {"turns", "until", "through"}:
        raise Refusal("Give turns or days, not both.")
    if named.keys() >= {"until", "through"}:
        raise Refusal("Give `until` or `through`, not both.")
    if pack.english(name) in pack.effects:
        if named:
            raise Refusal("The game says how {name} goes. Give it alone.", name=name)
    elif not pack.kind_of(name):
        step.remark(*near_miss(name, _known_names(step.context())))
    if named.get("bonus") and not any("bonus" in names_used(rule) for rule in pack.rolls.values()):
        raise Refusal("This game's roll takes no bonus: its pack does not use one.")
    if isinstance(named.get("bonus"), str) and not any(map(takes_bonus_dice, pack.rolls.values())):
        raise Refusal("This game's roll takes no dice as a bonus. Give a whole number.")
    if isinstance(level := named.get("level"), int) and 0 < pack.condition(name).levels < level:
        raise Refusal(
            "{name} goes up to level {most}, not {level}.",
            name=name,
            most=pack.condition(name).levels,
            level=level,
        )


def _those_who_get_it(
    step: Step, who: list[Character], name: str, unless: str, options: dict[str, int] | None
) -> list[Character]:
    """Return the characters who are not immune to a condition and who fail the `unless` save, if any.

    The saves are rolled and told here. Immunity does not count for someone who has the condition already, so
    it can still be changed.
    """
    pack, open_to_it = step.pack, []
    for character in who:
        if is_immune(pack, character, name) and not borne_as(pack, character, name):
            step.tell(IMMUNE, who=character, condition=name)
        else:
            open_to_it.append(character)
    if not (save := make_save(step, open_to_it, unless, options) if unless else None):
        return open_to_it
    rolls = roll_saves(step, open_to_it, save, SAVE_CHANCE)
    for roll in rolls.values():
        tell_save(step, roll)
    return [step.cast[character.id] for character in open_to_it if not rolls[character.id].success]


def _give_or_change(step: Step, character: Character, wanted: Status, named: dict[str, Any]) -> None:
    """Give one character a condition, or change the one that they have, and tell what is new.

    `named` holds the arguments that were typed. A level of 0 ends the condition.
    """
    pack, had = step.pack, _to_be_changed(step.pack, character, wanted, named)
    if had and wanted.counts_as:
        had = _relabel(step, character, had, wanted)
    elif not had and _displaces_concentration(pack, character, wanted):
        drop_concentration(step, character)
    character, rule = step.cast[character.id], pack.condition((had or wanted).known_as)
    is_bare = not wanted.counts_as and "(" not in wanted.name
    if had and rule.slots and is_bare and isinstance(named.get("level"), int):
        if named["level"] >= had.level:  # no harm gets worse, so this is one more
            wanted = replace(wanted, name=_next_free_name(had.name, character.bearing("condition")))
            had = None
        else:
            step.remark(LOWERED(condition=had.name, before=had.level, level=named["level"]))
    given = _with_details(step, character, had or wanted, named)
    level = _new_level(step, had, given, named.get("level"))
    if level == 0:
        end(step, character, [had] if had else [])
        return
    given = replace(given, level=level or 0)
    if rule.slots and not (had and had.level == given.level):
        given = replace(given, level=level_with_room(step, character, given))
    if rule.kills and given.level >= rule.levels > 1 and is_spared(step, character.id):
        given = replace(given, level=rule.levels - 1)
    if not named and given.lasts != FOREVER and not (rule.lasts_a_turn or rule.lasts_until_their_turn):
        step.remark(NO_LIMIT(condition=given.name))
    # Given bare, it has no limit. Otherwise what is not named stays.
    if named.keys() & {"turns", "days", "until", "through"} or not (named and had):
        given = replace(given, lasts=_new_duration(step, character, given, named))
        unbind_elsewhere(step, character, given)
    if given != had:
        _tell_changes(step, give(step, character, given), given, had)
        if not had or given.level != had.level:
            kill_at_the_last(step, character, given)


def _to_be_changed(pack: Pack, character: Character, wanted: Status, named: dict[str, Any]) -> Status | None:
    """Return the condition of a character's that the command changes, or None if it gives another.

    That is the one of the same name. One with a different label will do if it cannot be borne twice, or if
    the command has no label and can only be a change, as `poisoned +2 turns` is.
    """
    theirs = character.bearing("condition")
    if name := pack.find(wanted.name, theirs):
        return theirs[name]
    alike = borne_as(pack, character, wanted.known_as)
    is_a_change = any(isinstance(value, Shift) or value is NONE for value in named.values())
    if alike and is_a_change and not wanted.counts_as:
        if len(alike) > 1:
            raise does_not_fit(wanted.name, [condition.name for condition in alike])
        return alike[0]
    return alike[0] if alike and is_borne_once(pack, wanted.known_as) else None


def _relabel(step: Step, character: Character, had: Status, wanted: Status) -> Status:
    """Give the condition that a character has the label of the wanted one, and return it."""
    if had.counts_as and step.pack.find(wanted.name, [had.name]):
        return had
    relabelled = replace(had, name=wanted.name, counts_as=wanted.counts_as)
    if is_concentration(step.pack, wanted.known_as):
        drop_concentration(step, character)
    tell_gained(step, swap(step, step.cast[character.id], had, relabelled), relabelled)
    return relabelled


def _displaces_concentration(pack: Pack, character: Character, wanted: Status) -> bool:
    """Whether a new condition is a second concentration, which a label on either tells from the first."""
    theirs = concentration_of(pack, character) if is_concentration(pack, wanted.known_as) else []
    return bool(theirs) and any(condition.counts_as for condition in (wanted, *theirs))


def _next_free_name(name: str, theirs: Container[str]) -> str:
    """Return a name with the first free number after it, such as `harm (2)`."""
    return next(numbered for number in count(2) if (numbered := f"{name} ({number})") not in theirs)


def _with_details(step: Step, character: Character, given: Status, named: dict[str, Any]) -> Status:
    """Return a condition with the bonus, flags, save, keeper and changes to traits that were typed."""
    given = replace(given, **{key: named[key] for key in named.keys() & {"idle", "once"}})
    if isinstance(bonus := named.get("bonus"), str):
        given = replace(given, bonus=None, dice=bonus)
    elif bonus is not None:
        given = replace(given, bonus=bonus, dice="")
    if step.pack.condition(given.known_as).once:
        given = replace(given, once=True)
    if named.keys() & {"save", "options"}:
        save = changed_save(step, character, given.save, named.get("save", ""), named.get("options"))
        given = replace(given, save=save)
    if by := named.get("by"):
        given = replace(given, by=None if by is NONE else source_for(step, character, step.cast[only(by).id]))
    for trait, shift in named.get("changes", {}).items():
        if trait != MAX_HP.en and not (trait == ARMOUR.en and step.pack.has("armour")):
            _check_changeable(step.pack, character, trait)
        key = spelling_of(step.pack, trait, given.changes) or trait
        changes = given.changes | {key: step.total(shift.by, CHANGE(trait), signed=True, who=character.id)}
        given = replace(given, changes={name: points for name, points in changes.items() if points})
    return given


def _check_changeable(pack: Pack, character: Character, trait: str) -> None:
    """Refuse a change to a trait that the character lacks, unless the game rolls it for them anyway."""
    points_of(pack, character, trait, percent_too=True)
    is_a_target = spelling_of(pack, trait, [pack.attack.against])
    if not (on_sheet(pack, character, trait) or (is_the_games(pack, trait) and not is_a_target)):
        raise lacking(character, trait)


def _new_level(step: Step, had: Status | None, given: Status, named: int | Shift | None) -> int | None:
    """Return the level that a condition is to have: None if it has no levels, and 0 if it is to end."""
    if named is None:
        return (had.level if had else level_of(step.pack, given)) or None
    level = int(step.new_value(named, level_of(step.pack, had) if had else 0))
    return min(level, step.pack.condition(given.known_as).levels or level)


def _new_days(step: Step, before: Duration, typed: int | Shift) -> tuple[int, int]:
    """Return how many times the day is to change before a condition ends, and the time of day at its end."""
    days, now = step.new_value(typed, before.days or 0), step.campaign.waited
    if not (days and before.days and isinstance(typed, Shift)):
        return days, now if days else 0
    if before.seconds and days > 1:  # its last day has begun, so the calendar has counted that one
        return days - 1, min(now + before.seconds, DAY - 1)
    return days, before.time_of_day or 0


def _new_duration(step: Step, character: Character, given: Status, named: dict[str, Any]) -> Duration:
    """Return how long a condition is to last, from the typed `turns`, `days`, `until` and `through`.

    With none of them it has no limit, unless the pack says that a turn of theirs ends it.
    """
    before, turns = given.lasts, named.get("turns", 0)
    if isinstance(turns, Shift) and before.seconds:
        length = step.pack.turn_seconds
        turns_before = -(-before.seconds // length)  # rounded up
        turns = Time(length * step.new_value(replace(turns, high=limits.SECONDS // length), turns_before))
    lasts = lasting(step.new_value(turns, before.turns or 0))
    until = None
    if whose := named.get("until") or named.get("through"):
        until = UntilTurn(only(whose).id, through="through" in named)
    days, time_of_day = _new_days(step, before, named.get("days", 0))
    lasts = replace(lasts, days=days or None, time_of_day=time_of_day or None, until=until)
    if lasts == FOREVER and step.pack.condition(given.known_as).lasts_a_turn:
        return Duration(until=UntilTurn(character.id, through=True))
    if lasts == FOREVER and step.pack.condition(given.known_as).lasts_until_their_turn:
        return Duration(until=UntilTurn(character.id))
    return lasts


def _tell_changes(step: Step, who: Character, given: Status, had: Status | None) -> None:
    """Tell what is new in a condition just given: its length, level, effects, save and end."""
    before = had.lasts if had else FOREVER
    until = given.lasts.until
    has_new_length = replace(before, until=None) != replace(given.lasts, until=None)
    has_lost_until = before.until and not until
    if has_new_length or has_lost_until or not (had or given.level):
        tell_gained(step, who, given)
    if given.level and given.level != (had.level if had else 0):
        step.tell(AT_LEVEL, who=who, condition=given.name, level=given.level)
    if does := what_it_does(step, step.pack, who, given):
        step.tell(CARRIES, who=who, condition=given.name, does=as_stored(does))
    if given.save != (had.save if had else None):
        tell_of_save(step, who, given)
    if until and until != before.until:
        told = LASTS_THROUGH if until.through else LASTS_UNTIL
        step.tell(told, condition=given.name, whose=step.cast[until.whose])


def _names_in_pack(pack: Pack, language: str) -> list[str]:
    """Return the names of the pack's conditions and effects, in this language."""
    return [pack.spoken(name, language) for name in (*pack.main_conditions, *pack.effects)]


def _known_names(context: Context) -> Iterable[str]:
    """Return the names of the conditions that anyone here has, less labels, and of those of the pack."""
    in_use = (condition.known_as for condition in conditions_among(context.scene.cast.values()))
    return (*dict.fromkeys(in_use), *_names_in_pack(context.pack, context.language))


def _with_pack_params(verb: Verb, pack: Pack) -> Verb:
    """Return the `condition` verb with its parameters for the pack's save and for changes to traits."""
    verb = with_said_save(with_save(verb, pack, exact=True, can_be_dropped=True))
    return replace(verb, params=(*verb.params, _CHANGES))


def _only_with_equals(param: Param) -> Param:
    """Return a parameter that is recognised only by its whole name and an equals sign."""
    return replace(param, exact=True, needs_equals=True)


_UNLESS = Term("unless", "salvo")
_CHANGES = Param(
    Term("changes", "cambios"),
    TraitChanges(),
    N_("a change to a trait, as in ac+=5"),
    bare=False,
    needs_equals=True,
)
CONDITION = Verb(
    Term("condition", "estado", "condición"),
    N_("Give a condition, for a time or until cleared."),
    (
        WHO,
        Param(Term("name", "nombre"), GivenCondition(_known_names), N_("which condition"), required=True),
        changeable(TURNS),
        replace(BONUS, kind=BonusOrDice(-limits.DICE, limits.DICE), exact=True),
        replace(
            flag(Term("idle", "inactivo", "inactiva"), N_("they cannot act")),
            exact=True,
            lower_case=True,
        ),
        replace(
            option(Term("until", "hasta"), Who(), N_("whose next turn ends it, at its start")), exact=True
        ),
        replace(
            option(Term("through", "tras"), Who(), N_("whose next turn ends it, at its end")), exact=True
        ),
        changeable(DAYS),
        replace(_only_with_equals(option(LEVEL, Changeable(Number(0)), N_("its level"))), lead=LEVEL),
        replace(
            flag(Term("once", "una vez"), N_("it ends after their next roll")), exact=True, lower_case=True
        ),
        _only_with_equals(option(Term("by", "por"), Either(Who(), NONE), N_("who keeps it up"))),
        replace(
            _only_with_equals(option(_UNLESS, SavingTrait(), N_("a trait whose roll, now, avoids it"))),
            lead=_UNLESS,
        ),
    ),
    condition,
    Key("condition", "c", N_("condition")),
    adapt_to_pack=_with_pack_params,
)
