"""Correcting a past step, and playing all that followed it again. Nothing here is saved or locked."""

from collections.abc import Callable, Mapping
from copy import copy

import msgspec
from msgspec import Struct

from campaigns import bestiary
from campaigns.changes import Patching, difference, may_change_names
from campaigns.fixing.counterparts import Counterparts, Translation, with_dice_following
from campaigns.fixing.new_rolls import NewRolls
from campaigns.fixing.past_step import PastStep, as_discards, as_it_was
from campaigns.history import Entry
from campaigns.store import ReplayedStep
from rules.engine.gist import as_data
from rules.engine.played import Played
from rules.engine.replaying import Again
from rules.engine.step import UNCHANGED, Outside
from rules.language import spelling
from rules.language.verb import Command, Context, Gone
from rules.model.events import Event
from rules.model.identity import Identity
from rules.model.messages import Refusal, Wording
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.scene import Scene
from rules.model.state import Campaign, Character, Encounter, Ended
from rules.model.text import fold
from rules.model.work import Work
from rules.play import Applied, parse_recorded, play_again
from rules.views.commands import ADD, GOING_TO_A_SCENE, NEEDING_A_HISTORY, NEXT, UNTIL, Correction, going_to
from rules.views.differences import differences, in_brief, newly_shown
from rules.views.log import (
    CORRECTED,
    CORRECTED_UNSEEN,
    NO_LONGER_DONE,
    NOW_DIFFERENT,
    PREPARATION,
    ROLL_CORRECTED,
    told,
)
from rules.views.players import players_view
from rules.views.step import StepView

Reader = Callable[[Campaign, str], Command]


class Fixed(Struct, frozen=True):
    """What a fix comes to. With no `steps`, it would change nothing."""

    base: int  # the entry of the history that its steps follow
    steps: list[ReplayedStep]
    events: list[Event]  # for the GM
    archived: dict[str, Encounter]
    shows: list[Wording] = []  # what the players would then see, and have not seen


class Fixing:
    """One fix being worked out. The story as first played goes forward beside the corrected one."""

    def __init__(
        self,
        now: Campaign,
        past: PastStep,
        outside: Outside,
        language: str,
        answers: Mapping[int, TableResult],
    ) -> None:
        self._now, self._past, self._language = now, past, language
        self._campaign = replace(past.before, position=now.position)  # so that no die is thrown twice
        self._old_story = Patching(past.before, forward=True)
        self._counterparts = Counterparts.starting_from(past.before)
        self._borrowed: dict[str, Character] = {}  # what the old story has taken from the library, by name
        self._archive = outside.archive
        self._outside = replace(outside, archive=self._read_ended)
        self._rolls = NewRolls(now, answers)
        self._steps: list[ReplayedStep] = []
        self._archived: dict[str, Encounter] = {}
        self._left_out: list[Event] = []
        self._roll_changed: list[Event] = []

    def _read_ended(self, ended: Ended) -> Encounter:
        """Return an ended scene, which this fix may itself have ended."""
        assert self._archive
        return self._archived.get(ended.file) or self._archive(ended)

    def fix(self, correction: Correction, read: Reader) -> Work[Fixed]:
        """Work out the whole fix. Raises `Refusal`, or `RollsNeeded` for rolls that were never made."""
        target, later = self._past.entry, self._past.later
        if correction.kind == "before":
            yield from self._insert(read(self._campaign, correction.text))
            own, was, later = self._events(), [], [target, *later]
        else:
            yield from self._correct(target, correction, read)
            own, was = self._events(), target.events
        for entry in later:
            yield
            self._replay(entry)
        yield
        return self._finish(
            is_same=_as_logged(own) == _as_logged(was), is_seen=_is_seen(own) or _is_seen(was)
        )

    def _events(self) -> list[Event]:
        """Return all that has happened so far in the corrected story."""
        return [event for step in self._steps for event in step.events]

    def _correct(self, target: Entry, correction: Correction, read: Reader) -> Work[None]:
        """Drop the step, change one of its rolls, or play another command in its place."""
        old, rest = self._advance_old_story(target), None
        if correction.kind == "drop":
            self._add_aside([as_discards(target.commands)], [])
        elif correction.kind == "roll":
            self._add_step(self._past.with_roll(correction.roll, correction.text, self._outside), old)
            self._roll_changed = [self._change_of_roll(correction)]
        else:
            played = self._as_played(read(self._campaign, correction.text))
            if played.line == target.commands[0].line:
                self._add_step(target.commands, old)
            else:
                retyped = [self._past.with_its_dice(played, self._outside), *self._past.ticks]
                rest = self._add_step(retyped, old, is_retyped=True).then
        self._pair_up(old, is_reworded=correction.kind == "replace")
        yield from self._insert(rest)

    def _change_of_roll(self, correction: Correction) -> Event:
        """Return the event that tells which roll a correction changes, from what and to what."""
        die = self._past.dice(self._outside)[correction.roll - 1]
        what = [[message.template, message.values] for message in die.about()]
        change = {"before": die.result(self._language), "after": correction.text}
        return Event(ROLL_CORRECTED.code, {"number": correction.roll, "what": what, **change})

    def _insert(self, command: Command | None) -> Work[None]:
        """Play a command that the old story lacks. Each turn of `next 5` is a step."""
        while command:
            command = self._add_step([self._as_played(command)], None).then
            self._pair_up(self._counterparts.old)
            yield

    def _as_played(self, command: Command) -> Played:
        """Return the record of a new command, which has no dice yet."""
        if command.verb.term.en in NEEDING_A_HISTORY:
            raise Refusal("`{verb}` cannot be put into the past.", verb=command.verb.term)
        return Played(spelling.spell(command, Context(Scene(self._campaign))), self._language)

    def _advance_old_story(self, entry: Entry) -> Campaign:
        """Return the campaign as a step first left it, and note what that step took from the library."""
        self._old_story.apply(change := entry.difference)
        if self._counterparts.are_alike and not may_change_names(change):
            return self._counterparts.old  # only its names matter for now, and building it anew is slow
        before, after = self._counterparts.old, self._old_story.result()
        if any(ADD.term.en in played.line.split() for played in entry.commands):
            made = (template for id, template in after.templates.items() if id not in before.templates)
            self._borrowed |= {fold(template.name): template for template in made}
        return after

    def _replay(self, entry: Entry) -> None:
        """Play a later step again, on the same things and in the same scene, or else leave it out."""
        old = self._advance_old_story(entry)
        standing = self._campaign, self._counterparts, copy(self._rolls), len(self._steps)
        try:
            if entry.is_aside:
                self._add_aside(self._following(entry.commands), entry.events)
            elif self._counterparts.are_alike:
                self._add_step([_as_one_turn(played) for played in entry.commands], old)
            else:
                self._replay_translated(entry, old)
        except Refusal:
            self._campaign, self._counterparts, self._rolls, steps = standing
            del self._steps[steps:]
            what = as_data(StepView(told(entry)).gist()) or entry.commands[0].line
            self._left_out.append(left_out := Event(NO_LONGER_DONE.code, {"line": what}))
            self._add_aside(self._following([as_discards(entry.commands)]), [left_out])
        self._pair_up(old)

    def _pair_up(self, old: Campaign, *, is_reworded: bool = False) -> None:
        """Pair what each story has just made. Once they cease to be alike, the old one is kept current."""
        were_alike = self._counterparts.are_alike
        self._counterparts = self._counterparts.after(old, self._campaign, is_reworded=is_reworded)
        if were_alike and not self._counterparts.are_alike:
            self._counterparts = replace(self._counterparts, old=self._old_story.result())

    def _following(self, commands: list[Played]) -> list[Played]:
        """Return records whose dice belong to the counterparts of those who threw them."""
        if self._counterparts.are_alike:
            return commands
        return [with_dice_following(played, Translation(self._counterparts)) for played in commands]

    def _replay_translated(self, entry: Entry, old_after: Campaign) -> None:
        """Play a step whose words may now mean other things."""
        commands = entry.commands
        if commands[0].line.partition(" ")[0] not in GOING_TO_A_SCENE:
            self._go_where_it_was_played()
        before, done = self._campaign, []
        for number, played in enumerate(commands, 1):
            old = old_after if number == len(commands) else self._old_after_one(played, old_after)
            done.append(self._play_translated(_as_one_turn(played), old))
        self._record(before, done)

    def _old_after_one(self, played: Played, old_after: Campaign) -> Campaign:
        """Return how the old story stood after one of a step's several commands, which no history holds."""
        old = bestiary.lend_for(self._counterparts.old, played.line, self._borrowed)
        return play_again(old, played, as_it_was(self._outside, old_after)).campaign

    def _go_where_it_was_played(self) -> None:
        """Go to the scene where the old story stands, in a step of its own, unless the new one is there."""
        counterparts = self._counterparts
        was = counterparts.old.encounter
        now = counterparts.of(Identity("encounters", was.id))
        if not now or now.id not in self._campaign.encounters:
            raise Gone(was.name)
        if now.id != self._campaign.current:
            scene = self._campaign.encounters[now.id]
            self._add_step([self._as_played(going_to(scene, to_prepare=was.preparing))], None)
            self._counterparts = counterparts.after(counterparts.old, self._campaign)

    def _play_translated(self, played: Played, old: Campaign) -> Applied:
        """Play one command, with its names and dice pointed at their counterparts. It first led to `old`."""
        counterparts, campaign, rolls = self._counterparts, self._campaign, copy(self._rolls)
        before = Translation(counterparts)
        line = self._translated(played, before)
        reworded = replace(played, line=line)
        applied = self._play(with_dice_following(reworded, before), old)
        after = counterparts.after(old, self._campaign, is_reworded=line != played.line)
        if after.pairs != counterparts.pairs and (played.rolls or played.amounts):
            # It may have thrown dice for those whom it made, and only now is it known who they are.
            self._campaign, self._rolls = campaign, rolls
            applied = self._play(with_dice_following(reworded, Translation(after), before), old)
            after = counterparts.after(old, self._campaign, is_reworded=line != played.line)
        self._counterparts = after
        return applied

    def _translated(self, played: Played, translation: Translation) -> str:
        """Return the line that names in the new story what this one named in the old. Raises `Refusal`."""
        if not played.line:
            return ""
        old = self._counterparts.old
        command = parse_recorded(old, played.line)
        if any(inner.verb.term is ADD.term for inner in command.and_those_inside()):
            # What came from the library is lent again by name, even if the step that lent it has gone.
            own = {id: sheet for id, sheet in old.templates.items() if fold(sheet.name) not in self._borrowed}
            translation = Translation(replace(self._counterparts, old=replace(old, templates=own)))
        command = translation.with_those_fetched(command).repointed(translation)
        return spelling.spell(command, Context(translation.new))

    def _add_step(self, commands: list[Played], old: Campaign | None, *, is_retyped: bool = False) -> Applied:
        """Play commands as one step, and return what came of the first.

        `old` is the campaign as the step that they stand for left it.
        """
        before = self._campaign
        done = [self._play(played, old, is_retyped=is_retyped) for played in commands]
        self._record(before, done)
        return done[0]

    def _add_aside(self, commands: list[Played], events: list[Event]) -> None:
        """Add an entry that is no step. It tells of the fix, or uses up results that were typed ahead."""
        before = self._campaign
        self._record(before, [self._play(played, None) for played in commands], aside=events)

    def _record(self, before: Campaign, done: list[Applied], aside: list[Event] | None = None) -> None:
        """Add what has just been played to the corrected story. If any of it was a secret, all of it is."""
        happened = [event for applied in done for event in (*applied.opening, *applied.events)]
        is_secret = any(event.code == PREPARATION.code for event in happened)
        kept = [event for event in happened if event.code not in (UNCHANGED.code, PREPARATION.code)]
        if aside is not None:
            kept = aside
        if is_secret and kept[:1] != [PREPARATION()]:
            kept = [PREPARATION(), *kept]
        played, change = [applied.replayed[0] for applied in done], difference(before, self._campaign)
        self._steps.append(ReplayedStep(self._campaign, change, kept, played, aside is not None))

    def _play(self, played: Played, old: Campaign | None, *, is_retyped: bool = False) -> Applied:
        """Play one command in the new story. Unless it is new, it takes from outside what it took before."""
        is_new = is_retyped or not old
        campaign = bestiary.lend_for(self._campaign, played.line, self._borrowed, or_from_the_library=is_new)
        outside = as_it_was(self._outside, old) if old and not is_retyped else self._outside
        joined = [id for id in old.party if id not in self._counterparts.old.party] if old else []
        people = None if self._counterparts.are_alike else Translation(self._counterparts).ids("characters")
        applied = self._rolls.play(campaign, played, outside, Again(is_retyped, tuple(joined)), people or {})
        self._campaign, self._archived = applied.campaign, self._archived | applied.archived
        return applied

    def _finish(self, *, is_same: bool, is_seen: bool) -> Fixed:
        """Close the corrected story with an entry that tells what is different, and return it all."""
        now, past = self._now, self._past
        if is_same and self._campaign == now and not self._left_out:
            return Fixed(past.entry.parent, [], [Event(UNCHANGED.code, {})], {})
        is_seen = is_seen or players_view(now) != players_view(self._campaign)
        closing = [Event((CORRECTED if is_seen else CORRECTED_UNSEEN).code, {}), *self._roll_changed]
        if changes := in_brief(differences(now, self._campaign, self._counterparts.of)):
            closing.append(Event(NOW_DIFFERENT.code, {"changes": changes}))
        self._add_aside([Played("", rolls=self._rolls.spent)], closing)
        shows = newly_shown(
            now,
            [entry.events for entry in (past.entry, *past.later)],
            self._campaign,
            [step.events for step in self._steps],
        )
        events = self._steps[-1].events + self._left_out
        return Fixed(past.entry.parent, self._steps, events, self._archived, shows)


def _as_logged(events: list[Event]) -> bytes:
    """Return those of the events that the log shows, in a form that can be compared."""
    return msgspec.json.encode([event for event in events if event.kind.tone and not event.is_remark])


def _is_seen(events: list[Event]) -> bool:
    """Return whether the players are told any of a step's events."""
    is_secret = any(event.code == PREPARATION.code for event in events)
    return not is_secret and any(event.kind.public and not event.hidden for event in events)


def _as_one_turn(played: Played) -> Played:
    """Return `next` in place of `until`, which would stop for a roll that it now lacks."""
    return replace(played, line=NEXT.term.en) if played.line.partition(" ")[0] == UNTIL.term.en else played
