"""`rest`: a wait, and then what the game's rest gives back."""

from typing import Literal

from rules.dice.formulas import value_of
from rules.dice.purposes import PurposeKind
from rules.dice.rolls import Request
from rules.engine.mechanic import Mechanic, Section
from rules.engine.rolling import known_for, make_rolls
from rules.engine.step import Step
from rules.language.kinds import Choice
from rules.language.params import WHO, flag
from rules.language.verb import Context, Param, Verb
from rules.language.words import Words
from rules.mechanics.core.damage.wounds import restore, set_temp
from rules.mechanics.core.tracks.changing import use_up
from rules.mechanics.downtime.waiting import TIME_KEY, WAIT, wait_out
from rules.model.events import EventKind, Remark, Tone
from rules.model.house_rules import house_numbers
from rules.model.messages import N_, Message, Refusal
from rules.model.pack import RestRule
from rules.model.records import replace
from rules.model.state import Character
from rules.model.terms import Term
from rules.model.time import MINUTE, in_turns
from rules.packs.requests import plain_check
from rules.packs.sheet import spelling_of
from rules.packs.tracks import track_called

HEALED_AT_REST, SPENT_AT_REST = PurposeKind("rest healing"), PurposeKind("rest dice")
RESTED = {
    "short": EventKind("rested-short", N_("Short rest: {who:names}."), Tone.NOTICE, public=True, each=True),
    "long": EventKind("rested-long", N_("Long rest: {who:names}."), Tone.NOTICE, public=True, each=True),
}
TOO_HURT = Remark("too-hurt-to-rest", N_("This rest does nothing for those at 0 hit points: {who:names}."))
BROKEN = Remark("rest-broken", N_("The rest is broken, and gives nothing back."))
HEALS_NOBODY = Remark("rest-heals-nobody", N_("This rest heals nobody. `heal` gives back hit points."))
BY_HAND = Remark("rest-by-hand", N_("For any {track:both} that they use, `spend` and `heal`: {who:names}."))
NONE_USED = Remark(
    "rest-no-dice", N_("Still hurt, and used no {track:both}: {who:names}. For any, `spend` and `heal`.")
)
_USUAL_MINUTES = {"short": 60, "long": 8 * 60}


def rest(step: Step, who: list[Character], length: Literal["short", "long"], ask: bool = False) -> None:
    """Wait as long as a rest takes and, unless it is broken, give back what the game's rest gives."""
    rule: RestRule = getattr(step.pack.rests, length)
    ids = [character.id for character in who if character.up or not rule.needs_hp]
    if fallen := [character.name for character in who if character.id not in ids]:
        if not ids:
            raise Refusal(TOO_HURT.template, who=fallen)
        step.remark(TOO_HURT(who=fallen))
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
            _spend_dice(step, [step.cast[id] for id in ids], rule.dice, ask=ask)


def _heal(step: Step, character: Character, rule: RestRule) -> None:
    """Give a character the hit points of a rest, and end their temporary ones if it does that."""
    if rule.ends_temp and character.temp_hp:
        character = set_temp(step, character, 0)
    names = {**house_numbers(step.rules), "hp": character.hp, "max_hp": character.full_hp}
    if (points := value_of(rule.heals, names)) > 0:
        restore(step, character, points)


def _questions(step: Step, character: Character, dice: str) -> list[Request]:
    """Return what to ask a hurt player: what their dice heal, and how many they used if their sheet counts
    them.
    """
    track, check, words = (
        track_called(step.pack, character, dice),
        plain_check("0", step.rules),
        step.pack.both(dice),
    )
    if not character.player or character.hp == character.full_hp or (track and not track.left):
        return []
    healed = Message("hit points from {dice:both}", dice=words)
    if track and track.rule.die and (sides := spelling_of(step.pack, track.rule.die, character.traits)):
        healed = Message("hit points from {dice:both} (d{sides})", dice=words, sides=character.traits[sides])
    asked = [Request(character.id, "", "rest", check, HEALED_AT_REST(), healed, asks="number")]
    if track:
        spent = Message("{dice:both} used, of {left}", dice=words, left=track.left)
        asked.append(replace(asked[0], purpose=SPENT_AT_REST(), label=spent, follows=True, most=track.left))
    return asked


def _spend_dice(step: Step, who: list[Character], dice: str, *, ask: bool) -> None:
    """Heal players by the dice that they spend.

    Unless the table is asked, only what was typed ahead counts.
    """
    every = [request for character in who for request in _questions(step, character, dice)]
    requests = [
        request
        for request, typed in zip(every, known_for(step, every), strict=True)
        if typed or (ask and step.cast[request.who].rolls_at_table)
    ]
    if unasked := {step.cast[request.who].name: None for request in every if request not in requests}:
        step.remark(BY_HAND(track=step.pack.both(dice), who=list(unasked)))
    rolls = make_rolls(step, requests) if requests else []
    unhealed = [roll for roll in rolls if roll.request.purpose.kind is HEALED_AT_REST and not roll.result]
    if unhealed and not step.dice.is_rehearsal:
        names = [step.cast[roll.request.who].name for roll in unhealed]
        step.remark(NONE_USED(track=step.pack.both(dice), who=names))
    for roll in rolls:
        character = step.cast[roll.request.who]
        if roll.request.purpose.kind is HEALED_AT_REST:
            restore(step, character, roll.result)
        elif track := track_called(step.pack, character, dice):
            use_up(step, character, track, roll.result)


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
_LENGTHS = RestLength(Term("short", "corto", "breve"), Term("long", "largo", "prolongado"))
REST = Verb(
    Term("rest", "descansar", "descanso"),
    N_("Wait as long as a rest takes, and give back what it gives."),
    (WHO, Param(Term("length", "duración"), _LENGTHS, N_("which rest"), required=True), _ASK),
    rest,
    TIME_KEY,
    "rd",
    deferrable=False,
)


class Waiting(Mechanic):
    """The mechanic that holds `wait` and `rest`."""

    section = Section.TURN
    verbs = (WAIT, REST)
