"""How the table's results are read from the line of an attack, as in `17 to hit, 9 damage`."""

from rules.language.directory import Directory
from rules.language.numbers import is_modifier, is_numeric, sign_of
from rules.language.phrases import SUCCESSES, pop_wording, word_before
from rules.language.results import TO_HIT, Results
from rules.language.verb import Context
from rules.language.who import Who, members, spell_names
from rules.language.words import Word, Words
from rules.mechanics.fights.planning import second_is_force
from rules.model import terms
from rules.model.messages import Refusal
from rules.model.results import TableResult
from rules.model.terms import Term
from rules.model.text import split_number

_FOR = Term("for", "por")
_BETWEEN = Term(*_FOR.spellings, *terms.AND.spellings)
# After one of these, a number is more likely the damage, or the number to reach, than the roll.
DOUBTFUL_LEADS = Term(*_FOR.spellings, "vs", "vs.", "versus", "against", "contra")


class CalledResults(Results):
    """The results of an attack's first blow: the roll to hit, and then any damage or roll of force."""

    def starts(self, words: Words, context: Context) -> bool:
        """Whether a result comes next. The number of `guard 2` is none, as it belongs to the name."""
        return not context.passed_over and self.fits(words.peek(), context)

    def fits(self, word: Word, context: Context) -> bool:
        """Whether a word is a result, or two with a comma. A number with a sign is a bonus instead."""
        return not (word.quoted or sign_of(word)) and super().fits(word, context)

    def take(self, words: Words, context: Context) -> tuple[TableResult, ...]:
        """Take one result or two, with any words that say what each is, and return them."""
        start, attack = words.position, context.pack.attack
        _check_is_the_roll(words, context)
        results = self.read(words.pop(), context)
        _pop_name_of_roll(words, attack.trait, context)
        if len(words) > 1 and _BETWEEN.matches(words.peek().raw) and is_numeric(words.peek(1)):
            words.pop()
        if words and is_numeric(words.peek()) and not sign_of(words.peek()):
            results += super().take(words, context)
        is_left_open = bool(words) and is_modifier(words.peek())  # `17 +2` may be a sum, or have a bonus
        words.drop(is_left_open)
        if is_left_open or len(results) > 2 or results[0].kind or any(later.verdict for later in results[1:]):
            raise Refusal(
                '"{word}" is not the results of one blow. Give the roll to hit, and then its damage.',
                word=words.line[start : words.position].strip(),
            )
        if len(results) == 2 and second_is_force(context.pack):
            if pop_wording(words, terms.POINTS):
                raise _damage_is_no_roll(results[1], context)
            _pop_name_of_roll(words, attack.force, context)
        elif len(results) == 2:
            pop_wording(words, terms.POINTS)
        return results


def _pop_name_of_roll(words: Words, trait: str, context: Context) -> None:
    """Take any words after a result that only say which roll it is, as in `3 successes of dexterity`."""
    if context.pack.has("pools"):
        pop_wording(words, SUCCESSES)
    pop_wording(words, TO_HIT)
    if trait:
        names = (trait, context.pack.spoken(trait, "es"))
        pop_wording(words, Term(*names, *(f"{lead} {name}" for lead in ("of", "de") for name in names)))


def _damage_line(amount: object, context: Context) -> list[str]:
    """Return the line that just deals this damage to the targets, or nothing if none has been named."""
    targets = context.args.get("targets")
    return [context.line("damage", Who().spell(targets, context), amount)] if targets else []


def _damage_is_no_roll(damage: TableResult, context: Context) -> Refusal:
    """Return the refusal of damage that is called out in a game that works it out from a roll."""
    return Refusal(
        "In this game the second result is the {trait:term} roll, not the damage. "
        "To deal {damage}, use `damage`.",
        trait=context.pack.attack.force,
        damage=damage.result,
        lines=_damage_line(damage.result, context),
    )


def _check_is_the_roll(words: Words, context: Context) -> None:
    """Refuse a first number that may be something else: the damage, or a part of the name before it."""
    number, before = words.peek(), word_before(words)
    if context.by_id or not is_numeric(number):
        return
    rest = words.line[number.start :]
    if DOUBTFUL_LEADS.matches(before.raw):
        damage = _damage_line(number.raw, context) if _FOR.matches(before.raw) else []
        raise Refusal(
            'After "{word}", it is not clear what {number} is. Write {lines:commands}.',
            word=before.raw,
            number=number.raw,
            lines=[*damage, words.line[: before.start] + rest],
        )
    named = context.mentions[-1] if context.mentions else None
    if named and named.end == number.start and not (before.quoted or before.raw[-1].isdigit()):
        scene, typed = context.scene, words.line[named.start : named.end].strip()
        people = members(scene, named.value)
        if Directory(scene).is_group(typed) and people:
            raise Refusal(
                "There is no {name}. If {number} is the roll, write {lines:commands}.",
                name=f"{split_number(people[0].name)[0]} {number.raw}",
                number=number.raw,
                lines=[f"{words.line[: named.start]}{spell_names(scene, people)} {rest}"],
            )
