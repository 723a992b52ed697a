"""Values from another program's JSON, where any field may be missing or of another type."""

import json
from typing import Any

from rules.model.messages import Refusal


def parse(text: str) -> Any:
    """Return the value of a JSON text, or refuse it and say where it is wrong."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal(
            "It is not valid JSON at line {line}, column {column}.", line=error.lineno, column=error.colno
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("Its JSON is nested too deeply, or has too long a number.") from None


def dig(value: Any, *keys: str) -> Any:
    """Return the value at a path of keys, or None if any of them is missing."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_at(value: Any, *keys: str) -> str:
    """Return the value at a path of keys as text. A list or an object gives `...`, which is no number."""
    found = dig(value, *keys)
    if isinstance(found, float) and found.is_integer():
        return str(int(found))
    if isinstance(found, list | dict):
        return "..."
    return "" if found is None else str(found).strip()


def list_at(value: Any, *keys: str) -> list[Any]:
    """Return the list at a path of keys. A lone value gives a list of one, and a missing one no items."""
    found = dig(value, *keys)
    if isinstance(found, list):
        return found
    return [found] if found else []


def texts_at(value: Any, *keys: str) -> list[str]:
    """Return the items of the list at a path of keys, each as text."""
    return [text_at(item) for item in list_at(value, *keys)]


def table_at(value: Any, *keys: str) -> dict[str, Any]:
    """Return the object at a path of keys, or an empty one if something else is there."""
    found = dig(value, *keys)
    return found if isinstance(found, dict) else {}
