"""Mending a past step, and playing all that followed it again. Nothing here is saved or locked."""

from collections.abc import Callable, Mapping

import msgspec
from msgspec import Struct

from campaigns import bestiary
from campaigns.changes import difference
from campaigns.history import Entry
from campaigns.past_step import PastStep, as_discards
from campaigns.store import MendedStep
from rules.dice.rolls import Request, RollsNeeded
from rules.engine.played import Played, Rolled
from rules.engine.replaying import Again
from rules.engine.step import UNCHANGED, Outside
from rules.language import spelling
from rules.language.verb import Command, Context
from rules.model.events import Event
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.scene import Scene
from rules.model.state import Campaign, Character, Encounter, Ended
from rules.model.work import Work
from rules.play import Applied, play_again
from rules.views.commands import NEEDING_A_HISTORY, NEXT, UNTIL, Mend
from rules.views.differences import differences
from rules.views.log import CORRECTED, CORRECTED_UNSEEN, NO_LONGER_DONE, NOW_DIFFERENT, PREPARATION
from rules.views.players import players_view

Reader = Callable[[Campaign, str], Command]

_MOST_TOLD = 12  # differences


class Fixed(Struct, frozen=True):
    """With no `steps`, it would change nothing."""

    base: int
    steps: list[MendedStep]
    events: list[Event]  # for the GM
    archived: dict[str, Encounter]
    opens: str = ""  # a prepared scene that the players would then see


def _in_the_log(events: list[Event]) -> bytes:
    return msgspec.json.encode([each for each in events if each.kind.tone and not each.is_remark])


def _is_seen(events: list[Event]) -> bool:
    is_secret = any(each.code == PREPARATION.code for each in events)
    return not is_secret and any(each.kind.public and not each.hidden for each in events)


class Fixing:
    def __init__(
        self,
        now: Campaign,
        past: PastStep,
        outside: Outside,
        language: str,
        answers: Mapping[int, TableResult],
    ) -> None:
        self._now, self._past, self._language, self._answers = now, past, language, dict(answers)
        self._campaign = replace(past.before, position=now.position)  # so that no die is thrown twice
        self._archive = outside.archive
        self._outside = replace(outside, archive=self._ended)
        self._spare = {id: each.rolled for id, each in now.encounter.characters.items() if each.rolled}
        self._spent: list[Rolled] = []  # what new rolls have taken of that
        self._asked: list[tuple[Request, TableResult | None]] = []  # every new roll so far
        self._steps: list[MendedStep] = []
        self._archived: dict[str, Encounter] = {}
        self._left_out: list[Event] = []

    def _ended(self, ended: Ended) -> Encounter:
        assert self._archive
        return self._archived.get(ended.file) or self._archive(ended)

    def fix(self, mend: Mend, read: Reader) -> Work[Fixed]:
        """Raises `Refusal`, or `RollsNeeded` for rolls that were never made."""
        target = self._past.entry
        if mend.kind == "drop":
            self._step([as_discards(target.commands)], is_aside=True)
        elif mend.kind == "roll":
            self._step(self._past.with_roll(mend.roll, mend.text, self._outside))
        else:
            yield from self._new(read(self._campaign, mend.text), target if mend.kind == "replace" else None)
        own = [event for each in self._steps for event in each.events]
        for entry in [target, *self._past.later] if mend.kind == "before" else self._past.later:
            yield
            self._again(entry)
        yield
        was = target.events if mend.kind != "before" else []
        return self._finish(
            is_same=_in_the_log(own) == _in_the_log(was), is_seen=_is_seen(own) or _is_seen(was)
        )

    def _new(self, first: Command, replaced: Entry | None) -> Work[None]:
        command: Command | None = first
        if first.verb.term.en in NEEDING_A_HISTORY:
            raise Refusal("`{verb}` cannot be put into the past.", verb=first.verb.term)
        while command:
            played = Played(spelling.spell(command, Context(Scene(self._campaign))), self._language)
            if replaced and replaced.commands[0].line == played.line:
                self._step(replaced.commands)
                return
            if replaced:
                played = self._past.with_its_dice(played)
            command, replaced = self._step([played], is_replaced=bool(replaced)).then, None
            yield

    def _again(self, entry: Entry) -> None:
        standing = self._campaign, dict(self._spare), list(self._spent), list(self._asked)
        if entry.is_aside:
            self._step(entry.commands, is_aside=True, events=entry.events)
            return
        try:
            # `until` would stop for a roll that it now lacks, where the turn was in fact played.
            self._step([_as_one_turn(each) for each in entry.commands])
        except Refusal:
            self._campaign, self._spare, self._spent, self._asked = standing
            self._left_out.append(told := Event(NO_LONGER_DONE.code, {"line": entry.commands[0].line}))
            self._step([as_discards(entry.commands)], is_aside=True, events=[told])

    def _step(
        self,
        commands: list[Played],
        *,
        is_replaced: bool = False,
        is_aside: bool = False,
        events: list[Event] | None = None,
    ) -> Applied:
        before = self._campaign
        done = [self._play(each, Again(is_replaced)) for each in commands]
        told = [each for it in done for each in (*it.opening, *it.events) if each.code != UNCHANGED.code]
        secret = [PREPARATION()] if any(each.code == PREPARATION.code for each in told) else []
        told = (events or []) if is_aside else [each for each in told if each.code != PREPARATION.code]
        played = [each.replayed[0] for each in done]
        events = told if told[:1] == secret else secret + told
        self._steps.append(
            MendedStep(self._campaign, difference(before, self._campaign), events, played, is_aside)
        )
        return done[-1]

    def _play(self, played: Played, again: Again) -> Applied:
        applied = self._asking(bestiary.lend_for(self._campaign, played.line), played, again)
        self._asked += [(each.request, each.answer or TableResult()) for each in applied.rolls]
        (went,), kept = applied.replayed, len(applied.replayed[0].rolls) - len(applied.rolls)
        self._spent += [each for each in went.rolls[kept:] if each.ahead]
        went = replace(
            went, rolls=went.rolls[:kept] + [replace(each, ahead="") for each in went.rolls[kept:]]
        )
        self._campaign, self._archived = applied.campaign, self._archived | applied.archived
        return replace(applied, replayed=[went])

    def _asking(self, campaign: Campaign, played: Played, again: Again) -> Applied:
        """The program rolls for anyone who can no longer be asked. New rolls are numbered across the fix."""
        first, here = len(self._asked), Scene(self._now).cast if played.line else {}
        while True:
            answers = {at - first: each for at, each in self._answers.items() if at >= first}
            try:
                applied = play_again(
                    campaign, played, self._outside, again, answers, spare := dict(self._spare)
                )
            except RollsNeeded as needed:
                owed = {first + at: needed.requests[at] for at in needed.owed}
                absent = [at for at, each in owed.items() if not _can_be_asked(each, here)]
                if any(owed[at].asks == "verdict" for at in absent):
                    raise Refusal("Whoever it named is no longer there.") from None
                self._answers |= dict.fromkeys(absent, TableResult())
                if not absent:
                    requests = [*(each for each, _ in self._asked), *needed.requests]
                    known = [*(each for _, each in self._asked), *needed.known]
                    raise RollsNeeded(requests, known, list(owed), first + needed.stage) from None
            else:
                self._spare = spare
                return applied

    def _finish(self, *, is_same: bool, is_seen: bool) -> Fixed:
        now, base = self._now, self._past.entry.parent
        if is_same and self._campaign == now and not self._left_out:
            return Fixed(base, [], [Event(UNCHANGED.code, {})], {})
        is_seen = is_seen or players_view(now) != players_view(self._campaign)
        changes = [[each.template, each.values] for each in differences(now, self._campaign)][:_MOST_TOLD]
        told = [Event((CORRECTED if is_seen else CORRECTED_UNSEEN).code, {})]
        told += [Event(NOW_DIFFERENT.code, {"changes": changes})] if changes else []
        self._step([Played("", rolls=self._spent)], is_aside=True, events=told)
        was = now.encounters.get(self._campaign.current)
        opens = was.name if was and was.preparing and not self._campaign.encounter.preparing else ""
        return Fixed(base, self._steps, self._steps[-1].events + self._left_out, self._archived, opens)


def _can_be_asked(request: Request, here: Mapping[str, Character]) -> bool:
    is_here = request.who in here and (not request.against or request.against in here)
    return is_here and request.is_asked_of(here[request.who])


def _as_one_turn(played: Played) -> Played:
    return replace(played, line=NEXT.term.en) if played.line.partition(" ")[0] == UNTIL.term.en else played
