"""Finds the spots at which a refused line may be untidy: a stray comma or small word, or a list's gap."""

from collections.abc import Callable, Iterator

from rules.language.numbers import looks_like_amount
from rules.language.references import is_a_rules_word
from rules.language.sayings import lists_in, verbs_said_by
from rules.language.verb import Context, Mention
from rules.language.who import Who, members, starts_with_and
from rules.language.words import Word, Words
from rules.model import terms

Spots = Iterator[tuple[int, int]]  # where each starts and ends in the line, the likeliest first

_LOOK_BACK = 4  # words before the one that was refused
_PUNCTUATION = (",", ":", ";", ".")


def _strays(line: str, refused_at: int, context: Context) -> Spots:
    """Yield the punctuation and small words at the refused word, or close to it."""
    words = Words(line)
    every = words.ahead(len(words))
    reached = sum(word.start <= refused_at for word in every)
    for index in reversed(range(max(0, reached - _LOOK_BACK), reached)):
        word, following = every[index], every[index + 1 : index + 2]
        if word.raw.endswith(_PUNCTUATION):
            yield word.end - 1, word.end
        elif (index == 1 and _marks_a_target(word, every[0].raw, context)) or _sets_names_apart(
            word, line, context
        ):
            continue
        elif index and _can_be_left_out(word, following):
            yield word.start, word.end
    for word in every[reached : reached + 1]:  # it may end a phrase, as in `sneak attack, advantage`
        if word.raw.endswith(",") and word.raw[:-1].isalpha():
            yield word.end - 1, word.end


def _can_be_left_out(word: Word, following: list[Word]) -> bool:
    """Whether a word is small and adds nothing. The `to` of `heal Ana to 20` does add something."""
    if terms.PLACING_WORDS.matches(word.raw):
        return not any(map(looks_like_amount, following))
    return terms.SMALL_WORDS.matches(word.raw)


def _sets_names_apart(word: Word, line: str, context: Context) -> bool:
    """Whether a word such as `by` stands between two names, which would be one list without it."""
    lists = [mention for mention in context.mentions if isinstance(mention.kind, Who)]
    verbs = verbs_said_by(line.split()[0], context)
    if not lists or lists[-1].end != word.start or any(lists_in(verb) > 1 for verb in verbs):
        return False
    rest = Words(line[word.end :])
    while rest and terms.SMALL_WORDS.matches(rest.peek().raw):
        rest.pop()
    named = Who().first_of(rest, context) if rest and Who().surely_starts(rest, context) else ()
    return not terms.AND.matches(word.raw) and any(id not in context.scene.places for id in named)


def _marks_a_target(word: Word, verb_word: str, context: Context) -> bool:
    """Whether a word says that the next name is the target, as the `a` of `ataca a Ana el orco` does."""
    return terms.TO.matches(word.raw) and any(
        lists_in(verb) > 1 for verb in verbs_said_by(verb_word, context)
    )


def _gaps_in_lists(line: str, refused_at: int, context: Context) -> Spots:
    """Yield each `and`, or bare space, that stands between names where a comma belongs."""
    lists = [mention for mention in context.mentions if isinstance(mention.kind, Who)]
    for mention in reversed(lists):
        typed, rest = line[mention.start : mention.end].rstrip(), Words(line[mention.end :])
        if not rest or terms.SMALL_WORDS.matches(typed):  # `a` is seldom Ana, and `all guards` is no list
            continue
        if any(Who().starts_only_by_chance(words, context) for words in (Words(typed), rest)):
            continue
        if starts_with_and(rest):
            yield mention.end, mention.end + len(rest.peek().raw)
        elif _is_listed_with(mention, rest, context, has_sides=len(lists) > 1):
            yield mention.end - 1, mention.end


def _is_listed_with(mention: Mention, rest: Words, context: Context, *, has_sides: bool) -> bool:
    """Whether the next words name more people for the same list.

    Where a verb has two lists, as in `attack g1 g2 Ana`, their sides tell where the first one ends.
    """
    scene, trial = context.scene, Context(context.scene, numbers_name=True)
    if terms.SMALL_WORDS.matches(rest.peek().raw) or not Who().starts(rest, trial):
        return False
    if is_a_rules_word(rest.peek().raw, context.pack) and not Who().runs_on(rest, context):
        return False
    following = Who().first_of(rest, trial)
    if not all(id in scene.cast for id in (*mention.value, *following)):
        return False
    sides = {character.is_on_players_side for character in members(scene, (*mention.value, *following))}
    return bool(following) and (len(sides) == 1 or not has_sides)


# By their names in a pattern. Each is given the context as the refused reading left it.
UNTIDY_SPOTS: dict[str, Callable[[str, int, Context], Spots]] = {
    "gap-in-a-list": _gaps_in_lists,
    "stray": _strays,
}
