"""Using a track up and giving it back, whatever the cause."""

from typing import Any

from rules.engine.step import Step
from rules.engine.stored import Bindings, StoredCommand
from rules.language.params import AS
from rules.language.who import spell_names
from rules.language.words import quote
from rules.model import limits
from rules.model.events import EventKind, Remark, Tone
from rules.model.messages import N_, Refusal
from rules.model.pack import Pack, Text, both
from rules.model.records import replace
from rules.model.state import Character, Track
from rules.model.text import find
from rules.packs.sheet import traits_of
from rules.packs.tracks import TrackState, marks_named, rule_of, track_called, words_for

MOVED = EventKind(
    "track-moved", N_("{who}, {track:both}: {before} → {now}{most:out_of}."), for_its_owner=True
)
SEEN_MOVED = EventKind("track-seen-moved", MOVED.template, public=True)
RUN_OUT = EventKind("track-run-out", N_("{who} has no {track:both} left."), Tone.NOTICE, for_its_owner=True)
FULL = EventKind("track-full", N_("{who}'s {track:both} is full."), Tone.NOTICE, for_its_owner=True)
DEED = EventKind("deed", "{who} {text:both}.", public=True, plays=True)  # in the pack's words
UNNAMED = Remark("mark-unnamed", N_("To name that {track:both}, type a line such as `{line}`."))
_MOST_CARRIED = 10  # times that one command can use a track up


def with_now(character: Character, name: str, now: int) -> Character:
    """Return the character with a track's present value set. A percentage stays one."""
    is_percentage = str(character.traits.get(name)).endswith("%")
    value = f"{min(now, limits.COUNT)}%" if is_percentage else now
    return replace(character, traits=character.traits | {name: value})


def with_track(
    pack: Pack,
    character: Character,
    name: str,
    *,
    most: int | None = None,
    now: int | None = None,
    **rules: Any,
) -> Character:
    """Return the character with a track added or changed.

    What is not given stays. A new one starts full, or at 0 if it fills, unless it is a trait already.
    """
    if name not in character.tracks and len(character.tracks) >= limits.TRACKS:
        raise Refusal("A sheet holds at most {limit} tracks.", limit=limits.TRACKS)
    rule, track = rule_of(pack, name), replace(character.tracks.get(name, Track()), **rules)
    track = replace(track, max=most or track.max)
    if now is None and (had := traits_of(pack, character).get(name)) is not None:
        now = max(0, int(str(had).removesuffix("%")))
    if now is None:
        now = 0 if (rule.fills if track.fills is None else track.fills) else track.max or 0
    character = replace(character, tracks=character.tracks | {name: track})
    return with_now(character, name, min(now, track.max or now))


def _move(step: Step, character: Character, track: TrackState, now: int) -> None:
    """Set a track's present value, and tell it if that is a change."""
    if now != track.now:
        who = step.put(with_now(step.cast[character.id], track.name, now))
        step.tell(
            SEEN_MOVED if track.rule.public and who.player else MOVED,
            who=who,
            track=words_for(step.pack, track.name),
            before=track.now,
            now=now,
            most=track.limit,
        )


def check_enough(step: Step, character: Character, track: TrackState, points: int) -> None:
    """Refuse to use more of a track than is left, unless the pack says what follows when it runs out."""
    if points > track.left and not track.rule.used_up:
        raise Refusal(
            N_("{who} has room for only {left} more {track:both}, not {points}.")
            if track.fills
            else N_("{who} has only {left} {track:both} left, not {points}."),
            who=character.name,
            track=words_for(step.pack, track.name),
            left=track.left,
            points=points,
        )


def use_up(step: Step, character: Character, track: TrackState, points: int) -> None:
    """Spend points from a track, or mark them on one that fills, and run what follows if it runs out.

    A negative number gives points back.
    """
    if points <= 0:
        give_back(step, character, track, -points)
        return
    check_enough(step, character, track, points)
    over = points - track.left
    points = track.left if track.rule.whole else min(points, track.left)
    _move(step, character, track, track.now + points if track.fills else track.now - points)
    if track.rule.marks:
        _say_how_to_name(step, character, track.name, track.now + points)
    if points == track.left:
        if track.most > 1 and not track.rule.whole:
            step.tell(FULL if track.fills else RUN_OUT, who=character, track=words_for(step.pack, track.name))
        for line in track.rule.used_up:
            run_for(step, character, line)
        if track.rule.carries and over > 0:
            character = step.cast[character.id]
            if (afresh := track_called(step.pack, character, track.name)) and afresh.left:
                use_up(step, character, afresh, min(over, _MOST_CARRIED * afresh.most))


def names_of_marks(pack: Pack, character: Character, track: str) -> list[str]:
    """Return the names that a character's notes give to the marks of a track."""
    return [name for note in character.notes for name in marks_named(pack, track, note)]


def _say_how_to_name(step: Step, character: Character, track: str, marks: int) -> None:
    """Remark on how to name a mark, such as a trauma, if fewer than so many have a name."""
    pack, named = step.pack, names_of_marks(step.pack, character, track)
    usual = (pack.spoken(name, step.language) for name in rule_of(pack, track).marks)
    if len(named) < marks and (free := next((name for name in usual if not find(name, named)), None)):
        label = f"{AS.term.spoken(step.language)}={quote(free)}"
        line = step.context().line("mark", spell_names(step, [character]), quote(track), label)
        step.remark(UNNAMED(track=words_for(pack, track), line=line))


def run_for(step: Step, character: Character, line: Text) -> None:
    """Run one of the pack's commands with this character as `them`, unless they are dead."""
    if not step.cast[character.id].dead:
        StoredCommand(both(line)[step.language == "es"]).run(step, Bindings([character.id]))


def now_after_giving_back(track: TrackState, points: int) -> int:
    """Return the value that a track would have with so many points given back."""
    points = track.used if track.rule.whole and points else min(points, track.used)
    return track.now - points if track.fills else track.now + points


def give_back(step: Step, character: Character, track: TrackState, points: int) -> None:
    """Give points back to a track, up to as many as have been used."""
    _move(step, character, track, now_after_giving_back(track, points))


def those_with(step: Step, who: list[Character], name: str) -> list[tuple[Character, TrackState]]:
    """Return each character with their track of that name, or refuse unless all of them have it."""
    tracks = [(character, track_called(step.pack, character, name)) for character in who]
    if lacking := [character.name for character, track in tracks if not track]:
        raise Refusal(
            "No track is called {name} on the sheet of {who:names}. "
            "Give one with `track {first:quoted} {name:quoted} 10`.",
            name=name,
            who=lacking,
            first=lacking[0],
        )
    return [(character, track) for character, track in tracks if track]
