"""What a recap tells, for the GM or for the players."""

from collections.abc import Iterable
from itertools import count, groupby, islice
from pathlib import Path

from msgspec import Struct

from campaigns import disk
from campaigns.spectator import as_last_seen
from campaigns.store import Store
from rules.model.messages import Message, Refusal, Wording
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Campaign
from rules.model.status import Status
from rules.packs.shelf import pack_of
from rules.views.brief import Paragraph, Teller
from rules.views.log import CORRECTED, CORRECTED_UNSEEN, ENDED, ENTERED, SESSION, LogLine, gms_log, story
from rules.views.players import people_in, players_log, title_of
from rules.views.unfinished import still_open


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
    still_open: list[Message]
    party: list[Standing]  # those who are not as well as they could be
    notices: list[Message]
    session: Message | None = None  # the only one that it tells of
    pack: Pack | None = None


def read_recap(path: Path, *, for_players: bool, last: bool = False, most_steps: int | None = None) -> Recap:
    """Build a campaign's recap from its file and history, writing nothing.

    With `last`, it tells only of the last session. `most_steps` limits how far back the history is read.
    """
    store = Store(path)
    store.look()
    campaign, steps = store.campaign, islice(store.folder.history.story(store.head), most_steps)
    if last:
        whole, session = _last_session(story(steps))
    else:
        whole, session = list(story(steps)), None
    told: dict[str, list[LogLine]] = {}
    log = list(players_log(campaign, whole) if for_players else gms_log(whole))[::-1]
    for line in log:
        if line.event.code != ENTERED.code:
            told.setdefault(line.encounter, []).append(line)
    ids = _in_order_of_play(campaign, whole, with_earlier=not session)
    seen = as_last_seen(campaign, store.folder.history.steps(store.head)) if for_players else None
    if for_players:
        # An encounter that was only prepared is itself a secret, unless it is on their screen.
        if not ids and not campaign.encounter.preparing and not campaign.ended:
            ids = [campaign.current]
        chapters = [_players_chapter(store, seen, id, told.get(id, [])) for id in ids]
    else:
        untold = () if session else (*campaign.ended, *campaign.encounters)
        ids = list(dict.fromkeys((*ids, *told, *untold)))
        chapters = [_gms_chapter(store, id, told.get(id, [])) for id in ids]
    stretches = _passages(
        campaign, log, {id: chapter.title for id, chapter in zip(ids, chapters, strict=True)}
    )
    notices = [] if for_players else store.notices
    if last and not session:
        notices.append(Message("No `session` has been marked, so this is the whole campaign."))
    known = seen if for_players else campaign
    return Recap(
        campaign.name,
        () if for_players else campaign.notes,
        chapters,
        stretches,
        still_open(Scene(known), for_players=for_players) if known else [],
        _ailing_players(known) if known else [],
        notices,
        session,
        pack_of(campaign),
    )


def _passages(campaign: Campaign, log: list[LogLine], titles: dict[str, str]) -> list[Passage]:
    """Return the story in brief, from a log in the order of play, for the encounters in `titles`.

    What happened in a scene with no name goes on from the one before.
    """
    teller = Teller(pack_of(campaign))
    stretches: list[Passage] = []
    for id, lines in groupby((line for line in log if line.encounter in titles), lambda line: line.encounter):
        title = "" if titles[id].isdigit() else titles[id]
        paragraphs = teller.tell(lines)
        if stretches and title in ("", stretches[-1].title):
            stretches[-1].paragraphs.extend(paragraphs)
        elif paragraphs:
            stretches.append(Passage(title, paragraphs))
    if stretches and any(line.event.kind in (CORRECTED, CORRECTED_UNSEEN) for line in log):
        stretches[-1].paragraphs.append(
            [Message("The GM corrected a step, and this is the story as mended.")]
        )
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


def _ailing_players(campaign: Campaign) -> list[Standing]:
    """Return the state of each living, unhidden player who is hurt or has a condition."""
    players = [
        member for member in campaign.party.values() if member.player and not (member.hidden or member.dead)
    ]
    ailing = []
    for player in players:
        is_hurt = player.hp < player.full_hp
        conditions = [_condition_words(condition) for condition in player.bearing("condition").values()]
        points = [_hit_point_words(player.hp, player.full_hp, player.status)] if is_hurt else []
        if facts := [*points, *conditions]:
            ailing.append(Standing(player.name, facts))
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


def _title(store: Store, id: str, lines: list[LogLine]) -> str:
    """Return an encounter's name or, if it has been forgotten, the name that its log gives it."""
    named = store.campaign.encounters.get(id) or store.campaign.ended.get(id)
    if named:
        return named.name
    return lines[0].title if lines else ""


def _hit_point_words(hp: int, max_hp: int, status: str) -> Wording:
    """Return hit points as `7/12`, with the status of someone who is not up."""
    if status == "up":
        return f"{hp}/{max_hp}"
    return Message("{hp}/{most}, {status:status}", hp=hp, most=max_hp, status=status)


def _gms_chapter(store: Store, id: str, lines: list[LogLine]) -> Chapter:
    """Return one encounter's chapter for the GM, with its notes and how everyone in it was left."""
    left = _as_left(store, store.campaign, id)
    has_health = bool(pack_of(store.campaign).health)
    cast = Scene(left).cast.values() if left else ()
    standing = []
    for character in cast:
        points = [_hit_point_words(character.hp, character.full_hp, character.status)] if has_health else []
        standing.append(
            Standing(character.name, [*points, *character.bearing("condition"), *character.notes])
        )
    told = [line for line in lines if line.event.code != ENDED.code]
    return Chapter(_title(store, id, lines), left.encounter.notes if left else (), told, standing)


def _players_chapter(store: Store, seen: Campaign | None, id: str, lines: list[LogLine]) -> Chapter:
    """Return one encounter's chapter for the players. `seen` is the campaign as they last saw it."""
    lines = [replace(line, encounter="") for line in lines]
    left = _as_left(store, seen, id) if seen else None
    now = store.campaign.encounters.get(id)
    if now and now.preparing:  # it was made of an unnamed one, in which something had been said
        return Chapter("", (), lines, [])
    people = people_in(left) if left else ()
    standing = []
    for person in people:
        health = _hit_point_words(*person.points, person.status) if person.points else person.health
        standing.append(Standing(person.name, [health, *person.facts] if health else list(person.facts)))
    return Chapter(title_of(_title(store, id, lines)), (), lines, standing)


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
