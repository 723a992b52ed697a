"""Strips the markup from lines of text, wherever they were copied from."""

import re
import unicodedata
from functools import lru_cache

from msgspec import Struct

from campaigns.markdown_links import without_links
from rules.model.text import CONTROL

SOFT_HYPHEN = "\u00ad"

# In `(2d6` and then `+ 5)`, the sign is no bullet.
_LEAD = re.compile(
    r"(?P<quote>(?: ?>)*) *(?P<hashes>#{1,6} )?"
    r"(?P<bullet>(?![-+] [0-9]{1,3}\))\\?[-*+•] +(?:\[[ xX]\] +)?)?"
)
_BOLD_START = re.compile(r"\*\*|__|<b>|<strong>")
# The first group is what stays: an escaped sign, or a star that multiplies.
_MARKS = re.compile(
    r"\\(?=[!-/:-@[-`{-~])(.)|((?<=[0-9])\*(?=[0-9])|(?<= )\*(?= ))"
    r"|\*+|(?<!\w)_+|(?<!_)_++(?!\w)|\[\[|\]\]|</?(?:b|i|u|em|strong)>|[\u200b-\u200d\ufeff]"
)
# Ligatures, and wide or styled letters, as PDFs have them. Fractions, powers and ordinals are not among them.
_TYPESET = re.compile("[\ufb00-\ufb06\uff01-\uff5e\U0001d400-\U0001d7ff\u2011]")
_GAPS = re.compile(
    r"</?(?:br|p|hr|table|thead|tbody|t[rhd])(?: [^<>]{0,200})?/?>|&(?:nb|em|en|thin)sp;|::|\|"
)
# A PDF gives one hyphen as up to three signs.
_HYPHEN = re.compile("-\u00ad?\u2010|\u2010")
_DECORATION = re.compile(r"[-_=:~` ]*|\{\{[\w,]*|\}\}|\\(?:page|column)")
# The hyphens of `5th-level` and `20-foot-radius` are their own.
_BROKEN_WORD = re.compile(r"(?<!\w)(?!foot-)[^\W\d_]{2,30}-$")


class Line(Struct, frozen=True):
    """One line's plain text, and what its markup said about it."""

    number: int
    text: str  # empty for a blank line, a rule and the like
    level: int = 0  # of a Markdown heading
    is_quoted: bool = False
    is_listed: bool = False
    starts_bold: bool = False
    is_in_a_table: bool = False


def plain(text: str) -> str:
    """Return a line's words without their markup.

    A soft hyphen stays only at the end, where it says that the word goes on.
    """
    text = _TYPESET.sub(
        lambda sign: unicodedata.normalize("NFKC", sign[0]), unicodedata.normalize("NFC", text)
    )
    text = _GAPS.sub(" ", _MARKS.sub(r"\1\2", without_links(_HYPHEN.sub("-", text))))
    text = " ".join(CONTROL.sub(" ", text).split())
    return text.replace(SOFT_HYPHEN, "") + (SOFT_HYPHEN if text.endswith(SOFT_HYPHEN) else "")


def read_line(number: int, raw: str) -> Line:
    """Return a line's plain text, with whether it is a heading, a quotation, an item or a table's row."""
    return Line(number, *_read_markup(raw.strip()))


@lru_cache(maxsize=4096)  # a book's blank lines and the cells of its tables come up again and again
def _read_markup(raw: str) -> tuple[str, int, bool, bool, bool, bool]:
    """Return the fields of a `Line` that follow its number."""
    lead = _LEAD.match(raw)
    assert lead
    rest = raw[lead.end() :]
    text = plain(rest)
    return (
        "" if _DECORATION.fullmatch(text) else text,
        (lead["hashes"] or "").count("#"),
        bool(lead["quote"]),
        bool(lead["bullet"]),
        bool(_BOLD_START.match(rest)),
        rest.startswith("|"),
    )


def ends_mid_word(first: str, rest: str) -> bool:
    """Return whether a page's edge has split a word between two lines, and put in a hyphen."""
    if not first.endswith("-"):
        return first.endswith(SOFT_HYPHEN)
    broken = _BROKEN_WORD.search(first[-32:])
    return bool(broken and (rest[:1].islower() or (broken[0].isupper() and rest[:2].isupper())))


def joined(first: str, rest: str) -> str:
    """Return the two halves of a line that a page's edge has broken as one, with any split word whole."""
    if ends_mid_word(first, rest):
        return first[:-1] + rest
    return first + rest if first[-2:-1].isalnum() and first.endswith("-") else f"{first} {rest}".lstrip()
