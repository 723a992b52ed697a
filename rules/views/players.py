"""The one place that keeps secrets. What comes out of here holds only what players may know.

They learn how a scene stands when it opens, and not how it was prepared; a name only as it was when they met
it; and nothing of what happened while someone was hidden.
"""

from collections.abc import Container, Iterable, Iterator
from functools import cache
from itertools import compress, groupby, islice
from string import Formatter
from typing import Any

from msgspec import Struct

from rules.dice.amounts import Dice
from rules.dice.rolls import Request
from rules.dice.throws import Total
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import Audience, Dial
from rules.engine.rulebook import TURNED
from rules.mechanics import RULEBOOK
from rules.mechanics.clocks import SHOWN, dials
from rules.mechanics.encounters.mechanic import ENTERED
from rules.mechanics.notes import SAID
from rules.mechanics.order.initiative import LIT, is_lit_with
from rules.mechanics.threads import shown_to_players
from rules.model import party
from rules.model.events import Event, EventKind, Tone
from rules.model.messages import N_, Message, Wording
from rules.model.pack import Pack, both
from rules.model.scene import Scene
from rules.model.state import Campaign, Character
from rules.model.text import ranges
from rules.packs.tracks import tracks_of
from rules.views.log import LogLine
from rules.views.things import tally_words, track_words

OPENED = EventKind("opened", N_("Present: {who:everyone}."), Tone.QUIET, public=True, plays=True)
CLOCK_STANDS = EventKind("clock-stands", SHOWN.template, Tone.QUIET, public=True)
STANDS = EventKind("stands", "{who:everyone}: {facts:facts}.", Tone.QUIET, public=True)
OPENING = (OPENED, STANDS, CLOCK_STANDS)


class Asked(Struct, frozen=True):
    """A roll that a player is about to make: what for, of which trait, and with what dice."""

    label: Wording
    trait: str
    dice: Wording
    counted_in: list[Wording] = []  # what has changed the dice
    lacks_modifier: bool = False
    left_to_the_gm: list[Wording] = []  # what may bear on it, and has not changed the dice


class Person(Struct, frozen=True):
    """Someone whom the players can see. Only a player has `points`, and `rolls` to make."""

    name: str
    is_player: bool
    status: str
    health: Message | None  # in a game that has any
    points: tuple[int, int] | None  # left, and at most
    has_spotlight: bool = False
    facts: list[Wording] = []
    rolls: list[Asked] = []
    tracks: list[Message] = []  # those that the game has open at the table


class PlayersView(Struct, frozen=True):
    """All that the players may see of the scene. While the GM prepares it, that is the campaign's name."""

    campaign: str
    is_preparing: bool = False
    encounter: str = ""
    turn: int = 0
    people: list[Person] = []
    clocks: list[Dial] = []
    day: int = 0
    threads: list[str] = []
    tallies: list[Message] = []  # what the whole party counts, such as heat


def players_view(campaign: Campaign) -> PlayersView:
    """Return what the players may see of the current encounter."""
    encounter = campaign.encounter
    if encounter.preparing:
        return PlayersView(campaign.name, is_preparing=True)
    people, clocks = people_in(campaign), _clocks_in(campaign)
    return PlayersView(
        campaign.name,
        False,
        title_of(encounter.name),
        encounter.turn,
        people,
        clocks,
        campaign.day - campaign.untold_days,
        [thread.text for thread in shown_to_players(campaign)],
        tally_words(campaign, for_players=True),
    )


def _clocks_in(campaign: Campaign) -> list[Dial]:
    """Return the clocks that the GM has shown to the players."""
    return [dial for dial in dials(Scene(campaign)) if dial.visible]


def title_of(name: str) -> str:
    """Return an encounter's name as players see it. An unnamed one has none.

    The number of an unnamed encounter counts the secret ones too.
    """
    return "" if name.isdigit() else name


def people_in(campaign: Campaign) -> list[Person]:
    """Return everyone in the current encounter who is not hidden, as the players see them."""
    analysis = SceneAnalysis(Scene(campaign), RULEBOOK)
    return [
        person_of(analysis, character) for character in analysis.scene.cast.values() if not character.hidden
    ]


def health_of(character: Character) -> Message:
    """Return a character's health in a word or two, without numbers."""
    if not character.up:
        return Message("{status:status}", status=character.status)
    if character.hp == character.full_hp:
        return Message("unhurt")
    return Message("hurt") if 2 * character.hp > character.full_hp else Message("badly hurt")


def person_of(analysis: SceneAnalysis, character: Character) -> Person:
    """Return a character as the whole table sees them, with the rolls that a player is about to make."""
    scene, encounter = analysis.scene, analysis.scene.encounter
    facts = RULEBOOK.facts_for(Audience.TABLE, analysis, character)
    purposes = {fact.purpose for fact in facts} if character.player else set()
    coming = zip(analysis.requests, analysis.known, strict=True) if purposes else ()
    holder = scene.cast.get(encounter.spotlight)
    if holder and holder.hidden and not holder.player:  # the table knows that a hidden player is there
        holder = scene.cast.get(encounter.seen_spotlight)
    return Person(
        character.name,
        character.player,
        character.status,
        health_of(character) if analysis.pack.health else None,
        (character.hp, character.full_hp) if character.player and analysis.pack.health else None,
        is_lit_with(holder, character) and not character.dead,
        [] if character.dead else [fact.at_table for fact in facts],
        [
            Asked(request.label, request.trait, in_plain_words(analysis.pack, request))
            for request, typed in coming
            if request.who == character.id and request.purpose in purposes and not typed
        ],
        public_tracks(analysis.pack, character),
    )


def public_tracks(pack: Pack, character: Character) -> list[Message]:
    """Return those of a living player's tracks that the whole table sees and are above 0, as `stress 5/9`."""
    if character.dead or not (character.player and any(rule.public for rule in pack.tracks.values())):
        return []
    return track_words(pack, (track for track in tracks_of(pack, character).values() if track.rule.public))


def in_plain_words(pack: Pack, request: Request) -> Wording:
    """Return what a player is to roll, spelling out dice of which one is kept.

    Where the GM reads `2d20kh1+7`, they read `d20+7 with advantage: roll 2, keep the highest`.
    """
    check = request.test
    dice = check.dicing.amount if isinstance(check.dicing, Total) else None
    if not (isinstance(dice, Dice) and dice.kept == 1 and dice.select in ("kh", "kl")):
        return request.wording(for_players=True)
    rolled = f"d{dice.sides}{request.modifiers}"
    how = Message(
        N_("roll {count}, keep the highest") if dice.select == "kh" else N_("roll {count}, keep the lowest"),
        count=dice.count,
    )
    flags = [
        option for name, option in pack.options.items() if option.usual is None and check.names.get(name)
    ]
    if len(flags) == 1 and flags[0].about:
        return Message("{dice} with {option:both}: {how}", dice=rolled, option=both(flags[0].about), how=how)
    return Message("{dice}: {how}", dice=rolled, how=how)


def opening(campaign: Campaign) -> list[Event]:
    """Return events that tell how the current encounter stands, for the players' log to begin with."""
    people = people_in(campaign)
    alike: dict[str, tuple[list[Any], list[str]]] = {}  # a crowd that stands alike takes one line
    for person in people:
        wounds = [person.health] if person.health and person.health.template != "unhurt" else []
        if facts := [*wounds, *person.facts]:
            stored = [fact if isinstance(fact, str) else [fact.template, fact.values] for fact in facts]
            alike.setdefault(repr(stored), (stored, []))[1].append(person.name)
    events = [Event(OPENED.code, {"who": ranges([person.name for person in people])})] if people else []
    events += [
        Event(CLOCK_STANDS.code, {"clock": dial.name, "filled": dial.filled, "size": dial.size})
        for dial in _clocks_in(campaign)
    ]
    return events + [
        Event(STANDS.code, {"who": ranges(who), "facts": facts}) for facts, who in alike.values()
    ]


def players_log(
    campaign: Campaign, story: Iterable[LogLine], lasting: Container[str] = ()
) -> Iterator[LogLine]:
    """Yield the lines of the story that the players may know, with secrets taken out, the latest first.

    Events with the `lasting` codes are told even if their scene was yet to be played. They may come early.
    """
    # Someone hidden before anything was played in their presence was never met.
    unmet = {
        id: {who for who, character in party.cast_of(campaign, encounter).items() if character.hidden}
        for id, encounter in campaign.encounters.items()
    }
    # What came before an encounter opened was preparation, unless it turns out to follow earlier play.
    in_doubt: dict[str, list[LogLine]] = {
        id: [] for id, encounter in campaign.encounters.items() if encounter.preparing
    }
    told = 0
    for (_, encounter), group in groupby(story, lambda line: (line.step, line.encounter)):
        lines = list(group)
        is_play = any(line.is_play for line in lines)
        hidden = {who for line in lines for who in line.event.hidden}
        strangers = set() if is_play else unmet.get(encounter, set()) | hidden
        unmet[encounter] = strangers
        shown = (line for line in lines if not (line.is_preparation or _is_of_a_hidden_clock(line, campaign)))
        public = [seen for line in shown if (seen := _as_seen(line, strangers, -told))]
        told += bool(public)
        if is_play or lines[0].turn:
            yield from in_doubt.get(encounter, ())
            yield from public
            in_doubt[encounter] = []
        elif encounter in in_doubt:
            yield from (line for line in public if line.event.code in lasting)
            in_doubt[encounter] += [line for line in public if line.event.code not in lasting]
            if any(line.event.values.get("preparing") for line in lines):
                in_doubt[encounter] = []  # it was prepared anew, whatever was played before
        else:
            yield from public
            if any(line.event.code == ENTERED.code for line in lines):
                in_doubt[encounter] = []


def is_narration_the_latest(story: Iterable[LogLine]) -> bool:
    """Whether the GM has narrated since the players last saw a turn begin. `story` has the latest first."""
    marks = (line.event for line in story if line.event.kind in (SAID, TURNED, LIT) and not line.event.hidden)
    return any(event.kind is SAID for event in islice(marks, 1))


def _is_of_a_hidden_clock(line: LogLine, campaign: Campaign) -> bool:
    """Return whether a line is about a clock that is hidden now. Hiding one takes back all said of it."""
    name, encounter = line.event.values.get("clock"), campaign.encounters.get(line.encounter)
    clocks = (*campaign.clocks.values(), *(encounter.clocks.values() if encounter else ())) if name else ()
    return any(clock.name == name and not clock.visible for clock in clocks)


def _as_seen(line: LogLine, strangers: set[str], step: int) -> LogLine | None:
    """Return a line as the players may see it, or None if it is a secret.

    It keeps only the values that its public wording names, an action's members, and what a recap sums.
    `strangers` are those whom the players have not met, and `step` is the number to give it.
    """
    event, kind = line.event, line.event.kind
    if not kind.public:
        return None
    values = event.values
    is_seen = [who not in strangers and who not in event.hidden for who in event.about]
    if not all(is_seen):
        if not (any(is_seen) and (kind.each or values.get("apart"))):
            return None
        values = values | {"who": list(compress(values["who"], is_seen))}
    hides_numbers = event.npc or kind.is_partly_private or (kind.each and not all(is_seen))
    named = _names_in_template(kind.without_numbers if hides_numbers else kind.template)
    summed = [name for name in ("thing", "count", "ability") if name in kind.also]
    public = {name: values[name] for name in (*named, *summed, "members") if name in values}
    seen = Event(event.code, public, npc=event.npc and all(is_seen))
    turn = 0 if kind in OPENING else line.turn
    return LogLine(
        seen,
        step,
        line.encounter,
        title_of(line.title),
        turn,
        hides_numbers and kind.without_numbers != kind.template,
    )


@cache
def _names_in_template(template: str) -> list[str]:
    """Return the names of the values that a template puts into words."""
    return [name for _, name, _, _ in Formatter().parse(template) if name]
