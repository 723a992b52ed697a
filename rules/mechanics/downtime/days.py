"""The time between scenes, and the start of a game night."""

from collections.abc import Container, Sequence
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
from rules.mechanics.core.statuses.clearing import LASTING, counted_in_turns
from rules.mechanics.core.statuses.time import age, age_elsewhere
from rules.mechanics.core.whole_party import the_whole_party
from rules.mechanics.downtime.dangers import danger_to, is_dying
from rules.mechanics.downtime.passing import Passing, check_a_player_is_here, check_few_timers
from rules.model import limits, terms, whereabouts
from rules.model.events import Event, EventKind, Remark, Tone
from rules.model.messages import N_, Message
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.terms import Term
from rules.model.time import DAY, game_time
from rules.packs.sheet import cannot_be_healed, ruled

_TEMPLATE = N_("Time passes: {count:days}, to day {day}.")
PASSED = EventKind("days-passed", _TEMPLATE, Tone.NOTICE, public=True, plays=True)
PASSED_UNSEEN = EventKind("days-passed-unseen", _TEMPLATE, Tone.NOTICE)  # it leaves a prepared scene a secret
CAUGHT_UP = EventKind(
    "days-caught-up",
    N_("Time passes here too: {count:days}, as for the rest of the party. It is still day {day}."),
    Tone.NOTICE,
)
TO_ROLL = EventKind("days-to-roll", N_("Rolled for each day: {actions:names}."), Tone.QUIET)
SESSION_AGAIN = Remark(
    "session-again",
    N_("This goes back to session {number}, from {latest}. To read it, type `recap {number}`."),
)
UNMARKED_SESSION = Remark(
    "unmarked-session",
    N_("What was played before counts as session 1. If this is still that one, write `session 1`."),
)
SESSION = EventKind("session", N_("Session {number}{name:titled} begins."), Tone.NOTICE, public=True)
STILL_SECRET = Remark(
    "days-secret", N_("This scene is still a secret, so the players are not told of these days.")
)
NO_REST = Remark("no-rest", N_("Nobody heals, as a day heals 0. `rule day_heals=N` changes that."))
STILL_IN_DANGER = Remark(
    "still-in-danger", N_("Days are not turns, so these are still in danger: {who:names}.")
)


STILL_COUNTING = Remark(
    "still-counting", N_("Counted in turns, and so left as they were: {names:terms}."), Tone.QUIET
)


def days(step: Step, count: int = 1) -> None:
    """Run `days`: let whole days pass, stopping early if one of the party comes into danger."""
    check_a_player_is_here(step)
    step.rulebook.before_days(step)
    check_few_timers(step, count * DAY, with_turns=False)
    seconds = count * DAY - _catch_up(step, count)
    told, today, count = len(step.events), step.campaign.day, _days_ended_in(step, seconds)
    if not count:
        passing = Passing(step, with_turns=False)
        if left := _pass_days(step, passing, seconds):
            passing.tell_cut_short(left)
        return
    kind = PASSED_UNSEEN if step.encounter.preparing else PASSED
    step.tell(kind, count=count, day=today + count)
    if step.encounter.preparing:
        step.remark(STILL_SECRET())
    if step.dice.is_rehearsal and (projects := step.active_actions(daily=True)):
        step.tell(TO_ROLL, actions=[project.name for project in projects])
    passing = Passing(step, with_turns=False)
    if left := _pass_days(step, passing, seconds):
        done = {"count": step.campaign.day - today, "day": step.campaign.day}
        step.events[told : told + 1] = [Event(kind.code, done)] if done["count"] else []
        passing.tell_cut_short(left)
    step.events[told:] = with_healing_summed(step.events[told:])
    _remark_after_days(step)


def _days_ended_in(step: Step, seconds: int) -> int:
    """Return how many days the calendar moves on if so many seconds pass."""
    return (step.campaign.waited + seconds) // DAY


def _catch_up(step: Step, count: int) -> int:
    """Let pass here the part of so many days that the rest of a split party has had, and return its seconds.

    The calendar and the timers have it already. So have the party's conditions, unless it was waited.
    """
    if not (split := step.encounter.split) or not (split.skipped or split.waited):
        return 0
    skipped = min(count * DAY, split.skipped)
    waited = min(count * DAY - skipped, split.waited)
    turns = min(waited // step.pack.turn_seconds, whereabouts.turns_behind(step.snapshot(), step.encounter))
    split = replace(
        split, began=split.began + turns, skipped=split.skipped - skipped, waited=split.waited - waited
    )
    step.encounter, seconds = replace(step.encounter, split=split), skipped + waited
    if whole_days := count - _days_ended_in(step, count * DAY - seconds):
        step.tell(CAUGHT_UP, count=whole_days, day=step.campaign.day)
    for id in list(step.cast):
        if step.cast[id].party:
            age(step, step.cast[id], "condition", seconds=waited)
        else:
            age(step, step.cast[id], "condition", days=whole_days, seconds=seconds)
        age(step, step.cast[id], "hazard", seconds=seconds)
    for place in list(step.places.values()):
        age(step, place, "hazard", seconds=seconds)
    return seconds


def _pass_days(step: Step, passing: Passing, seconds: int) -> int:
    """Play so many seconds a day at a time, and return those that are left if they are cut short, or 0."""
    while seconds:
        part = seconds % DAY or DAY  # first the rest of a day that was only partly caught up
        passed = passing.let_pass(part)
        if passed == DAY:
            end_day(step, is_for_all=True)
        else:
            with the_whole_party(step) as elsewhere:
                for id in elsewhere:
                    age_elsewhere(step, id, passed)
            add_to_the_day(step, passed)
        # With no player left alive here, there is nobody for the others to be behind.
        if whereabouts.is_split(step.campaign) and whereabouts.has_players(step.cast.values()):
            step.open(whereabouts.with_the_others_behind(step.snapshot(), skipped=passed))
        seconds -= passed
        if passed < part:
            break
    return seconds


def add_to_the_day(step: Step, seconds: int, resting: Container[str] = ()) -> None:
    """Count some seconds toward the current day, and end the day if they complete it."""
    is_over, waited = divmod(step.campaign.waited + seconds, DAY)
    step.campaign = replace(step.campaign, waited=waited)
    if is_over:
        end_day(step, resting=resting)


def end_day(step: Step, *, resting: Container[str] = (), is_for_all: bool = False) -> None:
    """Move to the next day: give the whole party a night's rest, and play the day's rolls.

    Those `resting` get their sleep from that rest instead. If `is_for_all`, the day's hours have passed for
    those elsewhere too.
    """
    campaign = step.campaign
    untold = campaign.untold_days + 1 if step.encounter.preparing else 0
    step.campaign = replace(campaign, day=campaign.day + 1, untold_days=untold)
    with the_whole_party(step) as elsewhere:
        for id in elsewhere:  # nobody is at the table to roll for them
            step.put(replace(step.cast[id], rolled=(TableResult(),) * len(step.campaign.projects)))
            age_elsewhere(step, id, DAY if is_for_all else 0)
        living = [
            id
            for id, character in step.cast.items()
            if not (character.dead or is_dying(step.pack, character))
        ]
        step.rulebook.refresh(step, [id for id in living if id not in resting], "long")
        step.rulebook.refresh(step, living, "day")
        step.rulebook.play_day(step)


def with_healing_summed(events: list[Event]) -> list[Event]:
    """Return the events with one line for each character's healing, where the first of them stood."""
    kept: list[Event] = []
    first_at: dict[tuple[str, ...], int] = {}
    for event in events:
        if event.code != HEALED.code:
            kept.append(event)
        elif event.about not in first_at:
            first_at[event.about] = len(kept)
            kept.append(event)
        else:
            first = kept[first_at[event.about]]
            total = {"amount": first.values["amount"] + event.values["amount"], "hp": event.values["hp"]}
            kept[first_at[event.about]] = replace(first, values=first.values | total)
    return kept


def _remark_after_days(step: Step) -> None:
    """Remark on what the days left alone: wounds, dangers, and statuses that are counted in turns."""
    living = [character for character in step.cast.values() if not character.dead]
    is_anyone_hurt = any(character.party and character.hp < character.full_hp for character in living)
    if is_anyone_hurt and step.pack.health and not ruled(step.pack, step.rules, "day_heals"):
        step.remark(NO_REST())
    if who := [character.name for character in living if danger_to(step, character)]:
        step.remark(STILL_IN_DANGER(who=who))
    if names := [status.name for character in living for status in counted_in_turns(character)]:
        step.remark(STILL_COUNTING(names=list(dict.fromkeys(names))))
        step.offer(
            "clear",
            terms.ALL.spoken(step.language),
            f"{LASTING.term.spoken(step.language)}={terms.TURNS.spoken(step.language)}",
            label=Message("end what is counted in turns"),
        )


def session(step: Step, name: str = "") -> None:
    """Run `session`: start a game night, and give back what comes back each session.

    A name that is only a number is the session's number. Play that came before any mark was session 1.
    """
    is_number = name.isascii() and name.isdigit() and len(name) <= len(str(limits.COUNT))
    campaign = step.snapshot()
    was_played = bool(campaign.ended) or not all(scene.is_unplayed for scene in campaign.encounters.values())
    follows_one_unmarked = was_played and not (campaign.sessions or is_number)
    number = int(name) if is_number else 2 if follows_one_unmarked else campaign.sessions + 1
    step.campaign = replace(step.campaign, sessions=number)
    step.tell(SESSION, number=step.campaign.sessions, name="" if is_number else name)
    if follows_one_unmarked:
        step.remark(UNMARKED_SESSION())
    elif number < campaign.sessions:
        step.remark(SESSION_AGAIN(number=number, latest=campaign.sessions))
    with the_whole_party(step):
        step.rulebook.refresh(step, list(step.cast), "session")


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
    """The `days` and `session` verbs, the healing of each day, and the campaign's time in JSON."""

    section = Section.CAMPAIGN
    verbs = (DAYS, _SESSION)

    def pass_day(self, step: Step, rolls: Sequence[Roll]) -> None:
        """Heal the party, except the dying, by the points that the house rules give for a day."""
        points = int(ruled(step.pack, step.rules, "day_heals"))
        for character in list(step.cast.values()):
            if not character.party or character.dead or is_dying(step.pack, character):
                continue
            health = step.pack.health
            if character.temp_hp and health and health.rest == "all":  # as after a long rest
                character = set_temp(step, character, 0)
            if points and not cannot_be_healed(step.pack, step.rules, character):
                restore(step, character, points)

    def report(self, analysis: SceneAnalysis) -> dict[str, Any]:
        """Return the JSON keys for the campaign's day and its time in seconds."""
        campaign = analysis.scene.campaign
        return {"day": campaign.day, "seconds": game_time(campaign, analysis.pack.turn_seconds)}
