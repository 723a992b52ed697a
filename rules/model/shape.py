"""Checks parsed TOML against a record's own types, and names the key of whatever does not fit.

People write these files by hand, so it forgives what has only one reading: the case of a key or a fixed word,
22.0 for 22, one item for a list. Unlike msgspec's own errors, its refusals are translated and suggest the key
that was meant.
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
    """Return a refusal that gives a problem with its place in the file."""
    place = dotted(tuple(CONTROL.sub("?", key[: limits.NAME_LETTERS]) for key in path))
    return Refusal("At {place}: {problem}", place=place, problem=problem.message)


def located(invalid: Invalid) -> Refusal:
    """Return a fault as a refusal that names its place in the file, if it has one."""
    return at(invalid.path, invalid) if invalid.path else invalid


def checked_table(table: dict[str, Any], record: type) -> dict[str, Any]:
    """Return parsed TOML tidied so that msgspec can convert it to `record`, or refuse it."""
    checked: dict[str, Any] = _checked(table, shape_of(record), ())
    return checked


def _checked(value: Any, shape: inspect.Type, path: Path) -> Any:
    """Return a value tidied as the first of its possible types that it fits, or refuse it."""
    if id(shape) not in _options:
        _options[id(shape)] = options_of(shape)
    options = _options[id(shape)]
    for option in options:
        if (checked := _as_type(value, option, path)) is not None:
            return checked
    expected = [_expected(option) for option in options]
    raise at(path, Refusal("give {expected:any}, not {found}.", expected=expected, found=_found(value)))


def _as_type(value: Any, shape: inspect.Type, path: Path) -> Any:
    """Return a value tidied as one type, or None if it is not of that type. A fault inside it is refused."""
    match shape, value:
        case inspect.IntType(ge=int(low), le=int(high)), int() | float() if not isinstance(value, bool):
            return int(value) if low <= value <= high and value == int(value) else None
        case inspect.StrType(pattern=pattern), str():
            return value if not pattern or re.fullmatch(pattern, value) else None
        case inspect.BoolType(), bool():
            return value
        case inspect.LiteralType(values=words), str():
            return find(value, map(str, words))
        case inspect.LiteralType(values=numbers), int() if not isinstance(value, bool):
            return value if value in numbers else None
        case inspect.VarTupleType(item_type=item), list():
            return [_checked(element, item, (*path, str(number))) for number, element in enumerate(value, 1)]
        case inspect.VarTupleType(), str():
            return _as_type([line for line in value.splitlines() if line.strip()], shape, path)
        case inspect.VarTupleType(), dict():
            return _as_type([value], shape, path)
        case inspect.DictType(value_type=item), dict():
            return _checked_entries(value, item, path)
        case inspect.StructType(), dict():
            return _checked_record(value, shape, path)
    return None


def name_at(name: str, path: Path) -> str:
    """Return a name as it is stored, or refuse it with its place in the file."""
    try:
        return check_name(name)
    except Refusal as problem:
        raise at(path, problem) from None


def _checked_entries(table: dict[str, Any], item: inspect.Type, path: Path) -> dict[str, Any]:
    """Return a table whose keys are names, with each checked. Two that fold alike are refused."""
    checked: dict[str, Any] = {}
    spellings: dict[str, str] = {}
    for key, value in table.items():
        name = name_at(key, (*path, key))
        if spellings.setdefault(fold(name), key) != key:
            raise at((*path, key), Refusal("{name} is given twice. Rename one.", name=name))
        checked[name] = _checked(value, item, (*path, key))
    return checked


def _saved_fields(shape: inspect.StructType) -> dict[str, inspect.Field]:
    """Return a record's fields by their keys in a file, which has no id and splits statuses by kind."""
    if shape.cls not in STATUS_KEYS:
        return {field.encode_name: field for field in shape.fields if field.name != "id"}
    statuses = shape_of(SavedStatuses)
    assert isinstance(statuses, inspect.StructType)
    own = [field for field in shape.fields if field.name not in ("id", STATUSES)]
    own += [field for field in statuses.fields if field.name in STATUS_KEYS[shape.cls]]
    return {field.encode_name: field for field in own}


def _checked_record(table: dict[str, Any], shape: inspect.StructType, path: Path) -> dict[str, Any]:
    """Return a record's table with its keys and values tidied, or refuse a wrong or missing key."""
    if shape.cls not in _fields:
        _fields[shape.cls] = _saved_fields(shape)
    fields = _fields[shape.cls]
    checked = {}
    for key, value in table.items():
        name = key if key in fields else _ALIASES.get(fold(key), fold(key))
        if name not in fields:
            raise at((*path, key), _unknown_key(key, list(fields), shape.cls))
        if name in checked:
            raise at((*path, key), Refusal("{key} is given twice. Keep one.", key=name))
        checked[name] = _checked(value, fields[name].type, (*path, key))
    if missing := [name for name, field in fields.items() if field.required and name not in checked]:
        raise at(path, Refusal("add {keys:all}.", keys=missing))
    return checked


def _unknown_key(key: str, keys: list[str], record: type) -> Refusal:
    """Return the refusal for a key that a record lacks, with a hint at what was meant."""
    if record is Campaign and key in Encounter.__struct_fields__:
        return Refusal("this belongs to a scene. Put it under [encounters.NAME].")
    if issubclass(record, Part) and record is not Pack and key in Pack.__struct_fields__:
        return Refusal("this belongs at the top of the file, above the first [table].")
    near = closest(key, keys)
    if record is Character and len(near) == len(keys):
        return Refusal("there is no such key. A trait is written `traits.{key} = 5`.", key=key)
    return Refusal("there is no such key. Try {keys:any}.", keys=near)


def _expected(shape: inspect.Type) -> Message | str:
    """Return the words for what a type takes, for a refusal."""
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
            return ", ".join(f'"{word}"' if isinstance(word, str) else str(word) for word in words)
        case inspect.VarTupleType():
            return Message("a list in square brackets")
        case inspect.StructType(fields=fields) if required := [
            field.name for field in fields if field.required
        ]:
            return Message("a table with {keys:all}", keys=required)
    return Message("a table, as in [a.b] or b.c = 1")


def _found(value: Any) -> Message | str:
    """Return the words for a value that did not fit, for a refusal."""
    if isinstance(value, dict | list):
        return Message("a table") if isinstance(value, dict) else Message("a list")
    if isinstance(value, int) and abs(value) > 2**64:
        return Message("so large a number")
    return f'"{value}"' if isinstance(value, str) else str(value).lower()
