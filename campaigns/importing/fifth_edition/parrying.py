"""Reads a reaction that adds to its user's armour class against one melee attack."""

import re

from campaigns.importing.fifth_edition import commands
from campaigns.importing.fifth_edition.audit import Reading
from campaigns.importing.fifth_edition.sentences import SUBJECT, Sentence

_ADDS = rf"{SUBJECT} adds (?P<points>[1-9][0-9]?) to (?:its|his|her|their) ac against"
_AT_ONCE = re.compile(rf"{_ADDS} one melee attack that would hit (?:it|him|her|them)")
_TRIGGER = re.compile(rf"trigger: {SUBJECT} is hit by a melee attack roll(?: while holding a weapon)?")
_RESPONSE = re.compile(rf"response: {_ADDS} th(?:at|e) attack, possibly causing (?:it|the attack) to miss")
_SEES_AND_IS_ARMED = re.compile(rf"to do so, {SUBJECT} must see the attacker and be wielding a melee weapon")


def read_parry(told: list[Sentence]) -> tuple[str, list[Sentence], Reading] | None:
    """Return a parry's command, the sentences left to the GM, and its reading. None if it is none."""
    if told and (adds := _AT_ONCE.fullmatch(told[0].plain)):
        rest = told[1:]
    elif len(told) > 1 and _TRIGGER.fullmatch(told[0].plain) and (adds := _RESPONSE.fullmatch(told[1].plain)):
        rest = told[2:]
    else:
        return None
    command = commands.written(commands.parry(int(adds["points"])))
    unread = [sentence for sentence in rest if not _SEES_AND_IS_ARMED.fullmatch(sentence.plain)]
    # Whether it sees the attacker and holds a weapon is for the GM to judge, by taking the offer or not.
    return command, rest, Reading(adds["points"], has_words_left=bool(unread))
