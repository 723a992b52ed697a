"""A save as a GM says it, with no equals signs: `wis 15`, `wis save dc 15`, `dc 15 wis`."""

from typing import Any

from rules.language.durations import length_ahead
from rules.language.kinds import Either
from rules.language.params import OPTIONS, SAVE, PackNumber
from rules.language.traits import TraitName
from rules.language.verb import Context, Param, Verb
from rules.language.words import Word, Words
from rules.model import terms
from rules.model.records import replace
from rules.model.terms import Term
from rules.packs.sheet import spelling_of

_SAVING = Term(*SAVE.term.spellings, *terms.SAVING_THROW.spellings, "tirada de salvación")
ENDS_IT = Term("ends", "termina", "to end", "each turn", "cada turno")
HALVES_IT = Term(
    *("for half", "para mitad", "half", "halves", "for half damage", "mitad", "para la mitad"),
    *("half on a success", "half on success", "half on a save", "half on save", "half damage on a success"),
    *("half on a successful save", "mitad si salva", "mitad si la supera", "mitad si tiene éxito"),
)
_OF = Term("of", "de")


def target_of(context: Context) -> Param | None:
    """Return the verb's argument for the number that a save must reach, such as `dc`, if the game has one."""
    params = context.verb.params if context.verb else ()
    own = (param for param in params if isinstance(param.kind, PackNumber))
    return next(own, None) or next((param for param in params if param.name == f"{OPTIONS}difficulty"), None)


def is_a_target_next(words: Words, context: Context) -> bool:
    """Whether the next word is a bare number that a save could be asked to reach, and begins no length."""
    target = target_of(context)
    if not (words and target) or target.name in context.args:
        return False
    return words.peek().raw.isdecimal() and not length_ahead(words)


def _names_the_target(words: Words, context: Context) -> bool:
    """Whether the next word is the key of a save's target, as in `dc 15`, `dc=15` and `dc15`."""
    target = target_of(context)
    return bool(
        words and target and target.term.matches(words.peek().key or words.peek().raw.rstrip("0123456789"))
    )


def is_a_keyed_target_next(words: Words, context: Context) -> bool:
    """Whether the next words are the target of a save with its key, as `DC 15` and `dc15` are."""
    has_a_number = words.peek().raw[-1].isdigit() or (len(words) > 1 and words.peek(1).raw.isdecimal())
    return has_a_number and _names_the_target(words, context)


class SavingTrait(TraitName):
    """The trait of a save. Unless it follows an equals sign, its target may come next, as in `wis 15`."""

    def take(self, words: Words, context: Context) -> str:
        """Take a trait and return it, putting any target that follows into the arguments."""
        if words.line[: words.position].rstrip().endswith("="):
            return str(super().take(words, context))
        if len(words) > 1:
            words.pop_term(_OF)
        trait: str = super().take(words, context)
        words.pop_term(_SAVING)
        if (target := target_of(context)) and is_a_target_next(words, context):
            context.args[target.name] = target.kind.take(words, context)
        return trait

    def fits(self, word: Word, context: Context) -> bool:
        """Whether a word is the whole name of a trait that can be rolled. `for`, as in `for 3`, is not."""
        if word.quoted or terms.LASTING.matches(word.raw):
            return False
        return bool(spelling_of(context.pack, word.raw, self.offered(context)))

    def surely_starts(self, words: Words, context: Context) -> bool:
        """Whether the next word is a trait, or the next two are, as in `de fuerza`."""
        is_led = len(words) > 1 and words.spell_out(_OF)
        return super().surely_starts(words.after(1) if is_led else words, context)


class SaidSave(Either):
    """The save against a status or a blow. A trait needs no key if the words around it show it to be one."""

    def __init__(self, outcome: Term, *options: Term) -> None:
        super().__init__(SavingTrait(), *options)
        self.outcome = outcome  # words that may follow, and say only what the save does anyway

    def take(self, words: Words, context: Context) -> Any:
        """Take a save, with its target and any words for its outcome, and return its trait."""
        trait = super().take(words, context)
        if words and is_a_keyed_target_next(words, context) and words.after(2).spell_out(self.outcome):
            target = target_of(context)
            assert target
            words.pop()
            context.args[target.name] = target.kind.take(words, context)
        words.pop_term(self.outcome)
        return trait

    def starts(self, words: Words, context: Context) -> bool:
        """Whether the next word is a trait that has `save` or a target after it, or a target before it."""
        if not self.other.fits(words.peek(), context):
            return False
        target, rest = target_of(context), words.after(1)
        if target and target.name in context.args and "unless" not in context.args:
            return True
        return (
            bool(rest.spell_out(_SAVING))
            or _names_the_target(rest, context)
            or is_a_target_next(rest, context)
        )


def with_said_save(verb: Verb, outcome: Term = ENDS_IT) -> Verb:
    """Return a verb whose save may also be given as a GM says it, and whose `dc` may be `DC`."""
    params = []
    for param in verb.params:
        if param.term is SAVE.term:
            fixed_words = param.kind.options if isinstance(param.kind, Either) else ()
            params.append(replace(param, kind=SaidSave(outcome, *fixed_words), bare=True))
        else:
            params.append(replace(param, lower_case=False) if isinstance(param.kind, PackNumber) else param)
    return replace(verb, params=tuple(params))
