"""One command being carried out: the working copy, its dice, and the record of what happens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar

from msgspec import Struct

from rules.dice.amounts import Amount
from rules.dice.purposes import Purpose, PurposeKind
from rules.dice.rolls import Roll, spell_faces
from rules.engine.dice import RehearsalDice, StepDice
from rules.engine.played import Played, Recalled, Rolled, amount_as_rolled
from rules.language.new_words import announcements, with_words
from rules.language.numbers import Shift
from rules.language.params import OPTIONS
from rules.language.verb import Command, Context
from rules.model import limits
from rules.model.events import Event, EventKind, Tone
from rules.model.messages import N_, Message, Wording
from rules.model.pack import Pack, Timing
from rules.model.records import replace
from rules.model.results import Thrown
from rules.model.scene import Scene
from rules.model.state import Action, Campaign, Character, Encounter, Ended
from rules.model.work import Work
from rules.packs.shelf import Finder, find_bundled, pack_of

if TYPE_CHECKING:
    from rules.engine.rulebook import Rulebook  # which imports this module

Archive = Callable[[Ended], Encounter]
SpellText = Callable[[Campaign, str], str]  # the library's text for a spell, or nothing
LastStep = Callable[[], tuple[Campaign, list[Event]]]  # the campaign before it, and what happened

THROWN = EventKind("thrown", N_("{dice} comes to {total}."), brief=N_("{dice}: {lowest} to {highest}"))
UNCHANGED = EventKind("unchanged", N_("Nothing to change."), Tone.QUIET)
CHANGE = PurposeKind("change")

_NO_DICE = RehearsalDice()
_UNHEARD = Event(UNCHANGED.code, {})  # stands for any event of a step that has no table to hear it


def no_spell_text(campaign: Campaign, name: str) -> str:
    """Return no text for any spell. This is the `SpellText` that reads no library."""
    return ""


class Outside(Struct, frozen=True):
    """What a command may ask of whoever keeps the campaign."""

    archive: Archive | None = None
    find_pack: Finder = find_bundled
    last_step: LastStep | None = None
    last_played: Callable[[], list[Played]] = list
    spell_text: SpellText = no_spell_text


class DamageTaken(Struct, frozen=True):
    """Damage as it was taken, after whatever lessened it."""

    damage: int
    critical: bool = False
    kinds: tuple[str, ...] = ()


class Offer(Struct, frozen=True):
    """A command that a step calls for, if the GM wishes. One `about` a condition goes with it."""

    line: str
    label: Wording  # what it does, in a few words
    about: tuple[str, str] | None = None
    revises: bool = False  # it plays the step again, and so holds only until the next
    outlasts_the_turn: bool = False  # it is still owed after other steps
    is_unfinished: bool = False  # the GM is to type the rest of its line
    chooser: str = ""  # whose abilities the GM is to choose from, in place of a line
    timing: Timing = "between"  # of those abilities


class Scratch(Struct):
    """What one mechanic notes while a step is played. It is never saved, and every field has a default.

    `lasts` says what a record is about:

    - "step": the whole step.
    - "command": one command of the history, so each that is replayed starts with a new record.
    - "nesting": the commands that are now running, one inside another. A rehearsal starts with a shallow
      copy of it, and a replay sets it aside until it is over.
    """

    lasts: ClassVar[Literal["step", "command", "nesting"]] = "step"


AnyScratch = TypeVar("AnyScratch", bound=Scratch)


class Stretch(Struct, frozen=True):
    """Time in which nothing rolls or hurts. With no `turns`, what is counted in turns is left alone."""

    seconds: int
    turns: int
    is_skipped: bool = False  # `days` has let it pass already, in another scene of a split party


class Step(Scene):
    """A scene in which one command is being carried out, with its dice and all that it has told.

    Rules change it freely: it is thrown away if the command is refused.
    """

    def __init__(
        self, campaign: Campaign, rulebook: "Rulebook", language: str = "en", dice: StepDice = _NO_DICE
    ) -> None:
        super().__init__(campaign)
        self.rulebook = rulebook
        self.language = language  # for names that the rules make up
        self.dice = dice
        self.outside = Outside()
        self.revises: Campaign | None = None  # as it was before the last step, if this one stands in for that
        self.replayed: list[Played] = []  # that step's commands, as they have now gone
        self.typed: Command | None = None  # what the GM has just given, unless it is played again or tried
        self.is_afterthought = False  # if it revises the last step, undo takes it back by itself
        self.is_in_the_replay = False  # that command is recorded inside those, and needs no record of its own
        self.prospect: Callable[[], Work[list[Message]]] | None = None  # slow odds, for a preview
        self.events: list[Event] = []
        self._faces: list[int] = []  # of dice that the next event will tell of
        self.remarks: list[Event] = []  # told after the events
        self.rolls: list[Roll] = []  # made anew
        self.recalled: list[Roll] = []  # made as they fell before
        self.as_recalled: list[Recalled] = []  # the same, and amounts, for the last command played again
        self.shown_rolls: list[Roll] | None = None  # for scripts, if not just those made anew
        self.record: list[Rolled] = []  # of those made anew, for the history
        self.blow = 0  # the place in its attack of the one that is being struck
        self.depth = 0  # of commands inside others
        self.amounts: list[Rolled] = []
        self.verdict: dict[str, Any] = {}
        self.offers: list[Offer] = []
        self.new_turns = 0  # played, and not just to catch up with the rest of the party
        self.then: Command | None = None
        self.archived: dict[str, Encounter] = {}
        self._scratch: dict[type[Scratch], Any] = {}  # each record by its class

    @property
    def pack(self) -> Pack:
        """The pack of the game that the campaign plays."""
        return pack_of(self.campaign)

    def scratch(self, kind: type[AnyScratch]) -> AnyScratch:
        """Return this step's record of a class, which is made when it is first asked for."""
        record: AnyScratch | None = self._scratch.get(kind)
        if record is None:
            record = self._scratch[kind] = kind()
        return record

    @contextmanager
    def as_if_typed(self, language: str) -> Iterator[None]:
        """Meanwhile, run commands as a GM's own in that language, and not inside those that are running."""
        outer = self.language, self.them, self.user, self.depth
        nesting = self._scratch_lasting("nesting")
        self.language, self.them, self.user, self.depth = language, None, "", 0
        self._scratch = self._scratch_lasting("step")
        yield
        self.language, self.them, self.user, self.depth = outer
        self._scratch = self._scratch_lasting("step", "command") | nesting

    def _scratch_lasting(self, *spans: str) -> dict[type[Scratch], Any]:
        """Return the records whose `lasts` is one of these, by class."""
        return {kind: record for kind, record in self._scratch.items() if kind.lasts in spans}

    def rehearsal(self) -> "Step":
        """Return a step on a copy of this scene, for trying a command out without rolling."""
        other = Step(self.snapshot(), self.rulebook, self.language)
        other.outside, other.cause, other.them, other.depth = self.outside, self.cause, self.them, self.depth
        other.user = self.user
        other._scratch = {kind: copy(record) for kind, record in self._scratch_lasting("nesting").items()}
        return other

    def context(self) -> Context:
        """Return the context in which commands are read and spelled in this scene."""
        return Context(self, self.language, verbs=self.rulebook.lexicon(self.pack))

    def run(self, command: Command) -> None:
        """Carry out a command: resolve its arguments in this scene, and call its verb's function."""
        self.remark(*command.remarks)
        if command.new_words:
            self.remark(*announcements(command.new_words))
            self.campaign = with_words(self.campaign, command.new_words)
        given = [param for param in command.verb.params if param.name in command.args]
        arguments: dict[str, Any] = {}
        for param in given:
            value = param.kind.resolve(command.args[param.name], self)
            if param.name.startswith(OPTIONS):
                arguments.setdefault("options", {})[param.name.removeprefix(OPTIONS)] = int(value)
            else:
                arguments[param.name] = value
        command.verb.run(self, **arguments)

    def throw(self, amount: Amount, purpose: Purpose, who: str = "") -> Thrown:
        """Throw an amount of dice, or recall how it fell if the command is being played again.

        The dice of `who` are their own, so that the list's order never matters.
        """
        if not amount.dice:
            return Thrown(amount.bounds()[0])
        past = self.dice.past
        if past and (was := past.take_amount(who, purpose, self.blow, amount, self.dice.thrower(who))):
            return was
        thrown = self.dice.total(who, purpose, amount)
        if self.dice.has_table:
            self.amounts.append(amount_as_rolled(who, purpose, self.blow, amount, thrown))
        return thrown

    def total(
        self, amount: Amount, purpose: Purpose, *, announce: bool = True, signed: bool = False, who: str = ""
    ) -> int:
        """Throw an amount of dice and return its total, telling it if `announce`.

        Unless `signed`, dice never come to less than 0. A rehearsal always tells their range.
        """
        if not amount.dice:
            return amount.bounds()[0]
        lowest, highest = amount.bounds() if signed else (amount.lowest, amount.highest)
        thrown = self.throw(amount, purpose, who)
        total = max(lowest, thrown.natural)
        self._faces += thrown.faces
        if announce or self.dice.is_rehearsal:
            self.tell(THROWN, dice=str(amount), total=total, lowest=lowest, highest=highest)
        return total

    def new_value(self, value: Any, before: int) -> Any:
        """Return what an argument comes to, whether it is a new value or a change to the one `before`."""
        if isinstance(value, Shift):
            return value.applied(before, self.total(value.by, CHANGE(), signed=True))
        return value

    def remark(self, *remarks: Event) -> None:
        """Add remarks to be told after the events, leaving out any that has been made already."""
        self.remarks += [remark for remark in remarks if remark not in self.remarks]

    def offer(self, verb: str, *words: object, label: Wording, about: tuple[str, str] | None = None) -> None:
        """Offer the GM a command to follow this step, described by `label`. The `verb` is in English."""
        self.offers.append(Offer(self.context().line(verb, *words), label, about))

    def tell(self, kind: EventKind, /, **values: Any) -> None:
        """Record an event. Characters and actions are stored by name, with whom they give away.

        With no table, it is only counted, since the rules go by whether anything has happened.
        """
        if not self.dice.has_table:
            self.events.append(_UNHEARD)
            return
        about: list[Character] = []
        subjects: list[Character] = []  # whose numbers it tells: the first one or several that it names
        if self._faces:
            values["faces"], self._faces = spell_faces(self._faces[: limits.DICE]), []
        elif "faces" in values and not values["faces"]:
            del values["faces"]
        for key, value in values.items():
            shape = type(value)
            if shape is Character:
                about.append(value)
                values[key] = value.name
            elif shape is Action:
                about += [] if about else self._given_away_by(value)
                values[key] = value.name
            elif shape is list and value and type(value[0]) is Character:
                about += value
                values[key] = [character.name for character in value]
            if about and not subjects:
                subjects = list(about)
        ids = tuple([character.id for character in about])
        hidden = tuple([character.id for character in about if character.hidden])
        is_of_npcs = bool(subjects) and not any(character.player for character in subjects)
        self.events.append(Event(kind.code, values, ids, hidden, is_of_npcs))

    def _given_away_by(self, action: Action) -> list[Character]:
        """Return the characters whom telling of an action would give away.

        A joint effort stands or falls with all its members. A race can be told without a hidden racer.
        """
        members = [self.cast[id] for id in action.who if id in self.cast]
        away = [self.campaign.party[id] for id in action.away if id in self.campaign.party]
        is_offstage = not members and not any(member.player for member in away)
        members += [replace(member, hidden=True) for member in away] if is_offstage else away
        return [member for member in members if action.racers and not member.hidden] or members
