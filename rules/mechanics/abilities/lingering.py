"""Spells that stay where they were cast, and reach others later for nothing."""

from rules.engine.step import Step
from rules.language.params import flag
from rules.language.spelling import spell
from rules.language.verb import Command, Context
from rules.language.who import members, spell_names
from rules.language.words import quote
from rules.mechanics.core.statuses.lifecycle import amend
from rules.model.events import EventKind, Remark
from rules.model.messages import N_, Refusal, Unclear
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.state import Character
from rules.model.status import Status
from rules.model.terms import Term
from rules.packs.abilities import AbilityState, usable_called, words_of
from rules.packs.conditions import concentration_of

AGAIN = flag(Term("again", "otra-vez"), N_("a spell that is still there reaches them, for nothing"))

REACHES = EventKind(
    "spell-reaches",
    N_("{who}'s {ability:both} is still there."),
    public=True,
    plays=True,
    brief="{ability:both}",
)
HOW_TO_ADD = Remark("spell-lingers", N_("When it reaches someone later, write `{line}`."))
CAST_ANEW = Remark("spell-anew", N_("This casts it anew. To go on with the one that is there, add `again`."))


def _keeping_up(pack: Pack, caster: Character, name: str) -> Status | None:
    """Return the concentration by which a caster keeps up a lingering spell, if they do."""
    return next((status for status in concentration_of(pack, caster) if status.spell == name), None)


def check_not_cast_twice(command: Command, context: Context) -> None:
    """Refuse a `use` that aims a spell which its caster keeps up already, and offer both its readings.

    A line that says how it is paid for, with `level` or `free`, plainly casts it anew.
    """
    args = command.args
    if command.verb.term.en != "use" or not args.get("targets"):
        return
    if any(map(args.get, ("again", "level", "free"))):
        return
    for caster in members(context.scene, args["who"]):
        ability = usable_called(context.pack, caster, args["name"])
        if ability and ability.spell and _keeping_up(context.pack, caster, ability.spell.name):
            anew = {"level": ability.spell.level} if ability.spell.level else {"free": True}
            raise Unclear(
                "{who} keeps up {ability:both} already. Do you mean {lines:commands}?",
                who=caster.name,
                ability=words_of(context.pack, ability),
                lines=[spell(replace(command, args=args | how), context) for how in ({"again": True}, anew)],
            )


def tell_how_to_add(step: Step, caster: Character, ability: AbilityState) -> None:
    """Remark on how a spell that is about to be cast reaches others later, if it lingers."""
    if not (ability.spell and ability.spell.rule.lingers and step.dice.has_table):
        return
    if _keeping_up(step.pack, caster, ability.spell.name):
        step.remark(CAST_ANEW())
        return
    name = quote(words_of(step.pack, ability)[step.language == "es"])
    line = step.context().line(
        "use", spell_names(step, [caster]), name, "…", AGAIN.term.spoken(step.language)
    )
    step.remark(HOW_TO_ADD(line=line))


def note_on_concentration(step: Step, caster: Character, ability: AbilityState) -> None:
    """Keep a lingering spell's name and level with the concentration that has just begun."""
    if (cast := ability.spell) and cast.rule.lingers:
        theirs = concentration_of(step.pack, caster)
        amend(step, caster, [replace(status, spell=cast.name, slot=cast.level) for status in theirs])


def level_kept_up(step: Step, caster: Character, ability: AbilityState) -> int | None:
    """Return the level that a lingering spell was cast at, or refuse one that is not there.

    Nothing records a spell that needs no concentration, so that gives None.
    """
    words = words_of(step.pack, ability)
    if not (ability.spell and ability.spell.rule.lingers):
        raise Refusal("{ability:both} does not stay in a place. Leave out `again`.", ability=words)
    if not ability.rule.concentration:
        return None
    if not (kept := _keeping_up(step.pack, caster, ability.spell.name)):
        raise Refusal(
            "{who} is not concentrating on {ability:both}. Leave out `again`.", who=caster.name, ability=words
        )
    return kept.slot
