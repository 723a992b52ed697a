"""How the name of a condition is read, and what may follow it."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from rules.language.durations import length_ahead
from rules.language.names import Label, Span
from rules.language.numbers import Shift, is_modifier, is_numeric, looks_like_amount, sign_of, take_shift
from rules.language.references import names_something_besides_hp, subjects
from rules.language.traits import TraitName
from rules.language.verb import Context, Pairs
from rules.language.who import Who, members, spell_names
from rules.language.words import Word, Words, in_quotes, quote
from rules.model import limits, terms
from rules.model.messages import Refusal, does_not_fit, unclear
from rules.model.pack import Pack
from rules.model.state import Character
from rules.model.text import SHORTEST_START, begins, check_name, closest
from rules.model.time import turns_left
from rules.packs.influence import turns_on_its_keeper
from rules.packs.sheet import spelling_of

_CHANGE = re.compile(r"(.+)([-+])([0-9]+)")
_UNTIL_A_TURN = re.compile(
    r"(?:until|till|til) +(?:the +)?(?:(?P<edge>end|start|beginning) +of +)?"
    r"(?:(?:his|her|their|its|the) +|(?P<whose>.+?)['’]s +)?(?:next +)?turn\b"
    r"|hasta +(?:(?:el +)?(?P<borde>fin|final|inicio|principio|comienzo) +del? +)?(?:(?:su|el) +)?"
    r"(?:(?:pr[oó]ximo|siguiente) +)?turno\b(?: +de +(?P<quien>.+))?"
)


def names_among(characters: Iterable[Character]) -> list[str]:
    """Return the names of the conditions that any of the characters bears, each once."""
    return list({name: None for character in characters for name in character.bearing("condition")})


def answers_to(pack: Pack, condition: str, name: str) -> bool:
    """Whether a name means this condition, as `harm` means `harm (leg)` too."""
    return bool(pack.find(name, [condition, pack.kind_of(condition)]))


def _ends_in_a_group(name: str, number: str, context: Context) -> bool:
    """Whether a name ends in a group to which the number after it belongs, as in `grappled by goblin 2`."""
    *before, group = name.split()
    is_led = bool(before) and terms.SMALL_WORDS.matches(before[-1]) and number.isdecimal()
    return is_led and Who().surely_starts(Words(group + number), context)


def _without_its_keeper(name: str, context: Context) -> str:
    """Return `grappled` for `grappled by Orc`, and set `by`, in a game where it matters who grapples."""
    first, *rest = name.split()
    keeper = " ".join(rest[1:])
    if keeper and rest[0] in ("by", "por") and turns_on_its_keeper(context.pack.condition(first)):
        with suppress(Refusal):  # as for `grappled by vines`
            context.args["by"] = Who().read_whole(keeper, context)
            return first
    return name


class ConditionName(Label):
    """The name of a condition. The start of one that is `known` is a shorthand for it."""

    def __init__(self, known: Callable[[Context], Iterable[str]]) -> None:
        self.known = known

    def take(self, words: Words, context: Context) -> str:
        """Take a condition's name and return it, pointing out when it only begins one known condition."""
        word, name = words.peek(), super().take(words, context)
        if word.quoted or context.by_id or len(name) < SHORTEST_START:
            return name
        known = list(dict.fromkeys(self.known(context)))
        begun = [condition for condition in known if begins(condition, name)]
        if len(set(map(context.pack.english, begun))) == 1 and not context.pack.find(name, known):
            context.point_out("begun-condition", words, word.start, self.spell(begun[0], context))
        return name

    def choices(self, context: Context) -> Iterable[str]:
        """Return the names of the known conditions, quoted if need be."""
        return map(quote, self.known(context))


class GivenCondition(ConditionName):
    """The name of a condition to give, with what may follow it: `until her next turn`, a level or a signed
    number.
    """

    def ends(self, words: Words, context: Context) -> bool:
        """Return whether the name ends here, as it also does before `until her next turn` or the like."""
        return bool(_UNTIL_A_TURN.match(words.line, words.position)) or super().ends(words, context)

    def take(self, words: Words, context: Context) -> str:
        """Take a condition's name and return it, putting any end, level or added turns into the arguments."""
        start, is_quoted = words.position, words.peek().quoted
        name = super().take(words, context)
        if words and not context.by_id and _ends_in_a_group(name, words.peek().raw, context):
            name = check_name(f"{name} {words.pop().raw}")
        if not (is_quoted or context.by_id):
            name = _without_its_keeper(name, context)
        is_signed = bool(words) and sign_of(words.peek()) in ("+", "-") and looks_like_amount(words.peek())
        if until := _UNTIL_A_TURN.match(words.line, words.position):
            while words and words.position < until.end():
                words.pop()
            is_end = (until["edge"] or until["borde"]) in ("end", "fin", "final")
            whose = until["whose"] or until["quien"]
            ids = Who().read_whole(whose, context) if whose else context.args["who"]
            context.args["through" if is_end else "until"] = ids
        elif (
            context.pack.condition(name).levels
            and words
            and is_numeric(words.peek())
            and not length_ahead(words)
        ):
            assert context.verb
            level = context.verb.option("level")
            assert level
            context.args[level.name] = level.kind.take(words, context)
        elif is_signed and not (is_quoted or context.by_id) and self._ends_in_a_trait(name, context):
            label, _, trait = name.rpartition(" ")
            word = words.pop()
            change = f"{quote(label)} {trait}{sign_of(word)}={word.raw[1:]}"
            raise unclear(
                words.with_instead(start, f"{quote(name)} {word.raw}"),
                words.with_instead(start, change),
            )
        elif is_signed and self._is_running(name, context):
            self._take_more_turns(words, context)
        elif is_signed and not is_modifier(words.peek()):
            whole = in_quotes(f"{name} {words.pop().raw}")
            raise Refusal(
                "A condition's bonus is a whole number. To be reminded of dice, write {lines:commands}.",
                lines=[words.with_instead(start, whole)],
            )
        return name

    def check(self, name: str, span: Span, context: Context) -> None:
        """Refuse a name that hides a rule, or is likely two conditions, as `prone and stunned` is."""
        super().check(name, span, context)
        first, *rest = name.split()
        self._check_nothing_is_lost(name, span, context)
        known = [*self.known(context), *terms.EVERYDAY_CONDITIONS]
        if (
            len(rest) == 2
            and terms.AND.matches(rest[0])
            and all(context.pack.find(condition, known) for condition in (first, rest[1]))
        ):
            raise unclear(span.as_line(in_quotes(name)), span.as_line(first))

    def _check_nothing_is_lost(self, name: str, span: Span, context: Context) -> None:
        """Refuse `paralyzed by Bo` and `shield ac+5`, which as mere names would do nothing."""
        first, *rest = name.split()
        rule, keeper = context.pack.condition(first), " ".join(rest[1:])
        is_kept_up = bool(keeper) and rest[0] in ("by", "por") and Who().first_of(Words(keeper), context)
        if is_kept_up and (rule.on or rule.idle) and not turns_on_its_keeper(rule):
            meant = f"{first} {rest[0]}={spell_names(context.scene, members(context.scene, is_kept_up))}"
            raise unclear(span.as_line(in_quotes(name)), span.as_line(meant))
        if (change := _CHANGE.fullmatch(name)) and self._ends_in_a_trait(change[1], context):
            meant = f"{change[1]}{change[2]}={change[3]}"
            raise unclear(span.as_line(in_quotes(name)), span.as_line(meant))

    def _ends_in_a_trait(self, name: str, context: Context) -> bool:
        """Whether a name of several words ends in a trait of its bearer's, as `shield ac` does."""
        last = name.rpartition(" ")[2]
        is_a_trait = any(spelling_of(context.pack, last, subject.traits) for subject in subjects(context))
        return last != name and is_a_trait

    def _is_running(self, name: str, context: Context) -> bool:
        """Whether any of those whom the line names already has this condition, for a limited time."""
        theirs = (subject.bearing("condition") for subject in subjects(context))
        return any(
            turns_left(conditions[found].lasts, 1)
            for conditions in theirs
            if (found := context.pack.find(name, conditions))
        )

    def _take_more_turns(self, words: Words, context: Context) -> None:
        """Take a signed number as a change to the turns left.

        Without the word `turns` it might be a bonus, and is refused.
        """
        assert context.verb
        word, turns = words.peek(), context.verb.option("turns")
        bonus = context.verb.option("bonus")
        assert turns and bonus
        context.args[turns.name] = turns.kind.take(words, context)
        if not (words.pop_term(turns.unit) or context.by_id):
            keys = (param.term.spoken(context.language) for param in (turns, bonus))
            raise unclear(*(words.with_instead(word.start, f"{key}={word.raw}") for key in keys))


class ClearedCondition(ConditionName):
    """The name of a condition to end. One that nobody has now is pointed out as a likely slip."""

    def take(self, words: Words, context: Context) -> str:
        """Take a condition's name and return it, pointing out the nearest if the subjects do not have it."""
        start, name = words.position, super().take(words, context)
        theirs = list(self.known(context))
        is_theirs = any(answers_to(context.pack, conditions, name) for conditions in theirs)
        if not (is_theirs or context.lead_in or context.by_id):
            near = [quote(condition) for condition in closest(name, theirs)]
            refusal = Refusal(
                'There is no "{word}" to end (conditions: {names:terms}).',
                word=name,
                names=theirs,
                lines=[words.with_instead(start, condition) for condition in near],
            )
            context.point_out("absent-condition", words, start, *near, refusal=refusal)
        return name


class TraitChanges(Pairs):
    """The changes that a condition makes to traits while it lasts, as in `ac+=5`."""

    def take_pair(self, key: str, words: Words, context: Context, pairs: dict[Any, Any]) -> None:
        """Put a signed change to one trait into `pairs`, refusing a plain value or a change to hit points."""
        if not sign_of(words.peek()):
            options = (
                [param.term.spoken(context.language) for param in context.verb.params if param.keyed]
                if context.verb
                else []
            )
            if len(near := closest(key, options)) < len(options):
                raise does_not_fit(key, near)
            raise Refusal(
                '"{word}" does not fit here. To change a trait, add to it, as in `{word}+=2`.', word=key
            )
        is_armour = terms.ARMOUR.matches(key) and context.pack.has("armour")
        if terms.MAX_HP.matches(key) and context.pack.health:
            trait = terms.MAX_HP.en
        else:
            trait = terms.ARMOUR.en if is_armour else TraitName().read(Word(quote(key), 0), context)
        if spelling_of(context.pack, trait, pairs):
            raise Refusal("{key} is given twice. Keep one.", key=key)
        if terms.POINTS.matches(key) and not names_something_besides_hp(key, context):
            raise Refusal(
                "A condition cannot change hit points or damage. `max_hp+=5` raises the maximum, "
                "and `temp` gives hit points for a while."
            )
        pairs[trait] = take_shift(words, context, -limits.COUNT, limits.COUNT)

    def holds(self, key: str, context: Context) -> bool:
        """Return False, as a key is never taken for a change just because the subject has that trait."""
        return False

    def knows(self, key: str, value: Word, context: Context) -> bool:
        """Return False, as `key value` with no equals sign is never surely a change to a trait."""
        return False

    def spell(self, value: dict[str, Shift], context: Context) -> str:
        """Return the changes as they are typed, such as `ac+=5`."""
        return " ".join(TraitName().spell(trait, context) + str(shift) for trait, shift in value.items())

    def usage(self, language: str) -> str:
        """Return `X+=N`, the form of a change in a usage line."""
        return "X+=N"
