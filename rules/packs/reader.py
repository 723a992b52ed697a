"""From the bytes of a GM's own pack to a pack, or to a refusal that names the key."""

from collections.abc import Callable

import msgspec

from rules.model import limits
from rules.model.invalid import Invalid, Path, inside
from rules.model.messages import Message, Refusal
from rules.model.pack import Pack
from rules.model.shape import checked_table, located
from rules.model.text import check_text, find
from rules.model.toml import parse_toml
from rules.packs.checking import check_pack
from rules.packs.extending import Table, extended

_LARGER_TABLES: dict[tuple[str, ...], int] = {
    ("spanish",): 3 * limits.PACK_ENTRIES,
    ("rewrites",): limits.PACK_REWRITES,
}
_DEEPEST = 6


def read_pack(data: bytes, bundled_table: Callable[[str], Table]) -> Pack:
    """Return the checked pack that a file holds. `bundled_table` gives the TOML of one that it extends."""
    if len(data) > limits.PACK_BYTES:
        raise Refusal("A pack is at most {limit} kB.", limit=limits.PACK_BYTES // 1024)
    table = parse_toml(data)
    try:
        _check_sizes(table, ())
        base = None
        if isinstance(name := table.get(find("extends", table) or ""), str):
            with inside(("extends",)):
                base_table = bundled_table(name)
            base, table = msgspec.convert(base_table, Pack), extended(base_table, table)
        pack = msgspec.convert(checked_table(table, Pack), Pack)
        check_pack(pack, base)
    except Invalid as invalid:
        raise located(invalid) from None
    return pack


def _check_sizes(value: object, path: Path) -> None:
    """Raise `Invalid` if parsed TOML is nested too deeply, has too many entries or holds bad text."""
    if isinstance(value, str):
        with inside(path):
            check_text(value.replace("\n", " "))
    elif isinstance(value, dict | list):
        if len(path) > _DEEPEST:
            raise Invalid(path, Message("It is nested too deeply."))
        if len(value) > (most := _LARGER_TABLES.get(path, limits.PACK_ENTRIES)):
            raise Invalid(path, Message("there are more than {limit}, which is the limit.", limit=most))
        entries = value.items() if isinstance(value, dict) else enumerate(value, 1)
        for key, entry in entries:
            _check_sizes(entry, (*path, str(key)))


def lines_of(data: bytes) -> tuple[str, ...]:
    """Return the lines that a campaign stores for a pack's file, which `read_pack` has accepted."""
    lines = tuple(data.decode("utf-8-sig").replace("\t", " ").replace("\r\n", "\n").rstrip().split("\n"))
    for number, line in enumerate(lines, 1):
        try:
            check_text(line)
        except Refusal as refusal:
            raise Refusal("Line {line}: {problem}", line=number, problem=refusal.message) from None
    return lines
