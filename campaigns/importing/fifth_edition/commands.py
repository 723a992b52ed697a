"""The commands that a stat block's actions become, built as values and written out in one place.

They are made of numbers and of our own words, so no wording in a block can become a command of its own.
"""

from functools import cache
from typing import Any, cast

from campaigns.importing.fifth_edition.block import GAME
from rules.dice.notation import read_amount
from rules.engine.stored import StoredCommand
from rules.language import spelling
from rules.language.durations import Time
from rules.language.kinds import Either
from rules.language.numbers import Shift
from rules.language.verb import Command, Context, Lexicon, Verb
from rules.mechanics.core.cast.sheets import damage_of
from rules.model import limits, terms
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import MoreDamage, new_campaign
from rules.model.time import HOUR, MINUTE
from rules.packs.shelf import bundled
from rules.views.commands import verbs_under

Arguments = dict[str, Any]  # by the names of a verb's parameters

_THEM, _SELF = (terms.THEM.en,), (terms.SELF.en,)
_DC = "options.dc"


@cache
def _verb(name: str) -> Verb:
    """Return the verb with this English name, as fifth edition has it."""
    return next(verb for verb in _context().verbs if verb.term.en == name)


@cache
def _context() -> Context:
    """Return what commands are written and read against. It has nobody: they name only `self` and `them`."""
    campaign = replace(new_campaign(), system=GAME)
    return Context(Scene(campaign), by_id=True, verbs=cast(Lexicon, verbs_under(bundled(GAME))))


def written(command: Command | None) -> str:
    """Return a command as a sheet stores it, or an empty text if there is none."""
    return spelling.spell(command, _context()) if command else ""


def takes_targets(do: str) -> bool:
    """Return whether the command that an ability stores is aimed at targets."""
    return StoredCommand.of_ability(do).takes_targets(_context())


def attack_with(weapon: str) -> Command:
    """Return the command by which the user attacks their targets with a weapon."""
    return Command(_verb("attack"), {"who": _SELF, "targets": _THEM, "weapon": weapon})


def use_ability(name: str, level: int | None = None) -> Command:
    """Return the command by which the user turns another of their abilities on their targets.

    `level` is that of a spell, if it is stated.
    """
    stated = {"level": level} if level else {}
    return Command(_verb("use"), {"who": _SELF, "name": name, "targets": _THEM, **stated})


def parry(points: int) -> Command:
    """Return the command that adds to the user's armour class against one melee attack."""
    changes = {"ac": Shift(read_amount(str(points)), -limits.POINTS, limits.POINTS)}
    return Command(
        _verb("condition"),
        {"who": _SELF, "name": "parrying", "until": _SELF, "once": True, "changes": changes},
    )


def pass_failed_save() -> Command:
    """Return the command that makes the user's failed save count as passed."""
    verb = _verb("boost")
    how = next(param.kind for param in verb.params if param.name == "how")
    assert isinstance(how, Either)
    return Command(verb, {"who": _SELF, "how": terms.match("pass", how.options)})


def roll_save(save: str, dc: int) -> Command:
    """Return the command that has the targets roll a save, such as `dex`, with no consequence."""
    return Command(_verb("roll"), {"who": _THEM, "trait": f"{save}_save", _DC: dc})


def heal(amount: str, *, oneself: bool = False) -> Command | None:
    """Return the command that heals the targets or the user, or None if the amount cannot be rolled."""
    try:
        return Command(_verb("heal"), {"who": _SELF if oneself else _THEM, "amount": read_amount(amount)})
    except Refusal:
        return None


def deal_damage(
    damage: list[MoreDamage], save: str, dc: int, *, halves: bool, on_failure: Command | None = None
) -> Command:
    """Return the command that damages the targets. A `save`, if any, halves the damage or avoids it."""
    main, *more = damage
    arguments: Arguments = {"who": _THEM, "amount": damage_of(main)}
    if main.kind:
        arguments["kind"] = main.kind
    if more:
        arguments["more"] = tuple((damage_of(part), part.kind) for part in more)
    if save:
        arguments |= {"save": save, _DC: dc}
    if save and not halves:
        arguments["saved"] = terms.NONE.en
    if on_failure:
        arguments["otherwise"] = on_failure
    return Command(_verb("damage"), arguments)


def give_condition(name: str, length: Arguments, dc: int, *, avoided_by: str, ended_by: str) -> Command:
    """Return the command that gives the targets a condition, which a save may avoid, or end later."""
    arguments: Arguments = {"who": _THEM, "name": name, **length}
    if name == "grappled":
        arguments["by"] = _SELF
    if avoided_by:
        arguments |= {"unless": avoided_by, _DC: dc}
    if ended_by:
        arguments |= {"save": ended_by, _DC: dc}
    return Command(_verb("condition"), arguments)


def lasting(count: int, unit: str) -> Arguments:
    """Return a condition's length of so many of `round`, `min`, `h` or `day`."""
    if unit == "day":
        return {"days": count}
    if unit == "round":
        return {"turns": count}
    return {"turns": Time(count * (HOUR if unit == "h" else MINUTE))}


def until_next_turn(*, of_the_target: bool, to_its_end: bool) -> Arguments:
    """Return a condition's length up to the start or end of the next turn of the target or the user."""
    return {"through" if to_its_end else "until": _THEM if of_the_target else _SELF}
