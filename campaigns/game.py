"""Playing a saved campaign: lock, reload, apply, save, unlock."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from campaigns import undo
from campaigns.batch import Batch
from campaigns.changes import patched
from campaigns.ended import EndedFiles
from campaigns.history import Entry
from campaigns.store import Changed, Store
from campaigns.undo import Journey
from rules.dice.rolls import RollsNeeded
from rules.engine.played import Played
from rules.engine.step import Offer, Outside, Step
from rules.language.verb import Command
from rules.model.events import Event, EventKind, Tone
from rules.model.messages import N_, Message, Refusal
from rules.model.results import TableResult
from rules.model.scene import Scene
from rules.model.state import Campaign, Encounter
from rules.model.work import Work, finish
from rules.play import Applied, apply, as_played, carry_out, parse
from rules.views.commands import ADD, FIX, NEXT, REDO, UNDO
from rules.views.gm import GmView
from rules.views.log import PREPARATION, LogLine, gms_log, story, told
from rules.views.players import OPENING
from rules.views.step import StepView

if TYPE_CHECKING:
    from campaigns.fixing.past_step import PastStep
    from campaigns.fixing.replay import Fixed

__all__ = ["Changed", "Game", "gist"]

UNDONE = EventKind("undone", N_("Undone{count:several}: {what}"), Tone.QUIET)
REDONE = EventKind("redone", N_("Redone{count:several}: {what}"), Tone.QUIET)

_ONE_TURN = Command(NEXT, {})
_Outcome = TypeVar("_Outcome")


def gist(step: Entry) -> Message | str:
    """Return a few words that say what a step of the history did, or its afterthought if it has one."""
    return StepView(step.afterthought.events if step.afterthought else told(step)).gist()


def _find_pack(word: str) -> tuple[str, tuple[str, ...]]:
    """Return the name and the lines of the pack that a word names."""
    from campaigns.packs import find_pack  # only `system` pays for the import

    return find_pack(word)


def _read(campaign: Campaign, line: str, language: str, ended: EndedFiles) -> Command:
    """Return the command that a line gives. If it may add someone, the GM's library is looked in too."""
    if not any(map(ADD.term.matches, line.split())):
        return parse(campaign, line, language, ended)
    from campaigns.bestiary import parse_with_library  # only `add` pays for the import

    return parse_with_library(campaign, line, language, ended)


def _spell_text(campaign: Campaign, name: str) -> str:
    """Return the library's text for a spell, or "" if it has none."""
    from campaigns import bestiary

    return bestiary.spell_text(campaign, name)


def _with_monsters_for(campaign: Campaign, command: Command) -> Campaign:
    """Return the campaign with a copy of any monster that the command adds from the GM's library."""
    if not any(inner.verb.term is ADD.term for inner in command.and_those_inside()):
        return campaign
    from campaigns.bestiary import check_library_for, lend  # only `add` pays for the import

    check_library_for(campaign, command)
    return lend(campaign, command)


class Game:
    """A campaign file, open for play. Every method raises `Refusal` for what cannot be done."""

    def __init__(self, path: Path, language: str = "en") -> None:
        self.store = Store(path)
        self.ended = EndedFiles(self.store)
        self.language = language
        self._anticipated: tuple[Campaign, Applied | None] | None = None
        self._last_fix: tuple[Campaign, object, Fixed] | None = None

    @property
    def campaign(self) -> Campaign:
        """The campaign as this game last read or saved it."""
        return self.store.campaign

    @property
    def path(self) -> Path:
        """The path of the campaign's file."""
        return self.store.path

    @property
    def id(self) -> str:
        """The campaign's id. A file written by hand has none until its first step."""
        return self.store.document.id

    @property
    def notices(self) -> list[Message]:
        """What the GM has yet to be told. Whoever tells them takes them off the list."""
        return self.store.notices

    @property
    def version(self) -> int:
        """A number that changes whenever the log does."""
        return self.store.head

    @property
    def undo_depth(self) -> int:
        """How many steps can be undone."""
        return self.store.tip.depth if self.store.tip else 0

    def past_steps(self) -> Iterator[Entry]:
        """Return the steps as the log tells them, the latest first."""
        return self.store.folder.history.story(self.store.head)

    def steps_to_undo(self) -> Iterator[Entry]:
        """Return the steps as undo would take them back, the latest first.

        A fix is one step, with those that it replaced behind it. So is a reaction or a smite.
        """
        return self.store.folder.history.steps(self.store.head)

    def log(self, most_steps: int | None = None) -> Iterator[LogLine]:
        """Return the lines of the GM's log, the latest first."""
        return gms_log(story(islice(self.past_steps(), most_steps)))

    def look(self) -> bool:
        """Follow the file without locking or writing. False if `refresh` has something to take up."""
        return self.store.look()

    def on_disk(self) -> tuple[int, ...]:
        """Return a signature that changes whenever the file or its history does."""
        return self.store.signature()

    @property
    def as_left(self) -> tuple[int, ...]:
        """What `on_disk` was when this game last had the file."""
        return self.store.left_as

    def refresh(self) -> None:
        """Take up other writers' steps and hand edits."""
        with self.store.stepping():
            pass

    def play(self, line: str) -> list[Applied]:
        """Carry out one command, whole or not at all. Raises `RollsNeeded` if the table must roll."""
        return list(self.steps(line, whole=True))

    def steps(
        self,
        line: str | Command,
        *,
        whole: bool = False,
        answers: Mapping[int, TableResult] | None = None,
        seen: Campaign | None = None,
    ) -> Iterator[Applied]:
        """Carry out a command, and yield each of its steps once it is saved.

        With `seen`, it raises `Changed` unless the campaign is still that one.
        """
        with self.store.stepping():
            self._check_unchanged(seen)
            command = self._command(line)
            if command.verb in (UNDO, REDO):
                applied = self._arrive(command, finish(self._journey(command)))
            elif command.verb is FIX:
                applied = self._save_fix(finish(self.fixing(command, answers)))
            else:
                if whole and command.verb is NEXT:
                    self._check_rolls_last(command)
                applied = self._save(self._apply(self.campaign, command, answers), command)
        yield applied
        while applied.then:
            with self.store.stepping():
                applied = self._save(self._apply(self.campaign, applied.then), applied.then)
            yield applied

    def anticipate(self) -> None:
        """Work out the next turn while the GM thinks. `apply` is pure, so only the wait is changed."""
        if not self._anticipated or self._anticipated[0] is not self.campaign:
            outcome = apply(self.campaign, _ONE_TURN, archive=self.ended.read, language=self.language)
            self._anticipated = self.campaign, outcome if isinstance(outcome, Applied) else None

    def change(self, how: Callable[[Step], None]) -> Applied:
        """Let `how` change the campaign, and save that as one step that has no command."""
        with self.store.stepping():
            applied = carry_out(self.campaign, how, self.language)
            self.store.commit_step(applied.campaign, applied.opening + applied.events, [], applied.archived)
            return applied

    @contextmanager
    def batch(self) -> Iterator[Batch]:
        """Yield a batch of commands, and save them all as one step unless anything is raised."""
        with self.store.stepping():
            yield (batch := self.trial())
            self.store.commit_step(batch.campaign, batch.told, batch.played or [], batch.archived)

    def trial(self) -> Batch:
        """Return a batch that is never saved. It reads no file that a command names."""
        unsaved: dict[str, Encounter] = {}
        ended = EndedFiles(self.store, unsaved)
        outside = Outside(lambda record: unsaved.get(record.file) or self.store.read_ended(record))
        read, play = partial(_read, ended=ended), partial(self._apply_with, outside)
        return Batch(self.campaign, self.language, read, play, unsaved)

    def amend(self, line: str | Command, seen: Campaign) -> Applied:
        """Carry out a command as part of the last step, so that one undo takes back both."""
        store = self.store
        with store.stepping():
            self._check_unchanged(seen)
            command = self._command(line)
            applied = self._apply(self.campaign, command)
            last = store.folder.history.at(store.head)
            if not last or not last.depth:
                return self._save(applied, command)
            before = patched(self.campaign, [last.difference], forward=False)
            played = as_played(self.campaign, command, applied, self.language)
            store.commit_amended(
                applied.campaign, before, last, last.events + applied.events, last.commands, played
            )
            return applied

    def _command(self, line: str | Command) -> Command:
        """Return a line parsed as a command, or a command as it is."""
        return _read(self.campaign, line, self.language, self.ended) if isinstance(line, str) else line

    def _check_unchanged(self, seen: Campaign | None) -> None:
        """Raise `Changed` if the campaign is no longer the one that the caller has `seen`."""
        if seen is not None and seen is not self.campaign:
            raise Changed

    def _apply(
        self, campaign: Campaign, command: Command, answers: Mapping[int, TableResult] | None = None
    ) -> Applied:
        """Return what a command comes to, without saving it. An anticipated turn is not played twice."""
        before, ready = self._anticipated or (None, None)
        if ready and before is campaign and command == _ONE_TURN and not answers:
            return ready
        outside = Outside(self.store.read_ended, _find_pack, self.last_step, self._last_played)
        return self._apply_with(outside, campaign, command, answers)

    def _apply_with(
        self,
        outside: Outside,
        campaign: Campaign,
        command: Command,
        answers: Mapping[int, TableResult] | None = None,
    ) -> Applied:
        """Apply a command that may ask things of `outside`, and raise any refusal or need for rolls."""
        outcome = apply(
            _with_monsters_for(campaign, command),
            command,
            answers=answers,
            archive=outside.archive,
            language=self.language,
            find_pack=outside.find_pack,
            last_step=outside.last_step,
            last_played=outside.last_played,
            spell_text=_spell_text,
        )
        if isinstance(outcome, Refusal | RollsNeeded):
            raise outcome
        return outcome

    def _last_entry(self) -> Entry | None:
        """Return the step that a reaction or a ruling would change. After a fix, the last that it leaves."""
        last = self.store.folder.history.at(self.store.head)
        if not last or last.fixed is None:
            return last
        from campaigns.fixing.past_step import left_by  # only a fix pays for the import

        return left_by(last, self.campaign, self.past_steps())

    def last_step(self) -> tuple[Campaign, list[Event]]:
        """Return the campaign before the last step, and that step's events.

        If undo cannot reach it, return the campaign as it is and no events.
        """
        last = self._last_entry()
        if not last or not self.undo_depth:
            return self.campaign, []
        return patched(self.campaign, [last.difference], forward=False), told(last)

    def _last_played(self) -> list[Played]:
        """Return the last step's commands with their dice, or none if undo cannot reach it."""
        last = self._last_entry()
        return last.commands if last and self.undo_depth else []

    def finding_reactions(self, found: list[Offer]) -> Work[None]:
        """Add to `found` an offer of each reaction that would change how the last step went."""
        from rules.foresight.reactions import search  # only a table with abilities pays for the import

        if last := self._last_entry():
            touched = list({id: None for event in last.events for id in event.about})
            outside = Outside(self.store.read_ended, _find_pack, self.last_step, self._last_played)
            yield from search(self.campaign, outside, touched, self.language, found)

    def _save(self, applied: Applied, command: Command) -> Applied:
        """Save an applied command as a new step, or in place of the last step if it revises that."""
        store, played = self.store, as_played(self.campaign, command, applied, self.language)
        if applied.revises and (last := self._last_entry()):
            before, events = self.last_step()
            opening = [event for event in events if event.kind in (*OPENING, PREPARATION)]
            named_by = (
                StepView(applied.events).naming_what_is_new(events) if applied.is_afterthought else None
            )
            if last.fixed is not None:  # the fix must stay a step of its own for undo
                named_by = named_by or applied.events
            store.commit_amended(
                applied.campaign, before, last, opening + applied.events, applied.replayed, played, named_by
            )
        else:
            store.commit_step(applied.campaign, applied.opening + applied.events, [played], applied.archived)
        return applied

    def _check_rolls_last(self, command: Command) -> None:
        """Find out first whether the table's typed rolls last for every turn of `next N`."""
        if command.args.get("turns", 1) > 1 and any(
            character.rolls_at_table for character in Scene(self.campaign).cast.values()
        ):
            applied = self._apply(self.campaign, command)
            while applied.then:
                applied = self._apply(applied.campaign, applied.then)

    def travel(self, line: str, seen: Campaign) -> Work[Applied]:
        """Carry out an undo or a redo, as work that may be dropped halfway."""
        return self._as_work(line, seen, self._journey, self._arrive)

    def fix(self, line: str, answers: Mapping[int, TableResult] | None, seen: Campaign) -> Work[Applied]:
        """Carry out a `fix`, as work that may be dropped halfway.

        The command in it is read as loosely as the live screen reads any.
        """
        return self._as_work(
            line,
            seen,
            lambda command: self.fixing(command, answers, is_live=True),
            lambda _, fixed: self._save_fix(fixed),
        )

    def _as_work(
        self,
        line: str,
        seen: Campaign,
        work_out: Callable[[Command], Work[_Outcome]],
        save: Callable[[Command, _Outcome], Applied],
    ) -> Work[Applied]:
        """Work out what a line comes to, and save that unless another step was made meanwhile.

        Until the end it changes nothing and holds no lock.
        """
        with self.store.stepping():
            self._check_unchanged(seen)
            command, tip = parse(self.campaign, line, self.language), self.store.tip
        outcome = yield from work_out(command)
        with self.store.stepping():
            if self.store.tip != tip:
                raise Changed
            return save(command, outcome)

    def past_step(self, steps: int) -> "Work[PastStep]":
        """Work out the step that is so many back, with the campaign as it stood before it."""
        from campaigns.fixing.past_step import find  # only a fix pays for the import

        return find(self.campaign, self.past_steps(), steps)

    @property
    def for_replays(self) -> Outside:
        """What a command that is played again may ask for: ended encounters and packs, but no history."""
        return Outside(self.store.read_ended, _find_pack)

    def fixing(
        self, command: Command, answers: Mapping[int, TableResult] | None = None, *, is_live: bool = False
    ) -> "Work[Fixed]":
        """Work out what a `fix` would come to. The last one is remembered, as its preview comes first."""
        from campaigns.fixing.replay import Fixing

        asked = self.store.head, command.args, is_live, dict(answers or {})
        if self._last_fix and self._last_fix[0] is self.campaign and self._last_fix[1] == asked:
            return self._last_fix[2]

        def read(then: Campaign, line: str) -> Command:
            if is_live:
                line = GmView(then, self.language, ended=self.ended).understand(line).line
            return _read(then, line, self.language, self.ended)

        now, past = self.campaign, (yield from self.past_step(command.args["steps"]))
        fixing = Fixing(now, past, self.for_replays, self.language, answers or {})
        fixed = yield from fixing.fix(command.args["correction"], read)
        self._last_fix = now, asked, fixed
        return fixed

    def _save_fix(self, fixed: "Fixed") -> Applied:
        """Save the steps that a fix has played again, and return what the GM is to be told."""
        self._last_fix = None
        if fixed.steps:
            self.store.commit_fix(fixed.base, fixed.steps, fixed.events, fixed.archived)
        return Applied(self.campaign, [event for event in fixed.events if event.code != PREPARATION.code])

    def _journey(self, command: Command) -> Work[Journey]:
        """Work out where an undo or a redo leads, without saving anything."""
        return (undo.undo if command.verb is UNDO else undo.redo)(self.store, command.args.get("steps", 1))

    def _arrive(self, command: Command, journey: Journey) -> Applied:
        """Save the end of an undo or a redo, and return the event that tells of it."""
        undo.save(self.store, journey)
        kind, count = UNDONE if command.verb is UNDO else REDONE, command.args.get("steps", 1)
        return Applied(self.campaign, [Event(kind.code, {"count": count, "what": gist(journey.last)})])
