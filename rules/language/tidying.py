"""Small repairs to a line that was refused: a stray comma, a small word, a list without its commas.

Each keeps every other word where it was.
"""

from collections.abc import Iterator

from rules.language.numbers import looks_like_amount
from rules.language.references import is_a_rules_word
from rules.language.sayings import lists_in, verbs_said_by
from rules.language.verb import Context, Mention
from rules.language.who import Who, members
from rules.language.words import Word, Words
from rules.model import terms

_LOOK_BACK = 4  # words before the one that was refused
_PUNCTUATION = (",", ":", ";", ".")


def tidied(line: str, refused_at: int, context: Context) -> Iterator[str]:
    """Lines with one repair each, the likeliest first. `context` is as the refused reading left it."""
    yield from _with_a_comma(line, context)
    words = Words(line)
    every = words.ahead(len(words))
    reached = sum(each.start <= refused_at for each in every)
    for at in reversed(range(max(0, reached - _LOOK_BACK), reached)):
        word, following = every[at], every[at + 1 : at + 2]
        if word.raw.endswith(_PUNCTUATION):
            yield _replaced(line, word.end - 1, word.end, "")
        elif (
            at
            and _can_be_left_out(word, following)
            and not (at == 1 and _marks_a_target(word, every[0].raw, context))
        ):
            yield _replaced(line, word.start, word.end, "")


def _replaced(line: str, start: int, end: int, text: str) -> str:
    return line[:start] + text.ljust(end - start) + line[end:]


def _can_be_left_out(word: Word, following: list[Word]) -> bool:
    """Not in `heal Ana to 20`, nor in `set Ana hp by 5`."""
    if terms.PLACING_WORDS.matches(word.raw):
        return not any(map(looks_like_amount, following))
    return terms.SMALL_WORDS.matches(word.raw)


def _marks_a_target(word: Word, verb: str, context: Context) -> bool:
    """In `ataca a Ana el orco`, Ana is not the one who attacks."""
    return terms.TO.matches(word.raw) and any(lists_in(each) > 1 for each in verbs_said_by(verb, context))


def _with_a_comma(line: str, context: Context) -> Iterator[str]:
    """For the `and`, or the bare space, that follows some names."""
    lists = [each for each in context.mentions if isinstance(each.kind, Who)]
    for mention in reversed(lists):
        typed, rest = line[mention.start : mention.end].rstrip(), Words(line[mention.end :])
        if not rest or terms.SMALL_WORDS.matches(typed):  # `a` is seldom Ana, and `all guards` is no list
            continue
        if terms.AND.matches(rest.peek().raw):
            yield _replaced(line, mention.end, mention.end + len(rest.peek().raw), ",")
        elif _is_listed_with(mention, rest, context, has_sides=len(lists) > 1):
            yield _replaced(line, mention.end - 1, mention.end, ",")


def _is_listed_with(mention: Mention, rest: Words, context: Context, *, has_sides: bool) -> bool:
    """Where a verb has two lists, as in `attack g1 g2 Ana`, their sides tell where the first one ends."""
    scene, trial = context.scene, Context(context.scene, numbers_name=True)
    if terms.SMALL_WORDS.matches(rest.peek().raw) or not Who().starts(rest, trial):
        return False
    if is_a_rules_word(rest.peek().raw, context.pack) and not Who().runs_on(rest, context):
        return False
    following = Who().first_of(rest, trial)
    if not all(id in scene.cast for id in (*mention.value, *following)):
        return False
    sides = {each.is_on_players_side for each in members(scene, (*mention.value, *following))}
    return bool(following) and (len(sides) == 1 or not has_sides)
