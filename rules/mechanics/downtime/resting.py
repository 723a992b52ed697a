"""`rest`: a wait, and then what the game's rest gives back."""

from typing import Literal

from rules.dice.formulas import value_of
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.kinds import Choice
from rules.language.numbers import Number
from rules.language.params import WHO, flag, option
from rules.language.verb import Context, Param, Verb
from rules.language.words import Words
from rules.mechanics.core.damage.wounds import restore, set_temp
from rules.mechanics.core.statuses.conditions import offer_to_end
from rules.mechanics.downtime.rest_dice import heal_by_called_dice, spend_and_heal
from rules.mechanics.downtime.waiting import TIME_KEY, WAIT, wait_out
from rules.model import limits
from rules.model.events import EventKind, Remark, Tone
from rules.model.house_rules import house_numbers
from rules.model.messages import N_, Refusal
from rules.model.pack import RestRule
from rules.model.state import Character
from rules.model.status import FOREVER
from rules.model.terms import Term
from rules.model.time import MINUTE, in_turns

RESTED = {
    "short": EventKind("rested-short", N_("Short rest: {who:names}."), Tone.NOTICE, public=True, each=True),
    "long": EventKind("rested-long", N_("Long rest: {who:names}."), Tone.NOTICE, public=True, each=True),
}
TOO_HURT = Remark("too-hurt-to-rest", N_("This rest does nothing for those at 0 hit points: {who:names}."))
BROKEN = Remark("rest-broken", N_("The rest is broken, and gives nothing back."))
HEALS_NOBODY = Remark("rest-heals-nobody", N_("This rest heals nobody. `heal` gives back hit points."))
OUTLASTS = Remark("outlasts-rest", N_("After the rest, {who} still has: {condition:term}."))
_USUAL_MINUTES = {"short": 60, "long": 8 * 60}


def rest(
    step: Step, who: list[Character], length: Literal["short", "long"], ask: bool = False, dice: int = 0
) -> None:
    """Wait as long as a rest takes and, unless it is broken, give back what the game's rest gives.

    With `dice`, the rest is over already, and they only spend so many of its dice.
    """
    rule: RestRule = getattr(step.pack.rests, length)
    ids = [character.id for character in who if character.up or not rule.needs_hp]
    if fallen := [character.name for character in who if character.id not in ids]:
        if not ids:
            raise Refusal(TOO_HURT.template, who=fallen)
        step.remark(TOO_HURT(who=fallen))
    if dice:
        for id in ids:
            spend_and_heal(step, step.cast[id], rule, dice)
        return
    each_turn = step.pack.turn_seconds
    seconds = in_turns((rule.minutes or _USUAL_MINUTES[length]) * MINUTE, each_turn) * each_turn
    if not wait_out(step, seconds, ids if length == "long" else ()):
        step.remark(BROKEN())
        return
    if ids := [id for id in ids if id in step.cast and not step.cast[id].dead]:
        step.tell(RESTED[length], who=[step.cast[id] for id in ids])
    step.rulebook.refresh(step, ids, length)
    if step.pack.health:
        wounded = {id: step.cast[id].hp for id in ids if step.cast[id].hp < step.cast[id].full_hp}
        for id in ids:
            _heal(step, step.cast[id], rule)
        is_unchanged = all(step.cast[id].hp == hp for id, hp in wounded.items())
        if length == "long" and wounded and is_unchanged and not rule.dice:
            step.remark(HEALS_NOBODY())
        if rule.dice:
            heal_by_called_dice(step, [step.cast[id] for id in ids], rule, ask=ask)
    for id in ids:
        _offer_to_clear(step, step.cast[id])


def _offer_to_clear(step: Step, character: Character) -> None:
    """Name the game's conditions that a rest has left and that no time will end, and offer to clear each."""
    pack = step.pack
    left = [
        status.name
        for status in character.bearing("condition").values()
        if pack.kind_of(status.known_as) in pack.conditions
        and status.lasts == FOREVER
        and not pack.condition(status.known_as).levels
    ]
    for name in left if character.up else ():
        step.remark(OUTLASTS(who=character.name, condition=name))
        offer_to_end(step, character, name)


def _heal(step: Step, character: Character, rule: RestRule) -> None:
    """Give a character the hit points of a rest, and end their temporary ones if it does that."""
    if rule.ends_temp and character.temp_hp:
        character = set_temp(step, character, 0)
    names = {**house_numbers(step.rules), "hp": character.hp, "max_hp": character.full_hp}
    if (points := value_of(rule.heals, names)) > 0:
        restore(step, character, points)


class RestLength(Choice):
    """Which rest. One that uses dice is a shorthand for asking the table about them."""

    def take(self, words: Words, context: Context) -> str:
        """Take a rest's length and return it, pointing out a rest that uses dice if the line ends there."""
        start, length = words.position, str(super().take(words, context))
        words.pop_term(REST.term)
        if getattr(context.pack.rests, length).dice and not words:
            context.point_out("rest-with-dice", words, start, length)
        return length


_ASK = flag(Term("ask", "pedir"), N_("ask the players what their dice heal"), needs="rest dice")
_DICE = option(
    Term("dice", "dados"),
    Number(1, limits.DICE),
    N_("only roll and spend so many dice, with no time passing"),
    needs="rest dice",
)
_LENGTHS = RestLength(Term("short", "corto", "breve"), Term("long", "largo", "prolongado"))
REST = Verb(
    Term("rest", "descansar", "descanso"),
    N_("Wait as long as a rest takes, and give back what it gives."),
    (WHO, Param(Term("length", "duración"), _LENGTHS, N_("which rest"), required=True), _ASK, _DICE),
    rest,
    TIME_KEY,
    "rd",
    deferrable=False,
)


class Waiting(Mechanic):
    """The mechanic that holds `wait` and `rest`."""

    section = Section.TURN
    verbs = (WAIT, REST)
