"""The kind of argument that holds a sheet's fields, and the list of their sorts."""

from collections.abc import Callable
from typing import Any

from rules.language.goods import countable_names
from rules.language.new_words import is_known, note_if_new
from rules.language.numbers import is_numeric, looks_like_amount
from rules.language.things import same_thing
from rules.language.verb import Context, WordSort
from rules.language.who import Who
from rules.language.words import Word, Words, has_open_quote, quote
from rules.mechanics.core.cast.fields import features, spells, traits
from rules.mechanics.core.cast.fields.classes import class_levels
from rules.mechanics.core.cast.fields.defences import defences
from rules.mechanics.core.cast.fields.field import (
    AND,
    END_OF_NAME,
    MARKS,
    Field,
    has_a_value_at,
    is_letters,
    is_mark,
    set_off_marks,
    starts_an_option,
)
from rules.mechanics.core.cast.fields.things import carried, spell_things
from rules.mechanics.core.cast.fields.weapon_figures import spell_weapon
from rules.mechanics.core.cast.fields.weapons import check_not_a_weapon, weapon
from rules.mechanics.core.cast.scores import (
    ABILITIES,
    CIRCUMSTANCES,
    IMMUNE,
    RESIST,
    THINGS,
    TRAITS,
    VULNERABLE,
    WEAPONS,
    ScorePairs,
    Scores,
    check_not_given,
)
from rules.model import limits, terms
from rules.model.messages import Refusal


def _starts_a_list(words: Words, context: Context) -> bool:
    """Whether the label of a list of spells or features comes next."""
    return bool(spells.label_length(words, context) or features.label_length(words, context))


def _ends_a_list(words: Words, context: Context) -> bool:
    """Whether another list or any other field comes next. A later list is not read, which would take long."""
    return _starts_a_list(words, context) or starts_a_field(words, context)


def _list(words: Words, context: Context) -> Field | None:
    """Find a list of spells or features, which ends where any other field begins."""
    return spells.spell_list(words, context, _ends_a_list) or features.feature_list(
        words, context, _ends_a_list
    )


# The first that finds a field has it. What none of them finds is left to the grammar, as a key and a value.
_SORTS: tuple[Callable[[Words, Context], Field | None], ...] = (
    _list,
    carried,
    traits.number_first,
    traits.run_together,
    traits.saves,
    traits.slots_by_level,
    traits.slots,
    class_levels,
    traits.rules_trait,
    defences,
    spells.lone_spell,
    features.feature,
    spells.spell_attack,
    weapon,
    traits.own_trait,
)
_COINED: dict[str, WordSort] = {TRAITS: "trait", WEAPONS: "weapon"}
_NO_PAIRS = (WEAPONS, THINGS, ABILITIES, CIRCUMSTANCES)


def field_ahead(words: Words, context: Context) -> Field | None:
    """Return the field that the next words give, unless it is one of the verb's options or a plain pair."""
    if words.peek().key is not None or words.starts_loose_assignment():
        return None
    return next(filter(None, (find(words, context) for find in _SORTS)), None)


def starts_a_field(words: Words, context: Context) -> bool:
    """Whether the next words are one of the verb's options, a word and its value, or any other field."""
    if words.peek().key is not None or has_a_value_at(words, 1) or starts_an_option(words, context):
        return True
    return bool(field_ahead(words, context))


class Fields(ScorePairs):
    """A sheet's fields as GMs write them, with or without punctuation between them."""

    def take_phrase(self, words: Words, context: Context, name: str) -> bool:
        """Take a mark, an `and` or a field that is no plain pair, and say whether there was one."""
        set_off_marks(words, context)
        if _starts_a_list(words, context):
            set_off_marks(words, context, len(words))
        if is_mark(words.peek()) or self._joins_fields(words, context):
            words.pop()
            return True
        if not (field := field_ahead(words, context)):
            return False
        words.drop(field.length)
        if field.refusal:
            raise field.refusal
        context.remarks += field.remarks
        if field.pair:
            key, value = quote(field.pair[0]), field.pair[1]
            if key == spells.ATTACK_BONUS and context.args.get(name, {}).get((TRAITS, key)) == value.raw:
                return True  # a spell's attack has given the same
            if terms.HIT_POINTS.matches(field.pair[0]):  # in quotes, `hit points` would be a trait
                key = key.strip('"').replace(" ", "")
            words.push(Word(f"{key}={value.raw}", value.start - len(key) - 1))
        for (table, entry), given in field.entries.items():
            scores = context.args.setdefault(name, {})
            if entry != spells.ATTACK_BONUS or scores.get((table, entry)) != given:
                check_not_given(table, entry, scores, context)
            scores[table, entry] = given
            if table == THINGS and not same_thing(entry, countable_names(context)):
                note_if_new("thing", entry, context)
            if table in _COINED and given is not None:
                note_if_new(_COINED[table], entry, context)
        return True

    def _joins_fields(self, words: Words, context: Context) -> bool:
        """Whether the next word is an `and` or a `with` that has a field after it."""
        if len(words) < 2 or not AND.matches(words.peek().raw) or has_a_value_at(words, 1):
            return False
        return starts_a_field(words.without(1), context)

    def take_pair(self, key: str, words: Words, context: Context, pairs: dict[Any, Any]) -> None:
        """Put one pair into `pairs`, unless its key is a weapon that the subject holds."""
        check_not_a_weapon(key, words, context)
        super().take_pair(key, words, context, pairs)

    def is_a_pair(self, words: Words, context: Context) -> bool:
        """Whether the next word is followed by a value, or is known to need one."""
        key, value = words.peek(), words.peek(1)
        if is_mark(value) or is_numeric(key) or not (key.quoted or set(key.raw).isdisjoint("()[]")):
            return False
        is_a_value = (
            looks_like_amount(value) or value.quoted or terms.match(value.raw, (terms.NONE, terms.TO))
        )
        is_a_defence = terms.match(key.text.partition(".")[0], (RESIST, VULNERABLE, IMMUNE))
        return bool(is_a_value or is_a_defence) or is_known("trait", key.text, context)

    def surely_starts(self, words: Words, context: Context) -> bool:
        """Whether the next words are a field, even where they could be part of a name."""
        if words.peek().raw == END_OF_NAME:
            return True
        ahead = words.without(0)
        set_off_marks(ahead, context)
        if ahead.peek() != words.peek() and starts_an_option(ahead, context):  # `hidden,` or `hp:5`
            return ahead.peek().raw.islower() or has_a_value_at(ahead, 1)
        try:
            field = field_ahead(ahead, context)
        except Refusal:  # it is a field, with a number that is out of range
            return True
        return bool(field and field.is_sure) or super().surely_starts(ahead, context)

    def end_subject(self, words: Words, context: Context) -> None:
        """Set off the first mark or colon that has a field after it, as in `Vorn: hp 28`."""
        for index, word in enumerate(words.ahead(min(limits.NAME_WORDS, len(words) - 1))):
            if has_open_quote(word.raw) or word.key is not None:
                return
            if index and self.surely_starts(words.without(index), context):  # the subject has ended already
                return
            if index and word.raw.startswith("(") and self._open_bracket(words, index, context):
                return
            if word.raw.endswith((*MARKS, ":")) and self._starts_after_a_mark(words, index, context):
                subject = [words.pop() for _ in range(index + 1)]
                subject[-1:] = [Word(word.raw[:-1], word.start), Word(END_OF_NAME, word.end - 1)]
                for piece in reversed(subject):
                    if piece.raw:
                        words.push(piece)
                return

    def _open_bracket(self, words: Words, index: int, context: Context) -> bool:
        """Drop a bracket that holds all the fields, as in `Thug (hp 6, club 2)`, and say if there was one."""
        every = words.ahead(len(words))
        first, last = every[index], every[-1]
        closed = last.raw.rstrip(".")
        if not closed.endswith(")") or any(has_open_quote(word.raw) for word in every):
            return False
        inside = [Word(first.raw[1:], first.start + 1), *every[index + 1 : -1], Word(closed[:-1], last.start)]
        inside = [word for word in inside if word.raw]
        fields = Words(words.line, inside[::-1])
        if not (fields and (starts_an_option(fields, context) or self.surely_starts(fields, context))):
            return False
        words.drop(len(every))
        for word in reversed([*every[:index], Word(END_OF_NAME, first.start), *inside]):
            words.push(word)
        return True

    def _starts_after_a_mark(self, words: Words, index: int, context: Context) -> bool:
        """Whether a field follows the mark that ends the word at an index."""
        rest, first = words.without(index + 1), words.peek(index + 1)
        if not index and is_mark(words.peek()):
            return False
        if words.peek(index).raw.endswith(":") and has_a_value_at(rest, 0):  # as in `hp: 5`
            return bool(traits.number_first(rest, context))
        if not (context.verb and context.verb.params[0].kind.free_text):
            if Who().starts(rest, Context(context.scene)):  # the list of names goes on
                return False
        elif is_letters(first) and first.raw.islower() and has_a_value_at(rest, 1):
            return True
        is_an_option = starts_an_option(rest, context) and (first.raw.islower() or has_a_value_at(rest, 1))
        return first.key is not None or is_an_option or self.surely_starts(rest, context)

    def spell(self, value: Scores, context: Context) -> str:
        """Return the fields as they are typed, with the weapons and then the lists last."""
        pairs = {key: given for key, given in value.items() if key[0] not in _NO_PAIRS}
        weapons = [
            spell_weapon(name, arming, context) for (table, name), arming in value.items() if table == WEAPONS
        ]
        lists = (
            spell(value, context) for spell in (features.spell_features, spells.spell_spells, spell_things)
        )
        return " ".join(filter(None, (super().spell(pairs, context), *weapons, *lists))).removesuffix(";")
