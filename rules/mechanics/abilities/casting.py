"""Casting a spell: the caster's numbers, the slot, and the spell's attack and commands."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import cycle, islice
from typing import Any

from msgspec import Struct

from rules.engine.in_use import InUse
from rules.engine.step import Step
from rules.engine.stored import Bindings, StoredCommand
from rules.language.results import spell_result
from rules.mechanics.core.cast.arming import as_saved
from rules.mechanics.core.statuses.sources import drop_concentration, keeper_of
from rules.mechanics.core.tracks.moving import CannotPay
from rules.model import terms
from rules.model.events import EventKind, Remark, Tone
from rules.model.messages import N_, Refusal, UnknownNumber
from rules.model.pack import both
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.state import Character, MoreDamage, Weapon
from rules.model.terms import Term
from rules.model.text import fold
from rules.packs.abilities import AbilityState, words_of
from rules.packs.circumstances import holds
from rules.packs.sheet import spelling_of
from rules.packs.spells import TRAITS, Cast, slots_of

NUMBERS = {
    "dc": Term("dc", "cd"),
    "attack": Term("attack", "ataque"),
    "modifier": Term("modifier", "modificador", "mod"),
}
_ASKS = {
    "dc": N_("What is {who}'s spell save DC? Add `dc=N` to the line. It is kept on the sheet."),
    "attack": N_("What is {who}'s spell attack bonus? Add `attack=N` to the line. It is kept on the sheet."),
    "modifier": N_(
        "What is {who}'s spellcasting modifier? Add `modifier=N` to the line. It is kept on the sheet."
    ),
}

KEPT = EventKind("spell-number-kept", N_("{who}'s sheet now has {trait:term} {value}."), Tone.QUIET)
PARTLY = Remark("spell-partly", N_("* {ability:both}, left to you: {text:both}"))
ONLY = Remark("spell-only", "{text:both}")
HEALS_MORE = Remark("spell-heals-more", N_("The healing includes {points} for {ability:both}."))
NOT_THEIRS = Remark("spell-not-theirs", N_("{ability:both} is not on {who}'s sheet, and no slot is spent."))
BY_HAND = EventKind("spell-by-hand", N_("* {ability:both} is left to you. {text}"), Tone.NOTICE)
LEVEL_ASSUMED = Remark(
    "spell-level-assumed",
    N_("{who} has no level, so this is cast as at level {level}. `set {who:quoted} level=N` gives one."),
)


class Aim(Struct, frozen=True):
    """What a line says of a spell's roll to hit, or of an ability's dice."""

    options: Mapping[str, int] = {}
    bonus: int = 0
    called: tuple[TableResult, ...] = ()
    total: int | None = None  # of the damage or healing of one that does not roll to hit


PLAIN_AIM = Aim()
_DICE = re.compile(r"(?<![a-z])d[0-9]")


def with_total(step: Step, ability: AbilityState, aim: Aim) -> Aim:
    """Return an aim whose one result is the total of the ability's dice, if that does not roll to hit.

    Refuses it unless the ability has just one roll of damage or healing, which the number must be for.
    """
    cast = ability.spell
    if not aim.called or (cast and cast.hit):
        return aim
    lines = list(cast.lines) * cast.times if cast else [ability.rule.do]
    rolling = [line for line in lines for _ in _DICE.findall(line)]
    total = aim.called[0].result
    is_one_roll = len(rolling) == 1 and rolling[0].startswith(("damage ", "heal "))
    if not is_one_roll or total is None or aim.called != (TableResult(total),):
        raise Refusal(
            "{ability:both} takes a number only if that is its one roll of damage or healing. Leave it out.",
            ability=words_of(step.pack, ability),
        )
    return replace(aim, called=(), total=total)


def keep_numbers(step: Step, caster: Character, name: str, numbers: Mapping[str, int]) -> Character:
    """Put the numbers that a line gives on the caster's sheet, and return the caster.

    A spell that has numbers of its own, as one from a second list does, keeps them for itself.
    """
    own = caster.abilities.get(name)
    if own and (own.dc, own.attack, own.modifier) != (None, None, None):
        own = replace(
            own,
            dc=numbers.get("dc", own.dc),
            attack=numbers.get("attack", own.attack),
            modifier=numbers.get("modifier", own.modifier),
        )
        return step.put(replace(caster, abilities=caster.abilities | {name: own}))
    for key, number in numbers.items():
        trait = spelling_of(step.pack, TRAITS[key], caster.traits) or TRAITS[key]
        value = number if key == "dc" else f"{number:+}"
        if caster.traits.get(trait) != value:
            caster = step.put(replace(caster, traits=caster.traits | {trait: value}))
            step.tell(KEPT, who=caster, trait=trait, value=value)
    return caster


def check_numbers(step: Step, caster: Character, cast: Cast) -> None:
    """Refuse a spell that needs a number which the caster's sheet lacks, and say how to give it."""
    for key in cast.lacks:
        raise UnknownNumber(_ASKS[key], who=caster.name, key=NUMBERS[key].spoken(step.language))


def check_level(step: Step, ability: AbilityState, cast: Cast, level: int) -> None:
    """Refuse a level that a spell cannot be cast at."""
    words = words_of(step.pack, ability)
    if not cast.rule.level:
        raise Refusal("{ability:both} is a cantrip, and takes no `level`.", ability=words)
    if level < cast.rule.level:
        raise Refusal("{ability:both} needs level {level} or more.", ability=words, level=cast.rule.level)


def check_slot(
    step: Step, caster: Character, ability: AbilityState, line_at: Callable[[int | None], str]
) -> None:
    """Refuse a spell whose slots are gone, and offer the next that is free.

    `line_at` gives the line that casts it from a slot of another level, or from none.
    """
    if not (ability.spell and ability.takes_a_slot) or ability.is_ready:
        return
    level = ability.spell.level
    free = [higher for higher, track in slots_of(step.pack, caster).items() if higher > level and track.left]
    if free:
        raise CannotPay(
            "{who} has no level {level} slot left. For a higher one, write {lines:commands}.",
            who=caster.name,
            level=level,
            lines=[line_at(free[0])],
        )
    raise CannotPay(
        "{who} has no slot left of level {level} or more. To cast it with none, write {lines:commands}.",
        who=caster.name,
        level=level,
        lines=[line_at(None)],
    )


def check_targets(step: Step, ability: AbilityState, cast: Cast, targets: list[str]) -> None:
    """Refuse more targets than a spell can have."""
    most = cast.most or (cast.times if cast.rule.times is not None else None)
    if most and len(targets) > most:
        raise Refusal(
            "That is too many targets for {ability:both}. Pick up to {most} of {names:all}.",
            ability=words_of(step.pack, ability),
            most=most,
            names=[step.cast[id].name for id in targets],
        )


def _weapon_of(step: Step, caster: Character, name: str, cast: Cast) -> Weapon:
    """Return the weapon that a spell strikes with. One of its name on the caster's sheet comes first."""
    own = step.pack.find(name, caster.weapons) or step.pack.find(cast.name, caster.weapons)
    if own and cast.level == cast.rule.level:
        held = caster.weapons[own]
        return replace(held, off=False, reach=held.reach or cast.rule.reach, then=held.then or cast.then)
    blow = StoredCommand.of_ability(f"damage {terms.THEM.en} {cast.hit}").read(step.context()).args
    return Weapon(
        as_saved(blow["amount"]),
        bonus=cast.attack or 0,
        kind=blow.get("kind", ""),
        reach=cast.rule.reach,
        more=tuple(MoreDamage(as_saved(amount), kind) for amount, kind in blow.get("more", ())),
        then=cast.then,
    )


def _living(step: Step, ids: list[str]) -> list[str]:
    """Return those of the ids whose characters are here and not dead."""
    return [id for id in ids if id in step.cast and not step.cast[id].dead]


def _attack(step: Step, name: str, cast: Cast, bindings: Bindings, aim: Aim) -> None:
    """Make a spell's attack, with its rays shared in turn among the targets.

    For that while, the spell is the caster's only weapon, so that it goes by every rule of an attack.
    """
    before, targets = step.cast[bindings.user], list(bindings.them)
    weapon = _weapon_of(step, before, name, cast)
    rays = Counter(islice(cycle(targets), max(cast.times, len(targets))))
    words = [f"attack {terms.SELF.en} {terms.THEM.en}", *(key for key, is_on in aim.options.items() if is_on)]
    words += [f"bonus={aim.bonus}"] if aim.bonus else []
    called = [f"rolled={','.join(map(spell_result, aim.called))}"] if aim.called else []
    blows, chances = [], []
    for target, count in rays.items():
        if len(_living(step, [before.id, target])) < 2:
            continue
        step.put(replace(step.cast[before.id], weapons={name: replace(weapon, times=count)}))
        StoredCommand.of_ability(" ".join(words + called)).run(step, replace(bindings, them=[target]))
        called = []
        blows += step.verdict.get("blows", [])
        chances.append(step.verdict.get("chance"))
    if before.id in step.cast:
        step.put(replace(step.cast[before.id], weapons=before.weapons, targets=before.targets))
    if chances:
        step.verdict |= {"blows": blows, "chance": chances[0]}


def _caveats(step: Step, ability: AbilityState) -> Iterator[tuple[Remark, dict[str, Any]]]:
    """Yield what is said of whom an ability may be aimed at, and of what it leaves to the GM."""
    if ability.spell and ability.spell.rule.only:
        yield ONLY, {"text": both(ability.spell.rule.only)}
    for feature, points in ability.spell.more_healing if ability.spell else ():
        yield HEALS_MORE, {"ability": step.pack.both(feature), "points": points}
    source = ability.spell.rule if ability.spell else ability.feature
    if source and any(partly := both(source.partly)):
        yield PARTLY, {"ability": words_of(step.pack, ability), "text": partly}


def warn(step: Step, ability: AbilityState) -> None:
    """Put an ability's caveats in a preview. That stops at the first roll, so this comes before any."""
    if step.dice.is_rehearsal:
        step.remark(*(kind(**values) for kind, values in _caveats(step, ability)))


def tell_caveats(step: Step, ability: AbilityState) -> None:
    """Put an ability's caveats in the log, once it has been played."""
    if step.dice.has_table and not step.dice.is_rehearsal:
        for kind, values in _caveats(step, ability):
            step.tell(kind, **values)


def warn_if_not_theirs(step: Step, caster: Character, ability: AbilityState) -> None:
    """Remark on a spell that costs nothing, if its caster's sheet lists what they can do and lacks it."""
    is_theirs = step.pack.find(ability.name, (*caster.abilities, *caster.weapons)) or any(
        step.pack.find(word, caster.weapons) for word in words_of(step.pack, ability)
    )
    is_paid_for = ability.takes_a_slot or (ability.spell and ability.spell.uses_an_ability)
    if (caster.abilities or caster.circumstances) and not (is_theirs or is_paid_for):
        step.remark(NOT_THEIRS(ability=words_of(step.pack, ability), who=caster.name))


def _is_held_by(step: Step, id: str, caster: Character) -> bool:
    """Return whether a character has a condition that the caster's concentration keeps up."""
    sources = (status.by for status in step.cast[id].statuses if status.by and status.by.concentrating)
    return any(keeper_of(step, source) == step.cast[caster.id] for source in sources)


def play(step: Step, ability: AbilityState, cast: Cast, bindings: Bindings, aim: Aim) -> None:
    """Carry out a spell's attack and commands, or tell that it has none. It has been paid for."""
    caster, targets = step.cast[bindings.user], list(bindings.them)
    words = words_of(step.pack, ability)
    if cast.hit:
        _attack(step, words[step.language == "es"], cast, bindings, aim)
    is_switched = cast.rule.switch and holds(step, cast.rule.switch, step.switches)
    lines = (cast.switched,) if is_switched else cast.lines
    is_shared = cast.rule.times is not None and not cast.hit and targets
    shares = [[id] for id in islice(cycle(targets), cast.times)] if is_shared else [targets]
    for number, share in enumerate(shares, 1):
        step.scratch(InUse).share = number, len(shares)
        for command in map(StoredCommand.of_ability, lines):
            reached = share if cast.raises_the_dead else _living(step, share)
            if reached or not command.takes_targets(step.context()):
                command.run(step, replace(bindings, them=reached))
    step.scratch(InUse).share = 1, 1
    if cast.only_holds and not any(_is_held_by(step, id, caster) for id in targets):
        drop_concentration(step, step.cast[caster.id])
    if cast.assumed_level:
        step.remark(LEVEL_ASSUMED(who=caster.name, level=cast.assumed_level))
    if not (cast.is_played or cast.rule.partly):
        step.tell(BY_HAND, ability=words, text="" if ability.rule.text else text_of(step, cast.name))


def text_of(step: Step, name: str) -> str:
    """Return a spell's text from the campaign's imported spells, or else from the library, or ""."""
    own = (spell.text for spell in step.campaign.spells.values() if fold(spell.name) == fold(name))
    return next(own, "") or step.outside.spell_text(step.campaign, name)
