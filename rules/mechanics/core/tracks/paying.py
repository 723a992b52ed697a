"""What `spend` does with a thing, and the arguments that it shares with `give` and `share`."""

from rules.dice.amounts import Amount
from rules.dice.purposes import PurposeKind
from rules.engine.step import Offer, Step
from rules.language.goods import Holders
from rules.language.params import WHO
from rules.language.tallies import gauge_called, stashed_as, tally_called
from rules.language.things import STASH, counted, known_things, things_meant
from rules.language.verb import Key
from rules.language.words import quote
from rules.mechanics.core.tracks.holders import THE_STASH, Holder, count_of, held_name, learn, stored_name
from rules.mechanics.core.tracks.moving import check_can_pay, pay
from rules.model.events import EventKind, Remark
from rules.model.messages import N_, Message
from rules.model.pack import both
from rules.model.records import replace
from rules.model.state import Character
from rules.model.terms import Term
from rules.packs.sheet import spelling_of

TRACK_KEY = Key("track", "M", N_("things and tracks"))
HOLDERS = replace(WHO, kind=Holders())
THING_COUNT = PurposeKind("thing")
FELL_SHORT = Remark("thing-short", N_("The dice asked for {said} more than {who} had."))
HEALS_NOTHING = Remark("thing-heals-nothing", N_("What that heals {who} is a step of its own: `heal`."))
NONE_TO_CLEAR = EventKind("gauge-at-nothing", N_("{title:both} was already at 0."), public=True)
_HEALING = Term("healing", "curación", "curativa", "curativas", "sanación", "curar", "cure")


def holders_in(who: list[Character]) -> list[Holder]:
    """Return the holders that an argument names: the stash, or some characters."""
    return [Holder(character.id) for character in who] or [THE_STASH]


def is_a_thing(step: Step, holder: Holder, typed: str) -> bool:
    """Whether some words are spent as a thing: they are no trait that stays one, nor another's track."""
    if things_meant(typed, known_things(step)) or count_of(step, holder, stored_name(step, typed)):
        return True
    pack, cast = step.pack, step.cast.values()
    return not (
        pack.find(typed, pack.tracks) or any(spelling_of(pack, typed, sheet.traits) for sheet in cast)
    )


def spend_things(
    step: Step, holders: list[Holder], typed: str, amount: Amount | Term, *, may_offer: bool = True
) -> None:
    """Have each holder pay so much of a thing, or all of it. If any cannot, raise `CannotPay`.

    Dice that roll more than there is take what there is, and say so, since the roll cannot be taken back.
    """
    payments: list[tuple[Holder, str, int]] = []
    for holder in holders:
        tally = tally_called(step, typed) if holder == THE_STASH else ""
        name = stashed_as(step, tally, step.language) if tally else held_name(step, holder, typed)
        count = has = count_of(step, holder, name)
        if not isinstance(amount, Term):
            count = max(0, step.total(amount, THING_COUNT(name), who=holder.id))
            if amount.dice and count > has > 0:
                over = counted(step.campaign, name, count - has, step.language)
                step.remark(FELL_SHORT(said=over, who=holder.name(step)))
                count = has
            elif holder == THE_STASH and step.depth and (gauge := gauge_called(step, name)) and gauge.max:
                count = min(count, has)  # a roll may clear more heat than there is
                if not has:
                    step.tell(NONE_TO_CLEAR, title=both(gauge.title))
        payments.append((holder, name, count))
    by_the_stash = step.context().line("spend", STASH.spoken(step.language), quote(name), count)
    is_one_player = len(holders) == 1 and bool(holder.id) and holder.is_of_the_party(step)
    check_can_pay(step, payments, by_the_stash if is_one_player and may_offer else "")
    for holder, name, count in payments:
        learn(step, name, typed, 0)
        pay(step, holder, name, count)
        if count and may_offer and holder.id in step.cast and not step.depth:
            _offer_healing(step, step.cast[holder.id], name)


def _offer_healing(step: Step, user: Character, thing: str) -> None:
    """Offer to heal whoever has used up a thing that is named for healing, since no rule says how much."""
    if step.pack.health and not user.dead and any(map(_HEALING.matches, thing.split())):
        step.remark(HEALS_NOTHING(who=user.name))
        line = step.context().line("heal", quote(user.name))
        step.offers.append(Offer(line, Message("heal {who}", who=user.name), is_unfinished=True))
