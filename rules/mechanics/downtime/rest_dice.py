"""The dice that are spent to heal at a rest, such as hit dice."""

from rules.dice.notation import read_amount
from rules.dice.purposes import PurposeKind
from rules.dice.rolls import Request
from rules.engine.rolling import known_for, make_rolls
from rules.engine.step import THROWN, Step
from rules.mechanics.core.damage.wounds import restore
from rules.mechanics.core.tracks.changing import use_up, with_track
from rules.mechanics.core.tracks.moving import CannotPay
from rules.model import terms
from rules.model.events import EventKind, Remark, Tone
from rules.model.messages import N_, Message, Refusal
from rules.model.pack import Pack, RestRule, both
from rules.model.records import replace
from rules.model.state import Character
from rules.packs.requests import plain_check
from rules.packs.sheet import formula_on, on_sheet, points_of
from rules.packs.tracks import TrackState, rule_of, track_called

HEALED_AT_REST, SPENT_AT_REST = PurposeKind("rest healing"), PurposeKind("rest dice")
BY_HAND = Remark(
    "rest-by-hand",
    N_("Still hurt: {who:names}. To spend {track:both}, write a line like `Ana spends 2 hit dice`."),
)
NONE_USED = Remark(
    "rest-no-dice",
    N_(
        "Still hurt, and used no {track:both}: {who:names}. "
        "To spend some now, write a line like `Ana spends 2 hit dice`."
    ),
)
SIDES_ASSUMED = Remark(
    "rest-die-assumed",
    N_("{who}'s die is a d{sides}, going by their class. `set {who:quoted} {trait}=N` gives another."),
    Tone.QUIET,
)
TO_HEAL = EventKind("rest-to-heal", N_("{who} heals {dice}."), Tone.QUIET)
_MOST_WORDS = 3  # in a note that gives a class, such as `High Elf Wizard`


def _title(pack: Pack, rule: RestRule) -> list[str]:
    """Return what a rest's dice are called, in both languages."""
    title = rule_of(pack, rule.dice).title
    return both(title) if title else pack.both(rule.dice)


def _with_dice(pack: Pack, character: Character, rule: RestRule) -> Character:
    """Return a character with a track of dice, if they have none and their level says how many."""
    if not on_sheet(pack, character, rule.dice):
        for trait, track in pack.traits.most_of.items():
            if track == rule.dice and (level := formula_on(pack, character, trait)) > 0:
                return with_track(pack, character, rule.dice, most=level)
    return character


def _track(pack: Pack, character: Character, rule: RestRule) -> TrackState | None:
    """Return a character's track of dice, which may only follow from their level, or None."""
    return track_called(pack, _with_dice(pack, character, rule), rule.dice)


def _use_up(step: Step, id: str, rule: RestRule, count: int) -> None:
    """Take some dice from a character's track, if they can be counted."""
    if track := _track(step.pack, step.cast[id], rule):
        use_up(step, step.put(_with_dice(step.pack, step.cast[id], rule)), track, count)


def _sides(pack: Pack, character: Character, rule: RestRule) -> int:
    """Return the sides of a character's dice, by their sheet or the one class in their notes, or else 0."""
    track = rule_of(pack, rule.dice)
    if track.die and on_sheet(pack, character, track.die):
        return points_of(pack, character, track.die)
    found = set()
    for note in character.notes:
        words = note.partition("(")[0].partition(",")[0].split()
        if len(words) <= _MOST_WORDS and not any(map(terms.SMALL_WORDS.matches, words)):
            found |= {
                sides for name, sides in track.sides.items() if any(map(pack.term(name).matches, words))
            }
    return found.pop() if len(found) == 1 else 0


def _formula(pack: Pack, character: Character, rule: RestRule, count: int) -> str:
    """Return what so many of a character's dice heal, such as `2d8+4`, or "" if their die is not known."""
    sides, added = _sides(pack, character, rule), count * formula_on(pack, character, rule.adds)
    return f"{count}d{sides}" + (f"{added:+}" if added else "") if sides else ""


def _asking_the_total(step: Step, character: Character, label: Message) -> Request:
    """Return the request for the hit points that a player's dice have healed."""
    check, question = plain_check("0", step.rules), Message("hit points healed?")
    return Request(character.id, "", "rest", check, HEALED_AT_REST(), label, asks="number", question=question)


def spend_and_heal(step: Step, character: Character, rule: RestRule, count: int) -> None:
    """Spend some of a character's dice, and heal what they come to. A player may call that out."""
    pack, title = step.pack, _title(step.pack, rule)
    if not rule.dice:
        raise Refusal("This rest has no dice to spend.")
    if character.hp == character.full_hp:
        raise CannotPay("{who} is not hurt, so the dice would be wasted.", who=character.name)
    if (track := _track(pack, character, rule)) and count > track.left:
        raise CannotPay(
            "{who} has only {left} {track:both} left, not {points}.",
            who=character.name,
            track=title,
            left=track.left,
            points=count,
        )
    die, formula = rule_of(pack, rule.dice).die, _formula(pack, character, rule, count)
    trait = pack.spoken(die, step.language)
    if not (formula or character.rolls_at_table):
        raise Refusal(
            "{who}'s die is not known. `set {who:quoted} {trait}=8` gives a d8.",
            who=character.name,
            trait=trait,
        )
    if formula and not on_sheet(pack, character, die):
        step.remark(SIDES_ASSUMED(who=character.name, sides=_sides(pack, character, rule), trait=trait))
    _use_up(step, character.id, rule, count)
    request = _asking_the_total(step, character, Message("{text:both}", text=title))
    if formula:
        check = plain_check(formula, step.rules)
        request = replace(request, test=check, asks="healing", is_optional=True, is_whole=True)
        if step.dice.is_rehearsal:
            step.tell(TO_HEAL, who=character, dice=formula)
    (roll,) = make_rolls(step, [request])
    total = max(0, roll.result)
    if formula:
        amount = read_amount(formula)
        step.tell(
            THROWN,
            dice=formula,
            total=total,
            lowest=amount.lowest,
            highest=amount.highest,
            faces=roll.working,
        )
    restore(step, step.cast[character.id], total)


def _questions(step: Step, character: Character, rule: RestRule) -> list[Request]:
    """Return what to ask a hurt player: what their dice heal, and how many they used if that is counted."""
    pack, title = step.pack, _title(step.pack, rule)
    track = _track(pack, character, rule)
    if not character.player or character.hp == character.full_hp or (track and not track.left):
        return []
    label = Message("{text:both}", text=title)
    if each := _formula(pack, character, rule, 1):
        label = Message("{what}, {dice} each", what=label, dice=each)
    if not track:
        return [_asking_the_total(step, character, label)]
    healed = _asking_the_total(step, character, Message("{what}, {left} left", what=label, left=track.left))
    spent = replace(
        healed,
        purpose=SPENT_AT_REST(),
        label=Message("{dice:both} used, of {left}", dice=title, left=track.left),
        question=Message("how many dice?"),
        follows=True,
        most=track.left,
    )
    return [healed, spent]


def heal_by_called_dice(step: Step, who: list[Character], rule: RestRule, *, ask: bool) -> None:
    """Heal players by the dice that they spend.

    Unless the table is asked, only what was typed ahead counts.
    """
    every = [request for character in who for request in _questions(step, character, rule)]
    known = list(zip(every, known_for(step, every), strict=True))
    # A rest that is played again may be from before their dice were counted.
    settled = {request.who for request, typed in known if typed and step.dice.past}
    requests = [
        request
        for request, typed in known
        if typed or (ask and step.cast[request.who].rolls_at_table and request.who not in settled)
    ]
    if unasked := {step.cast[request.who].name: None for request in every if request not in requests}:
        step.remark(BY_HAND(track=step.pack.both(rule.dice), who=list(unasked)))
    rolls = make_rolls(step, requests) if requests else []
    unhealed = [roll for roll in rolls if roll.request.purpose.kind is HEALED_AT_REST and not roll.result]
    if unhealed and not step.dice.is_rehearsal:
        names = [step.cast[roll.request.who].name for roll in unhealed]
        step.remark(NONE_USED(track=step.pack.both(rule.dice), who=names))
    for roll in rolls:
        character = step.cast[roll.request.who]
        if roll.request.purpose.kind is HEALED_AT_REST:
            restore(step, character, roll.result)
        elif roll.result:
            _use_up(step, character.id, rule, roll.result)
