"""Lines of text without the markup of wherever they were copied from."""

import re
import unicodedata

from msgspec import Struct

from rules.model.text import CONTROL

SOFT_HYPHEN = "\u00ad"

_LEAD = re.compile(r"(?P<quote>(?: ?>)*) *(?P<hashes>#{1,6} )?(?P<bullet>[-*+•] )?")
_BOLD_START = re.compile(r"\*\*|__|<b>|<strong>")
_LINK = re.compile(r"\[([^][]{1,80})\]\([^()\s]{1,300}\)")
_MARKS = re.compile(r"\*+|(?<!\w)_+|(?<!_)_++(?!\w)|\[\[|\]\]|</?(?:b|i|u|em|strong)>|[\u200b-\u200d\ufeff]")
_GAPS = re.compile(r"</?(?:br|p|hr) ?/?>|&nbsp;|::|\|")
_DECORATION = re.compile(r"[-_=:~` ]*|\{\{[\w,]*|\}\}|\\(?:page|column)")
_BROKEN_WORD = re.compile(r"[^\W\d_]{2}-")


class Line(Struct, frozen=True):
    number: int
    text: str  # empty for a blank line, a rule and the like
    level: int = 0  # of a Markdown heading
    is_quoted: bool = False
    is_listed: bool = False
    starts_bold: bool = False
    is_in_a_table: bool = False


def plain(text: str) -> str:
    """A soft hyphen stays only at the end, where it says that the word goes on."""
    text = _GAPS.sub(" ", _MARKS.sub("", _LINK.sub(r"\1", unicodedata.normalize("NFKC", text))))
    text = " ".join(CONTROL.sub(" ", text).split())
    return text.replace(SOFT_HYPHEN, "") + (SOFT_HYPHEN if text.endswith(SOFT_HYPHEN) else "")


def read_line(number: int, raw: str) -> Line:
    lead = _LEAD.match(raw := raw.strip())
    assert lead
    rest = raw[lead.end() :]
    text = plain(rest)
    return Line(
        number,
        "" if _DECORATION.fullmatch(text) else text,
        len(lead["hashes"] or " ") - 1,
        bool(lead["quote"]),
        bool(lead["bullet"]),
        bool(_BOLD_START.match(rest)),
        rest.startswith("|"),
    )


def joined(first: str, rest: str) -> str:
    """Two halves of a line that a page's edge has broken."""
    if first.endswith(SOFT_HYPHEN) or (_BROKEN_WORD.fullmatch(first[-3:]) and rest[:1].islower()):
        return first[:-1] + rest
    return first + rest if first[-2:-1].isalnum() and first.endswith("-") else f"{first} {rest}".lstrip()
