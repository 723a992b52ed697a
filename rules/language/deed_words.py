"""What follows an ability's name in a sentence: its targets, its slot, and the dice that a player rolled."""

import re

from msgspec import Struct

from rules.language.new_words import is_known
from rules.language.phrases import pop_wording
from rules.language.results import TO_HIT
from rules.language.slots.table import matches
from rules.language.verb import Context
from rules.language.who import Who, members, spell_names
from rules.language.words import Words
from rules.model import terms
from rules.model.state import Character
from rules.model.terms import Term

_IN_WORDS = "|".join(word for ordinal in terms.ORDINALS for word in ordinal.spellings)
_NTH = r"[1-9](?:st|nd|rd|th|er|\.?[ºo°])"
_LEVEL = r"(?:level|lvl|lv|nivel|niv)\.?"
_LEAD = r"(?:(?:upcast|at|to|as|with|using|from|an?|al|de|con|en|una?|espacio|ranura|slot|of) ){0,4}"
_SLOT = re.compile(
    rf"(?<!\S)\(?{_LEAD}(?:{_LEVEL} ?([1-9])|({_NTH}|{_IN_WORDS})[ -]{_LEVEL}|upcast (?:to |at )?([1-9])"
    rf"|(?:at|upcast) ({_NTH})|({_NTH})(?= slot|\)?$))(?: spell)?(?: slot)?\)?,?(?!\S)",
    re.IGNORECASE,
)
_AIMING = Term("on", "a", "at", "to", "against", "vs", "al", "sobre", "contra", "en")
_FOR = Term("for", "por")
_AGAIN = Term("again", "otra vez", "otra-vez", "de nuevo", "once more")
_ASIDES = Term(
    *("away", "now", "ahora"),
    *("as a reaction", "as a bonus action", "como reacción", "como acción adicional"),
)
_LEGENDARY = Term("legendary", "legendaria", "(legendary)", "(legendaria)", "as a legendary action")
_AND_HITS = Term("and hits", "y golpea", "and attacks", "y ataca")
_ONESELF = Term("himself", "sí mismo", "herself", "itself", "themselves", "self", "sí misma")
_THE_OTHERS = Term("everyone else", "los demás", "all the others", "todos los demás")
_POINTS = Term("damage", "de daño", "dmg", "daño", *terms.HIT_POINTS.spellings)
_NATURALS = {
    Term("nat 20", "20 natural", "natural 20", "nat20", "with a nat 20", "with a natural 20"): "20!",
    Term("nat 1", "1 natural", "natural 1", "nat1", "with a nat 1", "with a natural 1"): "miss",
}
_COMMA_BY_A_ROLL = re.compile(
    rf",(?= (?:nat(?:ural)? ?[12]|[0-9]{{1,2}} (?:natural|{'|'.join(TO_HIT.spellings)})))"
    r"|(?:(?<=natural)|(?<=nat 20)|(?<=natural 20)),",
    re.IGNORECASE,
)
_LAST_NUMBER = re.compile(r"(?<=[^\W\d]), ([0-9]{1,3})$")


class Details(Struct):
    """What a sentence says after an ability's name."""

    level: int | None = None
    targets: list[str] = []
    numbers: list[str] = []
    others: list[str] = []  # words that are left for the grammar to read or refuse
    has_an_amount: bool = False  # whether a number is plainly damage or healing, as in `for 9`
    has_the_roll: bool = False  # whether the first number is plainly the roll, as in `17 to hit`
    is_legendary: bool = False
    is_again: bool = False
    is_sure: bool = True


def without_level(text: str) -> tuple[str, int | None]:
    """Return a text without its words for a slot, such as `at 2nd level`, and that level if it has one."""
    found = list(_SLOT.finditer(text))
    if len(found) != 1 or '"' in text[found[0].end() :]:
        return text, None
    said = next(filter(None, found[0].groups()))
    spelt = (level for level, ordinal in enumerate(terms.ORDINALS, 1) if ordinal.matches(said))
    rest = f"{text[: found[0].start()].rstrip(', ')} {text[found[0].end() :]}"
    return rest.strip(), next(spelt, None) or int(said[0])


def others_than(actor: Character, context: Context) -> list[Character]:
    """Return all who are here and alive, but for one."""
    return [
        other for other in members(context.scene, [terms.ALL.en]) if other.id != actor.id and not other.dead
    ]


def details_in(text: str, actor: Character, context: Context) -> Details:
    """Sort the words after an ability's name. None is dropped that could change the meaning."""
    text, level = without_level(text)
    # The comma keeps the number of `Orc, 2` from being a part of the name.
    last = _LAST_NUMBER.search(text)
    text = text[: last.start()] if last else text
    words, details = Words(_COMMA_BY_A_ROLL.sub("", text)), Details(level)
    while words:
        natural = next((said for said in _NATURALS if words.spell_out(said)), None)
        if natural and not details.has_the_roll:
            words.pop_term(natural)
            details.numbers.insert(0, _NATURALS[natural])
            details.has_the_roll = True
            details.is_sure &= details.has_an_amount or len(details.numbers) == 1  # `27 nat 20` is one roll
        elif words.pop_term(_LEGENDARY):
            details.is_legendary = True
        elif words.pop_term(_AGAIN):
            details.is_again = True
        elif words.pop_term(_AND_HITS):
            details.is_sure = False
        elif not details.others and _take_number(words, details, context):
            continue
        elif not (words.pop_term(_ASIDES) or _take_targets(words, details, actor, context)):
            details.others.append(words.pop().raw)
    if last:
        (details.others if details.others else details.numbers).append(last[1])
    return details


def _take_number(words: Words, details: Details, context: Context) -> bool:
    """Take a number with any words such as `for` or `to hit`, and say whether there was one."""
    lead = words.spell_out(_FOR)
    number = words.peek(lead).raw.rstrip(",") if len(words) > lead else ""
    if not number.removesuffix("!").isdecimal():
        return False
    words.drop(lead + 1)
    if not (lead or details.has_the_roll) and pop_wording(words, TO_HIT):
        details.numbers.insert(0, number)
        details.has_the_roll = True
        return True
    kind = words.pop().raw if words and is_known("kind", words.peek().raw, context) else ""
    details.numbers.append(f"{number} {kind}".rstrip())
    details.has_an_amount |= pop_wording(words, _POINTS) or bool(lead or kind)
    return True


def _take_targets(words: Words, details: Details, actor: Character, context: Context) -> bool:
    """Take some names, with any `on` or `and` before them, and say whether there were any."""
    rest = words.after(0)
    if details.targets:
        rest.pop_term(terms.AND)
    is_aimed = rest.pop_term(_AIMING)
    if rest.pop_term(_ONESELF):
        names = spell_names(context.scene, [actor])
    elif rest.pop_term(_THE_OTHERS):
        names = spell_names(context.scene, others_than(actor, context))
    elif rest and (is_aimed or not details.others) and (found := matches("who", rest, context)):
        count, names = found[0]
        if details.numbers and details.targets and Who().surely_starts(rest, context):
            return False  # in `Ana 5 Bea 7`, each number is someone's own
        rest.drop(count)
    else:
        return False
    words.drop(len(words) - len(rest))
    details.targets.append(names)
    return True
