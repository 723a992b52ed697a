"""A command that is kept in order to be run later: by a timer, an ability, a weapon, a roll or a pack."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache

from msgspec import Struct

from rules.dice.rolls import Roll, RollsNeeded
from rules.engine.gist import as_data, full_gist, gist_of
from rules.engine.handles import Finding, Naming, Packing, Storing
from rules.engine.step import Step
from rules.language import parser, spelling
from rules.language.numbers import names_the_roll
from rules.language.verb import Command, Context, Lexicon
from rules.language.who import group_of
from rules.language.words import Words
from rules.model import limits, terms
from rules.model.events import EventKind, Tone
from rules.model.messages import N_, Message, Refusal, TooDeep, Wording
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, new_campaign

LEFT_UNDONE = EventKind("left-undone", N_("Skipped, as it cannot be done: {line:described}."), Tone.NOTICE)

RollOutcome = tuple[int, bool]  # the result of a roll, and whether it was a critical
_ANY_OUTCOME = 1, False


class Bindings(Struct, frozen=True):
    """What the placeholders of a stored command stand for, this time."""

    them: Sequence[str] = ()
    user: str = ""  # `self`. If empty, it is as in the command around this one
    trait: str = ""
    outcome: RollOutcome | None = None  # `result` and `critical`


class StoredCommand(Struct, frozen=True):
    """A command that names things by identity. A file holds its `line`, which is in English."""

    line: str
    travels: bool = False  # it may run in any scene, and so holds handles where others hold ids
    is_branch: bool = False  # it comes after `then` or `else`

    @classmethod
    def of(
        cls, scene: Scene, command: Command, *, travels: bool = False, is_branch: bool = False
    ) -> "StoredCommand":
        """Store a command that has just been read. If it travels, whatever it names gets a handle."""
        pointed = command.repointed(Storing(scene, travels=travels))
        return cls(
            spelling.spell(pointed, Context(scene, by_id=True, is_branch=is_branch)), travels, is_branch
        )

    @classmethod
    def packed(cls, scene: Scene, command: Command) -> "StoredCommand":
        """Store a timer's command so that it travels, even if it names something that has gone."""
        return cls(
            spelling.spell(command.repointed(Packing(scene)), Context(scene, by_id=True)), travels=True
        )

    @classmethod
    def of_ability(cls, line: str) -> "StoredCommand":
        """Return the command that an ability's `do` holds."""
        return cls(line, travels=True)

    @classmethod
    def of_weapon(cls, line: str) -> "StoredCommand":
        """Return the command that a weapon's `then` holds."""
        return cls(line, travels=True, is_branch=True)

    def read(
        self, context: Context, trait: str = terms.TRAIT.en, outcome: RollOutcome | None = None
    ) -> Command:
        """Return the command, with its ids or handles as they are stored. Raises `Refusal`."""
        scene, campaign = context.scene, context.scene.campaign
        tables = scene.cast, scene.places, scene.clocks, scene.actions, scene.encounter.gone
        handles = campaign.handles if self.travels else ()
        named = tuple(
            word for word in _words_of(self.line) if word in handles or any(word in ids for ids in tables)
        )
        return _parse(self, context.verbs, (campaign.system, campaign.pack), named, trait, outcome)

    def outline(self, context: Context) -> Command | None:
        """Return the command as `read` does, or None if there is none or it cannot be read."""
        try:
            return self.read(context) if self.line else None
        except Refusal:
            return None

    def takes_targets(self, context: Context) -> bool:
        """Return whether it names `them`."""
        command = self.outline(context)
        return command is not None and command.takes_targets

    def takes_a_trait(self, context: Context) -> bool:
        """Return whether it names `trait`, which is then given each time that it is used."""
        command = self.outline(context)
        return command is not None and any(
            value == terms.TRAIT.en for inner in command.and_those_inside() for value in inner.args.values()
        )

    def spoken(self, context: Context, language: str) -> str:
        """Return the line as the GM would type it now, or as it is stored if it cannot be read."""
        if not (command := self.outline(context)):
            return self.line
        named = self.named(context)
        if language == "en" and named == command and not self.names_a_group:
            return self.line  # as a pack or a file has it
        return spelling.spell(named, Context(nowhere(context.scene), language, is_branch=self.is_branch))

    def named(self, context: Context) -> Command:
        """Return the command with names for its ids or handles, to be spelt `nowhere`. Raises `Refusal`."""
        return self.read(context).repointed(Naming(context.scene, travels=self.travels))

    @property
    def names_a_group(self) -> bool:
        """Whether it names a numbered group, which means whoever is in that group when it runs."""
        return any(map(group_of, _words_of(self.line)))

    def gist(self, context: Context) -> Message | None:
        """Return what it does, in words for a player that name nobody. None if there are no such words."""
        command = self.outline(context)
        return gist_of(command, context.pack) if command else None

    def full_gist(self, context: Context) -> Wording:
        """Return all that it does, in words for the GM, or the line as it is stored if it cannot be read."""
        return full_gist(self.named(context), nowhere(context.scene)) if self.outline(context) else self.line

    def bound(self, context: Context, trait: str = "", outcome: RollOutcome | None = None) -> Command:
        """Return the command for the scene as it now stands. Raises `Refusal` if what it names has gone."""
        return self.read(context, trait, outcome).repointed(Finding(context.scene, travels=self.travels))

    def run(self, step: Step, bindings: Bindings) -> None:
        """Carry it out, as part of a step. Raises `Refusal` or `RollsNeeded`."""
        command = self.bound(step.context(), bindings.trait, bindings.outcome)
        with _inside(step, bindings):
            step.run(command)

    def try_out(self, step: Step, them: Sequence[str]) -> None:
        """Rehearse what is to follow a roll, so that a mistake in it is refused before any die is thrown."""
        if not step.dice.has_table or step.depth:
            return
        trial = step.rehearsal()
        for bindings in self._bindings_for(step, dict.fromkeys(them, _ANY_OUTCOME), ""):
            with suppress(RollsNeeded):
                self.run(trial, bindings)
        step.remark(*(remark for remark in trial.remarks if remark.kind.tone))

    def follow(self, step: Step, outcomes: Mapping[str, RollOutcome], user: str = "") -> None:
        """Run it for those who have just rolled, or been hit, and still live.

        The dice have fallen by now, so what can no longer be done is skipped, and the step stands.
        """
        living = {
            id: outcome for id, outcome in outcomes.items() if id in step.cast and not step.cast[id].dead
        }
        verdict = dict(step.verdict)
        for bindings in self._bindings_for(step, living, user) if living else ():
            go_back, told = step.checkpoint(), len(step.events)
            try:
                self.run(step, bindings)
            except TooDeep:
                raise
            except Refusal:
                go_back()
                del step.events[told:]
                step.tell(LEFT_UNDONE, line=as_data(self.full_gist(step.context())))
        step.verdict = verdict

    def _bindings_for(self, step: Step, outcomes: Mapping[str, RollOutcome], user: str) -> list[Bindings]:
        """Return one set of bindings for them all, or one each if it names what each has rolled."""
        command = self.outline(step.context()) if _may_name_an_outcome(self.line) else None
        if command and _names_the_outcome(step, command):
            return [Bindings([id], user, outcome=outcome) for id, outcome in outcomes.items()]
        return [Bindings(list(outcomes), user)]


def branch(step: Step, command: Command | None) -> StoredCommand | None:
    """Store the command that was given after a roll's `then` or `else`, if there was one."""
    return StoredCommand.of(step, command, is_branch=True) if command else None


def nowhere(scene: Scene) -> Scene:
    """Return an empty scene of the same game, in which an id is spelt as it is."""
    return _empty_scene((scene.campaign.system, scene.campaign.pack), ())


def outcomes_of(rolls: Iterable[Roll]) -> dict[str, RollOutcome]:
    """Return how each roll came out, by who made it."""
    return {roll.request.who: (roll.result, roll.spectacular) for roll in rolls}


@lru_cache(maxsize=4096)
def _words_of(line: str) -> tuple[str, ...]:
    """Return each piece of a line that could be an id: its words, their values, and the items of lists."""
    words, pieces = Words(line), list[str]()
    while words:
        word = words.pop()
        for value in (word, word.value) if word.key is not None else (word,):
            pieces += [value.text, *(item.text for item in value.items)]
    return tuple(dict.fromkeys(pieces))


@lru_cache(maxsize=256)
def _empty_scene(game: tuple[str, tuple[str, ...]], named: tuple[str, ...]) -> Scene:
    """Return a scene of a game that holds nothing, and knows only that these ids exist."""
    campaign = new_campaign()
    encounters = {campaign.current: replace(campaign.encounter, gone=named)}
    return Scene(replace(campaign, system=game[0], pack=game[1], encounters=encounters))


@lru_cache(maxsize=4096)
def _parse(
    stored: StoredCommand,
    verbs: Lexicon,
    game: tuple[str, tuple[str, ...]],
    named: tuple[str, ...],
    trait: str,
    outcome: RollOutcome | None,
) -> Command:
    """Parse a stored line apart from any scene, so that nothing which changes there can change its sense."""
    context = Context(_empty_scene(game, named), by_id=True, verbs=verbs, is_branch=stored.is_branch)
    if stored.travels or stored.is_branch:
        context = replace(context, user=Character(), trait=trait, roll=outcome)
    return parser.parse_inner(stored.line, context)


@lru_cache(maxsize=4096)
def _may_name_an_outcome(line: str) -> bool:
    """Return whether a line holds `result` or `critical` anywhere, which is quick to rule out."""
    return names_the_roll(line)


def _names_the_outcome(scene: Scene, command: Command) -> bool:
    """Return whether it holds `result` or `critical`. In a command inside it, those mean another roll."""
    own = {name: value for name, value in command.args.items() if not isinstance(value, Command)}
    return names_the_roll(
        spelling.spell(replace(command, args=own), Context(scene, by_id=True, is_branch=True))
    )


@contextmanager
def _inside(step: Step, bindings: Bindings) -> Iterator[None]:
    """Give `them` and `self` their meaning for a while, one command deeper."""
    if step.depth >= limits.NESTING:
        raise TooDeep("Commands may lie {limit} deep in each other, and no deeper.", limit=limits.NESTING)
    outer = step.them, step.user, step.depth
    step.them, step.user, step.depth = bindings.them, bindings.user or step.user, step.depth + 1
    try:
        yield
    finally:
        step.them, step.user, step.depth = outer
