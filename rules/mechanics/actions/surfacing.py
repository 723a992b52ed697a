"""The offer of air to those who went without it for an action that is now over."""

from collections.abc import Iterable

from msgspec import field

from rules.engine.step import Scratch, Step
from rules.language.who import spell_names
from rules.model.events import Remark
from rules.model.messages import N_, Message
from rules.model.state import Action
from rules.model.terms import OUT

STILL_WITHOUT_AIR = Remark("done-without-air", N_("Still without air: {who:names}."))


class _Done(Scratch):
    """The ids of those whose part in an action has ended in this step."""

    members: set[str] = field(default_factory=set)


def note_done(step: Step, action: Action, members: Iterable[str]) -> None:
    """Note that these members' part in an action is over. Nobody holds their breath for a project."""
    if not action.daily:
        step.scratch(_Done).members.update(members)


def offer_air(step: Step) -> None:
    """Offer air to those who are done with an action and still have none, unless they are being strangled.

    In a place without air, `breathe` would only be a fresh breath, so the offer is to leave the place.
    """
    done = step.scratch(_Done).members
    if not done:
        return
    airless = [one for one in step.cast.values() if one.id in done and one.breath and not one.breath.by]
    if airless:
        step.remark(STILL_WITHOUT_AIR(who=[character.name for character in airless]))
    if inside := [character for character in airless if step.is_airless_for(character)]:
        label = Message("get {who:names} out", who=[character.name for character in inside])
        step.offer("move", spell_names(step, inside), OUT.spoken(step.language), label=label)
    if by_themselves := [one for one in airless if one not in inside or (one.breath and one.breath.lasting)]:
        label = Message("let {who:names} breathe", who=[character.name for character in by_themselves])
        step.offer("breathe", spell_names(step, by_themselves), label=label)
