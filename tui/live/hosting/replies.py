"""What a page asks of a roll, and what its reply comes to."""

import re
import secrets
from functools import partial

from rules.dice.doubts import is_possible, with_modifier
from rules.dice.formulas import names_in
from rules.dice.generator import DiceSource, Generator
from rules.dice.rolls import Request, as_answer
from rules.language.results import read_result, spell_result
from rules.model.messages import Message, Refusal, Wording
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.results import TableResult, Thrown
from rules.views.players import Asked
from tui.live.rolls.entry import in_full
from tui.web.snapshot import OddTotal, Question, Reply

_MODIFIER = re.compile(r"[-+\u2212]?[0-9]{1,2}")


def question_for(token: str, request: Request, asked: Asked, pack: Pack) -> Question:
    """Return the question that asks a page for a roll, with the functions that check a reply to it."""
    may_be_negative = request.test.dicing.bounds()[0] + min(0, request.test.add) < 0
    may_be_negative |= any(die < 0 for die in request.test.bonus_dice)
    return Question(
        token,
        asked,
        _number_wanted(request),
        _critical_label(request, pack),
        _minds_natural_one(request),
        not (may_be_negative or request.asks == "damage"),
        request.dice > 0,
        partial(_problem_with, request, asked, pack),
        partial(_face_implied_by, request, asked, pack),
        partial(_odd_total_in, token, request, pack),
    )


def _number_wanted(request: Request) -> Message:
    """Return the question that says what sort of number a roll wants."""
    if request.is_pool:
        return Message("How many successes?")
    if request.asks == "damage":
        return Message("How much damage?")
    if request.asks == "healing":
        return Message("How much healing?")
    if request.asks == "number":
        return Message("How many?")
    return Message("What is your total?") if _is_a_total(request) else Message("What did you get?")


def _is_a_total(request: Request) -> bool:
    """Return whether a roll adds a trait to its dice, so that a player gives a total."""
    return "trait" in names_in(request.test.rule.add)


def _critical_label(request: Request, pack: Pack) -> Wording:
    """Return the label of the box that a player ticks for a critical, or nothing if the roll has none."""
    if not request.test.can_be_critical(request.test.dicing.bounds()[1]):
        return ""
    return Message("spectacular") if pack.has("spectacular") else Message("critical")


def _minds_natural_one(request: Request) -> bool:
    """Return whether the page must ask about a natural 1, which counts but which a total would hide."""
    rule = request.test.rule
    judged_by_face = any(
        "natural" in names_in(formula) for formula in (rule.fumble or 0, *rule.degrees.values())
    )
    return judged_by_face and _is_a_total(request) and request.test.dicing.bounds()[0] == 1


def _problem_with(request: Request, asked: Asked, pack: Pack, reply: Reply) -> Message | None:
    """Return what is wrong with a reply, or None if it would be taken."""
    try:
        if reply.text is None:
            _typed_modifier(asked, reply)
        else:
            _typed_result(request, pack, reply)
    except Refusal as refusal:
        return refusal.message
    return None


def _face_implied_by(request: Request, asked: Asked, pack: Pack, reply: Reply) -> int | None:
    """Return the lowest or highest face, if a total with no tick comes to it and it decides the roll."""
    if reply.is_confirmed or reply.is_natural_one or asked.lacks_modifier or not _minds_natural_one(request):
        return None
    if request.test.bonus_dice:  # a total then says nothing of the face
        return None
    typed, check = _typed_result(request, pack, reply), request.test
    face = (typed.result or 0) - check.add
    is_critical = face == check.dicing.bounds()[1] and check.rule.critical is not None
    return face if (face == 1 or is_critical) and not (typed.spectacular or typed.fumble) else None


def _odd_total_in(token: str, request: Request, pack: Pack, reply: Reply) -> OddTotal | None:
    """Return what to ask about damage or healing that the dice cannot give, unless the player insists."""
    if reply.is_confirmed or not reply.text or request.asks not in ("damage", "healing"):
        return None
    if is_possible(request, typed := _typed_result(request, pack, reply)):
        return None
    odd = OddTotal(token, reply.text, request.formula)
    completed = with_modifier(request, typed)
    return replace(odd, sum=completed.sum, meant=spell_result(completed.total)) if completed else odd


def result_of(
    request: Request, asked: Asked, pack: Pack, reply: Reply, dice: DiceSource | None = None
) -> TableResult:
    """Return the result that a reply comes to: the typed number, or dice rolled for the player.

    Raises `Refusal`. The dice are not the campaign's, which only a step ever throws.
    """
    if reply.text is not None:
        return _typed_result(request, pack, reply)
    dice = dice or Generator(secrets.token_hex(), 0)
    thrown = request.test.throw(partial(dice.throw, request.who))
    return as_answer(request, replace(thrown, extra=_typed_modifier(asked, reply)))


def _typed_modifier(asked: Asked, reply: Reply) -> int:
    """Return the modifier that a player typed, if their sheet has none for the roll, or else 0."""
    if not asked.lacks_modifier:
        return 0
    if not _MODIFIER.fullmatch(reply.modifier):
        raise Refusal("Your sheet has no modifier for this roll. Type yours, such as +5, or 0.")
    return int(reply.modifier.replace("\u2212", "-"))


def _typed_result(request: Request, pack: Pack, reply: Reply) -> TableResult:
    """Read a player's typed reply as a result that the roll can give, or refuse it.

    Only a number will do: whether it hits is not for a player to say, and a slip would end the step.
    """
    check, text = request.test, in_full(request, reply.text or "")
    try:
        typed = read_result(text, pack)
    except Refusal:
        typed = TableResult()
    if typed.result is None or (typed.kind and request.asks != "damage"):
        raise Refusal("That does not answer this roll. Type the number that you got.")
    lowest, highest = check.dicing.bounds()
    is_bounded = request.is_pool or request.is_percentile or check.is_called_by_face
    if not request.is_open and is_bounded and not lowest <= typed.result <= highest:
        raise Refusal(
            "This roll gives from {low} to {high}, not {result}.",
            low=lowest,
            high=highest,
            result=typed.result,
        )
    if request.is_open and typed.result < 0:
        raise Refusal("This is never less than 0. Type 0.")
    if request.most is not None and typed.result > request.most:
        raise Refusal("You have only {left}, not {result}.", left=request.most, result=typed.result)
    if reply.is_natural_one and _minds_natural_one(request):
        if typed.spectacular:
            raise Refusal("A natural 1 is no critical. Tick just one of the two.")
        return as_answer(request, Thrown(1, (1,), extra=typed.result - 1 - check.add))
    return typed
