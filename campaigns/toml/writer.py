"""A campaign as TOML that reads like notes: a table for each named thing, and a line for each fact."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import compress, count
from operator import is_not
from typing import Any

import msgspec
import tomli_w
from msgspec import Struct
from msgspec.structs import astuple, fields

from campaigns.toml.document import FORMAT, Document
from rules.model.fields import Named
from rules.model.invalid import Path
from rules.model.saved import STATUSES
from rules.model.saved_statuses import saved_statuses
from rules.model.state import Bearer, Campaign, Character, Encounter, Ended
from rules.model.toml import dotted, spell_key

_SHORT_LIST = 100  # up to this long, a list stays on one line
_NAME = Named.__struct_fields__.index("name")
_STATUSES = Bearer.__struct_fields__.index(STATUSES)
_SECTIONS: dict[type, Path] = {
    Campaign: (
        "rules",
        "party",
        "projects",
        "clocks",
        "timers",
        "encounters",
        "templates",
        "spells",
        "hazards",
        "ended",
        "files",
    ),
    Encounter: ("places", "characters", "actions", "clocks", "timers"),
    Ended: ("clocks",),
}


@lru_cache(maxsize=32768, typed=True)
def _line(name: str, value: object, prefix: str = "") -> str:
    """Return the TOML line `name = value`, with a short list kept on one line."""
    literal = tomli_w.dumps({"_": value})[1:]
    if isinstance(value, tuple) and len(literal) < _SHORT_LIST:
        literal = literal.replace("[\n    ", "[").replace(",\n    ", ", ").replace(",\n]", "]")
    return prefix + spell_key(name) + literal


def _lines(table: dict[str, Any], prefix: str = "") -> list[str]:
    """Return a table as TOML lines, with dotted keys for the tables within it."""
    lines = []
    for name, value in table.items():
        if type(value) is dict and value:
            lines += _lines(value, f"{prefix}{spell_key(name)}.")
        elif type(value) is dict:
            lines.append(f"{prefix}{spell_key(name)} = {{}}\n")
        elif type(value) is tuple and type(value[0]) is dict:
            rows = (", ".join(line.rstrip() for line in _lines(row)) for row in value)
            inline_tables = ", ".join(f"{{ {row} }}" for row in rows)
            lines.append(f"{prefix}{spell_key(name)} = [{inline_tables}]\n")
        else:
            lines.append(_line(name, value, prefix))
    return lines


@cache
def _keys_and_defaults(record: type[Struct]) -> list[tuple[str, object] | None]:
    """Return each field's key and default, or None for one that is written apart or not at all."""
    apart = ("id", STATUSES, *_SECTIONS.get(record, ()))
    keys: list[tuple[str, object] | None] = []
    for field in fields(record):
        default = field.default_factory() if callable(field.default_factory) else field.default
        keys.append(None if field.name in apart else (field.encode_name, default))
    return keys


def _field_text(field: tuple[str, object] | None, value: object) -> str:
    """Return the TOML for one field, given its key and default. A default value is left out."""
    if not field:
        return ""
    key, default = field
    if value == default:
        return ""
    if type(value) is int:
        return _line(key, value)
    return "".join(_lines({key: msgspec.to_builtins(value)}))


def _field_texts(record: Struct, earlier: Struct | None = None, lines: Sequence[str] = ()) -> list[str]:
    """Return the TOML for each field of a record, in order.

    Those that are as in the `earlier` record are taken from its `lines`.
    """
    known, values = _keys_and_defaults(type(record)), astuple(record)
    if earlier is None:
        lines = list(map(_field_text, known, values))
    else:
        lines = list(lines)
        for index in compress(count(), map(is_not, values, astuple(earlier))):
            lines[index] = _field_text(known[index], values[index])
    if isinstance(record, Bearer) and not (
        isinstance(earlier, Bearer) and earlier.statuses is record.statuses
    ):
        lines[_STATUSES] = (
            "".join(_lines(msgspec.to_builtins(saved_statuses(record)))) if record.statuses else ""
        )
    if isinstance(record, Named) and record.name == record.id:
        lines[_NAME] = ""
    return lines


class _Written(Struct):
    """The value that was last written at one place in the file, and its text."""

    value: Any = None
    text: str = ""
    lines: list[str] = []  # of a record's own fields


class Writer:
    """Turns campaigns into TOML.

    It remembers the text of what has not changed, so that a step pays only for what it touched.
    """

    def __init__(self) -> None:
        self._written: dict[Path, _Written] = defaultdict(_Written)

    def campaign(self, document: Document) -> str:
        """Return the whole text of a campaign file."""
        stamp = {"format": FORMAT, "id": document.id, "step": document.step}
        return "".join(_lines(stamp)) + self._record_text((), document.campaign, _Written())

    def encounter(self, encounter: Encounter, campaign: Campaign) -> str:
        """Return the text of an ended encounter's file, with the game under whose rules it is read."""
        game = "".join(_field_texts(Campaign(system=campaign.system, pack=campaign.pack)))
        return _line("format", FORMAT) + game + self._section_text(("encounters", encounter.id), encounter)

    def _record_text(self, path: Path, record: Struct, written: _Written) -> str:
        """Return the TOML for a record's own fields and then its sections, without its heading."""
        written.lines = _field_texts(record, written.value, written.lines)
        lines = written.lines
        if isinstance(record, Bearer):  # its statuses read best after the sheet
            lines = [*lines[:_STATUSES], *lines[_STATUSES + 1 :], lines[_STATUSES]]
        body = "".join(lines)
        if isinstance(record, Character) and record.max_hp and not record.hp:
            return body + _line("hp", 0)  # left out, it would mean unhurt
        for name in _SECTIONS.get(type(record), ()):
            body += self._section_text((*path, name), getattr(record, name))
        return body

    def _section_text(self, path: Path, value: Any) -> str:
        """Return the TOML, with headings, for the record or records at a path. Unchanged text is reused."""
        written = self._written[path]
        if value is not written.value:
            if isinstance(value, dict):
                written.text = "".join(
                    [self._section_text((*path, id), record) for id, record in value.items()]
                )
            elif isinstance(value, tuple):
                written.text = "".join(
                    f"\n[[{dotted(path)}]]\n{''.join(_field_texts(record))}" for record in value
                )
            else:
                body = self._record_text(path, value, written)
                written.text = f"\n[{dotted(path)}]\n{body}" if body or isinstance(value, Named) else ""
            written.value = value
        return written.text
