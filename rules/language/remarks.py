"""Remarks on how a line was typed, which several kinds of argument make."""

from collections.abc import Iterable

from rules.model import terms
from rules.model.events import Event, Remark
from rules.model.messages import N_
from rules.model.text import find, fold, is_slip_for

NEAR = Remark("near-word", N_('"{word}" is taken as typed. Did you mean {meant:term}?'))
# Released histories hold these two.
IDLE_SIGN = Remark("idle-sign", N_("{word} is read as {number}: there is nothing here to add it to."))
READ_AS = Remark("read-as", N_("It is read as `{kept}`. If you meant otherwise, write `{other}`."))


def _differ_in_number(one: str, other: str) -> bool:
    """Whether two words differ only in a last digit, as `slots1` and `slots2` do."""
    return one[:-1] == other[:-1] and (one[-1:] + other[-1:]).isdigit()


def near_miss(word: str, in_use: Iterable[str]) -> list[Event]:
    """Return a remark if a new word is one letter from a word in use, or the start of one."""
    known = list(dict.fromkeys(in_use))
    if find(word, known):
        return []
    for known_word in (known_word for known_word in known if not _differ_in_number(word, known_word)):
        for spelling in (known_word, terms.spoken(known_word, "es")):
            if is_slip_for(word, spelling) or fold(spelling).startswith(fold(word)):
                return [NEAR(word=word, meant=known_word)]
    return []
