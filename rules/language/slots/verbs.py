"""The slots that take a verb, what comes before one, or words that hold none."""

import re
from collections.abc import Iterator

from rules.language.references import is_a_rules_word
from rules.language.sayings import has_an_object, lists_in, verbs_begun_by, verbs_said_by
from rules.language.slots.names import several_names, the_stash
from rules.language.slots.slot import Match, taken_by, text_of
from rules.language.verb import Context
from rules.language.who import Who
from rules.language.words import Words, in_quotes
from rules.model import terms
from rules.model.text import is_slip_for

_BEFORE_A_VERB = terms.Term(
    *("will", "se", "is", "are", "now", "just", "also", "of"),
    *("le", "les", "está", "están", "ya", "ahora", "también", "de"),
)
_BEFORE_A_NOUN = terms.Term("the", "el", "del")  # `la` and `los` may also be pronouns
_MOST_BEFORE_A_VERB = 5
_MADE_BY_THEIR_OWN_VERB = ("clock", "place", "note", "weapon", "condition", "template", "track", "ability")


def own_verb(words: Words, context: Context) -> Iterator[Match]:
    """Take a word such as `clock`, in small letters, as the verb that makes one."""
    word = words.peek().raw.rstrip(":")
    verb = context.verbs.called(word)
    if word.islower() and verb and verb.term.en in _MADE_BY_THEIR_OWN_VERB:
        yield 1, verb.term.en


def a_verb(words: Words, context: Context) -> Iterator[Match]:
    """Take a word as each verb that it may stand for."""
    return ((1, verb.term.en) for verb in verbs_said_by(words.peek().raw, context))


def verb_start(words: Words, context: Context) -> Iterator[Match]:
    """Take a word that is no whole verb as each verb that it begins."""
    if not verbs_said_by(word := words.peek().raw, context):
        yield from ((1, verb.term.en) for verb in verbs_begun_by(word, context))


def lone_verb_start(words: Words, context: Context, *, is_shared: bool) -> Iterator[Match]:
    """Take a last word that begins one verb, or if `is_shared`, several, as `d` does."""
    begun = taken_by(verb_start, words, context) if len(words) == 1 else []
    if (len(begun) > 1) == is_shared:
        yield from begun


def before_a_verb(words: Words, context: Context) -> Iterator[Match]:
    """Take a few words up to a verb, without any such as `will` that only lead to it.

    A line that opens with a verb has none, unless that is also a name.
    """
    if verbs_said_by(words.peek().raw, context) and not Who().surely_starts(words, context):
        return
    for count in range(1, min(len(words), _MOST_BEFORE_A_VERB + 1)):
        # As in `17 to hit`, `+2 al daño` and `Ana para el ataque`.
        is_no_verb = terms.match(words.peek(count - 1).raw, (terms.TO, _BEFORE_A_NOUN))
        if verbs_said_by(words.peek(count).raw, context) and not is_no_verb:
            kept = [word.raw for word in words.ahead(count)]
            while len(kept) > 1 and _BEFORE_A_VERB.matches(kept[-1]):
                kept.pop()
            yield count, " ".join(kept)


def a_subject(words: Words, context: Context) -> Iterator[Match]:
    """Take the words before a verb, if they begin with names, as in `guard 2 takes 6`."""
    for count, text in taken_by(before_a_verb, words, context):
        is_spent = any(verb.term.en == "spend" for verb in verbs_said_by(words.peek(count).raw, context))
        stash = taken_by(the_stash, Words(text), context) if is_spent else []
        for length, names in stash or taken_by(several_names, Words(text), context):
            rest = Words(text).after(length).line
            if not rest.startswith("+"):  # `Ana +2 damage` is a bonus
                yield count, f"{names} {rest}".strip()


def preamble(words: Words, context: Context) -> Iterator[Match]:
    """Take the words before a verb, if they name nobody, as in `8 fire damage to Tom`."""
    for count, text in taken_by(before_a_verb, words, context):
        weighty = [word for word in text.split() if not terms.SMALL_WORDS.matches(word)]
        names = (word for word in weighty if Who().surely_starts(Words(word), context))
        names_nobody = all(is_a_rules_word(name, context.pack) for name in names)
        verbs = verbs_said_by(words.peek(count).raw, context)
        takes_any_words = any(param.kind.free_text for verb in verbs for param in verb.params[:1])
        if (
            weighty
            and names_nobody
            and not takes_any_words
            and not taken_by(several_names, Words(text), context)
        ):
            yield count, text


def verb_of_subject(words: Words, context: Context) -> Iterator[Match]:
    """Take a verb that is about those named before it. In `Ana kills Orc` it is about someone else.

    `save` is left out, as it is more often a roll than the verb that makes a template. So are the verbs of
    threads, whose words mean something else after a name, as in `Ana hecho polvo`.
    """
    for verb in verbs_said_by(words.peek().raw, context):
        is_left_out = verb.term.en in ("save", "todo", "done")
        if not is_left_out and (has_an_object(verb) or not _names_someone(words.after(1), context)):
            yield 1, verb.term.en


def _names_someone(words: Words, context: Context) -> bool:
    """Whether a character is named next, after any small words. Those are used up."""
    while words and terms.SMALL_WORDS.matches(words.peek().raw):
        words.pop()
    if not words:
        return False
    # A mark must not hide the name before it, as in `Ana heals Bo, 7 hp`. It may also be part of a name.
    clause = Words(re.split("[,:;.!?]", words.line[words.position :])[0])
    named = (id for start in (words, clause) if start for id in Who().first_of(start, context))
    return any(id not in context.scene.places for id in named)


def verb_lacking_names(words: Words, context: Context) -> Iterator[Match]:
    """Take a verb whose names do not come next, as in `damage 8 to Bea`. A target is never moved forward."""
    verb, rest = context.verbs.called(words.peek().raw), words.after(1)
    if verb and rest and lists_in(verb) and not taken_by(several_names, rest, context):
        is_target_first = lists_in(verb) > 1 and terms.TO.matches(rest.peek().raw)
        if not is_target_first:
            yield 1, verb.term.en


def no_command(words: Words, context: Context) -> Iterator[Match]:
    """Take all the words, in quotes, unless they begin with a verb."""
    if not verbs_said_by(words.peek().raw, context):
        yield len(words), in_quotes(text_of(words, len(words)))


def prose(words: Words, context: Context) -> Iterator[Match]:
    """Take all the words, in quotes, unless they look like a command gone wrong."""
    spellings = (spelling for verb in context.verbs for spelling in verb.term.spellings)
    could_follow_a_verb = len(words) == 1 or taken_by(several_names, words.after(1), context)
    looks_like_a_command = (
        any(letter.isdigit() for letter in text_of(words, len(words)))
        or Who().surely_starts(words, context)
        or (could_follow_a_verb and any(is_slip_for(words.peek().raw, spelling) for spelling in spellings))
    )
    if not looks_like_a_command:
        yield from no_command(words, context)
