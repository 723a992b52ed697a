"""Reads what an entry costs from the brackets after its name, such as `Recharge 5-6` or `3/Day`."""

import re

from campaigns.importing.fifth_edition.sentences import SUBJECT, Sentence, plainly
from rules.model.records import replace
from rules.model.state import Ability

LEGENDARY = "legendary"  # the track

_RECHARGE = re.compile(r"(?:recharges?|recarga):? (?:on (?:a )?)?([2-6])(?: ?- ?6)?")
_AFTER_A_REST = re.compile(
    r"(?:recharges? after (?:a )?|(?:se )?recarga (?:tras|despues de) (?:un )?descanso )"
    r"(short|corto|long|largo)(?: or (?:a )?long| o largo)?(?: rest)?"
)
_SO_OFTEN = re.compile(r"([1-9][0-9]?) ?/ ?(day|dia|turn|turno|round|short rest|long rest|rest)")
_COSTS = re.compile(r"(?:costs? |cuesta )?([1-9]) (?:actions?|acciones|accion)")
_AS_A_BONUS = re.compile(
    rf"as a bonus action\b|como (?:one )?accion adicional\b|{SUBJECT} can (?:use|take) a bonus action\b"
)
_BY_SECTION = {
    "bonus": Ability(timing="extra"),
    "reactions": Ability(timing="reaction"),
    "legendary": Ability(timing="between", source=LEGENDARY),
    "lair": Ability(timing="lair"),
    "villain": Ability(timing="between", uses=1, back="scene"),
}


def is_a_bonus_action(sentences: list[Sentence]) -> bool:
    """Return whether an entry's text begins by saying that it takes a bonus action."""
    return bool(sentences and _AS_A_BONUS.match(sentences[0].plain))


def price_of(title: str, section: str) -> tuple[Ability, bool]:
    """Return an ability with an entry's cost and timing but no command, and whether all tags were read."""
    ability, is_whole = _BY_SECTION.get(section, Ability()), True
    bracketed = plainly(title.partition("(")[2].rstrip(")"), spanish=False)
    for tag in filter(None, re.split(r" ?[,;] ?", bracketed)):
        if found := _RECHARGE.fullmatch(tag):
            ability = replace(ability, recharge=int(found[1]), uses=None, back=None)
        elif found := _AFTER_A_REST.fullmatch(tag):
            ability = replace(
                ability, uses=1, recharge=None, back="short" if found[1] in ("short", "corto") else None
            )
        elif found := _SO_OFTEN.fullmatch(tag):
            ability = replace(ability, uses=int(found[1]), recharge=None)
            if found[2] not in ("day", "dia", "long rest"):
                ability = replace(ability, back="short" if found[2].endswith("rest") else "turn")
        elif section == "legendary" and (found := _COSTS.fullmatch(tag)):
            ability = replace(ability, cost=int(found[1]))
        elif tag in ("bonus action", "accion adicional"):
            ability = replace(ability, timing="extra")
        else:
            is_whole = False
    return ability, is_whole
