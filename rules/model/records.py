"""`replace` for records, declared so that mypy checks each field's name and type."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dataclasses import replace  # the one that mypy knows, and it takes a Struct for a dataclass
else:
    from msgspec.structs import replace  # noqa: TID251

__all__ = ["replace"]
