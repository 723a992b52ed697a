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
from rules.model.state import Bearer, Campaign, Character, Encounter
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
        "encounters",
        "templates",
        "spells",
        "hazards",
        "ended",
        "files",
    ),
    Encounter: ("places", "characters", "actions", "clocks", "timers"),
}


@lru_cache(maxsize=32768, typed=True)
def _line(name: str, value: object, prefix: str = "") -> str:
    literal = tomli_w.dumps({"_": value})[1:]
    if isinstance(value, tuple) and len(literal) < _SHORT_LIST:
        literal = literal.replace("[\n    ", "[").replace(",\n    ", ", ").replace(",\n]", "]")
    return prefix + spell_key(name) + literal


def _lines(table: dict[str, Any], prefix: str = "") -> list[str]:
    lines = []
    for name, value in table.items():
        if type(value) is dict:
            lines += (
                _lines(value, f"{prefix}{spell_key(name)}.")
                if value
                else [f"{prefix}{spell_key(name)} = {{}}\n"]
            )
        elif type(value) is tuple and type(value[0]) is dict:
            inline = (", ".join(line.rstrip() for line in _lines(each)) for each in value)
            lines.append(f"{prefix}{spell_key(name)} = [{', '.join(f'{{ {each} }}' for each in inline)}]\n")
        else:
            lines.append(_line(name, value, prefix))
    return lines


@cache
def _fields(record: type[Struct]) -> list[tuple[str, object] | None]:
    """Each field's key and default. None for those that are written as tables, or not at all."""
    apart = ("id", STATUSES, *_SECTIONS.get(record, ()))
    return [
        None
        if each.name in apart
        else (each.encode_name, each.default_factory() if callable(each.default_factory) else each.default)
        for each in fields(record)
    ]


def _field(field: tuple[str, object] | None, value: object) -> str:
    if not field or value == field[1]:
        return ""
    if type(value) is int:
        return _line(field[0], value)
    return "".join(_lines({field[0]: msgspec.to_builtins(value)}))


def _facts(record: Struct, earlier: Struct | None = None, lines: Sequence[str] = ()) -> list[str]:
    """The text of each field. Those that are as in the `earlier` record are taken from its `lines`."""
    known, values = _fields(type(record)), astuple(record)
    if earlier is None:
        lines = list(map(_field, known, values))
    else:
        lines = list(lines)
        for at in compress(count(), map(is_not, values, astuple(earlier))):
            lines[at] = _field(known[at], values[at])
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
    value: Any = None
    text: str = ""
    lines: list[str] = []  # of a record's own fields


class Writer:
    """Remembers the text of what has not changed, so that a step pays only for what it touched."""

    def __init__(self) -> None:
        self._written: dict[Path, _Written] = defaultdict(_Written)

    def campaign(self, document: Document) -> str:
        stamp = {"format": FORMAT, "id": document.id, "step": document.step}
        return "".join(_lines(stamp)) + self._body((), document.campaign, _Written())

    def encounter(self, encounter: Encounter, campaign: Campaign) -> str:
        """With the campaign's game, under whose rules it is read."""
        game = "".join(_facts(Campaign(system=campaign.system, pack=campaign.pack)))
        return _line("format", FORMAT) + game + self._table(("encounters", encounter.id), encounter)

    def _body(self, path: Path, record: Struct, written: _Written) -> str:
        written.lines = _facts(record, written.value, written.lines)
        lines = written.lines
        if isinstance(record, Bearer):  # its statuses read best after the sheet
            lines = [*lines[:_STATUSES], *lines[_STATUSES + 1 :], lines[_STATUSES]]
        body = "".join(lines)
        if isinstance(record, Character) and record.max_hp and not record.hp:
            return body + _line("hp", 0)  # left out, it would mean unhurt
        for name in _SECTIONS.get(type(record), ()):
            body += self._table((*path, name), getattr(record, name))
        return body

    def _table(self, path: Path, value: Any) -> str:
        written = self._written[path]
        if value is not written.value:
            if isinstance(value, dict):
                written.text = "".join([self._table((*path, id), each) for id, each in value.items()])
            elif isinstance(value, tuple):
                written.text = "".join(f"\n[[{dotted(path)}]]\n{''.join(_facts(each))}" for each in value)
            else:
                body = self._body(path, value, written)
                written.text = f"\n[{dotted(path)}]\n{body}" if body or isinstance(value, Named) else ""
            written.value = value
        return written.text
