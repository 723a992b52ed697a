"""Running a command with the circumstances that its line has switched on or off."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from msgspec import Struct, field, structs

from rules.engine.casting import Casting
from rules.engine.step import Scratch, Step
from rules.language.switches import SWITCH, Happening, switches_for, term_of, with_params
from rules.language.verb import Command, Verb
from rules.model.events import Remark, Tone
from rules.model.messages import N_, Refusal
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.state import Character
from rules.packs.circumstances import SPELL, borne_by, word_of

COUNTED = Remark("circumstance-counted", N_("{who}: {name:both} counted."), Tone.QUIET)


class _Said(Scratch):
    """The switches of the commands that are running, which hold for those inside them."""

    lasts = "nesting"
    switches: dict[str, bool] = field(default_factory=dict)


def switchable(verb: Verb, *happenings: Happening) -> Verb:
    """Return a verb that takes, in each game, the switches of the circumstances that bear on what it does."""

    def adapted(plain: Verb, pack: Pack) -> Verb:
        """Return the verb as this game has it."""
        own = verb.adapt_to_pack(plain, pack) if verb.adapt_to_pack else plain
        if not (params := switches_for(pack, happenings)):
            return own
        return replace(with_params(own, params), run=partial(_run_switched, own.run))

    return replace(verb, adapt_to_pack=adapted)


def _run_switched(run: Callable[..., None], step: Step, /, **arguments: Any) -> None:
    """Run a verb's function with `step.switches` set, and remark on the circumstances that its rolls had."""
    given = {
        name.removeprefix(SWITCH): arguments.pop(name) for name in list(arguments) if name.startswith(SWITCH)
    }
    if given and not step.depth:
        _check_someone_has(step, [word for word, is_on in given.items() if is_on], arguments.values())
    said = step.scratch(_Said)
    outer = said.switches, step.switches
    made, recalled = len(step.rolls), len(step.recalled)
    said.switches = said.switches | given
    step.switches = said.switches | ({SPELL: True} if step.scratch(Casting).is_spell else {})
    try:
        run(step, **arguments)
    finally:
        said.switches, step.switches = outer
    for roll in (*step.rolls[made:], *step.recalled[recalled:]):
        for cause in roll.request.causes:
            if cause.name in step.pack.circumstances and cause.who in step.cast:
                step.remark(COUNTED(who=step.cast[cause.who].name, name=step.pack.both(cause.name)))


def _characters_in(values: Iterable[Any]) -> Iterator[Character]:
    """Yield every character among a command's arguments."""
    for value in values:
        if isinstance(value, Character):
            yield value
        elif isinstance(value, list | tuple):
            yield from _characters_in(value)
        elif isinstance(value, Struct) and not isinstance(value, Command):
            yield from _characters_in(structs.astuple(value))


def _check_someone_has(step: Step, words: list[str], arguments: Iterable[Any]) -> None:
    """Refuse a circumstance that nobody in the command has, unless it is a weapon's or a spell's."""
    pack, named = step.pack, list(_characters_in(arguments))
    targets = [step.cast[id] for character in named for id in character.targets if id in step.cast]
    had = {name for character in (*named, *targets) for name in borne_by(pack, character)}
    had |= {spell.switch for spell in pack.spells.values()}
    possible = {
        word_of(pack, name) for name, rule in pack.circumstances.items() if rule.weapon or name in had
    }
    for word in words:
        if word not in possible:
            raise Refusal("Nobody in this command has {name}. Leave it out.", name=term_of(pack, word))
