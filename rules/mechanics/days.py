"""The time between scenes, and the start of a game night."""

from collections.abc import Sequence
from typing import Any

from rules.dice.rolls import Roll
from rules.engine.analysis import SceneAnalysis
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.kinds import Text
from rules.language.numbers import Number
from rules.language.verb import Key, Param, Verb
from rules.mechanics.core.damage.wounds import HEALED, restore, set_temp
from rules.mechanics.core.menus import ENCOUNTER_KEY
from rules.model import limits, terms
from rules.model.events import Event, EventKind, Remark, Tone
from rules.model.messages import N_
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.state import Character
from rules.model.terms import Term
from rules.packs.sheet import cannot_be_healed, ruled

_TEMPLATE = N_("Time passes: {count:days}, to day {day}.")
PASSED = EventKind("days-passed", _TEMPLATE, Tone.NOTICE, public=True, plays=True)
PASSED_UNSEEN = EventKind("days-passed-unseen", _TEMPLATE, Tone.NOTICE)  # it leaves a prepared scene a secret
TO_ROLL = EventKind("days-to-roll", N_("Rolled for each day: {actions:names}."), Tone.QUIET)
SESSION = EventKind("session", N_("Session {number}{name:titled} begins."), Tone.NOTICE, public=True)
STILL_SECRET = Remark(
    "days-secret", N_("This scene is still a secret, so the players are not told of these days.")
)
NO_REST = Remark("no-rest", N_("Nobody heals, as a day heals 0. `rule day_heals=N` changes that."))
STILL_IN_DANGER = Remark(
    "still-in-danger", N_("Days are not turns, so these are still in danger: {who:names}.")
)


def days(step: Step, count: int = 1) -> None:
    is_secret, campaign = step.encounter.preparing, step.campaign
    step.tell(PASSED_UNSEEN if is_secret else PASSED, count=count, day=campaign.day + count)
    step.campaign = replace(campaign, untold_days=campaign.untold_days + count if is_secret else 0)
    if is_secret:
        step.remark(STILL_SECRET())
    if step.dice.is_rehearsal and (projects := step.active_actions(daily=True)):
        step.tell(TO_ROLL, actions=[each.name for each in projects])
    told, elsewhere = len(step.events), step.gather_party()
    for _ in range(count):
        step.campaign = replace(step.campaign, day=step.campaign.day + 1)
        for id in elsewhere:  # nobody is at the table to roll for them
            step.put(replace(step.cast[id], rolled=(TableResult(),) * len(step.campaign.projects)))
        step.rulebook.play_day(step)
    unseen = {id for id in elsewhere if not step.cast[id].player}
    step.events[told:] = [
        _kept_from_players(each, unseen) for each in _with_healing_summed(step.events[told:])
    ]
    _remark(step)
    step.rulebook.on_removal(step, elsewhere)
    step.send_back(elsewhere)


def _kept_from_players(event: Event, unseen: set[str]) -> Event:
    """What NPCs do elsewhere is the GM's to tell: the players may not even have met them."""
    return replace(event, hidden=event.about) if event.about and unseen.issuperset(event.about) else event


def _with_healing_summed(events: list[Event]) -> list[Event]:
    """One line for each who has healed, where it began."""
    kept: list[Event] = []
    first_at: dict[tuple[str, ...], int] = {}
    for event in events:
        at = first_at.setdefault(event.about, len(kept)) if event.code == HEALED.code else len(kept)
        if at == len(kept):
            kept.append(event)
        else:
            so_far = kept[at].values
            total = {"amount": so_far["amount"] + event.values["amount"], "hp": event.values["hp"]}
            kept[at] = replace(kept[at], values=so_far | total)
    return kept


def _is_dying(pack: Pack, character: Character) -> bool:
    return bool(pack.health and pack.health.at_zero in character.bearing("effect"))


def _remark(step: Step) -> None:
    living = [each for each in step.cast.values() if not each.dead]
    is_anyone_hurt = any(each.party and each.hp < each.max_hp for each in living)
    if is_anyone_hurt and step.pack.health and not ruled(step.pack, step.rules, "day_heals"):
        step.remark(NO_REST())
    if who := [
        each.name
        for each in living
        if each.breath or _is_dying(step.pack, each) or step.rulebook.harms(step, each)
    ]:
        step.remark(STILL_IN_DANGER(who=who))


def session(step: Step, name: str = "") -> None:
    """A name that is only a number is the session's number."""
    is_number = name.isascii() and name.isdigit() and len(name) <= len(str(limits.COUNT))
    step.campaign = replace(step.campaign, sessions=int(name) if is_number else step.campaign.sessions + 1)
    step.tell(SESSION, number=step.campaign.sessions, name="" if is_number else name)


DAYS = Verb(
    Term("days", "días", "day", "día"),
    N_("Let days pass: projects roll, the party heals, and what lasts days wears off."),
    (Param(Term("count", "cantidad"), Number(1, limits.COUNT), N_("how many days"), unit=terms.DAYS),),
    days,
    Key("days", "D", N_("let days pass")),
    deferrable=False,
)
_SESSION = Verb(
    Term("session", "sesión"),
    N_("Mark the start of a game night, for its recap."),
    (Param(Term("name", "nombre"), Text(), N_("what to call it")),),
    session,
    ENCOUNTER_KEY,
    "nn",
    deferrable=False,
)


class Days(Mechanic):
    section = Section.CAMPAIGN
    verbs = (DAYS, _SESSION)

    def pass_day(self, step: Step, rolls: Sequence[Roll]) -> None:
        points = int(ruled(step.pack, step.rules, "day_heals"))
        for each in [each for each in step.cast.values() if each.party and not each.dead]:
            if _is_dying(step.pack, each):
                continue
            if each.temp_hp and step.pack.health and step.pack.health.rest == "all":  # as after a long rest
                each = set_temp(step, each, 0)
            if points and not cannot_be_healed(step.pack, step.rules, each):
                restore(step, each, points)

    def report(self, analysis: SceneAnalysis) -> dict[str, Any]:
        return {"day": analysis.scene.campaign.day}
