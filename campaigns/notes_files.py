"""The paths at which a campaign's notes are: remembering and forgetting one, and listing its files."""

import os
import re
import stat
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from campaigns import disk
from campaigns.game import Game
from rules.engine.step import Step
from rules.model import limits
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.text import CONTROL, fold
from rules.model.work import Work, finish
from rules.views.log import NOTES_FORGOTTEN, NOTES_REMEMBERED

ENDINGS = (".md", ".txt")
_DIGITS = re.compile(r"[0-9]+")
_LONGEST_NUMBER = 14
_FILES_AT_ONCE = 2000  # as many as can be looked over without making a key wait


class NotesOnDisk(Struct, frozen=True):
    """A file of notes that has been found, and not read."""

    name: str  # its path from the campaign's folder, as it is shown
    path: str
    size: int
    stamp: tuple[int, int]  # changes whenever the file does


class Listing:
    """The files of notes at some paths, and messages on what was skipped."""

    def __init__(self, campaign_file: Path) -> None:
        self._folder = os.path.realpath(campaign_file.parent)
        self.files: dict[str, NotesOnDisk] = {}  # by path
        self.problems: list[Message] = []

    def add_all(self, paths: Sequence[str]) -> Work[None]:
        """Add the files at each of some paths. A path that is refused becomes one of the problems."""
        for path in paths:
            try:
                yield from self.add(path)
            except Refusal as refusal:
                self.problems.append(refusal.message)

    def add(self, remembered: str) -> Work[None]:
        """Add the files at a path. Refuses them all if the path is missing, or if they pass the limits."""
        root, name = os.path.realpath(Path(self._folder, remembered)), disk.shown(remembered)
        size = sum(file.size for file in self.files.values())
        found: dict[str, NotesOnDisk] = {}
        for file in self._files_at(root, name):
            if file.size > limits.NOTES_BYTES:
                self.problems.append(Message("{file} is skipped, as it is larger than 2 MB.", file=file.name))
            elif file.path not in self.files:
                found[file.path] = file
                size += file.size
                if size > limits.SHELF_BYTES or len(self.files) + len(found) > limits.SHELF_FILES:
                    raise too_much(name)
                if (len(self.files) + len(found)) % _FILES_AT_ONCE == 0:
                    yield
        self.files |= found

    def _files_at(self, root: str, name: str) -> Iterator[NotesOnDisk]:
        """Yield the file at a path, or all those in the folder there."""
        try:
            status = Path(root).stat()
        except (FileNotFoundError, NotADirectoryError, ValueError):
            raise Refusal("The notes at {file} are missing.", file=name) from None
        except OSError as error:
            raise Refusal("Cannot read {file}: {cause}.", file=name, cause=disk.cause(error)) from None
        if stat.S_ISDIR(status.st_mode):
            yield from self._walk(root, name)
        elif stat.S_ISREG(status.st_mode) and is_notes(root):
            yield _found(name, root, status)
        else:
            raise Refusal("{file} is neither a folder nor a .md or .txt file.", file=name)

    def _walk(self, root: str, root_name: str) -> Iterator[NotesOnDisk]:
        """Yield the notes in a folder and in those within it. No symbolic link is followed."""
        folders = [(root, "" if root_name == "." else root_name.rstrip("/") + "/")]
        looked_at = 0
        while folders:
            folder, prefix = folders.pop()
            for entry in self._entries(folder, prefix or root_name):
                if (looked_at := looked_at + 1) > limits.SHELF_ENTRIES:
                    raise too_much(root_name)
                if entry.name.startswith("."):
                    continue
                name = prefix + (entry.name if entry.name.isprintable() else disk.shown(entry.name))
                try:
                    if entry.is_symlink():
                        self._note_link(entry, name, root)
                    elif entry.is_dir():
                        folders.append((entry.path, name + "/"))
                    elif is_notes(name) and entry.is_file():
                        yield _found(name, entry.path, entry.stat())
                except OSError as error:
                    self.problems.append(unreadable(name, error))

    def _entries(self, folder: str, name: str) -> Iterator[os.DirEntry[str]]:
        """Yield what is in a folder, or note that it cannot be read."""
        try:
            with os.scandir(folder) as entries:
                yield from entries
        except OSError as error:
            self.problems.append(unreadable(name, error))

    def _note_link(self, link: os.DirEntry[str], name: str, root: str) -> None:
        """Note a symbolic link to notes outside the folder. Those inside are found where they are."""
        if (is_notes(name) or link.is_dir()) and not Path(os.path.realpath(link)).is_relative_to(root):
            self.problems.append(Message("{file} is skipped, as it leads outside the folder.", file=name))


def _found(name: str, path: str, status: os.stat_result) -> NotesOnDisk:
    """Return the record of a file that has been found."""
    return NotesOnDisk(name, path, status.st_size, (status.st_mtime_ns, status.st_ctime_ns))


def is_notes(path: Path | str) -> bool:
    """Return whether a file's name is that of notes which the reader shows."""
    return str(path).lower().endswith(ENDINGS)


def unreadable(name: str, error: OSError) -> Message:
    """Return the message on a file or a folder that cannot be read."""
    return Message("Cannot read {file}: {cause}.", file=name, cause=disk.cause(error))


def too_much(name: str) -> Refusal:
    """Return the refusal of a folder that takes the notes past their limits."""
    return Refusal(
        "{file} holds too much. Notes may have 20,000 files and 64 MB in all, so choose a smaller folder.",
        file=name,
    )


def natural_order(name: str) -> tuple[tuple[str, ...], str, str]:
    """Return a key that puts `2` before `10`, and a folder's own files before its folders."""
    folder, _, file = name.rpartition("/")
    return _folder_order(folder), _name_order(file.rpartition(".")[0]), name


@lru_cache(maxsize=1024)
def _folder_order(folder: str) -> tuple[str, ...]:
    """Return the key by which a folder's path is ordered."""
    return tuple(map(_name_order, folder.split("/")))


def _name_order(name: str) -> str:
    """Return a name with no case or accents, and with all its numbers equally long."""
    bare = name.lower() if name.isascii() else " ".join(map(fold, name.split()))
    return _DIGITS.sub(lambda number: number[0].zfill(_LONGEST_NUMBER), bare)


def as_remembered(campaign_file: Path, path: Path) -> str:
    """Return a path as a campaign remembers it: from the folder of its own file, so both can be moved."""
    real = os.path.realpath(path)
    try:
        return Path(os.path.relpath(real, os.path.realpath(campaign_file.parent))).as_posix()
    except ValueError:  # it is on another of Windows's drives
        return Path(real).as_posix()


def remember_in(step: Step, campaign_file: Path, path: Path) -> list[Message]:
    """Have the campaign remember a file or a folder of notes as part of a step, and return the report."""
    remembered, campaign = as_remembered(campaign_file, path), step.snapshot()
    if CONTROL.search(remembered):
        raise Refusal("{file} has a control character in its name. Rename it.", file=disk.shown(path))
    alone = Listing(campaign_file)
    finish(alone.add(remembered))
    if remembered not in campaign.notebooks:
        together = Listing(campaign_file)
        finish(together.add_all(campaign.notebooks))
        finish(together.add(remembered))  # refused if they do not fit beside the others
        step.campaign = replace(step.campaign, notebooks=(*campaign.notebooks, remembered))
        step.tell(NOTES_REMEMBERED, file=remembered)
    found = Message(
        "Files of notes at {file}: {count}. N shows them.", file=remembered, count=len(alone.files)
    )
    return [found, *alone.problems]


def remember(game: Game, path: Path) -> list[Message]:
    """Remember a file or a folder of notes as a step that can be undone, and return the report."""
    report: list[Message] = []
    game.change(lambda step: report.extend(remember_in(step, game.path, path)))
    return report


def forget(game: Game, *remembered: str) -> list[Message]:
    """Forget some of `Campaign.notebooks` as a step that can be undone, and return the report."""

    def leave_out(step: Step) -> None:
        for path in dict.fromkeys(remembered):
            paths = step.campaign.notebooks
            if path not in paths:
                raise Refusal("The campaign remembers no notes at {file}.", file=disk.shown(path))
            step.campaign = replace(step.campaign, notebooks=tuple(kept for kept in paths if kept != path))
            step.tell(NOTES_FORGOTTEN, file=path)

    return [event.message for event in game.change(leave_out).events if event.kind is NOTES_FORGOTTEN]
