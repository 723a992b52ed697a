"""Importing from the live screen: a file or a folder, completed as in a shell, and then the report."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from rules.model.events import Tone
from rules.model.messages import Message, Refusal
from rules.model.text import CONTROL
from tui.drawing.lines import Frame, clip, paragraph, rule, toned
from tui.drawing.sheet import SheetLine
from tui.keys import OVERVIEW
from tui.live.core.controller import Controller
from tui.live.core.display import Display
from tui.live.core.editor import Editor
from tui.live.core.page import Page
from tui.live.core.stack import KeyTable, Mode, Stack, cancel_keys, move_keys
from tui.words.catalogue import _
from tui.words.phrases import say

_SUFFIXES = (".md", ".csv", ".tsv", ".txt", ".xlsx", ".ods", ".json", ".toml")
_NAME_FLAG, _TEMPLATES_FLAG = " --name ", " --templates"
_MOST_LISTED = 500


def _path(text: str) -> Path:
    """Return the path that a typed text stands for.

    A file that is dragged onto a terminal comes in quotes, or with its spaces escaped.
    """
    return Path(os.path.expanduser(text.strip().strip("'\"").replace("\\ ", " ")))  # noqa: PTH111 - never raises


def _completions(typed: str) -> list[str]:
    """Return the importable files, and then the folders, that a half-typed path may go on to."""
    folder, slash, start = typed.rpartition("/")
    found = []
    with suppress(OSError, ValueError), os.scandir(_path(folder + slash)) as entries:
        for entry in islice(entries, _MOST_LISTED):
            name = f"{entry.name}/" if entry.is_dir() else entry.name
            is_wanted = name.lower().endswith(("/", *_SUFFIXES)) and not name.endswith(".history/")
            is_hidden = not start and name.startswith(".")
            if is_wanted and name.lower().startswith(start.lower()) and name.isprintable() and not is_hidden:
                found.append(folder + slash + name)
    return sorted(found, key=lambda path: (path.endswith("/"), path.lower()))


class Report(Page):
    """The page that tells what an import did."""

    def __init__(self, stack: Stack, title: str, told: list[str]) -> None:
        def items(width: int) -> Iterator[SheetLine]:
            """Return the report's sentences, wrapped to the width."""
            return (SheetLine(line) for text in told for line in paragraph(text, "", width))

        super().__init__(stack, title, items, version=lambda: None)

    def extra_keys(self) -> KeyTable:
        """Return Enter as a key that closes the report, unless a search is being typed."""
        return {} if self.is_typing else {"enter": self.close}


class ImportPrompt(Mode):
    """The mode in which the name of a file to import, or of a folder of notes, is typed."""

    def __init__(self, stack: Stack, controller: Controller) -> None:
        super().__init__(stack)
        self._controller = controller
        self._editor = Editor()
        self._as_templates = False
        self._problem = ""
        self._chosen = -1
        self._list_completions()

    @property
    def is_typing(self) -> bool:
        """Return True, as letters go into the file's name."""
        return True

    def key_table(self) -> KeyTable:
        """Return the keys that cancel, complete the name, import, and switch to or from templates."""
        return {
            **cancel_keys(self.close),
            **(move_keys(self._complete, {"tab": 1, "shift+tab": -1}) if self._choices else {}),
            "enter": self._import,
            "up": self._toggle_templates,
            "down": self._toggle_templates,
        }

    def before_key(self) -> None:
        """Clear the last problem."""
        self._problem = ""

    def press_other(self, key: str) -> None:
        """Type a key into the file's name, and list its completions afresh."""
        self.stack.type_into(self._editor, key)
        self._list_completions()

    def _toggle_templates(self) -> None:
        """Switch between importing as characters and as templates."""
        self._as_templates = not self._as_templates

    def _complete(self, direction: int) -> None:
        """Put the next or the previous completion on the line."""
        self._chosen = (self._chosen + direction) % len(self._choices)
        self._editor.set(self._choices[self._chosen])
        if len(self._choices) == 1:
            self._list_completions()

    def paste(self, text: str) -> None:
        """Insert a pasted file name.

        Several lines are themselves what is to be imported, and go to the board.
        """
        if len(text.strip().splitlines()) > 1:  # it is what was to be imported, and not its name
            self.close()
            self.stack.paste(text)
            return
        self._editor.insert(CONTROL.sub(" ", text))
        self._list_completions()

    def _list_completions(self) -> None:
        """List the completions of the text as it now stands, leaving out the campaign's own file."""
        own = self._controller.game.path.name
        self._choices = [path for path in _completions(self._editor.text) if Path(path).name != own]
        self._chosen = -1

    def _import(self) -> None:
        """Import the file or remember the folder that is named, and open the report or show the refusal."""
        from campaigns.importing import import_files  # its readers are slow to load
        from campaigns.notes_files import remember

        typed = self._editor.text
        as_templates = self._as_templates or _TEMPLATES_FLAG in typed
        file, _flag, column = typed.replace(_TEMPLATES_FLAG, "").partition(_NAME_FLAG)
        if not file.strip():
            return
        game, path = self._controller.game, _path(file)
        remembered = game.campaign.notebooks
        try:
            if os.path.isdir(path):  # noqa: PTH112 - never raises
                report = remember(game, path)
            else:
                report = import_files(game, [path], templates=as_templates, name_column=column.strip(" '\""))
        except Refusal as refusal:
            self._problem = say(refusal.message)
            return
        self.close()
        self._controller.note_own_change()
        if game.campaign.notebooks != remembered:  # a long report says so only at its end
            key = self.stack.settings.label(OVERVIEW)
            self._controller.tell(Message("Press {key} to read your notes.", key=key), Tone.GOOD)
        told = [*map(say, report), _("`u` takes it all back.")]
        self.stack.push(Report(self.stack, _("Imported"), told))

    def show(self, display: Display) -> None:
        """Show the import's panel, the file's name, its completions and the key hints."""
        display.panel, display.choices = self._panel, self._completion_lines
        display.editor, display.label = self._editor, (f" {_('file')}: ", "key")
        other = _("as characters") if self._as_templates else _("as templates")
        display.keys = [
            (_("Enter"), _("import")),
            ("Tab", _("complete")),
            ("↑↓", other),
            ("Esc", _("cancel")),
        ]

    def _panel(self, width: int, height: int) -> Frame:
        """Return the lines above the file's name: the title, and any refusal."""
        title = (
            _("Import as templates") if self._as_templates else _("Import notes, stat blocks or characters")
        )
        return [
            rule(title, width, f"{_('folder')} · md · txt · csv · xlsx · ods · json · toml"),
            *(toned(self._problem, Tone.BAD, width) if self._problem else []),
        ]

    def _completion_lines(self, width: int, height: int) -> Frame:
        """Return the line of completions, from the chosen one on."""
        names = [
            Path(path).name + ("/" if path.endswith("/") else "")
            for path in self._choices[max(0, self._chosen) :]
        ]
        return [[(clip(f"   {'  '.join(names)}", width), "accent")]]
