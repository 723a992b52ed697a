"""What a recap tells, for the GM or for the players."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import count, groupby, islice
from pathlib import Path

from msgspec import Struct

from campaigns import disk
from campaigns.earlier_party import parties_when_left, with_earlier_party
from campaigns.game import Game
from campaigns.spectator import as_last_seen
from campaigns.store import Store
from rules.model.messages import Message, Refusal, Wording
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Campaign, Character
from rules.model.status import Status
from rules.model.whereabouts import scene_holding
from rules.packs.shelf import pack_of
from rules.packs.tracks import tracks_of
from rules.views.accounts import accounts, without_starting_gear
from rules.views.brief import Paragraph, Teller
from rules.views.lasting import LASTING, THREAD_CLOSINGS, left_untold, players_story, threads_opened
from rules.views.log import (
    CORRECTED,
    CORRECTED_UNSEEN,
    ENDED,
    ENTERED,
    SESSION,
    LogLine,
    SavedStep,
    gms_log,
    is_housekeeping,
    story,
)
from rules.views.players import people_in, players_log, public_tracks, title_of
from rules.views.things import tally_words, track_words
from rules.views.unfinished import clocks_left_behind, left_unfinished, open_threads, still_open

_CORRECTIONS = (CORRECTED, CORRECTED_UNSEEN)
_FEW_SENTENCES = 5
_LATEST_STEPS, _LATEST_LINES = 200, 1500  # read before a key is missed


class Standing(Struct, frozen=True):
    """A character's name, and the state in which they were left."""

    name: str
    facts: list[Wording]


class Chapter(Struct, frozen=True):
    """One encounter's notes, log and final state. It has no `title` if its readers may not know its name."""

    title: str
    notes: tuple[str, ...]
    lines: list[LogLine]
    standing: list[Standing]


class Passage(Struct, frozen=True):
    """All that was played in one encounter before play moved to another, in brief."""

    title: str
    paragraphs: list[Paragraph]


class Recap(Struct, frozen=True):
    """All that a recap tells: a chapter for each encounter, the story in brief, and what is left open."""

    title: str
    notes: tuple[str, ...]
    chapters: list[Chapter]
    stretches: list[Passage]
    accounts: list[Message]  # what it all adds up to
    still_open: list[Message]
    party: list[Standing]  # those who are not as well as they could be
    notices: list[Message]
    session: Message | None = None  # the only one that it tells of
    pack: Pack | None = None
    for_players: bool = False
    hint: Message | None = None  # how to reach an earlier session, if this one has little to tell
    tallies: list[Message] = []  # what the whole party counts, such as heat
    went_back: bool = False  # play is in an earlier chapter's scene, so the last one is not how things stand


def read_recap(path: Path, *, for_players: bool, last: bool = False, most_steps: int | None = None) -> Recap:
    """Build a campaign's recap from its file and history, writing nothing.

    With `last`, it tells only of the last session. `most_steps` limits how far back the history is read.
    """
    store = Store(path)
    store.look()
    return _recap_in(store, for_players=for_players, last=last, most_steps=most_steps)


def last_recap_of(game: Game, *, for_players: bool, most_steps: int, number: int | None = None) -> Recap:
    """Build the recap of an open game's last session, without reading its file again.

    With a `number`, it is of that session. Raises `Refusal` if the steps that are read hold none of it.
    """
    store = copy(game.store)
    store.notices = []  # the recap's own, which the game is not to tell as well
    return _recap_in(store, for_players=for_players, last=True, most_steps=most_steps, number=number)


def _recap_in(
    store: Store, *, for_players: bool, last: bool, most_steps: int | None, number: int | None = None
) -> Recap:
    """Build the recap of the campaign that a store has read."""
    campaign, steps = store.campaign, islice(store.folder.history.story(store.head), most_steps)
    lines = story(steps)
    session: Message | None
    if number is None:
        whole, session = _last_session(lines) if last else (list(lines), None)
    else:
        whole, session, lines = _numbered_session(lines, number)
    told: dict[str, list[LogLine]] = {}
    log = list(players_log(campaign, whole) if for_players else gms_log(whole))[::-1]
    for line in log:
        if line.event.code != ENTERED.code and not is_housekeeping(line.event):
            told.setdefault(line.encounter, []).append(line)
    ids = _in_order_of_play(campaign, whole, with_earlier=not session)
    seen = as_last_seen(campaign, store.folder.history.steps(store.head)) if for_players else None
    if for_players:
        # An encounter that was only prepared is itself a secret, unless it is on their screen.
        if not ids and not campaign.encounter.preparing and not campaign.ended:
            ids = [campaign.current]
        chapters = [_players_chapter(store, seen, id, told.get(id, [])) for id in ids]
    else:
        # Only for the GM, since secret steps decide when a scene was left and what the history still holds.
        earlier = [id for id in ids if id in campaign.encounters and id != campaign.current]
        history = islice(store.folder.history.steps(store.head), most_steps)
        parties = parties_when_left(campaign, history, earlier)
        left_at = {id: with_earlier_party(campaign, id, parties.get(id, {})) for id in earlier}
        untold = () if session else (*campaign.ended, *campaign.encounters)
        # A scene in which only secret things happened was played too, in its place among the others.
        begun = [line.encounter for line in log if line.encounter in told and not line.is_preparation]
        ids = list(dict.fromkeys((*(id for id in ids if id not in begun), *begun, *told, *untold)))
        chapters = [_gms_chapter(store, left_at.get(id, campaign), id, told.get(id, [])) for id in ids]
    played = [id for id in ids if id in told]
    titles = {id: chapter.title for id, chapter in zip(ids, chapters, strict=True)}
    if not session:
        whole = without_starting_gear(whole, pack_of(campaign))
    log = players_story(campaign, whole + left_untold(lines)) if for_players else list(gms_log(whole))[::-1]
    log = [line for line in log if line.encounter in titles or line.event.code in LASTING]
    stretches = _passages(campaign, log, titles)
    if stretches and not for_players and any(line.event.kind in _CORRECTIONS for line in log):
        stretches[-1].paragraphs.append(
            [Message("The GM corrected a step, and this is the story as mended.")]
        )
    notices = [] if for_players else store.notices
    if last and not session:
        notices.append(Message("No `session` has been marked, so this is the whole campaign."))
    if number is None and campaign.sessions > 1 and session and _is_almost_empty(stretches):
        hint = Message("For the session before, type `recap {number}`.", number=campaign.sessions - 1)
    else:
        hint = None
    known = seen if for_players else campaign
    if number not in (None, campaign.sessions or 1):  # how things stand now is no part of an earlier night
        known = None
    new = threads_opened(log)
    unfinished = []
    if known:
        unfinished = open_threads(known, new, for_players=for_players)
        unfinished += still_open(Scene(known), for_players=for_players)
        for scene in _scenes_left(store, known, whole):
            unfinished += left_unfinished(scene, for_players=for_players)
        unfinished += [] if for_players else clocks_left_behind(Scene(known))
    return Recap(
        campaign.name,
        () if for_players else campaign.notes,
        chapters,
        stretches,
        list(accounts(campaign, log)),
        unfinished,
        _ailing_players(known, campaign, for_players=for_players) if known else [],
        notices,
        session,
        pack_of(campaign),
        for_players,
        hint,
        tallies=tally_words(known if for_players else campaign, for_players=for_players) if known else [],
        went_back=bool(known and known.current in played[:-1] and not known.encounter.preparing),
    )


def _scenes_left(store: Store, known: Campaign, whole: list[LogLine]) -> Iterator[Scene]:
    """Yield each scene that was played in the last session, but for the current one, as it was left."""
    store = copy(store)
    store.notices = []  # its chapter has told of any file that cannot be read
    for id in _in_order_of_play(known, _last_session(whole)[0], with_earlier=False):
        if id != known.current and (left := _as_left(store, known, id)):
            yield Scene(left)


def latest_passages(campaign: Campaign, steps: Iterable[SavedStep]) -> list[Passage]:
    """Return the end of the last session that had anything to tell, in brief and for the GM.

    `steps` has the latest first. Only the first few are read, however long the history is.
    """
    lines = gms_log(islice(story(islice(steps, _LATEST_STEPS)), _LATEST_LINES))
    for is_a_mark, night in groupby(lines, lambda line: line.event.code == SESSION.code):
        # Threads are left out, as the open ones are listed beside this.
        told = (line for line in night if line.event.kind not in THREAD_CLOSINGS)
        log = [line for line in told if not (is_a_mark or line.is_preparation)][::-1]
        titles = {line.encounter: _title(campaign, line.encounter, [line]) for line in log}
        if passages := _passages(campaign, log, titles):
            return passages
    return []


def _passages(campaign: Campaign, log: list[LogLine], titles: dict[str, str]) -> list[Passage]:
    """Return the story in brief, from a log in the order of play.

    What happened in a scene that has no name in `titles` goes on from the one before.
    """
    teller = Teller(pack_of(campaign))
    stretches: list[Passage] = []
    for id, lines in groupby(log, lambda line: line.encounter):
        title = title_of(titles.get(id, ""))
        paragraphs = teller.tell(lines)
        if stretches and title in ("", stretches[-1].title):
            stretches[-1].paragraphs.extend(paragraphs)
        elif paragraphs:
            stretches.append(Passage(title, paragraphs))
    return stretches


def _last_session(lines: Iterable[LogLine]) -> tuple[list[LogLine], Message | None]:
    """Return the lines since the last session began, and its heading. `lines` has the latest first.

    If no session was marked, they are all the lines, and there is no heading.
    """
    since: list[LogLine] = []
    for line in lines:
        if line.event.code == SESSION.code:
            return since, Message("Session {number}{name:titled}", **line.event.values)
        since.append(line)
    return since, None


def _numbered_session(
    lines: Iterable[LogLine], number: int
) -> tuple[list[LogLine], Message, Iterator[LogLine]]:
    """Return the lines of the session that has a number, its heading, and the lines before it.

    `lines` has the latest first. What was played before any mark is session 1.
    """
    wanted, night, before = list[LogLine](), list[LogLine](), list[LogLine]()
    heading, earliest = None, None
    for line in lines:
        before.append(line)
        if line.event.code != SESSION.code:
            night.append(line)
            continue
        earliest = line.event.values["number"]
        if earliest == number:
            wanted, before = wanted + night, []
            heading = Message("Session {number}{name:titled}", **line.event.values)
        night = []
    if number == 1 and earliest in (None, 2):
        return wanted + night, Message("Session {number}{name:titled}", number=1, name=""), iter(())
    if not heading:
        raise Refusal(
            "The latest steps hold no session {number}. `turnkeeper recap` prints the whole campaign.",
            number=number,
        )
    return wanted, heading, iter(before)


def _is_almost_empty(stretches: list[Passage]) -> bool:
    """Whether a story in brief has next to nothing to tell."""
    return sum(len(sentences) for stretch in stretches for sentences in stretch.paragraphs) < _FEW_SENTENCES


def _in_order_of_play(campaign: Campaign, whole: list[LogLine], *, with_earlier: bool) -> list[str]:
    """Return the ids of the encounters that were played, the earliest first.

    `with_earlier` begins with those that have had turns of which the log says nothing.
    """
    played = dict.fromkeys(line.encounter for line in reversed(whole) if line.is_play)
    before_the_history = [
        id for id, encounter in campaign.encounters.items() if encounter.turn and id not in played
    ]
    return [*before_the_history, *played] if with_earlier else list(played)


def _condition_words(condition: Status) -> Message:
    """Return a condition's name, with its level and the days that it has left, if it has those."""
    name = Message("{name:term}", name=condition.name)
    if condition.level:
        name = Message("{name:term} {level}", name=condition.name, level=condition.level)
    days = condition.lasts.days
    return Message("{name} ({count:days})", name=name, count=days) if days else name


def _hazard_words(character: Character) -> list[Message]:
    """Return the name of each hazard that goes on harming someone, such as a poison."""
    return [Message("{name:term}", name=hazard.name) for hazard in character.bearing("hazard").values()]


def _track_words(pack: Pack, character: Character) -> list[Message]:
    """Return each track that is above 0, in a game without hit points."""
    return [] if pack.health else track_words(pack, tracks_of(pack, character).values())


def _ailing_players(known: Campaign, now: Campaign, *, for_players: bool) -> list[Standing]:
    """Return the state of each living, unhidden player who is hurt or has a condition, as far as `known`.

    If days have passed since then, they are as those days have mended them. Nothing new is told.
    The players are told only of the tracks that the whole table sees.
    """
    ailing = []
    for id, seen in known.party.items():
        if not seen.player or seen.hidden or seen.dead:
            continue
        player = now.party.get(id, seen) if now.day > known.day else seen
        if player.dead or player.hp < seen.hp:  # harm in a prepared scene is still a secret
            player = seen
        is_hurt = player.hp < seen.full_hp
        points = [_hit_point_words(player.hp, seen.full_hp, player.status)] if is_hurt else []
        borne = player.bearing("condition")
        conditions = [_condition_words(borne[name]) for name in seen.bearing("condition") if name in borne]
        tracks = public_tracks(pack_of(now), seen) if for_players else _track_words(pack_of(now), player)
        scene = scene_holding(known, id)
        there = Scene(replace(known, current=scene.id)).cast.values() if scene else ()
        hazards = [words for one in there if one.party == id for words in _hazard_words(one)]
        if facts := [*points, *conditions, *hazards, *tracks]:
            ailing.append(Standing(seen.name, facts))
    return ailing


def _as_left(store: Store, campaign: Campaign, id: str) -> Campaign | None:
    """Return the campaign with this encounter current, reading it from its file if it has ended.

    It is None if the encounter has been forgotten, or its file cannot be read.
    """
    if id in campaign.encounters:
        return replace(campaign, current=id)
    try:
        ended = store.read_ended(campaign.ended[id]) if id in campaign.ended else None
    except Refusal as refusal:
        store.notices.append(refusal.message)
        return None
    if not ended:
        return None
    whole = {id: replace(character, party="") for id, character in ended.characters.items()}
    ended = replace(ended, id=id, characters=whole)
    return replace(campaign, encounters={id: ended}, current=id, clocks={})


def _title(campaign: Campaign, id: str, lines: list[LogLine]) -> str:
    """Return an encounter's name or, if it has been forgotten, the name that its log gives it."""
    named = campaign.encounters.get(id) or campaign.ended.get(id)
    if named:
        return named.name
    return lines[0].title if lines else ""


def _hit_point_words(hp: int, max_hp: int, status: str) -> Wording:
    """Return hit points as `7/12`, with the status of someone who is not up. The dead have only that."""
    if status == "dead":
        return Message("{status:status}", status=status)
    if status == "up":
        return f"{hp}/{max_hp}"
    return Message("{hp}/{most}, {status:status}", hp=hp, most=max_hp, status=status)


def _gms_chapter(store: Store, campaign: Campaign, id: str, lines: list[LogLine]) -> Chapter:
    """Return one encounter's chapter for the GM, with its notes and how everyone in it was left."""
    left = _as_left(store, campaign, id)
    pack = pack_of(campaign)
    cast = Scene(left).cast.values() if left else ()
    standing = []
    for character in cast:
        is_told = pack.health or character.dead
        points = [_hit_point_words(character.hp, character.full_hp, character.status)] if is_told else []
        conditions = map(_condition_words, () if character.dead else character.bearing("condition").values())
        hazards = [] if character.dead else _hazard_words(character)
        facts = [*points, *conditions, *hazards, *_track_words(pack, character), *character.notes]
        standing.append(Standing(character.name, facts))
    told = [line for line in lines if line.event.code != ENDED.code]
    return Chapter(_title(store.campaign, id, lines), left.encounter.notes if left else (), told, standing)


def _moved_on(campaign: Campaign, id: str) -> set[str]:
    """Return the names of the party's members whose sheets may have changed since play left an open scene.

    Only the history knows how they were then, and secret steps shape that, so players are told nothing.
    """
    scene = campaign.encounters.get(id)
    if not scene or id == campaign.current:
        return set()
    placed = scene.split.players if scene.split else ()
    staying = [member for member in placed if scene_holding(campaign, member) is scene]
    return {member.name for member in campaign.party.values() if member.id not in staying}


def _players_chapter(store: Store, seen: Campaign | None, id: str, lines: list[LogLine]) -> Chapter:
    """Return one encounter's chapter for the players. `seen` is the campaign as they last saw it."""
    lines = [replace(line, encounter="") for line in lines]
    left = _as_left(store, seen, id) if seen else None
    now = store.campaign.encounters.get(id)
    if now and now.preparing:  # it was made of an unnamed one, in which something had been said
        return Chapter("", (), lines, [])
    moved_on = _moved_on(seen, id) if seen else set()
    people = [person for person in people_in(left) if person.name not in moved_on] if left else []
    standing = []
    for person in people:
        health = _hit_point_words(*person.points, person.status) if person.points else person.health
        if person.status == "dead":  # which a game without hit points has no other way to say
            health = Message("{status:status}", status=person.status)
        facts = [*person.facts, *person.tracks]
        standing.append(Standing(person.name, [health, *facts] if health else facts))
    return Chapter(title_of(_title(store.campaign, id, lines)), (), lines, standing)


def save_beside(campaign: Path, text: str, *, for_players: bool) -> Path:
    """Write a recap beside the campaign, under a name that is free, and return its path.

    Only its owner may read one that has the secrets.
    """
    stem = f"{campaign.stem}-recap{'' if for_players else '-gm'}"
    for number in count(1):
        path = campaign.with_name(f"{stem}-{number}.md")
        try:
            disk.create(path, text.encode(), 0o666 if for_players else 0o600)
        except FileExistsError:
            continue
        except OSError as error:
            raise Refusal("Cannot create {file}: {cause}.", file=path, cause=disk.cause(error)) from None
        break
    return path
