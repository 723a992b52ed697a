"""Checks the values in a record against the bounds in its annotations, so that what is saved will open.

msgspec checks bounds only as it decodes, and then all of them. This runs after every command, looks only at
what has changed, and also checks text and names. `shape.py` checks what comes from a file.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import chain, compress, repeat
from operator import is_not
from typing import Any

from msgspec import Struct, inspect
from msgspec.structs import astuple

from rules.model import limits
from rules.model.invalid import Invalid, Path, check_unlike
from rules.model.messages import Message, Refusal
from rules.model.text import check_name, check_text

ValueCheck = Callable[[Any, Any, Path], None]  # takes a value, what it was before and its place
_checks: dict[type, ValueCheck] = {}  # by the type of record, so that each is built once


def options_of(shape: inspect.Type) -> list[inspect.Type]:
    """Return the types that a field may hold, other than None."""
    if isinstance(shape, inspect.Metadata):
        return options_of(shape.type)
    if isinstance(shape, inspect.UnionType):
        return [option for member in shape.types for option in options_of(member)]
    return [] if isinstance(shape, inspect.NoneType) else [shape]


@cache
def shape_of(record: type) -> inspect.Type:
    """Return msgspec's description of a record's type."""
    return inspect.type_info(record)


def check_record(record: Struct, before: Struct | None) -> None:
    """Raise `Invalid` if a value in a record is out of bounds. What it shares with `before` is skipped."""
    check = _checks.get(type(record)) or _check_for(shape_of(type(record)))
    check(record, before, ())


def _check_fields(
    fields: list[tuple[str, ValueCheck]], record: Struct, before: Struct | None, path: Path
) -> None:
    """Run the check of each field whose value is neither None nor the same object as before."""
    values, earlier = astuple(record), astuple(before) if before else (None,) * len(fields)
    for (name, check), value, was in compress(
        zip(fields, values, earlier, strict=True), map(is_not, values, earlier)
    ):
        if value is not None:
            check(value, was, (*path, name))


def _check_for(shape: inspect.Type) -> ValueCheck:
    """Build the function that checks values of one type."""
    match options_of(shape):
        case [inspect.StructType(cls=record, fields=fields)]:
            if record not in _checks:
                checks = [(field.encode_name, _check_for(field.type)) for field in fields]
                _checks[record] = partial(_check_fields, checks)
            return _checks[record]
        case [inspect.IntType() as number]:
            return partial(_check_number, number)
        case [inspect.StrType() as words]:
            return partial(_check_words, words)
        case [inspect.IntType() as number, inspect.StrType() as words]:
            return partial(_check_number_or_words, number, words)
        case [inspect.DictType(value_type=item)]:
            return partial(_check_table, _check_for(item))
        case [inspect.VarTupleType(item_type=item)]:
            return partial(_check_list, _check_for(item))
        case [inspect.BoolType()]:
            return partial(_check_choice, (False, True))
        case [inspect.LiteralType(values=values)]:
            return partial(_check_choice, values)
    raise TypeError(f"there is no check for {shape}")


def _check_choice(values: tuple[object, ...], value: object, was: object, path: Path) -> None:
    """Raise `Invalid` unless a value is one of those allowed."""
    if value not in values:
        raise Invalid(path, Message('"{word}" cannot be stored here.', word=value))


def _check_number(shape: inspect.IntType, number: int, was: object, path: Path) -> None:
    """Raise `Invalid` unless a number is within its type's bounds."""
    low, high = shape.ge or 0, shape.le or 0
    if not low <= number <= high:
        problem = Message(
            'Give a whole number from {low} to {high}, not "{word}".', low=low, high=high, word=number
        )
        raise Invalid(path, problem)


def _check_words(shape: inspect.StrType, text: str, was: object, path: Path) -> None:
    """Check a text field, unless it is unchanged, or is empty and has no pattern to match."""
    if text != was and (text or shape.pattern):
        _check_text(text, path[-1], shape.pattern, path)


def _check_text(text: str, key: str, pattern: str | None, path: Path) -> None:
    """Raise `Invalid` if a text cannot be stored under this key."""
    if fault := _fault_in(text, key, pattern):
        raise Invalid(path, fault)


@lru_cache(maxsize=1024)  # a bestiary says the same words again and again
def _fault_in(text: str, key: str, pattern: str | None) -> Message | None:
    """Return why a text cannot be stored under this key, or None if it can."""
    try:
        check_text(text, limits.LINE_LETTERS if key == "do" else limits.NOTE_LETTERS)
        is_untidy_name = key == "name" and check_name(text) != text
    except Refusal as refusal:
        return refusal.message
    if is_untidy_name or (pattern and not re.fullmatch(pattern, text)):
        return Message('"{word}" cannot be stored here.', word=text)
    return None


def _check_number_or_words(
    number: inspect.IntType, words: inspect.StrType, value: int | str, was: object, path: Path
) -> None:
    """Check a field that holds either a number or text, as whichever it holds now."""
    if isinstance(value, int):
        _check_number(number, value, was, path)
    else:
        _check_words(words, value, was, path)


def _check_table(check: ValueCheck, table: dict[str, Any], before: dict[str, Any] | None, path: Path) -> None:
    """Check that a table's new keys are valid and distinct names, and check its changed values."""
    before = before or {}
    if new := table.keys() - before.keys():
        check_unlike(list(table), path)
        for key in new:
            _check_text(key, "name", None, (*path, key, "name"))
    for key, value in table.items():
        if value is not (was := before.get(key)):
            check(value, was, (*path, key))


def _check_list(
    check: ValueCheck, items: tuple[Any, ...], before: tuple[Any, ...] | None, path: Path
) -> None:
    """Check each item of a list that differs from the one that was in its place."""
    for number, (item, was) in enumerate(zip(items, chain(before or (), repeat(None)), strict=False), 1):
        if item is not was:
            check(item, was, (*path, str(number)))
