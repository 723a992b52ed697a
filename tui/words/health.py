"""An NPC's health as the players see it."""

from rules.state import Character
from tui.words.catalogue import _
from tui.words.phrases import status


def wounds(character: Character) -> str:
    if not character.up:
        return status(character.status)
    if character.hp == character.max_hp:
        return _("unhurt")
    return _("hurt") if 2 * character.hp > character.max_hp else _("badly hurt")
