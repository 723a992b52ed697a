"""Refuses each format that is not read, by its name."""

import re
from typing import Any, NoReturn

from campaigns.importing.loose_json import dig, list_at
from rules.model.messages import Message, Refusal, Wording

_BY_SUFFIX = {".xml": "XML", ".yaml": "YAML", ".yml": "YAML", ".pdf": "PDF", ".html": "HTML", ".htm": "HTML"}
_BY_SUFFIX |= {".doc": "Word", ".docx": "Word", ".odt": "OpenDocument", ".rtf": "RTF"}
_BY_START = {
    re.compile(rb"%PDF"): "PDF",
    re.compile(rb"\{\\rtf"): "RTF",
    re.compile(rb"(?i)\W{0,9}<(!doctype html|html)"): "HTML",
    re.compile(rb"\W{0,9}<\?xml"): "XML",
}
# Keys that give a program's JSON away.
_TOOLS = {
    ("monster",): "5etools",
    ("hp", "average"): "5etools",
    ("system", "attributes"): "Foundry VTT",
    ("data", "attributes"): "Foundry VTT",
    ("stats", "armorClass"): "CritterDB",
    ("creatures",): "CritterDB",
    ("hpText",): "Tetra-cube",
    ("strPoints",): "Tetra-cube",
    ("averageHitPoints",): "D&D Beyond",
    ("attribs",): "Roll20",
}


def _refuse(format: Wording) -> NoReturn:
    """Refuse a file in this format, and say what to do instead."""
    raise Refusal(
        "It is {format}, which Turnkeeper does not read. "
        "Copy the text of a stat block, and paste it on the board or into a text file.",
        format=format,
    )


def refuse_if_foreign(suffix: str, data: bytes) -> None:
    """Refuse a file whose suffix or first bytes show a format that is not read, such as PDF."""
    found = (name for start, name in _BY_START.items() if start.match(data))
    if name := _BY_SUFFIX.get(suffix) or next(found, ""):
        _refuse(name)


def refuse_json(document: Any) -> NoReturn:
    """Refuse JSON that no reader took, and name the program that wrote it if its keys tell."""
    first = next(iter(list_at(document)), None)
    tool = next((name for keys, name in _TOOLS.items() if dig(first, *keys) is not None), "")
    _refuse(Message("JSON from {tool}", tool=tool) if tool else Message("JSON from some other program"))
