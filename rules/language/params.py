"""Arguments that many verbs share."""

from rules.language.durations import Lasting
from rules.language.kinds import Either, Flag, Nested, Text
from rules.language.names import Name
from rules.language.numbers import Changeable, Number, is_numeric, sign_of
from rules.language.phrases import DICE, SUCCESSES, Bonus, Need
from rules.language.references import CLOCK, RUNNING_ACTION
from rules.language.results import read_result, spell_result
from rules.language.traits import TraitName, TraitSum
from rules.language.verb import Context, Kind, Param, Verb
from rules.language.who import Who, members
from rules.language.words import Word, Words
from rules.model import limits, terms
from rules.model.messages import N_, Message
from rules.model.pack import Pack, both
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.terms import Term

_WHO = Term("who", "quién")

WHO = Param(_WHO, Who(), N_("who"), required=True)
ANYONE = Param(_WHO, Who(dead_too=True), N_("who"), required=True)
TRAIT = Param(Term("trait", "rasgo"), TraitSum(), N_("which trait"), required=True)
ACTION = Param(Term("action", "acción"), RUNNING_ACTION, N_("which action"), required=True)
CLOCK_PARAM = Param(Term("clock", "reloj"), CLOCK, N_("which clock"), required=True)
TEXT = Param(Term("text", "texto"), Text(), N_("the text"), required=True)
NAME = Param(Term("name", "nombre"), Name(), N_("a name"), required=True)


class OneResult(Kind):
    """The result of one roll, as the table calls it out."""

    def read(self, word: Word, context: Context) -> TableResult:
        """Return the result that a word says, or refuse a word that is none in this game."""
        return read_result(word.text, context.pack)

    def spell(self, value: TableResult, context: Context) -> str:
        """Return the result as it is typed."""
        return spell_result(value)

    def usage(self, language: str) -> str:
        """Return `N`, which stands for the result in a line of syntax."""
        return "N"


def option(
    term: Term, kind: Kind, ask: str | Message, *, bare: bool = False, keyword: str = "", needs: str = ""
) -> Param:
    """Return an argument that is written `key=value`, or if it is `bare`, by position too."""
    return Param(term, kind, ask, keyed=True, bare=bare, keyword=keyword, needs=needs)


def flag(term: Term, ask: str, *, needs: str = "") -> Param:
    """Return an option that is on by its word alone."""
    return option(term, Flag(), ask, needs=needs)


def changeable(param: Param) -> Param:
    """Return a numeric argument that also takes a change such as `+=2`."""
    assert isinstance(param.kind, Number)
    return replace(param, kind=Changeable(param.kind))


NEED = Param(
    Term("need", "meta", "necesita", "needs", "éxitos"),
    Need(),
    N_("successes needed"),
    required=True,
    keyed=True,
    unit=SUCCESSES,
)
TURNS = Param(
    Term("turns", "turnos"),
    Lasting(),
    N_("how long: 3 turns, or 10 min"),
    keyed=True,
    lead=terms.LASTING,
    unit=terms.TURNS,
)
DAYS = replace(option(terms.DAYS, Number(), N_("how many days")), exact=True)
DIFFICULTY = changeable(
    option(
        Term("difficulty", "dificultad", "dif"),
        Number(1, limits.SIDES),
        N_("what a die must reach"),
        needs="pools",
    )
)
BONUS = replace(
    option(Term("bonus", "bono"), Bonus(-limits.DICE, limits.DICE), N_("a bonus or penalty to the roll")),
    signed=True,
)
DROP = Param(
    Term("drop", "resta", "retirar"),
    Number(0, limits.DICE),
    N_("dice each member loses to poor coordination"),
    keyed=True,
    bare=False,
    unit=DICE,
    needs="pools",
    offer=lambda context: ["2"] if len(members(context.scene, context.args.get("who", ()))) > 1 else [],
)
AS = option(Term("as", "como"), Name(), N_("what to call it"), bare=True, keyword="name")
SAVE = option(Term(*terms.SAVE.spellings, "salva"), TraitName(), N_("a trait whose roll ends it"))
CALLED = replace(
    option(
        Term("rolled", "sacó", "saca"),
        OneResult(),
        N_("the result that the table called out"),
        keyword="called",
    ),
    lead=Term("=", "="),
)

THEN = replace(option(terms.THEN, Nested(), N_("a command for `them`, who pass")), lower_case=True)
ELSE = replace(
    option(terms.ELSE, Nested(), N_("a command for `them`, who fail"), keyword="otherwise"), lower_case=True
)
OPTIONS = "options."  # what begins the keyword of an argument that a rule gets inside its `options`


STRAIGHT = option(
    Term("straight", "normal", "a secas"),
    Flag(),
    N_("a plain roll, whatever the conditions"),
    keyword=f"{OPTIONS}straight",
    needs="straight",
)
_LOWEST_USUAL_TARGET = 5


class PackNumber(Number):
    """The number that one of a pack's options takes."""

    def __init__(self, usual: int) -> None:
        super().__init__(-limits.COUNT)
        self.is_said_with_a_sign = usual < _LOWEST_USUAL_TARGET  # so that a bare `+2` might be meant for it

    def fits(self, word: Word, context: Context) -> bool:
        """Whether a word is a number without a sign."""
        return super().fits(word, context) and not sign_of(word)

    def surely_starts(self, words: Words, context: Context) -> bool:
        """Whether the next word is a number, with or without a sign."""
        return is_numeric(words.peek())


def options_of(pack: Pack, *, bare: bool = False, at_once: bool = False) -> tuple[Param, ...]:
    """Return a pack's own options for a roll. If `bare`, the first that takes a number may be just that."""
    first = next((name for name, rule in pack.options.items() if rule.usual is not None), "")
    return tuple(
        option(
            pack.term(name),
            Flag() if rule.usual is None else PackNumber(rule.usual),
            Message("{text:both}", text=both(rule.about or name)),
            bare=bare and name == first,
            keyword=OPTIONS + name,
        )
        for name, rule in pack.options.items()
        if at_once or not rule.at_once
    )


def with_options(verb: Verb, pack: Pack) -> Verb:
    """Return a verb with the pack's own options for a roll."""
    return replace(verb, params=(*verb.params, *options_of(pack))) if pack.options else verb


def with_save(verb: Verb, pack: Pack, *, exact: bool = False, can_be_dropped: bool = False) -> Verb:
    """Return a verb with `save=`, and with the difficulty and the pack's options for that roll."""
    save = replace(SAVE, kind=Either(SAVE.kind, terms.NONE)) if can_be_dropped else SAVE
    difficulty = replace(DIFFICULTY, kind=Number(1, limits.SIDES), keyword=f"{OPTIONS}difficulty")
    params = (
        replace(param, exact=exact, lower_case=exact) for param in (save, difficulty, *options_of(pack))
    )
    return replace(verb, params=(*verb.params, *params))
