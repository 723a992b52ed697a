"""What every saved record is made of. The bounds in these annotations are checked on each save."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.model import limits

Count = Annotated[int, Meta(ge=0, le=limits.COUNT)]
Turns = Annotated[int, Meta(ge=1, le=limits.COUNT)]
Seconds = Annotated[int, Meta(ge=1, le=limits.SECONDS)]
Points = Annotated[int, Meta(ge=0, le=limits.POINTS)]
Bonus = Annotated[int, Meta(ge=-limits.DICE, le=limits.DICE)]
Tally = Annotated[int, Meta(ge=0, le=2**62)]
Offset = Annotated[int, Meta(ge=-(2**62), le=2**62)]
Percentage = Annotated[str, Meta(pattern="^[0-9]{1,3}%$")]
Trait = Points | Annotated[str, Meta(pattern="^([0-9]{1,3}%|[+-][0-9]{1,3})$")]
Signed = Annotated[int, Meta(ge=-limits.COUNT, le=limits.COUNT)]


class Record(Struct, frozen=True, omit_defaults=True):
    """The base of anything that is saved. What is left at its default stays out of the file."""


class _Nameable(Record, frozen=True, kw_only=True):
    """Holds `handle` apart, so that it takes no place among the positional fields of a record."""

    handle: str = ""  # how commands on sheets name it, once one does. See `engine/handles.py`


class Named(_Nameable, frozen=True):
    """A record that others refer to by an id, which a change of name leaves alone."""

    id: str = ""
    name: str = ""
