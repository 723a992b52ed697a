"""Running a command from inside another, for whoever `them` and `self` then stand for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache

from rules.dice.amounts import Amount
from rules.dice.rolls import Roll, RollsNeeded
from rules.engine.step import Rules, Step
from rules.language import parser, spelling
from rules.language.numbers import names_the_roll
from rules.language.verb import Command, Context
from rules.model import limits, terms
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Message, Refusal, TooDeep
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, new_campaign

LEFT_UNDONE = EventKind("left-undone", N_("Skipped, as it cannot be done: `{line}`."), Tone.NOTICE)

Rolls = Mapping[str, tuple[int, bool]]  # for each of `them`: the result of the roll, and if it was a critical
_ANY_ROLL = 1, False


@contextmanager
def meaning_them(step: Step, ids: Sequence[str], user: str = "") -> Iterator[None]:
    if step.depth >= limits.NESTING:
        raise TooDeep("Commands may lie {limit} deep in each other, and no deeper.", limit=limits.NESTING)
    outer = step.them, step.user, step.depth
    step.them, step.user, step.depth = ids, user or step.user, step.depth + 1
    try:
        yield
    finally:
        step.them, step.user, step.depth = outer


def results_of(rolls: Iterable[Roll]) -> Rolls:
    return {each.request.who: (each.result, each.spectacular) for each in rolls}


def as_stored(scene: Scene, command: Command, *, is_branch: bool = False) -> str:
    return spelling.spell(command, Context(scene, by_id=True, is_branch=is_branch))


def read_stored(
    step: Step, line: str, user: Character | None, *, trait: str = "", is_branch: bool = False
) -> Command:
    key = line, trait, is_branch
    if key not in step.commands_read:
        context = replace(step.context(by_id=True), user=user, trait=trait, is_branch=is_branch)
        step.commands_read[key] = parser.parse_inner(line, context)
    return step.commands_read[key]


def _with_nobody(rulebook: Rules, pack: Pack, *, is_branch: bool) -> Context:
    """Return what a sheet's command is read against, apart from any scene."""
    verbs = rulebook.lexicon(pack)
    return Context(
        Scene(new_campaign()), "en", True, verbs, is_branch=is_branch, user=Character(), trait="trait"
    )


@lru_cache(maxsize=1024)
def spoken_line(rulebook: Rules, pack: Pack, line: str, language: str, *, is_branch: bool = False) -> str:
    """A sheet's stored command in the GM's language. One that names somebody is left as it is."""
    if not line or language == "en":
        return line
    context = _with_nobody(rulebook, pack, is_branch=is_branch)
    try:
        return spelling.spell(parser.parse(line, context), replace(context, language=language, by_id=False))
    except Refusal:
        return line


@lru_cache(maxsize=1024)
def gist_of(rulebook: Rules, pack: Pack, line: str, *, is_branch: bool = False) -> Message | None:
    """Return the damage, healing or condition that a sheet's command gives, in words that name nobody."""
    try:
        command = parser.parse(line, _with_nobody(rulebook, pack, is_branch=is_branch))
    except Refusal:
        return None
    verb, args = command.verb.term.en, command.args
    if verb == "damage":
        return Message("{amount} damage{kind:from}", amount=str(args["amount"]), kind=args.get("kind", ""))
    if verb == "heal" and isinstance(args["amount"], Amount):
        return Message("heals {amount}", amount=str(args["amount"]))
    return Message("{name:term}", name=args["name"]) if verb == "condition" else None


def commands_in(command: Command) -> Iterator[Command]:
    """Itself, and those inside it."""
    yield command
    for each in command.args.values():
        if isinstance(each, Command):
            yield from commands_in(each)


def names_them(command: Command) -> bool:
    """In a command inside it, `them` has another meaning."""
    return any(isinstance(each, tuple) and terms.THEM.en in each for each in command.args.values())


def _by_roll(step: Step, command: Command, rolls: Rolls) -> list[tuple[Command, list[str]]]:
    """One for them all, unless it names what each has rolled."""
    own = replace(command, args={key: it for key, it in command.args.items() if not isinstance(it, Command)})
    if not names_the_roll(as_stored(step, own, is_branch=True)):
        return [(command, list(rolls))]
    line, context = as_stored(step, command, is_branch=True), step.context(by_id=True)
    return [(parser.parse(line, replace(context, is_branch=True, roll=it)), [id]) for id, it in rolls.items()]


def try_out(step: Step, command: Command | None, ids: Sequence[str]) -> None:
    """Refuses a mistake in it before any die is thrown."""
    if command and step.dice.has_table and not step.depth:
        trial = step.rehearsal()
        for each, theirs in _by_roll(trial, command, dict.fromkeys(ids, _ANY_ROLL)):
            with suppress(RollsNeeded), meaning_them(trial, theirs):
                trial.run(each)
        step.remark(*(each for each in trial.remarks if each.kind.tone))


def follow_with(step: Step, command: Command | None, rolls: Rolls, user: str = "") -> None:
    """The dice have fallen by now, so what can no longer be done is skipped, and the step stands."""
    living = {id: each for id, each in rolls.items() if id in step.cast and not step.cast[id].dead}
    if not (command and living):
        return
    verdict = dict(step.verdict)
    try:
        commands = _by_roll(step, command, living)
    except Refusal:
        commands = []
        _tell_skipped(step, command)
    for each, ids in commands:
        go_back, told = step.checkpoint(), len(step.events)
        try:
            with meaning_them(step, ids, user):
                step.run(each)
        except TooDeep:
            raise
        except Refusal:
            go_back()
            del step.events[told:]
            _tell_skipped(step, each)
    step.verdict = verdict


def _tell_skipped(step: Step, command: Command) -> None:
    step.tell(LEFT_UNDONE, line=spelling.spell(command, Context(step, step.language)))
