"""How `condition` reads its condition, and what may follow that with no key."""

import re
from typing import Any

from rules.dice.bonus_dice import read_bonus_dice, spell_bonus_dice
from rules.dice.checks import takes_bonus_dice
from rules.language.durations import length_ahead
from rules.language.names import Span, leads
from rules.language.new_words import note_if_new
from rules.language.numbers import Shift, is_modifier, is_numeric, looks_like_amount, sign_of, take_shift
from rules.language.phrases import Bonus
from rules.language.references import names_something_besides_hp, subjects
from rules.language.saves import is_a_keyed_target_next, is_a_target_next, target_of
from rules.language.traits import TraitName
from rules.language.verb import Context, Pairs, Param
from rules.language.who import Who
from rules.language.words import Word, Words, in_quotes, quote
from rules.mechanics.core.statuses.labels import (
    Labelled,
    check_label,
    in_brackets,
    is_a_lead,
    is_a_rules_condition,
    is_known_condition,
    labelled,
    read_label,
    with_its_end,
)
from rules.mechanics.core.statuses.naming import ConditionName, conditions_among
from rules.model import limits, terms
from rules.model.messages import Refusal, does_not_fit, unclear
from rules.model.terms import Term
from rules.model.text import check_name, closest
from rules.model.time import turns_left
from rules.packs.sheet import spelling_of

LEVEL = Term("level", "nivel", "lvl")

_LEVELS = Term("levels", "niveles", *LEVEL.spellings)
_LED = ("level", "unless")  # the options whose word, with no equals sign, ends a name
_CHANGE = re.compile(r"(.+)([-+])([0-9]+)")
_UNTIL_A_TURN = re.compile(
    r"(?:until|till|til) +(?:the +)?(?:(?P<edge>end|start|beginning) +of +)?"
    r"(?:(?:his|her|their|its|the) +|(?P<whose>.+?)['’]s +)?(?:next +)?turn\b"
    r"|hasta +(?:(?:el +)?(?P<borde>fin|final|inicio|principio|comienzo) +del? +)?(?:(?:su|el) +)?"
    r"(?:(?:pr[oó]ximo|siguiente) +)?turno\b(?: +de +(?P<quien>.+))?"
)


def _option(key: str, context: Context) -> Param:
    """Return an option of the verb that is being read, which must have it."""
    param = context.verb.option(key) if context.verb else None
    assert param
    return param


def _has_a_level_next(condition: str | Labelled, words: Words, context: Context) -> bool:
    """Whether a condition has levels, and the next words are one, as `2` and `level 2` are."""
    name = condition.condition if isinstance(condition, Labelled) else condition
    if not (words and context.pack.condition(name).levels):
        return False
    is_bare = is_numeric(words.peek()) and not length_ahead(words)
    return is_bare or leads(_option("level", context), words, context)


def _check_is_a_save(condition: str | Labelled, start: int, words: Words, context: Context) -> None:
    """Refuse a trait and a bare number after a condition, if they may well be something else than its save.

    The trait may end the name, as in `giant strength 10`. A number that is too low to be a target may be
    a change to the trait.
    """
    save, target = _option("save", context), target_of(context)
    if not (target and len(words) > 1 and save.kind.starts(words, context)):
        return
    if not is_a_target_next(words.after(1), context):
        return
    trait, number = words.peek().raw, words.peek(1).raw
    is_closed = str(condition).endswith(")") or is_known_condition(str(condition), context)
    may_end_the_name = not (is_closed or terms.match(trait, terms.SIX_SCORES.values()))
    usual = context.pack.usual_options.get(target.term.en, 0)
    if may_end_the_name or 2 * int(number[:9]) < usual:
        typed = words.line[start : words.position].strip()
        words.drop(2)
        if isinstance(condition, Labelled):
            whole = Labelled(condition.condition, f"{condition.label} {trait}").spelt(context.pack)
        else:
            whole = in_quotes(f"{condition} {trait}")
        keys = (param.term.spoken(context.language) for param in (save, target))
        as_a_save = " ".join(f"{key}={value}" for key, value in zip(keys, (trait, number), strict=True))
        raise unclear(
            *(words.with_instead(start, text) for text in (f"{whole} {number}", f"{typed} {as_a_save}"))
        )


def _take_until(until: re.Match[str], words: Words, context: Context) -> None:
    """Take the words of `until her next turn` or the like, and put whose turn it is into the arguments."""
    while words and words.position < until.end():
        words.pop()
    is_end = (until["edge"] or until["borde"]) in ("end", "fin", "final")
    whose = until["whose"] or until["quien"]
    ids = Who().read_whole(whose, context) if whose else context.args["who"]
    context.args["through" if is_end else "until"] = ids


def _is_signed_dice(word: Word) -> bool:
    """Whether a word is an amount with a sign that is not just a number, as `+1d4` is."""
    return sign_of(word) in ("+", "-") and looks_like_amount(word) and not is_modifier(word)


def _has_bonus_dice(context: Context) -> bool:
    """Whether any of the game's rolls can take dice as a bonus."""
    return any(map(takes_bonus_dice, context.pack.rolls.values()))


class BonusOrDice(Bonus):
    """A condition's bonus: a whole number, or dice such as `+1d4`, whose value is that text."""

    def take(self, words: Words, context: Context) -> Any:
        """Take and return a number, or dice in a game whose rolls can take them."""
        word = words.peek()
        if _has_bonus_dice(context) and looks_like_amount(word) and "d" in word.raw.lower():
            return spell_bonus_dice(read_bonus_dice(words.pop().raw))
        return super().take(words, context)

    def surely_starts(self, words: Words, context: Context) -> bool:
        """Whether the next word is a number or dice with a sign."""
        return _is_signed_dice(words.peek()) or super().surely_starts(words, context)


class GivenCondition(ConditionName):
    """The name of a condition to give, with what may follow it: a label, `until her next turn`, a level or a
    signed number. Its value is a name, or `Labelled`.
    """

    def ends(self, words: Words, context: Context) -> bool:
        """Return whether the name ends here, as it also does at a save, a level or `until her next turn`."""
        word = words.peek()
        if _UNTIL_A_TURN.match(words.line, words.position) or super().ends(words, context):
            return True
        if word.raw.islower() and any(leads(_option(key, context), words, context) for key in _LED):
            return True
        if context.by_id:
            return False
        # A trait with a capital is part of the name, as in `Giant Strength 10`, but not one like `Wis`.
        is_a_title = word.raw.istitle() and not terms.match(word.raw, terms.SIX_SCORES.values())
        is_a_save = not is_a_title and _option("save", context).kind.starts(words, context)
        return is_a_save or is_a_keyed_target_next(words, context)

    def take(self, words: Words, context: Context) -> Any:
        """Take a condition with any label, putting any end, level or added turns into the arguments."""
        start, is_quoted = words.position, words.peek().quoted
        condition = self._take_labelled(words, context)
        if _has_a_level_next(condition, words, context):
            level = _option("level", context)
            words.pop_term(LEVEL)
            context.args[level.name] = level.kind.take(words, context)
            if len(words) < 2 or not is_numeric(words.peek(1)):
                words.pop_term(_LEVELS)
            if isinstance(condition, str) and "(" not in condition:
                condition = self._take_label_of_a_level(condition, start, words, context)
        if isinstance(condition, str) and not context.pack.kind_of(condition):
            note_if_new(self.coins, condition, context)
        if not (is_quoted or context.by_id):
            _check_is_a_save(condition, start, words, context)
        if until := _UNTIL_A_TURN.match(words.line, words.position):
            _take_until(until, words, context)
        elif words and sign_of(words.peek()) in ("+", "-") and looks_like_amount(words.peek()):
            self._take_signed(condition, start, words, context)
        return condition

    def spell(self, value: str | Labelled, context: Context) -> str:
        """Return a name as it is typed, or a condition and its label."""
        if isinstance(value, Labelled):
            return value.spelt(context.pack)
        return in_quotes(value) if "(" in value else super().spell(value, context)

    def _take_labelled(self, words: Words, context: Context) -> str | Labelled:
        """Take a name, or a known condition and its label. A stored command has a label only in quotes."""
        start, is_quoted = words.position, words.peek().quoted
        name = self.take_words(words, context)
        if words and words.peek().quoted and words.peek().key is None:
            head, _, lead = name.rpartition(" ")
            if is_quoted or is_known_condition(name, context):
                return labelled(name, words.pop().text, context.pack)
            if is_a_lead(lead) and head and is_known_condition(head, context):
                return labelled(head, f"{lead} {words.pop().text}", context.pack)
        if is_quoted or context.by_id:
            return name
        self._check_nothing_is_lost(name, start, words, context)
        return read_label(name, Span(words, start), context)

    def _take_label_of_a_level(self, name: str, start: int, words: Words, context: Context) -> str | Labelled:
        """Take any words after a level, as in `harm 2 broken leg`, and return the labelled condition."""
        is_in_quotes = bool(words) and words.peek().quoted and words.peek().key is None
        if not words or context.by_id or (self.ends(words, context) and not is_in_quotes):
            return name
        before = words.line[start : words.position].strip()
        label = check_name(words.pop().text)
        while words and not is_in_quotes and not self.ends(words, context):
            label = check_name(f"{label} {words.pop().text}")
        if not is_in_quotes:
            label = with_its_end(label, words, context)
            check_label(before, label, Span(words, start), context)
        return labelled(name, in_brackets(label), context.pack)

    def _take_signed(self, condition: str | Labelled, start: int, words: Words, context: Context) -> None:
        """Take a signed number that adds to the turns left, or dice that are a bonus.

        A number that is a bonus is left where it is. Dice are refused if the game's rolls cannot take them.
        """
        is_dice = _is_signed_dice(words.peek()) and _has_bonus_dice(context)
        unit = _option("turns", context).unit
        is_turns = bool(unit and words.after(1).spell_out(unit))
        name = condition.condition if isinstance(condition, Labelled) else condition
        gives_dice = is_dice and not is_turns and bool(context.by_id or context.pack.condition(name).dice)
        if self._is_running(str(condition), context) and not gives_dice:
            self._take_more_turns(words, context)
        elif is_dice and not is_turns:
            bonus = _option("bonus", context)
            context.args[bonus.name] = bonus.kind.take(words, context)
        elif not is_modifier(words.peek()):
            dice = words.pop().raw
            if is_a_rules_condition(str(condition), context.pack):
                condition = Labelled(str(condition), dice)
            elif isinstance(condition, Labelled):
                condition = Labelled(condition.condition, f"{condition.label} {dice}")
            else:
                condition = f"{condition} {dice}"
            raise Refusal(
                "A condition's bonus is a whole number. To be reminded of dice, write {lines:commands}.",
                lines=[words.with_instead(start, self.spell(condition, context))],
            )

    def check(self, name: str, span: Span, context: Context) -> None:
        """Refuse a name that is likely two conditions, as `prone and stunned` is."""
        super().check(name.partition("(")[0].strip() or name, span, context)
        first, *rest = name.split()
        is_a_pair = len(rest) == 2 and terms.AND.matches(rest[0])
        if is_a_pair and all(is_known_condition(condition, context) for condition in (first, rest[1])):
            raise unclear(span.as_line(in_quotes(name)), span.as_line(first))

    def _check_nothing_is_lost(self, name: str, start: int, words: Words, context: Context) -> None:
        """Refuse `shield ac+5`, `shield ac +5` and `shield ac 5`, which as names would change no trait."""
        if (change := _CHANGE.fullmatch(name)) and self._ends_in_a_trait(change[1], context):
            meant = f"{change[1]}{change[2]}={change[3]}"
            raise unclear(words.with_instead(start, in_quotes(name)), words.with_instead(start, meant))
        if not (words and looks_like_amount(words.peek()) and " " in name):
            return
        sign = sign_of(words.peek())
        is_armour_class = terms.ARMOUR_CLASS.matches(name.split()[-1]) and not (sign or length_ahead(words))
        if is_armour_class or (sign in ("+", "-") and self._ends_in_a_trait(name, context)):
            amount = words.pop().raw
            raise unclear(
                words.with_instead(start, f"{quote(name)} {amount}"),
                words.with_instead(start, f"{name}{sign or '+'}={amount[len(sign) :]}"),
            )

    def _ends_in_a_trait(self, name: str, context: Context) -> bool:
        """Whether a name of several words ends in a trait of its bearer's, as `shield ac` does."""
        last = name.rpartition(" ")[2]
        is_a_trait = any(spelling_of(context.pack, last, subject.traits) for subject in subjects(context))
        return last != name and is_a_trait

    def _is_running(self, name: str, context: Context) -> bool:
        """Whether any of those whom the line names already has this condition, for a limited time."""
        return any(
            turns_left(condition.lasts, 1)
            for condition in conditions_among(subjects(context))
            if context.pack.find(name, [condition.name, condition.known_as])
        )

    def _take_more_turns(self, words: Words, context: Context) -> None:
        """Take a signed number as a change to the turns left.

        Without the word `turns` it might be a bonus, and is refused.
        """
        word, turns, bonus = words.peek(), _option("turns", context), _option("bonus", context)
        context.args[turns.name] = turns.kind.take(words, context)
        if not (words.pop_term(turns.unit) or context.by_id):
            keys = (param.term.spoken(context.language) for param in (turns, bonus))
            raise unclear(*(words.with_instead(word.start, f"{key}={word.raw}") for key in keys))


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
