"""The commands, as far as screens and the store need to know them."""

from rules.dice.rolls import Request
from rules.engine.gist_sentences import CROWDS, sentence_for
from rules.language.bearers import WhoOrTemplate
from rules.language.results import HALF
from rules.language.verb import Command, Verb
from rules.mechanics import RULEBOOK
from rules.mechanics.abilities.defining import ABILITY
from rules.mechanics.abilities.using import TARGETS, USE
from rules.mechanics.abilities.words import takes_only_a_trait
from rules.mechanics.core.cast.mechanic import ADD
from rules.mechanics.core.cast.scores import IMMUNE, RESIST, VULNERABLE
from rules.mechanics.core.cast.sheets import AT_ZERO
from rules.mechanics.core.rolling import UNTRAINED
from rules.mechanics.downtime.resting import REST
from rules.mechanics.fights.attacking import ATTACK, TARGET
from rules.mechanics.fights.planning import AIM, FORCE
from rules.mechanics.fights.ruling import BLOW, NO_ATTACK
from rules.mechanics.from_notes import CROSS_OFF, ROW_ROLLED, TABLE, Row
from rules.mechanics.house import ZERO_HP
from rules.mechanics.notes import NOTE
from rules.mechanics.rolls.typing_ahead import ROLLED
from rules.mechanics.turn import NEXT, UNTIL
from rules.mechanics.undo import FIX, REDO, UNDO, Correction
from rules.model.pack import Pack
from rules.model.results import TableResult
from rules.model.state import Encounter

__all__ = [
    "ABILITY",
    "ADD",
    "AIM",
    "ATTACK",
    "AT_ZERO",
    "BLOW",
    "CROSS_OFF",
    "CROWDS",
    "FIX",
    "FORCE",
    "HALF",
    "IMMUNE",
    "NEXT",
    "NOTE",
    "NO_ATTACK",
    "REDO",
    "RESIST",
    "REST",
    "ROW_ROLLED",
    "TABLE",
    "TARGET",
    "TARGETS",
    "UNDO",
    "UNTIL",
    "UNTRAINED",
    "USE",
    "VULNERABLE",
    "ZERO_HP",
    "Correction",
    "Row",
    "WhoOrTemplate",
    "sentence_for",
    "takes_only_a_trait",
]

EVERY_VERB = RULEBOOK.verbs
NEEDING_A_HISTORY = ("undo", "redo", "fix", "blow", "boost")
GOING_TO_A_SCENE = ("switch", "prepare", "reopen")  # they mean the same in whichever scene they are given


def verbs_under(pack: Pack) -> list[Verb]:
    """Return the verbs that are offered in a game."""
    return RULEBOOK.lexicon(pack)


def verbs_by_heading(pack: Pack) -> dict[str, list[Verb]]:
    """Return a game's verbs under the headings of the help, which are yet to be translated."""
    return {section.value: verbs for section, verbs in RULEBOOK.sections_under(pack).items()}


def typing_ahead(request: Request, result: TableResult) -> Command:
    """Return the `rolled` command that makes this result the answer to one of the coming turn's rolls."""
    arguments = {"who": (request.who,), "result": (result,), "target": request.purpose.key, "instead": True}
    return Command(ROLLED, arguments)


def going_to(scene: Encounter, *, to_prepare: bool) -> Command:
    """Return the command that goes to an open scene, to play there or to prepare it in secret."""
    verbs = {verb.term.en: verb for verb in EVERY_VERB}
    if to_prepare:
        return Command(verbs["prepare"], {"name": scene.name})
    return Command(verbs["switch"], {"encounter": scene.id})
