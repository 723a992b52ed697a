"""Knows the words for range, area and choice of targets, which are the GM's to judge and need no mark."""

import re

from campaigns.importing.fifth_edition.sentences import KINDS, MONSTER, SUBJECT, has_only, vocabulary

DISTANCE = (
    r"(?:reach|range|alcance) [0-9]+(?:[,./][0-9]+){0,3}(?: ?(?:feet|ft|m|metros|pies))?"
    r"|[0-9]+(?:[,./][0-9]+){0,3}[ -]?(?:foot|feet|ft|m|metros|pies)"
)
_AIM = (
    rf"{DISTANCE}|(?:{MONSTER}|it) (?:can see|pueda ver)|{MONSTER}(?:'s)?|up to (?:two|three|four|five|six)"
    "|or menos|each|one|an?|the|that|those|it|its|is|and|or|of|in|on|from|within|other than"
    "|creatures?|targets?|enemy|choice|space|area|line|cone|sphere|cube|cylinder|emanation|radius|long|wide|high"
    "|point|centered|originating|ranged|melee"
    "|objetivo|criatura|enemigo|eleccion|zona|cubo|cilindro|radio|ancho|largo|punto"
    "|situadas?|centrada|esten?|dentro|que|del?|en|el|ella|las?|es[ae]|dicha"
)
_AIMS = vocabulary(_AIM)
_BREATH = vocabulary(
    rf"{_AIM}|{KINDS}|gas|air|blast|dust|energy|flames?|frost|hail|steam|wind|blinding|fiery|freezing|icy"
    "|paralyzing|petrifying|poisonous|repulsion|scalding|sleep|venenoso|helad[oa]|rafaga|llamas"
)
_GESTURE = re.compile(
    rf"{SUBJECT}(?: head)? (?:(?:exhales|spits|escupe|targets)\b|beats its wings$|bate las alas$)"
)


def is_only_an_aim(text: str) -> bool:
    """Return whether a text says nothing but how far an action reaches and who is in its way."""
    return has_only(_AIMS, text)


def is_only_a_gesture(text: str) -> bool:
    """Return whether a sentence only sets an action up, as `it exhales fire in a 15-foot cone` does."""
    found = _GESTURE.match(text)
    return bool(found and has_only(_BREATH, text[found.end() :]))


def caught_by(text: str) -> int | None:
    """Return how many targets the forecast assumes for an action: 2 for a line, 3 for an area, or None."""
    if re.search(r"\bline\b(?! of sight)", text):
        return 2
    if re.search(r"\b(?:cone|sphere|cube|emanation|radius|each (?:[\w-]+ )?creature)\b", text):
        return 3
    return None
