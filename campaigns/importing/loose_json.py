"""Values from another program's JSON, where any field may be missing or of another type."""

import json
from typing import Any

from rules.model.messages import Refusal


def parse(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal(
            "It is not valid JSON at line {line}, column {column}.", line=error.lineno, column=error.colno
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("Its JSON is nested too deeply, or has too long a number.") from None


def dig(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_at(value: Any, *keys: str) -> str:
    """A list or an object becomes a mark that no reader takes for a number."""
    found = dig(value, *keys)
    if isinstance(found, float) and found.is_integer():
        return str(int(found))
    return "" if found is None else "..." if isinstance(found, list | dict) else str(found).strip()


def list_at(value: Any, *keys: str) -> list[Any]:
    found = dig(value, *keys)
    return found if isinstance(found, list) else [found] if found else []


def texts_at(value: Any, *keys: str) -> list[str]:
    return [text_at(each) for each in list_at(value, *keys)]


def table_at(value: Any, *keys: str) -> dict[str, Any]:
    found = dig(value, *keys)
    return found if isinstance(found, dict) else {}
