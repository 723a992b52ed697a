"""A campaign as TOML that reads like notes: a table for each named thing, and a line for each fact."""

from functools import lru_cache
from typing import Any

import msgspec
import tomli_w
from msgspec.structs import asdict

from campaigns.toml.document import FORMAT, Document
from rules.model.invalid import Path
from rules.model.records import replace
from rules.model.state import Campaign, Character, Encounter, Named
from rules.model.toml import dotted, spell_key

_SHORT_LIST = 100  # up to this long, a list stays on one line
_SECTIONS: dict[type, Path] = {
    Campaign: ("rules", "party", "encounters", "templates", "hazards", "ended"),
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


def _facts(record: Any) -> str:
    sections = _SECTIONS.get(type(record), ())
    table = msgspec.to_builtins(replace(record, **dict.fromkeys(sections)) if sections else record)
    for name in sections:
        del table[name]
    if isinstance(record, Named) and table.pop("id") == record.name:
        del table["name"]
    if isinstance(record, Character) and record.max_hp and not record.hp:
        table["hp"] = 0  # left out, it would mean unhurt
    return "".join(_lines(table))


class Writer:
    """Remembers the text of what has not changed, so that a step pays only for what it touched."""

    def __init__(self) -> None:
        self._written: dict[Path, tuple[object, str]] = {}

    def campaign(self, document: Document) -> str:
        stamp = {"format": FORMAT, "id": document.id, "step": document.step}
        return "".join(_lines(stamp)) + self._body((), document.campaign)

    def encounter(self, encounter: Encounter, campaign: Campaign) -> str:
        """With the campaign's game, under whose rules it is read."""
        game = _facts(Campaign(system=campaign.system, pack=campaign.pack))
        return _line("format", FORMAT) + game + self._table(("encounters", encounter.id), encounter)

    def _body(self, path: Path, record: Any) -> str:
        names = _SECTIONS.get(type(record))
        if not names:
            return _facts(record)
        fields = asdict(record)
        return _facts(record) + "".join(self._table((*path, name), fields[name]) for name in names)

    def _table(self, path: Path, value: Any) -> str:
        earlier, text = self._written.get(path, (None, ""))
        if value is not earlier:
            if isinstance(value, dict):
                text = "".join([self._table((*path, id), each) for id, each in value.items()])
            elif isinstance(value, tuple):
                text = "".join(f"\n[[{dotted(path)}]]\n{_facts(each)}" for each in value)
            else:
                body = self._body(path, value)
                text = f"\n[{dotted(path)}]\n{body}" if body or isinstance(value, Named) else ""
            self._written[path] = value, text
        return text
