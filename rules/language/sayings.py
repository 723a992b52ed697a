"""Which verbs a word may stand for, besides its own: as another word for one, or as its start."""

from rules.language.kinds import main_kind
from rules.language.verb import Context, Verb
from rules.language.who import Who
from rules.language.words import Words
from rules.model.terms import QUALIFYING_WORDS, SMALL_WORDS, match
from rules.model.text import SHORTEST_START, fold


def verbs_said_by(word: str, context: Context) -> list[Verb]:
    """Return the verbs that a whole word may stand for, its own verb first."""
    word = word.removesuffix(":")
    own = context.verbs.called(word)
    others = context.phrasebook.verbs_by_word.get(fold(word), ())
    said = [verb for verb in context.verbs if verb.term.en in others and verb is not own] if others else []
    return [own, *said] if own else said


def verbs_begun_by(word: str, context: Context) -> list[Verb]:
    """Return the verbs that a word begins, in the GM's language or else the other.

    A name or a small word begins none: `ana` is not `añadir`, and `no` is not `nota`.
    """
    if not word or match(word, (SMALL_WORDS, QUALIFYING_WORDS)) or Who().surely_starts(Words(word), context):
        return []
    begun = [verb for verb in context.verbs if verb.term.starts_with(word) and not _is_rash(word, verb)]
    return [
        verb for verb in begun if fold(verb.term.spoken(context.language)).startswith(fold(word))
    ] or begun


def _is_rash(start: str, verb: Verb) -> bool:
    """Whether a start is too short for a verb that takes any text, which would make a command of any
    sentence.
    """
    return len(start) < SHORTEST_START and any(param.kind.free_text for param in verb.params[:1])


def lists_in(verb: Verb) -> int:
    """Return how many lists of names a verb takes by position."""
    return sum(isinstance(main_kind(param.kind), Who) and param.bare for param in verb.params)


def has_an_object(verb: Verb) -> bool:
    """Whether a verb's first list of names does it to its second. In `choke`, it is the other way round."""
    return lists_in(verb) > 1 and not verb.option("by")
