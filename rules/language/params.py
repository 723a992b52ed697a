"""Arguments that many verbs share."""

from rules.language.kinds import Flag
from rules.language.names import Name
from rules.language.numbers import Changeable, Number
from rules.language.references import RUNNING_ACTION, TraitName
from rules.language.verb import Kind, Param
from rules.language.who import Who
from rules.model import limits, terms
from rules.model.messages import N_
from rules.model.records import replace
from rules.model.terms import Term

_WHO = Term("who", "quién")

WHO = Param(_WHO, Who(), N_("who"), required=True)
ANYONE = Param(_WHO, Who(dead_too=True), N_("who"), required=True)
TRAIT = Param(Term("trait", "rasgo"), TraitName(), N_("which trait"), required=True)
ACTION = Param(Term("action", "acción"), RUNNING_ACTION, N_("which action"), required=True)
NAME = Param(Term("name", "nombre"), Name(), N_("a name"), required=True)


def option(term: Term, kind: Kind, ask: str, *, bare: bool = False, keyword: str = "") -> Param:
    return Param(term, kind, ask, keyed=True, bare=bare, keyword=keyword)


def flag(term: Term, ask: str) -> Param:
    return option(term, Flag(), ask)


def changeable(param: Param) -> Param:
    """The same number, where there is an earlier value for `+=` to change."""
    assert isinstance(param.kind, Number)
    return replace(param, kind=Changeable(param.kind))


NEED = Param(
    Term("need", "meta", "necesita", "needs", "éxitos"),
    Number(),
    N_("successes needed"),
    required=True,
    keyed=True,
    unit=Term("successes", "éxitos"),
)
TURNS = Param(
    Term("turns", "turnos"), Number(), N_("how many turns"), keyed=True, lead=terms.LASTING, unit=terms.TURNS
)
DIFFICULTY = changeable(
    option(Term("difficulty", "dificultad"), Number(1, limits.SIDES), N_("what a die must reach"))
)
BONUS = option(Term("bonus", "bono"), Number(-limits.DICE, limits.DICE), N_("extra dice"))
DROP = Param(
    Term("drop", "resta"),
    Number(0, limits.DICE),
    N_("dice each member loses to poor coordination"),
    keyed=True,
    bare=False,
    offer=lambda context: ["2"] if len(context.args.get("who", ())) > 1 else [],
)
AS = option(Term("as", "como"), Name(), N_("what to call it"), bare=True, keyword="name")
