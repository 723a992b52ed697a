"""A character's name, which takes in neither a group's word nor a number that was meant for their sheet."""

from itertools import pairwise

from rules.language.directory import Directory, crowd_called
from rules.language.names import ALL_A_NAME, Name, Span, check_not_a_sentence, refuse_list
from rules.language.numbers import Copies
from rules.language.plurals import is_plural
from rules.language.verb import Context
from rules.language.words import in_quotes, quote
from rules.model import terms
from rules.model.identity import Sort
from rules.model.messages import Refusal, unclear
from rules.model.text import fold

MOST_IN_A_BAND = 20  # a larger number beside a name is hardly a head count
_HIGHEST_USUAL = 9


class CharacterName(Name):
    """A character's name. `Guard 2` is ordinary, while `Ogre 59`, `all` and `Ana, Beto` are refused."""

    may_name: tuple[Sort, ...] = ("templates",)

    def doubt(self, name: str, context: Context) -> None:
        """Remark on a number in a name, unless it is the kind that tells copies apart, as in `Guard 2`."""
        if any(word.isdigit() for word in name.split()[1:]) and not _is_numbered_copy(name, context):
            context.remarks.append(ALL_A_NAME(name=name))

    def check(self, name: str, span: Span, context: Context) -> None:
        """Refuse a name that may be a list, a group, or a name and its numbers."""
        if "," in name:
            refuse_list(name, span)
        if joint := next((word for word in name.split()[1:-1] if word in terms.AND.spellings), ""):
            raise Refusal(
                '"{word}" may join two names. Give one at a time, or write {lines:commands}.',
                word=joint,
                lines=[span.as_line(in_quotes(name))],
            )
        if others := self.other_readings(name, span, context):
            raise unclear(*map(span.as_line, (in_quotes(name), *others)))
        has_a_number_inside = any(
            word.islower() and following.isdecimal() for word, following in pairwise(name.split()[:-1])
        )
        if crowd_called(name) or has_a_number_inside:
            raise unclear(span.as_line(in_quotes(name)))
        check_not_a_sentence(name, span, context)

    def spell(self, value: str, context: Context) -> str:
        """Return the name as it is typed, in quotes if it is a group's word."""
        return in_quotes(value) if crowd_called(value) and not context.by_id else quote(value)

    def other_readings(self, name: str, span: Span, context: Context) -> list[str]:
        """Return what might be written for a name that ends in numbers, were they meant for the sheet."""
        words = name.split()
        numbers: list[str] = []
        while len(words) > 1 and words[-1].isdecimal():
            numbers.insert(0, words.pop())
        if not numbers or _is_numbered_copy(name, context):
            return []
        bare, readings = " ".join(words), []
        if len(numbers) == 1 and len(words) > 1 and words[-1].islower() and not is_plural(bare):
            readings.append(f"{' '.join(words[:-1])} {quote(words[-1])}={numbers[0]}")
        if _may_count(numbers[0], span, context):
            readings += _with_fields(f"{bare} x{numbers[0]}", numbers[1:], span, context)
        return readings + _with_fields(bare, numbers, span, context)


def _is_numbered_copy(name: str, context: Context) -> bool:
    """Whether a name is that of one of a group: a group that is here, or one name and a small number."""
    group, _, number = name.rpartition(" ")
    if not number.isdecimal() or any(word.isdigit() for word in group.split()):
        return False
    is_a_name = all(word[0].isupper() for word in group.split()[-1:]) and not is_plural(group)
    return (is_a_name and int(number) <= _HIGHEST_USUAL) or fold(group) in Directory(context.scene).groups


def _may_count(number: str, span: Span, context: Context) -> bool:
    """Whether a number could be how many there are: the verb counts heads, and the line has not yet."""
    takes_copies = context.verb and any(isinstance(param.kind, Copies) for param in context.verb.params)
    rest = span.words
    is_given = "copies" in context.args or any(
        Copies().starts(rest.after(index), context) for index in range(len(rest))
    )
    return bool(takes_copies) and not is_given and 0 < int(number) <= MOST_IN_A_BAND


def _with_fields(start: str, numbers: list[str], span: Span, context: Context) -> list[str]:
    """Return `start` and the numbers as hit points and then armour, or nothing if they cannot be those."""
    pack, language = context.pack, context.language
    defence = pack.term("ac") if pack.attack.against == "ac" else terms.ARMOUR
    fields = [terms.HIT_POINTS, defence][: len(numbers)] if pack.health else []
    later = [word.key or word.raw for word in span.words.ahead(len(span.words))]
    if len(fields) < len(numbers) or any(terms.match(word, fields) for word in later):
        return []
    pairs = (f"{field.spoken(language)}={number}" for field, number in zip(fields, numbers, strict=True))
    return [" ".join((start, *pairs))]
