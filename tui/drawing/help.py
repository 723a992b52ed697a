"""The lines of the help: all of it, or what matches some words."""

from collections.abc import Callable, Iterator

from rules.language.syntax import usage
from rules.language.verb import Key, Verb
from rules.model.messages import N_
from rules.model.pack import Pack
from rules.model.text import fold
from rules.views.commands import verbs_by_heading
from tui.drawing.first_keys import first_keys_section
from tui.drawing.lines import Line, led, pad, paragraph
from tui.drawing.pages import items, rules_section, section
from tui.drawing.recipes import examples_for
from tui.drawing.sheet import SheetLine
from tui.drawing.view import View
from tui.keys import COMMAND, FIXED_KEYS, OVERVIEW, REDO, UNDO, keys_of
from tui.settings import Settings
from tui.words.catalogue import _, language
from tui.words.download import DOWNLOAD
from tui.words.phrases import said, tr

_KEY_COLUMN = 39
_READER_KEYS = (
    ("Tab", N_("go to the next offer or link; Shift+Tab goes to the one before")),
    (N_("Enter"), N_("put the offer on the command line, or follow the link")),
    ("1-9", N_("put the offer with that number on the command line")),
    (N_("Space"), N_("turn the page; the arrows scroll")),
    ("← →", N_("go to the section before or after; in the outline, to another file")),
    ("o", N_("go to the outline, or back to the text")),
    ("/", N_("search all the notes")),
    (N_("Backspace"), N_("return from a link or a search")),
    ("p", N_("prepare this section as a secret scene")),
    ("r", N_("roll on the table or list in sight")),
    ("V", N_("see a passage, and then show it to the players")),
    ("e", N_("open your editor at this line")),
    ("Esc", N_("go back to the board")),
)


def _legend(pack: Pack) -> str:
    """Return what the marks on the board mean, for those that this game has."""
    marks = {
        _("↓2: down in two turns; ↓~2, in about two. @: a place."): "health",
        _("2t: two turns left; 2d, two days. ~3: about three turns to go."): "",
        _("××··: two failures without air."): "breath",
        _("+·· ××· 68%: a success, two failures, and the chance to die."): "dying",
        _("→ Orc (sword): a target, and the weapon."): "health",
        _("›: who is next."): "",
        _("»: whose turn it is. A key acts on the marked rows (●), or else on the cursor's (▸)."): "",
    }
    return " ".join(text for text, feature in marks.items() if pack.has(feature))


def _keys(settings: Settings, keys: list[Key], width: int) -> list[Line]:
    """Draw keys with their labels, in as many columns as fit."""
    across = max(1, width // _KEY_COLUMN)
    entries: list[Line] = [
        [(f" {settings.label(key):>9} ", "key"), (pad(_(key.label), width // across - 11), "")]
        for key in keys
    ]
    rows = -(-len(entries) // across)
    return [[span for entry in entries[row::rows] for span in entry] for row in range(rows)]


def _verb(settings: Settings, verb: Verb, width: int) -> Iterator[SheetLine]:
    """Return the help's lines for one command: how it is written, what it does and its key."""
    key = f" ({settings.label(verb.key)})" if verb.key and settings.key(verb.key) else ""
    lines = paragraph(usage(verb, language()), "bold", width)
    lines += paragraph(_(verb.help) + key, "dim", width, ("     ", ""))
    return items(lines, f"{verb.term.spoken(language())} ")


def _all_about(verb: Verb) -> str:
    """Return the text that a search looks through for a command: its names, usage, help and questions."""
    asks = (said(param.ask) for param in verb.params)
    return " ".join((*verb.term.spellings, usage(verb, language()), _(verb.help), *asks))


def _examples(view: View, words: str, width: int) -> Iterator[SheetLine]:
    """Return the help's section of the examples that fit some words."""
    lines = (
        item
        for example in examples_for(view, "", words)
        for item in items(led([(f"{example.line}  ", "bold")], example.purpose, width, "dim"), example.line)
    )
    return section(_("Examples"), lines)


def _library_section(pack: Pack, width: int, wanted: Callable[[str], bool]) -> Iterator[SheetLine]:
    """Return the help's section on downloading the SRD, which only a fifth-edition game has."""
    word, heading = DOWNLOAD.spoken(language()), _("Your library")
    meaning = _("Get the SRD's monsters, spells and conditions. It first says what it would fetch.")
    if pack.attack.against != "ac" or not wanted(f"{heading} {word} {meaning}"):
        return iter(())
    return section(heading, items(led([(f"{word}  ", "bold")], meaning, width, "dim"), word))


def reader_keys_section(
    settings: Settings, width: int, wanted: Callable[[str], bool] = lambda text: True
) -> Iterator[SheetLine]:
    """Return the help's section of the keys of the reader, with only those whose text is `wanted`."""
    heading = tr("Reading your notes ({key})", key=settings.label(OVERVIEW))
    listed = [(_(key), _(meaning)) for key, meaning in _READER_KEYS]
    listed += [(settings.label(key), _(key.label)) for key in (UNDO, REDO, COMMAND)]
    lines = [
        line
        for key, meaning in listed
        if wanted(f"{heading} {meaning}")
        for line in paragraph(meaning, "", width, (f" {key:>9} ", "key"))
    ]
    return section(heading, items(lines))


def help_page(settings: Settings, view: View, width: int, words: str = "") -> Iterator[SheetLine]:
    """Return the lines of the whole help, or only of what matches the `words` of a search."""

    def wanted(text: str) -> bool:
        """Whether a text holds every word of the search."""
        return all(fold(word) in fold(text) for word in words.split())

    keys = [key for key in keys_of(view.pack) if settings.key(key) and wanted(_(key.label))]
    fixed: list[Line] = [
        [(f" {key:>9} ", "key"), (_(meaning), "")]
        for key, meaning in FIXED_KEYS.items()
        if wanted(_(meaning))
    ]
    parts = {
        _(heading): [verb for verb in verbs if wanted(_all_about(verb))]
        for heading, verbs in verbs_by_heading(view.pack).items()
    }
    found = list(_examples(view, words, width) if words else first_keys_section(settings, view, width))
    found += _library_section(view.pack, width, wanted)
    found += section(_("Keys") if words else _("Every key"), items(_keys(settings, keys, width) + fixed))
    rules = [*reader_keys_section(settings, width, wanted), *rules_section(view, width, wanted)]
    if words:  # a command that is called so comes first, and the long rules last
        verbs = [verb for listed in parts.values() for verb in listed]
        parts = {_("Commands"): sorted(verbs, key=lambda verb: not verb.term.starts_with(words))}
    else:
        found += [*section(_("Reading the board"), items(paragraph(_legend(view.pack), "", width))), *rules]
    for heading, verbs in parts.items():
        found += section(heading, (item for verb in verbs for item in _verb(settings, verb, width)))
    if words:
        found += rules
    return iter(found or [SheetLine([(_("Not found."), "warn")])])
