"""Checks parsed TOML against a record's own types, and names the key of whatever does not fit.

It forgives what has only one reading: the case of a key or a fixed word, 22.0 for 22, one item for a list.
"""

import re
from typing import Any

from msgspec import inspect

from rules.model import limits
from rules.model.bounds import options_of, shape_of
from rules.model.invalid import Invalid, Path
from rules.model.messages import Message, Refusal
from rules.model.pack import Pack, Part
from rules.model.saved import STATUS_KEYS, STATUSES
from rules.model.saved_statuses import SavedStatuses
from rules.model.state import Campaign, Character, Encounter
from rules.model.text import CONTROL, check_name, closest, find, fold
from rules.model.toml import dotted

_ALIASES = {"armor": "armour", "armadura": "armour", "armor_trait": "armour_trait"}
_options: dict[int, list[inspect.Type]] = {}  # by the id of a shape, which `shape_of` keeps alive
_fields: dict[type, dict[str, inspect.Field]] = {}


def at(path: Path, problem: Refusal) -> Refusal:
    place = dotted(tuple(CONTROL.sub("?", each[: limits.NAME_LETTERS]) for each in path))
    return Refusal("At {place}: {problem}", place=place, problem=problem.message)


def located(invalid: Invalid) -> Refusal:
    """With its place in the file, if it has one."""
    return at(invalid.path, invalid) if invalid.path else invalid


def checked_table(table: dict[str, Any], record: type) -> dict[str, Any]:
    checked: dict[str, Any] = _checked(table, shape_of(record), ())
    return checked


def _checked(value: Any, shape: inspect.Type, path: Path) -> Any:
    if id(shape) not in _options:
        _options[id(shape)] = options_of(shape)
    options = _options[id(shape)]
    for option in options:
        if (checked := _try(value, option, path)) is not None:
            return checked
    expected = [_expected(each) for each in options]
    raise at(path, Refusal("give {expected:any}, not {found}.", expected=expected, found=_found(value)))


def _try(value: Any, shape: inspect.Type, path: Path) -> Any:
    match shape, value:
        case inspect.IntType(ge=int(low), le=int(high)), int() | float() if not isinstance(value, bool):
            return int(value) if low <= value <= high and value == int(value) else None
        case inspect.StrType(pattern=pattern), str():
            return value if not pattern or re.fullmatch(pattern, value) else None
        case inspect.BoolType(), bool():
            return value
        case inspect.LiteralType(values=words), str():
            return find(value, map(str, words))
        case inspect.VarTupleType(item_type=item), list():
            return [_checked(each, item, (*path, str(number))) for number, each in enumerate(value, 1)]
        case inspect.VarTupleType(), str():
            return _try([line for line in value.splitlines() if line.strip()], shape, path)
        case inspect.VarTupleType(), dict():
            return _try([value], shape, path)
        case inspect.DictType(value_type=item), dict():
            return _checked_entries(value, item, path)
        case inspect.StructType(), dict():
            return _checked_record(value, shape, path)
    return None


def name_at(name: str, path: Path) -> str:
    try:
        return check_name(name)
    except Refusal as problem:
        raise at(path, problem) from None


def _checked_entries(table: dict[str, Any], item: inspect.Type, path: Path) -> dict[str, Any]:
    checked: dict[str, Any] = {}
    spellings: dict[str, str] = {}
    for key, value in table.items():
        name = name_at(key, (*path, key))
        if spellings.setdefault(fold(name), key) != key:
            raise at((*path, key), Refusal("{name} is given twice. Rename one.", name=name))
        checked[name] = _checked(value, item, (*path, key))
    return checked


def _saved_fields(shape: inspect.StructType) -> dict[str, inspect.Field]:
    if shape.cls not in STATUS_KEYS:
        return {each.encode_name: each for each in shape.fields if each.name != "id"}
    statuses = shape_of(SavedStatuses)
    assert isinstance(statuses, inspect.StructType)
    own = [each for each in shape.fields if each.name not in ("id", STATUSES)]
    own += [each for each in statuses.fields if each.name in STATUS_KEYS[shape.cls]]
    return {each.encode_name: each for each in own}


def _checked_record(table: dict[str, Any], shape: inspect.StructType, path: Path) -> dict[str, Any]:
    if shape.cls not in _fields:
        _fields[shape.cls] = _saved_fields(shape)
    fields = _fields[shape.cls]
    checked = {}
    for key, value in table.items():
        name = key if key in fields else _ALIASES.get(fold(key), fold(key))
        if name not in fields:
            raise at((*path, key), _unknown(key, list(fields), shape.cls))
        if name in checked:
            raise at((*path, key), Refusal("{key} is given twice. Keep one.", key=name))
        checked[name] = _checked(value, fields[name].type, (*path, key))
    if missing := [name for name, each in fields.items() if each.required and name not in checked]:
        raise at(path, Refusal("add {keys:all}.", keys=missing))
    return checked


def _unknown(key: str, keys: list[str], record: type) -> Refusal:
    if record is Campaign and key in Encounter.__struct_fields__:
        return Refusal("this belongs to an encounter. Put it under [encounters.NAME].")
    if issubclass(record, Part) and record is not Pack and key in Pack.__struct_fields__:
        return Refusal("this belongs at the top of the file, above the first [table].")
    near = closest(key, keys)
    if record is Character and len(near) == len(keys):
        return Refusal("there is no such key. A trait is written `traits.{key} = 5`.", key=key)
    return Refusal("there is no such key. Try {keys:any}.", keys=near)


def _expected(shape: inspect.Type) -> Message | str:
    match shape:
        case inspect.BoolType():
            return "true, false"
        case inspect.IntType(ge=low, le=high):
            return Message("a whole number from {low} to {high}", low=low, high=high)
        case inspect.StrType(pattern=pattern):
            if pattern and "%" not in pattern:
                return Message("small letters, digits and dashes")
            if pattern and "+" in pattern:
                return Message('a percentage such as "40%", or a modifier such as "+2"')
            return Message('a percentage such as "40%"') if pattern else Message("text in quotes")
        case inspect.LiteralType(values=words):
            return ", ".join(f'"{each}"' for each in words)
        case inspect.VarTupleType():
            return Message("a list in square brackets")
        case inspect.StructType(fields=fields) if required := [each.name for each in fields if each.required]:
            return Message("a table with {keys:all}", keys=required)
    return Message("a table, as in [a.b] or b.c = 1")


def _found(value: Any) -> Message | str:
    if isinstance(value, dict | list):
        return Message("a table") if isinstance(value, dict) else Message("a list")
    if isinstance(value, int) and abs(value) > 2**64:
        return Message("so large a number")
    return f'"{value}"' if isinstance(value, str) else str(value).lower()
