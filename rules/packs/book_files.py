"""The files of the bundled books of spells."""

from functools import cache
from pkgutil import get_data


@cache
def book_text(name: str) -> str:
    """Return the text of a bundled book's file."""
    return (get_data("rules.packs", f"spells/{name}.toml") or b"").decode().replace("\r\n", "\n")


@cache
def book_names() -> list[str]:
    """Return the names of the bundled books, the oldest first. Each is also that of its edition's pack."""
    from importlib.resources import files  # slow to import, and a bundled pack never asks

    return sorted(file.name.removesuffix(".toml") for file in (files("rules.packs") / "spells").iterdir())
