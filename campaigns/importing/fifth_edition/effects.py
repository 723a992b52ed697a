"""Reads what an action does to its target: a save, damage, a condition or healing."""

import re

from msgspec import Struct

from campaigns.importing.fifth_edition import commands
from campaigns.importing.fifth_edition.block import SCORES
from campaigns.importing.fifth_edition.damage import take_damage
from campaigns.importing.fifth_edition.sentences import AMOUNT, CONDITIONS, SCORE, Sentence
from campaigns.importing.hit_points import ANY_WORD
from rules.language.verb import Command
from rules.model.state import MoreDamage

_TARGET = r"(?:(?:the|a|each|that) (?:\w+ )?(?:target|creature)|it)"
_SAVE = re.compile(
    rf"(?P<before>.*?)(?:must (?:succeed on|make|make on)|makes|fails) (?:an?|one) dc (?P<dc>[0-9]{{1,2}}) "
    rf"(?P<trait>{SCORE})(?P<other> or \w+)? sav(?:ing throw|e)(?P<after>.*)"
)
_NEWER_SAVE = re.compile(rf"(?P<trait>{SCORE}) saving throw: dc (?P<dc>[0-9]{{1,2}})\b")
_BARE_SAVE = re.compile(
    rf"(?P<before>)dc (?P<dc>[0-9]{{1,2}}) (?P<trait>{SCORE})(?P<other>) sav\w+(?: throw)?(?P<after>.*)"
)
_AGAINST = re.compile(
    r"^ (?:against (?:this magic|disease|poison|being \w+ ?\w*?)|\(target's choice\))(?=$|,| or )"
)
_FOR_HALF = re.compile(
    rf"(?:[,;] |{_TARGET} )?(?:taking|takes?) (.*) on a failed save,? (?:or|and) half as much"
    r"(?: damage)?(?: on a success(?:ful one|ful save)?)?"
)
_FAILURE = re.compile(r"(?:(?:first )?failure:?|on a fail(?:ure|ed save),) (?!or success|by )(.*)")
_HALF = re.compile(
    r"(?:success:|on a success(?:ful save)?,|if the sav(?:e|ing throw) is successful,)"
    r".{0,50}\bhalf\b.{0,25}damage(?P<more>.*)"
)
_REPEATS = re.compile(
    r".*repeats? the sav(?:e|ing throw) at the end of each of its turns(?P<more>.*)"
    r"|at the end of each of its turns, the target repeats the save.*"
)
_ENDS_ITSELF = re.compile(r"(?:, ending the (?:effect|\w+ condition) on itself on a success)?")
_AT_MOST = re.compile(r"after ([1-9][0-9]?) minutes?, it succeeds automatically")
# Whatever follows one of these holds for nearly any player's character.
_ANY_CREATURE = re.compile(r"if the target is (?:a|one) creature, ")
_USUAL_TARGET = re.compile(
    r"if the target (?:is (?:an? )?(?:(?:medium|large|huge) or smaller(?: creature)?|humanoid"
    r"|(?:creature other than|creature that isn't an? |non-)[\w ]{3,40}?)|can see [\w ]{2,30}), "
)
_TRIGGERED = re.compile(
    r"\b(?:if|when|whenever|that (?:starts|ends|enters|touches|hits|is grappled)|grappled by)\b"
)
_OWN_SAVE = re.compile(r"takes [0-9]+ damage or more|\bthrown at\b")
_FLAVOUR = re.compile(
    r"(?:the|el|la) [\w' -]{2,30} (?:exhales|spits|beats its|bate las|targets one)\b(?!.*\bif\b).*"
)
_CLAUSE_BREAK = re.compile(r",? and |[,;] ")
_DAMAGE_LEAD = re.compile(rf"(?:{_TARGET} )?(?:takes? )?")
_CONDITION = re.compile(
    rf"(?:{_TARGET} )?(?:(?:be|is|becomes?|falls?|has the) )?(?:magically |knocked )?"
    rf"(?P<name>{CONDITIONS})(?: conditions?)?"
    r"(?P<aside> \([^()]*\)(?: from [\w ]+)?| by [\w ]+?)?(?P<length> (?:for|until|[0-9]+) .*)?"
)
_FOR = re.compile(r"(?: for)? ([1-9][0-9]{0,2}) (min|h|round|day)(?:ute|our)?s?")
_UNTIL = re.compile(r" until the (start|end) of (its|the [\w -]+'s?) next turn")
_STOPS = re.compile(r"\b(?:if|unless|instead|otherwise|while|whenever|when)\b|\bat the (?:start|end) of each")
_HEALS = re.compile(
    rf"(?P<who>the [\w -]{{2,30}}?)(?: magically)? regains (?P<amount>{AMOUNT}) (?:{ANY_WORD})"
)
_ONCE_A_TURN = re.compile(
    r"(?:failure or success: )?the [\w -]+ can't take this action again until the start.*"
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

    def __init__(self, *, is_a_hit: bool) -> None:
        self.effect = Effect()
        self._is_a_hit = is_a_hit
        self._awaits_failure = self._is_in_failure = False

    def sentence(self, text: str) -> bool:
        """Read the next sentence, in the light of those before it."""
        effect, was_in_failure = self.effect, self._is_in_failure
        self._is_in_failure = False
        if _ONCE_A_TURN.fullmatch(text):
            effect.is_once_a_turn = True
            return True
        if not (effect.trait or effect.condition or effect.healing):
            return self._read_opening(text)
        if self._awaits_failure and (found := _FOR_HALF.fullmatch(text)):
            return self._read_damage_for_half(found[1])
        if self._awaits_failure and (found := _FAILURE.fullmatch(text)):
            self._awaits_failure, self._is_in_failure = False, True
            return self._read_clauses(found[1])
        if effect.damage and (found := _HALF.fullmatch(text)):
            effect.halves = True
            return found["more"] in ("", " only")
        if (
            was_in_failure
            and effect.damage
            and not effect.condition
            and text.startswith(("the t", "if the t"))
        ):
            return self._read_guarded_condition(text)
        return self._read_ending(text)

    def _read_opening(self, text: str) -> bool:
        """Read a sentence before any effect: a save, a hit's condition, healing, or mere colour."""
        if found := _NEWER_SAVE.match(text):
            self._note_save(found)
            self._awaits_failure = True
            return not _TRIGGERED.search(text)
        if found := _SAVE.fullmatch(text) or _BARE_SAVE.fullmatch(text):
            return self._read_save(found)
        if self._is_a_hit:
            return self._read_guarded_condition(text)
        if found := _HEALS.fullmatch(text):
            self.effect.healing = commands.heal(found["amount"], oneself=found["who"] != "the target")
            return self.effect.healing is not None
        return bool(_FLAVOUR.fullmatch(text))

    def _note_save(self, found: re.Match[str]) -> None:
        """Record the score and the DC that a match of a save's wording holds."""
        self.effect.trait = SCORES.get(found["trait"], found["trait"])
        self.effect.dc = int(found["dc"])

    def _read_save(self, found: re.Match[str]) -> bool:
        """Read a sentence such as `must make a DC 13 Dexterity saving throw`, with any outcome in it.

        A save that is the monster's own, comes later, or follows a hit only at times is not taken.
        """
        before, after = _ANY_CREATURE.sub("", found["before"]), _AGAINST.sub("", found["after"])
        is_out_of_the_blue = self._is_a_hit and not re.fullmatch(
            rf"(?:{_TARGET} )?", _USUAL_TARGET.sub("", before)
        )
        if _OWN_SAVE.search(before) or is_out_of_the_blue or re.match(r" at the (?:start|end)", after):
            return False
        self._note_save(found)
        if halved := _FOR_HALF.fullmatch(after):
            is_whole = self._read_damage_for_half(halved[1])
        elif after.startswith((" or ", ", or ", " is ")):
            is_whole = self._read_clauses(re.sub(r"^,? (?:or )?", "", after))
        else:
            is_whole, self._awaits_failure = not after, True
        return is_whole and not found["other"] and not _TRIGGERED.search(before)

    def _read_damage_for_half(self, text: str) -> bool:
        """Read the damage of a failed save, which a success halves."""
        self.effect.damage, rest = take_damage(text)
        self.effect.halves, self._awaits_failure = True, False
        return not rest

    def _read_guarded_condition(self, text: str) -> bool:
        """Read a condition for the target, which may come after `if the target is ...`.

        A usual proviso, such as its size, is taken to hold, but the sentence then counts as not all
        understood.
        """
        text = _ANY_CREATURE.sub("", text)
        rest = _USUAL_TARGET.sub("", text)
        return bool(re.match(_TARGET, rest)) and self._read_clauses(rest, may_hurt=False) and rest == text

    def _read_clauses(self, text: str, *, may_hurt: bool = True) -> bool:
        """Read damage and a condition, as in `take 2d6 fire damage and be knocked prone`, up to any `if`."""
        is_whole = True
        while text:
            damage, rest = take_damage(_DAMAGE_LEAD.sub("", text, count=1))
            if may_hurt and damage and not self.effect.damage and rest.startswith(" of the type"):
                self.effect.damage = damage
                return False
            if may_hurt and damage and not self.effect.damage and (not rest or _CLAUSE_BREAK.match(rest)):
                self.effect.damage, text = damage, _CLAUSE_BREAK.sub("", rest, count=1)
                continue
            clause, *others = _CLAUSE_BREAK.split(text, maxsplit=1)
            if self.effect.condition and _REPEATS.fullmatch(text) and _REPEATS.fullmatch(clause):
                return self._read_ending(text) and is_whole
            if _STOPS.search(clause):
                return False
            if not self._read_condition(clause):
                is_whole = False
            text = "".join(others)
        return is_whole

    def _read_condition(self, clause: str) -> bool:
        """Read a clause that gives a condition, with its length. Only an action's first condition is kept.

        Of two that share a length, the second may be the one to say it.
        """
        if not (found := _CONDITION.fullmatch(clause)):
            return False
        effect, is_first = self.effect, not self.effect.condition
        effect.condition = effect.condition or found["name"]
        is_shared = is_first or clause.startswith(found["name"])
        is_timed = not found["length"] or (is_shared and self._read_length(found["length"]))
        return is_first and is_timed and not found["aside"]

    def _read_length(self, text: str) -> bool:
        """Read how long the condition lasts: `for 1 minute`, or `until the end of its next turn`."""
        if found := _FOR.fullmatch(text):
            self.effect.length = commands.lasting(int(found[1]), found[2])
        elif found := _UNTIL.fullmatch(text):
            is_their_own = found[2] in ("its", "the target's", "the creature's")
            to_its_end = found[1] == "end"
            if is_their_own and not self._is_a_hit:  # there may be several of them
                self.effect.length = commands.lasting(1, "round")
                return to_its_end
            self.effect.length = commands.until_next_turn(of_the_target=is_their_own, to_its_end=to_its_end)
        return bool(found)

    def _read_ending(self, text: str) -> bool:
        """Read how the condition ends: by a save repeated each turn, or after some minutes of that."""
        effect = self.effect
        if effect.condition and effect.trait and (found := _REPEATS.fullmatch(text)):
            if text.startswith(("second failure", "failure by", "if ")):
                return False
            effect.is_repeated = True
            is_only_that = not re.search(r",|\band\b", text.partition("repeat")[0]) or found["more"] is None
            return is_only_that and bool(_ENDS_ITSELF.fullmatch(found["more"] or ""))
        if effect.is_repeated and not effect.length and (found := _AT_MOST.fullmatch(text)):
            effect.length = commands.lasting(int(found[1]), "min")
            return True
        return False


def read_effect(sentences: list[Sentence], *, is_a_hit: bool = False) -> Effect:
    """Return the effect that an action's sentences describe, with those that were not understood.

    With `is_a_hit`, the sentences are those that follow a weapon's damage.
    """
    reader = _EffectReader(is_a_hit=is_a_hit)
    unread = [sentence.written for sentence in sentences if not reader.sentence(sentence.plain)]
    effect = reader.effect
    is_only_a_save = effect.trait and not (effect.damage or effect.condition)
    effect.unread = [sentence.written for sentence in sentences] if is_only_a_save else unread
    return effect


def caught_by(text: str) -> int | None:
    """Return how many targets the forecast assumes for an action: 2 for a line, 3 for an area, or None."""
    if re.search(r"\bline\b(?! of sight)", text):
        return 2
    if re.search(r"\b(?:cone|sphere|cube|emanation|radius|each (?:[\w-]+ )?creature)\b", text):
        return 3
    return None
