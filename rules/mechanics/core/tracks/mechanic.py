"""The mechanic for tracks: when they come back, their checks, and what is shown."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any

from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import BEARER, Audience, Expectation, Fact, Urgency
from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step, Stretch
from rules.language.verb import Context
from rules.language.words import quote
from rules.mechanics.core.tracks.changing import now_after_giving_back, with_now
from rules.mechanics.core.tracks.verbs import SPEND, VERBS, comes_back
from rules.model import limits
from rules.model.events import EventKind, Tone
from rules.model.invalid import Invalid, Path
from rules.model.messages import N_, Message
from rules.model.pack import Moment, Pack
from rules.model.records import replace
from rules.model.state import Character, Encounter
from rules.packs.sheet import formula_on
from rules.packs.tracks import TrackState, tracks_of, words_for

CAME_BACK = EventKind("tracks-back", N_("{who} again has {tracks:counters}."))
_MOST_BOXES = 10


def _may_come_back(pack: Pack, character: Character, moments: Collection[str]) -> bool:
    """Return whether any track of a living character might come back at one of these moments.

    This is a quick first look, since it is asked of everyone on every turn.
    """
    own = (track.back for track in character.tracks.values())
    is_due = not pack.track_moments.isdisjoint(moments) or any(back in moments for back in own)
    return is_due and not character.dead


def _coming_back(
    pack: Pack, character: Character, moment: Moment, times: int = 1
) -> list[tuple[TrackState, int]]:
    """Return each of a character's tracks that would change at this moment, with its new value."""
    moments = ("short", "long") if moment == "long" else (moment,)
    if not ((character.tracks or pack.tracks) and _may_come_back(pack, character, moments)):
        return []
    due = (track for track in tracks_of(pack, character).values() if track.back in moments)
    return [(track, now) for track in due if (now := _refilled(pack, character, track, times)) != track.now]


def _refilled(pack: Pack, character: Character, track: TrackState, times: int) -> int:
    """Return a track's value after it comes back so many times: wholly, or by the pack's formula."""
    if track.rule.regains is None:
        return now_after_giving_back(track, track.used)
    for _ in range(times):
        points = formula_on(pack, character, track.rule.regains, now=track.now, most=track.most)
        if (now := now_after_giving_back(track, max(0, points))) == track.now:
            break
        track = replace(track, now=now)
    return track.now


def _refill(step: Step, who: Iterable[Character], moment: Moment, times: int = 1) -> None:
    """Give characters back their tracks that come back at this moment, and tell it."""
    pack = step.pack
    for character in who:
        if changes := _coming_back(pack, character, moment, times):
            for track, now in changes:
                character = with_now(character, track.name, now)
            told = [
                [words_for(pack, track.name), _as_a_count(replace(track, now=now))] for track, now in changes
            ]
            step.tell(CAME_BACK, who=step.put(character), tracks=told)


def _as_boxes(track: TrackState) -> str:
    """Draw a track as full and empty boxes, or as a count if it has too many."""
    if track.rule.whole:
        return "●" if track.now else "○"
    if track.now <= track.most <= _MOST_BOXES:
        return "●" * track.now + "○" * (track.most - track.now)
    return _as_a_count(track)


def _as_a_count(track: TrackState) -> str:
    """Write a track as `now/most`, or as just its value if it has no limit."""
    return f"{track.now}/{track.most}" if track.limit else str(track.now)


@lru_cache(maxsize=2048)
def _track_fact(pack: Pack, track: TrackState, language: str) -> Fact:
    """Return the fact that shows a track. It has a tag on the board while any of it is used."""
    words, marks = words_for(pack, track.name), _as_boxes(track)
    shown = f"{marks} ({track.most})" if track.rule.whole else marks
    is_hoard = track.rule.start == 0 and not track.fills  # as money, of which none is no news
    is_on_board = track.now if is_hoard else track.used
    is_low = track.left <= (1 if track.most > 2 else 0)
    english, spanish = words
    return Fact(
        label=Message("{text:both}", text=words),
        value=Message("{parts:everyone}", parts=[shown, *comes_back(track.back, is_terse=True)]),
        tag=Message("{text:both} {marks}", text=words, marks=marks) if is_on_board else "",
        audience=Audience.OWNER,
        weight="warning" if is_low and not is_hoard else "plain",
        edit=(SPEND.term, BEARER, quote(spanish if language == "es" else english), ""),
    )


def check_tracks(sheet: Character, path: Path) -> None:
    """Raise `Invalid` if a sheet has too many tracks, or one without its trait."""
    if len(sheet.tracks) > limits.TRACKS:
        raise Invalid(path, Message("A sheet holds at most {limit} tracks.", limit=limits.TRACKS))
    for name in sheet.tracks:
        if name not in sheet.traits:
            raise Invalid((*path, "tracks", name), Message("add {keys:all}.", keys=[f"traits.{name}"]))


class Tracks(Mechanic):
    """The rules for tracks: their verbs, when they come back, and what is shown."""

    section = Section.CHARACTERS
    verbs = VERBS

    def on_turn_start(self, step: Step, who: Collection[str]) -> None:
        """Refill these characters' tracks that come back each turn."""
        _refill(step, [step.cast[id] for id in who], "turn")

    def pass_time(self, step: Step, stretch: Stretch) -> None:
        """Refill the tracks that come back each turn, for every turn but the first, which has started."""
        if stretch.turns > 1:
            _refill(step, list(step.cast.values()), "turn", stretch.turns - 1)

    def refresh(self, step: Step, who: Collection[str], moment: Moment) -> None:
        """Refill these characters' tracks that come back with this rest, day or session."""
        _refill(step, [step.cast[id] for id in who], moment)

    def on_ending(self, step: Step) -> None:
        """Refill the party's tracks that come back after a scene, without telling it."""
        told = len(step.events)
        _refill(step, [character for character in step.cast.values() if character.party], "scene")
        del step.events[told:]  # the log is about to be that of another scene

    def on_copy(self, character: Character) -> Character:
        """Return the sheet as if rested: every track that ever comes back has done so."""
        for name, track in character.tracks.items():
            if track.max and track.back not in (None, "never"):
                character = with_now(character, name, 0 if track.fills else track.max)
        return character

    def check(self, context: Context, earlier: Encounter | None) -> None:
        """Raise `Invalid` if anyone has too many tracks, or one without its trait."""
        for character in context.scene.cast.values():
            if character.tracks:
                check_tracks(character, ("characters", character.id))

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
        """Return a fact for each of a character's tracks. Those of the dead have no tag on the board."""
        theirs = tracks_of(analysis.pack, character).values()
        facts = [_track_fact(analysis.pack, track, analysis.language) for track in theirs]
        return [replace(fact, tag="") for fact in facts] if character.dead else facts

    def expects(self, analysis: SceneAnalysis) -> Iterable[Expectation]:
        """Yield a line for each track that will come back on the coming turn."""
        pack, by_track = analysis.pack, dict[str, list[str]]()
        for character in analysis.scene.cast.values():
            for track, _now in _coming_back(pack, character, "turn"):
                by_track.setdefault(track.name, []).append(character.name)
        for name, who in by_track.items():
            message = Message("Comes back: {track:both} ({who:names}).", track=words_for(pack, name), who=who)
            yield Expectation(Urgency.GOING_ON, Tone.ROUTINE, message)

    def report_character(self, analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
        """Return the JSON key for each of a character's tracks, with its value and maximum."""
        theirs = tracks_of(analysis.pack, character)
        return {"tracks": {name: {"now": track.now, "max": track.most} for name, track in theirs.items()}}
