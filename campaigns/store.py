"""One campaign on disk, and the order of writes that makes each step all or nothing."""

import errno
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from campaigns import conflicts, disk, recovery
from campaigns.changes import Change, difference, patched
from campaigns.folder import Folder, digest
from campaigns.history import NOT_PLAYED, NOWHERE, Afterthought, Entry, line_of
from campaigns.toml.document import Document
from campaigns.toml.reader import has_comments, read_campaign
from campaigns.toml.writer import Writer
from rules.engine.played import Played
from rules.model import limits
from rules.model.events import Event, EventKind, Tone
from rules.model.messages import N_, Message, Refusal
from rules.model.records import replace
from rules.model.state import Campaign, Encounter, Ended
from rules.views.log import RESTORED

EDITED = EventKind("edited", N_("The file was edited outside Turnkeeper."), Tone.NOTICE)
HISTORY_CUT = EventKind("history-cut", N_("The history before this point is missing."), Tone.NOTICE)

_COMMENTED, _UNREPAIRED = "with-comments", "before-mending"


class Changed(Refusal):
    """The refusal raised when the campaign is no longer what the GM was looking at."""

    def __init__(self) -> None:
        super().__init__(
            N_("The campaign has just changed elsewhere, so nothing was done. Look, and try again.")
        )


class ReplayedStep(msgspec.Struct, frozen=True):
    """A step that a fix has replayed, with the campaign as it leaves it."""

    campaign: Campaign
    change: Change
    events: list[Event]
    played: list[Played]
    is_aside: bool = False


def create(path: Path, campaign: Campaign) -> None:
    """Write a new campaign file. It never overwrites."""
    try:
        disk.create(path, Writer().campaign(Document(campaign, _new_id())).encode())
    except FileExistsError:
        raise Refusal("{file} already exists. Open it, or pick another name.", file=path) from None
    except OSError as error:
        reason = Message("its folder is not there") if error.errno == errno.ENOENT else disk.cause(error)
        raise Refusal("Cannot create {file}: {cause}.", file=path, cause=reason) from None


def _new_id() -> str:
    """Return a random id, which ties a campaign file to its history."""
    return os.urandom(6).hex()


def _encoded(change: Change | list[Played]) -> msgspec.Raw:
    """Return a change, or a step's commands, as the JSON that a history entry holds."""
    return msgspec.Raw(msgspec.json.encode(change))


class Store:
    """One campaign file with its history: it reads both, and saves each step to both.

    Nobody holds the lock between steps, so any number of these may share a file.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notices: list[Message] = []  # for the GM, each to be said once
        self.tip: Entry | None = None
        self.left_as: tuple[int, ...] = ()  # the `signature` when the lock was last given up
        self._writer = Writer()
        self._data = b""
        self._backup_reason = ""  # why the file as it stands is to be backed up before the next save
        self._recorded: tuple[int, ...] | None = None  # the history's signature when it last matched the file
        self.folder = Folder(Path(os.path.realpath(path)))
        self._load()

    @property
    def campaign(self) -> Campaign:
        """The campaign as it was last read or saved."""
        return self.document.campaign

    @property
    def head(self) -> int:
        """The offset in the history of the latest step in force, or `NOWHERE`."""
        return self.tip.head if self.tip else NOWHERE

    def signature(self) -> tuple[int, ...]:
        """Return numbers that change whenever the campaign file or its history does."""
        return disk.signature(self.path) + disk.signature(self.folder.history.path)

    def _load(self) -> None:
        """Read the campaign file, and parse it if it has changed. Raises `Refusal`."""
        with disk.reading(self.path):
            signature, data = disk.signature(self.path), disk.read_limited(self.path)
            if data != self._data or not data:
                self.document = read_campaign(data)
                self._data, self._recorded = data, None
                self.notices += self.document.repairs
                if has_comments(data):
                    self._backup_reason = _COMMENTED
                else:
                    self._backup_reason = _UNREPAIRED if self.document.repairs else ""
        self._read_as = signature

    def look(self) -> bool:
        """Read the file and its history again, writing nothing, and return whether the two agree."""
        self._load()
        self.folder.history.forget()
        tip = recovery.last_that_happened(self.folder, self.document, self._data)
        self.tip = tip if tip and tip.game in (self.document.id, "") else None
        return tip is not None and tip.digest == digest(self._data)

    @contextmanager
    def stepping(self) -> Iterator[None]:
        """Hold the lock for a block that saves steps, having caught up with any outside change to the file.

        An `OSError` in the block becomes a `Refusal`.
        """
        if not self.path.exists() and self.folder.last_saved.exists():
            raise Refusal(
                "{file} is gone, so nothing can be saved. Put it back, or copy {copy} there.",
                file=self.path,
                copy=self.folder.last_saved,
            )
        if (target := Path(os.path.realpath(self.path))) != self.folder.campaign:
            self.folder, self._recorded = Folder(target), None  # some editors put a file in place of a link
        try:
            with self.folder.locked():
                self._load()
                if self._recorded != disk.signature(self.folder.history.path):
                    self._reconcile()
                yield
                self.left_as = self._read_as + (self._recorded or ())
        except OSError as error:
            raise Refusal(
                "Not saved, so not done: {cause} ({file}). Fix that and try again.",
                cause=disk.cause(error),
                file=error.filename2 or error.filename or self.path,
            ) from None

    def _reconcile(self) -> None:
        """Bring the history into line with the file, as after a crash, a merge or a hand edit."""
        folder, document = self.folder, self.document
        folder.history.forget()
        self.tip = recovery.last_that_happened(folder, document, self._data)
        if not self._is_accounted_for() and (notice := conflicts.resolve(folder, digest(self._data))):
            self.notices.append(notice)
            self.tip = recovery.last_that_happened(folder, document, self._data)
        if not self._is_accounted_for():
            self._record_outside_change(self.tip)
        if folder.read_last_saved() != self._data:
            folder.keep_last_saved(self._data)
        self._recorded = disk.signature(folder.history.path)

    def _is_accounted_for(self) -> bool:
        """Return whether the history's last entry leads to exactly the file that was read."""
        return self.tip is not None and self.tip.digest == digest(self._data)

    def _record_outside_change(self, tip: Entry | None) -> None:
        """Add an entry for a file that the history does not account for: an edit, or else a new start.

        The file itself is left as it is.
        """
        before = recovery.state_after(self.folder, tip) if tip else None
        if tip and recovery.is_same_game(tip, self.document, before):
            found = self._found_entry(self.document.id or tip.game, max(self.document.step, tip.step))
            entry, notice = self._as_edit(found, tip, before) if before else self._as_new_start(found)
        else:
            if lost := self.folder.read_last_saved():
                self.folder.back_up("replaced", lost)
            found = self._found_entry(self.document.id, self.document.step)
            entry, notice = self._as_new_start(replace(found, head=NOWHERE))
        self.folder.history.append(entry)
        self.tip = entry
        if notice:
            self.notices.append(notice)

    def _found_entry(self, game: str, step: int) -> Entry:
        """Return the next history entry, for a file that was found as it is and not saved by a step."""
        return self._next_entry(game, step, self._data, found=True)

    def _as_edit(self, found: Entry, tip: Entry, before: Campaign) -> tuple[Entry, Message | None]:
        """Return `found` as a step that holds a hand edit, which undo can take back, and a notice of it.

        If the campaign is as it was `before`, it is no step and there is no notice.
        """
        change, step = difference(before, self.campaign), self.document.step
        if not change:
            return found, None
        if 0 < step < tip.step:
            event = Event(RESTORED.code, {"step": step})
            notice = Message("The file was replaced by an earlier version; undo brings back the later one.")
        else:
            event, notice = Event(EDITED.code, {}), Message("The file was edited; undo takes the edit back.")
        return self._as_step(found, self.campaign, change, [event]), notice

    def _as_new_start(self, found: Entry) -> tuple[Entry, Message | None]:
        """Return `found` as the first step of a history, where undo stops, and a notice if any was lost."""
        if not (self.tip or self.document.step):  # it has never been played
            return replace(self._as_step(found, self.campaign, {}, []), depth=0), None
        entry = self._as_step(found, self.campaign, {}, [Event(HISTORY_CUT.code, {})])
        notice = Message("The history is missing, torn or another game's. Undo reaches back 0 steps.")
        return replace(entry, depth=0), notice

    def _next_entry(self, game: str, step: int, data: bytes, *, found: bool = False) -> Entry:
        """Return the next history entry, for a file of these bytes, with undo and redo unmoved."""
        entry = Entry(self.folder.history.next_offset(), game, step, digest(data), found=found)
        if tip := self.tip:
            return replace(
                entry, previous=tip.at, head=tip.head, depth=tip.depth, redo=tip.redo, redo_left=tip.redo_left
            )
        return entry

    def _as_step(
        self,
        entry: Entry,
        campaign: Campaign,
        change: Change,
        events: list[Event],
        played: list[Played] | None = None,
    ) -> Entry:
        """Return the entry filled in as a new step, which follows the latest in force and leaves no redo."""
        encounter = campaign.encounter
        return replace(
            entry,
            change=_encoded(change),
            parent=entry.head,
            head=entry.at,
            depth=entry.depth + 1,
            redo=NOWHERE,
            redo_left=0,
            encounter=encounter.id,
            title=encounter.name,
            turn=encounter.turn,
            events=events,
            played=_encoded(played) if played else NOT_PLAYED,
        )

    def commit_step(
        self, campaign: Campaign, events: list[Event], played: list[Played], ended: Mapping[str, Encounter]
    ) -> None:
        """Save a step, and the encounters that it ended. One with nothing to change or log is not saved."""
        change = difference(self.campaign, campaign)
        if not change and all(event.kind.tone is Tone.QUIET or event.is_remark for event in events):
            return
        self._write_ended(ended, campaign)
        self._commit(campaign, lambda entry: self._as_step(entry, campaign, change, events, played))

    def _write_ended(self, ended: Mapping[str, Encounter], campaign: Campaign) -> None:
        """Write each ended encounter to its own file in the history folder."""
        for file, encounter in ended.items():
            text = Writer().encounter(encounter, campaign)
            self.folder.write(self.folder.ended_path(file), text.encode())

    def commit_fix(
        self, base: int, steps: Sequence[ReplayedStep], events: list[Event], ended: Mapping[str, Encounter]
    ) -> None:
        """Save a fix as one step, with the replayed `steps` that follow the entry at `base`.

        None of those counts until the fix itself is saved.
        """
        assert self.tip
        campaign, head = steps[-1].campaign, base
        replayed: list[Entry] = []
        self._write_ended(ended, campaign)
        unsaved = self._next_entry(self.tip.game, self.tip.step + 1, b"")
        for step in steps:
            entry = replace(unsaved, digest="", head=head)
            entry = self._as_step(entry, step.campaign, step.change, step.events, step.played)
            entry = replace(entry, is_aside=step.is_aside)
            replayed.append(entry)
            head, unsaved = entry.at, replace(unsaved, at=entry.at + len(line_of(entry)))

        def complete(entry: Entry) -> Entry:
            """Return the fix's own entry, which stands after the replayed steps and points at the last."""
            change = difference(self.campaign, campaign)
            return replace(self._as_step(replace(entry, at=unsaved.at), campaign, change, events), fixed=head)

        self._commit(campaign, complete, replayed)

    def commit_amended(
        self,
        campaign: Campaign,
        before: Campaign,
        last: Entry,
        events: list[Event],
        earlier: list[Played],
        played: Played,
        named_by: list[Event] | None = None,
    ) -> None:
        """Save a step that stands in for the `last` one, which was made from `before`.

        If it is `named_by` events of its own, undo takes back only what it adds, and leaves `last`.
        """
        commands = [*earlier, played] if earlier else []  # half of a step cannot play it again
        added, afterthought = _encoded(difference(self.campaign, campaign)), last.afterthought
        if named_by:
            afterthought = Afterthought(last.at, added, named_by)
        elif afterthought:
            without = patched(self.campaign, [last.undo_difference], forward=False)
            afterthought = replace(afterthought, change=_encoded(difference(without, campaign)))

        def complete(entry: Entry) -> Entry:
            """Return the entry as a step in the place of `last`, with what it adds to that."""
            entry = replace(entry, head=last.parent, depth=last.depth if named_by else last.depth - 1)
            step = self._as_step(entry, campaign, difference(before, campaign), events, commands)
            return replace(step, amends=added, afterthought=afterthought)

        self._commit(campaign, complete)

    def commit_travel(self, campaign: Campaign, **standing: Any) -> None:
        """Save an undo or redo, which moves along the steps and adds none."""
        change = _encoded(difference(self.campaign, campaign))
        self._commit(campaign, lambda entry: replace(entry, change=change, **standing))

    def _commit(
        self, campaign: Campaign, complete: Callable[[Entry], Entry], replayed: Sequence[Entry] = ()
    ) -> None:
        """Save the campaign: append to the history, then replace the file, and then refresh the spare copy.

        `complete` fills in the new history entry, and any `replayed` entries go before it. The step has
        happened once the file is replaced, so a crash at any point leaves all of it or none.
        """
        assert self.tip
        folder = self.folder
        document = Document(campaign, self.tip.game or _new_id(), self.tip.step + 1)
        data = self._writer.campaign(document).encode()
        if len(data) > limits.FILE_BYTES:
            raise Refusal("The campaign would pass 16 MB, which is the limit. `end` a scene.")
        if not os.access(folder.campaign, os.W_OK):
            raise PermissionError(errno.EACCES, "read-only", str(self.path))
        original = folder.back_up(self._backup_reason, self._data) if self._backup_reason else None
        entry = complete(self._next_entry(document.id, document.step, data))
        folder.history.append(*replayed, entry)
        self._read_as = disk.replace(
            folder.campaign, data, folder.scratch, folder.access, last_check=self._check_untouched
        )
        # The step has happened.
        self.document, self._data, self.tip = document, data, entry
        self._recorded = disk.signature(folder.history.path)
        folder.keep_last_saved(data)
        if self._backup_reason == _COMMENTED:
            self.notices.append(
                Message("Saving drops comments; your original is kept as {file}", file=original)
            )
        self._backup_reason = ""

    def read_ended(self, ended: Ended) -> Encounter:
        """Read an ended encounter from its file, adding any repairs to the notices. Raises `Refusal`."""
        encounter, repairs = self.folder.read_ended(ended)
        self.notices += repairs
        return encounter

    def _check_untouched(self) -> None:
        """Raise `Changed` if the file is no longer the one that was read.

        An editor takes no lock, and may have saved while this step was being written.
        """
        if disk.signature(self.path) != self._read_as:
            raise Changed
