"""Reads what an action does to its target: a save, damage, a condition or healing.

Only what is sure is taken. Whatever holds only at times stays among the unread sentences.
"""

import re

from msgspec import Struct

from campaigns.importing.fifth_edition import commands
from campaigns.importing.fifth_edition.aims import is_only_a_gesture, is_only_an_aim
from campaigns.importing.fifth_edition.block import SCORES
from campaigns.importing.fifth_edition.damage import take_damage
from campaigns.importing.fifth_edition.sentences import (
    AMOUNT,
    CONDITIONS,
    MONSTER,
    PROVISO,
    SCORE,
    SUBJECT,
    Sentence,
)
from campaigns.importing.hit_points import ANY_WORD
from rules.language.verb import Command
from rules.model.state import MoreDamage

# A group that ends a pattern with `.*` is always read on, or else leaves its sentence unread.
_TARGET = rf"(?:(?:the|a|each|that) (?:(?:{CONDITIONS}) )?(?:target|creature)|it)"
_SAVE = re.compile(
    rf"(?P<before>.*?)(?:must (?:succeed on|make|make on)|makes|fails) (?:an?|one) dc (?P<dc>[0-9]{{1,2}}) "
    rf"(?P<trait>{SCORE}) sav(?:ing throw|e)(?P<after>.*)"
)
_NEWER_SAVE = re.compile(rf"(?P<trait>{SCORE}) saving throw: dc (?P<dc>[0-9]{{1,2}})\b(?P<aim>.*)")
_BARE_SAVE = re.compile(
    rf"(?P<before>(?:.*?[,:] )??)dc (?P<dc>[0-9]{{1,2}}) (?P<trait>{SCORE}) sav(?:ing throw|e)(?P<after>.*)"
)
_SAVE_THEN_DC = re.compile(rf"\b({SCORE}) save,? \(?(dc [0-9]{{1,2}})\b\)?")
_HALF_IN_SHORT = (
    r"(?:(?:takes? )?half(?: damage| as much)? "
    r"(?:on (?:an? )?(?:success(?:ful save)?|save|pass)|if (?:it )?save[ds])|saves? for half(?: damage)?)"
)
_ENDS_WITH_HALF = re.compile(rf"(?:(?:[,;] |,? or |,? and ){_HALF_IN_SHORT}| \({_HALF_IN_SHORT}\))$")
_BEFORE_A_FAILURE = re.compile(r",? or | (?=is )")
_BEFORE_DAMAGE = re.compile(r"[,;:] (?:taking )?(?=[0-9]+d[0-9])")
_ON_A_FAIL = re.compile(r" on a fail(?:ure|ed save)?$")
_AGAINST = re.compile(r"^ against (?:this magic|disease|poison)(?=$|,| or )")
_FOR_HALF = re.compile(
    rf"(?:[,;] |{_TARGET} )?(?:taking|takes?) (?P<damage>.*) on a failed save,? (?:or|and) half as much"
    r"(?: damage)?(?: on a success(?:ful one|ful save)?)?(?P<more>.*)"
)
_FAILURE = re.compile(r"(?:(?:first )?failure:?|on a fail(?:ure|ed save),) (?!or success|by )(.*)")
_HALF = re.compile(
    r"(?:success:|on a success(?:ful save)?,|if the sav(?:e|ing throw) is successful,) "
    rf"(?:{_TARGET} takes )?(?:only )?half (?:as much |the (?:\w+ )??)?damage(?: only)?(?P<more>.*)"
)
_REPEATS = re.compile(
    rf"(?:{_TARGET} )?(?:(?:can (?:also )?)?repeats? the sav(?:e|ing throw) at the end of each of its turns"
    r"|at the end of each of its turns, the target repeats the save)"
)
_ENDS_ITSELF = re.compile(
    rf"(?:, ending the (?:effect|(?:{CONDITIONS}) condition) on itself "
    r"(?:on a success|with a successful save))?"
)
_AT_MOST = re.compile(r"after ([1-9][0-9]?) minutes?, it succeeds automatically")
_ANY_CREATURE = re.compile(r"^if the target is (?:a|one) creature, ")  # which every character is
_LEADS_ON = re.compile(rf"{_TARGET} is subjected to the following effect")
_ON_THE_TARGET = re.compile(r"if (?:the|a|that) (?:target|creature) (?!can see\b)|otherwise\b")
_OWN_SAVE = re.compile(rf"takes [0-9]+ damage or more|(?:^|, ){MONSTER} $")
_ON_A_WORSE_FAILURE = re.compile(r"\b(?:fails?|failure)\b[\w ]* by [0-9]+ or more\b")
_CLAUSE_BREAK = re.compile(r",? and |[,;] ")
_DAMAGE_LEAD = re.compile(rf"(?:{_TARGET} )?(?:takes? )?")
_CONDITION = re.compile(
    rf"(?:{_TARGET} )?(?:(?:be|is|becomes?|falls?|has the) )?(?:magically |knocked )?"
    rf"(?P<name>{CONDITIONS})\b(?P<others>(?:(?:,? and|,) (?:{CONDITIONS})\b)*)(?: conditions?)?"
    rf"(?P<aside> \(escape dc [0-9]+\)(?: from (?:one|both|all) [\w ]+)?| by (?:{MONSTER}|it|webbing)\b)?"
)
_FOR = re.compile(r"(?: for)? ([1-9][0-9]{0,2}) (min|h|round|day)(?:ute|our)?s?\b")
_UNTIL = re.compile(r" until the (start|end) of (its|the [\w-]+'s?) next turn")
# What may follow damage or a condition and leave it sure: another clause, or word of how it ends.
_LEAVES_IT_SURE = re.compile(
    r"$|(?:,? and|;) (?!only\b)|,? (?:or )?until |, (?:at which point|when it repeats)| of the type"
)
_HEALS = re.compile(
    rf"(?P<who>the target|{MONSTER})(?: magically)? regains (?P<amount>{AMOUNT}) (?:{ANY_WORD})"
)
_ONCE_A_TURN = re.compile(
    rf"(?:failure or success: )?{SUBJECT} can't take this action again until the start of its next turn"
)


class Effect(Struct):
    """What an action does to its target, as far as its sentences were understood."""

    trait: str = ""  # of the save
    dc: int = 0
    damage: list[MoreDamage] = []
    halves: bool = False
    condition: str = ""
    length: commands.Arguments = {}  # of the condition
    is_repeated: bool = False
    healing: Command | None = None
    is_once_a_turn: bool = False
    unread: list[str] = []  # sentences, as written, of which anything was not understood

    @property
    def command(self) -> Command | None:
        """The command that has this effect, or None if nothing of it was understood."""
        condition = None
        if self.condition:
            condition = commands.give_condition(
                self.condition,
                self.length,
                self.dc,
                avoided_by="" if self.damage else self.trait,  # with damage, one save decides both
                ended_by=self.trait if self.is_repeated else "",
            )
        if self.damage:
            return commands.deal_damage(
                self.damage, self.trait, self.dc, halves=self.halves, on_failure=condition
            )
        if condition:
            return condition
        return commands.roll_save(self.trait, self.dc) if self.trait else self.healing


class _EffectReader:
    """Reads an action's sentences into an `Effect`.

    Each method returns whether it understood all its text.
    """

    def __init__(self, *, is_a_hit: bool, is_in_doubt: bool) -> None:
        self.effect = Effect()
        self._is_a_hit = is_a_hit
        self._is_in_doubt = is_in_doubt  # something was not understood, and may govern what follows
        self._awaits_failure = self._is_in_failure = False

    def read(self, sentence: Sentence) -> None:
        """Read the next sentence, and note it as unread if any of it is left over."""
        if not self._read_sentence(sentence.plain):
            self.effect.unread.append(sentence.written)
            self._is_in_doubt = True
            self._withdraw_what_is_changed_by(sentence.plain)

    def _withdraw_what_is_changed_by(self, unread: str) -> None:
        """Take back the part of the effect that an unread sentence may replace or lessen."""
        effect = self.effect
        if _ON_A_WORSE_FAILURE.search(unread) and "instead" in unread:
            effect.condition = ""
        if effect.trait and not effect.halves and re.search(r"\b(?:half\b(?! its)|mitad\b)", unread):
            effect.damage = []

    def _read_sentence(self, text: str) -> bool:
        """Read a sentence in the light of those before it."""
        effect, was_in_failure = self.effect, self._is_in_failure
        self._is_in_failure = False
        if not self._is_a_hit and _ONCE_A_TURN.fullmatch(text):
            effect.is_once_a_turn = True
            return True
        if not (effect.trait or effect.condition or effect.healing):
            return self._read_opening(_ANY_CREATURE.sub("", text))
        if self._awaits_failure and (found := _FOR_HALF.fullmatch(text)):
            return self._read_damage_for_half(found)
        if self._awaits_failure and (found := _FAILURE.fullmatch(text)):
            self._awaits_failure, self._is_in_failure = False, True
            return self._read_clauses(found[1])
        if effect.damage and re.fullmatch(_HALF_IN_SHORT, text):
            effect.halves = True
            return True
        if effect.damage and (found := _HALF.fullmatch(text)):
            effect.halves = bool(_LEAVES_IT_SURE.match(found["more"]) or found["more"].startswith(", isn't"))
            return not found["more"]
        if was_in_failure and effect.damage and not effect.condition and text.startswith("the target "):
            return self._read_clauses(text)
        return self._read_ending(text)

    def _read_opening(self, text: str) -> bool:
        """Read a sentence before any effect: a save, a hit's condition, healing, or mere colour."""
        if self._is_a_hit and self._is_in_doubt:
            return False
        if found := _NEWER_SAVE.fullmatch(text):
            if self._is_a_hit and found["aim"]:
                return False
            self._note_save(found)
            self._awaits_failure = True
            return is_only_an_aim(found["aim"])
        text = _SAVE_THEN_DC.sub(r"\2 \1 save", text)
        if found := _SAVE.fullmatch(text) or _BARE_SAVE.fullmatch(text):
            return self._read_save(found)
        if self._is_a_hit:
            is_of_the_target = re.match(rf"{_TARGET} ", text)
            return bool(_LEADS_ON.fullmatch(text) or (is_of_the_target and self._read_clauses(text)))
        if found := _HEALS.fullmatch(text):
            self.effect.healing = commands.heal(found["amount"], oneself=found["who"] == MONSTER)
            return self.effect.healing is not None
        return is_only_a_gesture(text)

    def _note_save(self, found: re.Match[str]) -> None:
        """Record the score and the DC that a match of a save's wording holds."""
        self.effect.trait = SCORES.get(found["trait"], found["trait"])
        self.effect.dc = int(found["dc"])

    def _read_save(self, found: re.Match[str]) -> bool:
        """Read a sentence such as `must make a DC 13 Dexterity saving throw`, with any outcome in it.

        A save that is the monster's own, comes later, or depends on its target is not taken. One that
        something sets off is, since the GM says when that happens.
        """
        before, after = found["before"], _AGAINST.sub("", found["after"])
        if self._is_a_hit and not re.fullmatch(rf"(?:{_TARGET} )?", before):
            return False
        if _OWN_SAVE.search(before) or _ON_THE_TARGET.match(before) or after.startswith(" at the "):
            return False
        halved, failure = _FOR_HALF.fullmatch(after), _BEFORE_A_FAILURE.match(after)
        half = None if halved else _ENDS_WITH_HALF.search(after)
        if half:
            after = _ON_A_FAIL.sub("", after[: half.start()])
            failure = _BEFORE_A_FAILURE.match(after) or _BEFORE_DAMAGE.match(after)
        if self._is_a_hit and after and not (halved or failure or after.startswith(" against being ")):
            return False
        self._note_save(found)
        if halved:
            is_whole = self._read_damage_for_half(halved)
        elif failure:
            is_whole = self._read_clauses(after[failure.end() :])
            self.effect.halves = bool(half and self.effect.damage)
            is_whole = is_whole and self.effect.halves == bool(half)
        else:
            is_whole, self._awaits_failure = not (after or half), True
        return is_whole and is_only_an_aim(before)

    def _read_damage_for_half(self, found: re.Match[str]) -> bool:
        """Read the damage of a failed save, which a success halves."""
        damage, rest = take_damage(found["damage"])
        self._awaits_failure = False
        if all(_LEAVES_IT_SURE.match(more) for more in (rest, found["more"])) or rest.startswith(" plus "):
            self.effect.damage, self.effect.halves = damage, True
        return bool(damage) and not (rest or found["more"])

    def _read_clauses(self, text: str) -> bool:
        """Read damage and a condition, as in `take 2d6 fire damage and be knocked prone`.

        It passes over a clause that it does not know, unless that may govern the ones after it.
        """
        is_whole = True
        while text:
            if self.effect.condition and _REPEATS.match(text):
                return self._read_ending(text) and is_whole
            is_understood, rest = self._take_damage(text) or self._take_condition(text) or (False, text)
            is_whole = is_whole and is_understood
            unknown, *later = _CLAUSE_BREAK.split(rest, maxsplit=1)
            text = "".join(later)
            if unknown:
                is_whole = False
                changes_subject = re.match(r"the (?!target|creature)", unknown) and not text.startswith(
                    "the t"
                )
                if (
                    changes_subject
                    or PROVISO.search(unknown)
                    or not re.match(r",? and ", rest[len(unknown) :])
                ):
                    return False
        return is_whole

    def _take_damage(self, text: str) -> tuple[bool, str] | None:
        """Take the damage of a failed save from the start of a text, and return True and the rest."""
        effect = self.effect
        damage, rest = take_damage(_DAMAGE_LEAD.sub("", text, count=1))
        if damage and effect.trait and not effect.damage and _LEAVES_IT_SURE.match(rest):
            effect.damage = damage
            return True, rest
        return None

    def _take_condition(self, text: str) -> tuple[bool, str] | None:
        """Take a condition from the start of a text, and return whether all of it is held, and the rest.

        A command gives one condition, so only an action's first is kept.
        """
        if self.effect.condition or not (found := _CONDITION.match(text)):
            return None
        length, rest = self._length_at_start(text[found.end() :])
        if not _LEAVES_IT_SURE.match(rest):
            return None
        self.effect.condition, self.effect.length = found["name"], length
        return not (found["aside"] or found["others"]), rest

    def _length_at_start(self, text: str) -> tuple[commands.Arguments, str]:
        """Return the length that begins a text, such as `for 1 minute`, if any does, and the rest."""
        if found := _FOR.match(text):
            return commands.lasting(int(found[1]), found[2]), text[found.end() :]
        if not (found := _UNTIL.match(text)):
            return {}, text
        is_their_own = found[2] in ("its", "the target's", "the creature's")
        to_its_end, rest = found[1] == "end", text[found.end() :]
        if is_their_own and not self._is_a_hit:
            # There may be several of them, and no length follows each one's turn. A round is only near
            # enough, so the words are left unread.
            return commands.lasting(1, "round"), text if _LEAVES_IT_SURE.match(rest) else rest
        return commands.until_next_turn(of_the_target=is_their_own, to_its_end=to_its_end), rest

    def _read_ending(self, text: str) -> bool:
        """Read how the condition ends: by a save repeated each turn, or after some minutes of that."""
        effect = self.effect
        if effect.condition and effect.trait and (found := _REPEATS.search(text)):
            before, after = text[: found.start()], text[found.end() :]
            is_sure = not before or (
                before.endswith(" and ") and not re.search(r"\b(?:if|failure)\b", before)
            )
            if is_sure and (not after or after.startswith((", ending ", ", with disadvantage "))):
                effect.is_repeated = True
                return not before and bool(_ENDS_ITSELF.fullmatch(after))
        if effect.is_repeated and not effect.length and (found := _AT_MOST.fullmatch(text)):
            effect.length = commands.lasting(int(found[1]), "min")
            return True
        return False


def read_effect(sentences: list[Sentence], *, is_a_hit: bool = False, is_in_doubt: bool = False) -> Effect:
    """Return the effect that an action's sentences describe, with those that were not understood.

    With `is_a_hit`, the sentences are those that follow a weapon's damage. Since that effect comes unasked,
    none is taken after words that were not understood, and `is_in_doubt` says that there have been some.
    """
    reader = _EffectReader(is_a_hit=is_a_hit, is_in_doubt=is_in_doubt)
    for sentence in sentences:
        reader.read(sentence)
    effect = reader.effect
    if not (effect.damage or effect.condition or effect.healing):
        effect.unread = [sentence.written for sentence in sentences]
    return effect


def is_once_a_turn(sentence: Sentence) -> bool:
    """Return whether a sentence says that its action cannot be taken again until the monster's next turn."""
    return bool(_ONCE_A_TURN.fullmatch(sentence.plain))
