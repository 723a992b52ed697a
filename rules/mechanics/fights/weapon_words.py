"""How a weapon, its bearers and its damage are read."""

import re
from collections.abc import Iterable
from typing import Any

from rules.dice.amounts import Amount
from rules.dice.notation import read_amount
from rules.language.names import Label, Name, Span
from rules.language.numbers import Number, Points, is_modifier, looks_like_amount, pop_amount, sign_of
from rules.language.params import BONUS, flag, option
from rules.language.references import subjects
from rules.language.switches import SwitchFlag
from rules.language.verb import Context
from rules.language.who import Who, members
from rules.language.words import Word, Words, in_quotes, quote
from rules.mechanics.core.cast.fields.weapon_figures import BLOWS, MELEE, RANGED, SEVERAL, TO_HIT
from rules.mechanics.fights.planning import FISTS
from rules.mechanics.fights.spell_attacks import attack_spells
from rules.model import limits, terms
from rules.model.messages import N_, Refusal, unclear
from rules.model.records import replace
from rules.model.terms import NONE
from rules.model.text import SHORTEST_START, begins, begins_a_word, find, fold, has_word

TIMES = option(BLOWS, Number(1, limits.BLOWS), N_("blows in a full attack"))
REACH_FLAGS = (
    replace(flag(MELEE, N_("it strikes from within 5 feet")), lower_case=True),
    replace(
        flag(RANGED, N_("it strikes from further off")),
        lower_case=True,
    ),
)
_PRINTED = re.compile(r"[0-9]+ ?\(([^()]+)\)")
_HAS_ITS_MODIFIER = re.compile(r"[0-9]*d[0-9]+[-+][0-9]+")


class CriticalDice(Points):
    """The dice that a weapon rolls again on a critical, kept as text."""

    def take(self, words: Words, context: Context) -> Any:
        """Take the critical's dice and return them as text."""
        return str(super().take(words, context))


class WeaponName(Label):
    """The name of a weapon to give or drop. It ends at its damage."""

    coins = "weapon"

    def ends(self, words: Words, context: Context) -> bool:
        """Return whether the name ends here, as it does at an amount or `none` but not at a word of reach."""
        params = context.verb.params if context.verb else ()
        flags = (*REACH_FLAGS, *(param for param in params if isinstance(param.kind, SwitchFlag)))
        if any(words.spell_out(param.term) for param in flags):  # they count only after the damage
            return False
        return (
            looks_like_amount(words.peek()) or NONE.matches(words.peek().text) or super().ends(words, context)
        )

    def take(self, words: Words, context: Context) -> str:
        """Take the name. The start of one that they hold is a shorthand, which is sure only to drop it."""
        word, name = words.peek(), super().take(words, context)
        bearers = members(context.scene, context.args["bearers"].who)
        held = {weapon for bearer in bearers for weapon in bearer.weapons}
        begun = [weapon for weapon in held if begins(weapon, name)]
        if len(begun) == 1 and not (word.quoted or find(name, held)):
            may_be_new = words and not NONE.matches(words.peek().text)
            meanings = [quote(begun[0]), in_quotes(name)] if may_be_new else [quote(begun[0])]
            context.point_out("begun-weapon", words, word.start, *meanings)
        return name

    def check(self, name: str, span: Span, context: Context) -> None:
        """Refuse only a name that plainly goes on with WHO, since a weapon may be called after someone."""
        if terms.AND.matches(name.split()[0]) or name.split()[0][-1].isdigit():
            super().check(name, span, context)


class WeaponDamage(Points):
    """A weapon's damage, with the bonus to hit that may come first, as in `bow +5 1d8+3`."""

    def take(self, words: Words, context: Context) -> Amount:
        """Take a weapon's damage and return it, putting a leading bonus to hit into the arguments."""
        if is_modifier(words.peek()) and (between := _before_damage(words.after(1))) is not None:
            context.args[BONUS.name] = BONUS.kind.take(words, context)
            words.drop(between)
        start, text = words.position, pop_amount(words.after(0), context)
        amount = super().take(words, context)
        damage, _, last = text.rpartition(" ")
        if printed := _PRINTED.fullmatch(text):
            return _as_printed(amount, printed[1], context)
        if is_modifier(Word(text, 0)) and not context.pack.attack.force:
            raise Refusal("Give its damage too, as in `weapon Ana bow +5 1d8+3`.")
        if context.by_id:
            return amount
        if SEVERAL.fullmatch(last) and damage:
            times = f"{damage} {TIMES.term.spoken(context.language)}={last[1:]}"
            raise unclear(words.with_instead(start, str(amount)), words.with_instead(start, times))
        if is_modifier(Word(last, 0)) and _HAS_ITS_MODIFIER.fullmatch(damage):
            to_hit = f"{damage} {BONUS.term.spoken(context.language)}={last}"
            raise unclear(words.with_instead(start, str(amount)), words.with_instead(start, to_hit))
        return amount


def _before_damage(rest: Words) -> int | None:
    """Return how many words stand between a bonus and the damage, or None if no damage follows."""
    count = rest.spell_out(TO_HIT)
    is_damage = len(rest) > count and looks_like_amount(rest.peek(count)) and not sign_of(rest.peek(count))
    return count if is_damage else None


def _as_printed(average: Amount, dice: str, context: Context) -> Amount:
    """Return the 9 of a stat block's `9 (1d12+3)`.

    Where a critical rolls the dice again, they are kept too.
    """
    if context.pack.attack.doubles == "dice":
        context.args["dice"] = str(read_amount(dice))
    return average


class HeldWeapon(Name):
    """A weapon that the attackers have, by its name or a part of it."""

    def take(self, words: Words, context: Context) -> str:
        """Take the words that name a held weapon or fists, and return the name or the typed part of it."""
        if context.by_id or "who" not in context.args:  # whether they hold it is found out when they strike
            return words.pop().text
        held = [*self._held(context), *FISTS.spellings]
        typed = [
            word.text if word.quoted else word.text.rstrip(",") for word in words.ahead(limits.NAME_WORDS)
        ]
        for count in range(len(typed), 0, -1):
            name = " ".join(typed[:count])
            found = [name] if find(name, held) else [weapon for weapon in held if begins(weapon, name)]
            if found := found or [
                weapon for weapon in held if begins_a_word(weapon, name) or has_word(weapon, name)
            ]:
                words.drop(count)
                return name if len(found) > 1 or any(begins(weapon, name) for weapon in held) else found[0]
        word = words.pop().text
        ending_so = {
            weapon for weapon in held if len(word) >= SHORTEST_START and fold(weapon).endswith(fold(word))
        }
        if len(ending_so) == 1:  # as `bow` for `shortbow`
            return ending_so.pop()
        raise Refusal(
            '"{word}" does not single out a weapon of {who}. Try {names:any}.',
            who=Who().spell(context.args["who"], context),
            word=word,
            names=[*self._held(context), FISTS],
        )

    def _held(self, context: Context) -> list[str]:
        """Return the names of the attackers' weapons and of their spells that roll to hit, each once."""
        held = ((*subject.weapons, *attack_spells(context.pack, subject)) for subject in subjects(context))
        return list({name: None for names in held for name in names})

    def fits(self, word: Word, context: Context) -> bool:
        """Return whether a word can name a held weapon, which a number or a small word never does."""
        return (
            word.raw[0].isalpha() and not terms.SMALL_WORDS.matches(word.raw) and self._takes(word, context)
        )

    def _takes(self, word: Word, context: Context) -> bool:
        """Whether a single word names one of the attackers' weapons."""
        try:
            self.take(Words(word.raw), context)
        except Refusal:
            return False
        return True


def weapons_in_use(context: Context) -> Iterable[str]:
    """Return, as they are typed, the weapons of those whom the line names, or else of everyone here."""
    people = subjects(context) or context.scene.cast.values()
    return [quote(name) for name in {name: None for character in people for name in character.weapons}]
