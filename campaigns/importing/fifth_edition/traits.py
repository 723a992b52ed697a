"""Reads the two traits that the program plays: regeneration and legendary resistance."""

import re

from msgspec import Struct

from campaigns.importing.fifth_edition.audit import Reading
from campaigns.importing.fifth_edition.sentences import KINDS, SUBJECT, Sentence
from campaigns.importing.hit_points import ANY_WORD

RESISTANCE_NAMES = ("legendary resistance", "resistencia legendaria")

_RESISTS = re.compile(
    rf"if {SUBJECT} fails a saving throw, (?:it|he|she) can choose to succeed instead"
    rf"|{SUBJECT} can turn a failed save into a success"
    rf"|{SUBJECT} puede elegir tener exito en one tirada de salvacion que haya fallado"
    rf"|if {SUBJECT} falla one tirada de salvacion, puede (?:elegir|decidir) (?:tener exito|superarla)"
    r"(?: en su lugar)?"
)
_REGAINS = re.compile(
    rf"{SUBJECT} regains (?P<points>[0-9]{{1,3}}) (?:{ANY_WORD}) at the start of (?:each of )?its turns?"
    rf"(?P<while_up> if (?:it has at least|tiene al menos) 1 (?:hit point|punto de golpe|{ANY_WORD}))?"
)
_KIND = rf"(?:dano de )?(?:{KINDS})(?: damage)?"
_STOPPED = re.compile(
    rf"if {SUBJECT} takes (?P<kinds>{_KIND}(?:(?:,? or|,) (?:de )?{_KIND})*)(?P<other> or [^,]+)?, "
    r"(?:this trait doesn't function|este (?:atributo|rasgo) no funcionar?a?) "
    r"(?:at the start of|on|en|al (?:principio|inicio|comienzo) del?) (?:its|the [\w-]+'s) next turn"
)
_DIES = re.compile(
    rf"{SUBJECT} (?:dies only if it starts its turn with 0 hit points and doesn't regenerate"
    r"|(?:solo (?:muere|morira)|(?:muere|morira) solo) if (?:empieza|comienza) su turno con 0 "
    r"puntos de golpe and no (?:se )?regenera)"
)


class Regeneration(Struct):
    """What a monster regains each turn, which kinds of damage stop that, and whether it survives at 0."""

    points: int
    stopped_by: tuple[str, ...]
    survives: bool
    reading: Reading


def read_resistance(sentences: list[Sentence]) -> Reading:
    """Return the reading of a legendary resistance's text, which should say only what it usually says."""
    return Reading(has_words_left=not all(_RESISTS.fullmatch(sentence.plain) for sentence in sentences))


def read_regeneration(sentences: list[Sentence]) -> Regeneration | None:
    """Return the regeneration that a trait describes, or None if it is none or holds only at times."""
    if not (sentences and (regains := _REGAINS.fullmatch(sentences[0].plain))):
        return None
    stopped_by: list[str] = []
    survives = has_words_left = False
    for sentence in sentences[1:]:
        if stopped := _STOPPED.fullmatch(sentence.plain):
            stopped_by += re.findall(KINDS, stopped["kinds"])
            has_words_left |= bool(stopped["other"])
        elif _DIES.fullmatch(sentence.plain):
            survives = True
        else:
            has_words_left = True
    held = [regains["points"], *stopped_by, "1" if regains["while_up"] else "", "0" if survives else ""]
    reading = Reading(" ".join(held), has_words_left)
    return Regeneration(int(regains["points"]), tuple(stopped_by), survives, reading)
