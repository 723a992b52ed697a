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
    """How someone was left."""

    name: str
    facts: list[Wording]


class Chapter(Struct, frozen=True):
    """One encounter. It has no `title` if it has no name that its readers may know."""

    title: str
    notes: tuple[str, ...]
    lines: list[LogLine]
    standing: list[Standing]


class Stretch(Struct, frozen=True):
    """All that was played in one encounter before play moved to another, in brief."""

    title: str
    paragraphs: list[Paragraph]


class Recap(Struct, frozen=True):
    title: str
    notes: tuple[str, ...]
    chapters: list[Chapter]
    stretches: list[Stretch]
    still_open: list[Message]
    party: list[Standing]  # those who are not as well as they could be
    notices: list[Message]
    session: Message | None = None  # the only one that it tells of
    pack: Pack | None = None


def read_recap(path: Path, *, for_players: bool, last: bool = False, most_steps: int | None = None) -> Recap:
    store = Store(path)
    store.look()
    campaign, steps = store.campaign, islice(store.folder.history.story(store.head), most_steps)
    whole, session = _last_session(story(steps)) if last else (list(story(steps)), None)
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
    stretches = _in_brief(campaign, log, {id: each.title for id, each in zip(ids, chapters, strict=True)})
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
        _ailing(known) if known else [],
        notices,
        session,
        pack_of(campaign),
    )


def _in_brief(campaign: Campaign, log: list[LogLine], titles: dict[str, str]) -> list[Stretch]:
    """In the order of play. What happened in a scene with no name goes on from the one before."""
    teller, stretches = Teller(pack_of(campaign)), list[Stretch]()
    for id, lines in groupby((each for each in log if each.encounter in titles), lambda each: each.encounter):
        title = "" if titles[id].isdigit() else titles[id]
        paragraphs = teller.tell(lines)
        if stretches and title in ("", stretches[-1].title):
            stretches[-1].paragraphs.extend(paragraphs)
        elif paragraphs:
            stretches.append(Stretch(title, paragraphs))
    if stretches and any(each.event.kind in (CORRECTED, CORRECTED_UNSEEN) for each in log):
        stretches[-1].paragraphs.append(
            [Message("The GM corrected a step, and this is the story as mended.")]
        )
    return stretches


def _last_session(lines: Iterable[LogLine]) -> tuple[list[LogLine], Message | None]:
    """The log is read no further back than its start."""
    since: list[LogLine] = []
    for line in lines:
        if line.event.code == SESSION.code:
            return since, Message("Session {number}{name:titled}", **line.event.values)
        since.append(line)
    return since, None


def _in_order_of_play(campaign: Campaign, whole: list[LogLine], *, with_earlier: bool) -> list[str]:
    played = dict.fromkeys(each.encounter for each in reversed(whole) if each.is_play)
    before_the_history = [id for id, each in campaign.encounters.items() if each.turn and id not in played]
    return [*before_the_history, *played] if with_earlier else list(played)


def _lasting(condition: Status) -> Message:
    name = Message("{name:term}", name=condition.name)
    if condition.level:
        name = Message("{name:term} {level}", name=condition.name, level=condition.level)
    days = condition.lasts.days
    return Message("{name} ({count:days})", name=name, count=days) if days else name


def _ailing(campaign: Campaign) -> list[Standing]:
    players = [each for each in campaign.party.values() if each.player and not (each.hidden or each.dead)]
    ailing = []
    for each in players:
        is_hurt = each.hp < each.full_hp
        conditions = [_lasting(it) for it in each.bearing("condition").values()]
        points = [_points(each.hp, each.full_hp, each.status)] if is_hurt else []
        if facts := [*points, *conditions]:
            ailing.append(Standing(each.name, facts))
    return ailing


def _as_left(store: Store, campaign: Campaign, id: str) -> Campaign | None:
    """The campaign with this encounter current. None if it has been forgotten, or its file cannot be read."""
    if id in campaign.encounters:
        return replace(campaign, current=id)
    try:
        ended = store.read_ended(campaign.ended[id]) if id in campaign.ended else None
    except Refusal as refusal:
        store.notices.append(refusal.message)
        return None
    if not ended:
        return None
    whole = {id: replace(each, party="") for id, each in ended.characters.items()}
    ended = replace(ended, id=id, characters=whole)
    return replace(campaign, encounters={id: ended}, current=id, clocks={})


def _title(store: Store, id: str, lines: list[LogLine]) -> str:
    named = store.campaign.encounters.get(id) or store.campaign.ended.get(id)
    return named.name if named else lines[0].title if lines else ""


def _points(hp: int, max_hp: int, status: str) -> Wording:
    return (
        f"{hp}/{max_hp}"
        if status == "up"
        else Message("{hp}/{most}, {status:status}", hp=hp, most=max_hp, status=status)
    )


def _gms_chapter(store: Store, id: str, lines: list[LogLine]) -> Chapter:
    left = _as_left(store, store.campaign, id)
    has_health = bool(pack_of(store.campaign).health)
    cast = Scene(left).cast.values() if left else ()
    standing = [
        Standing(
            each.name,
            [
                *([_points(each.hp, each.full_hp, each.status)] if has_health else []),
                *each.bearing("condition"),
                *each.notes,
            ],
        )
        for each in cast
    ]
    told = [each for each in lines if each.event.code != ENDED.code]
    return Chapter(_title(store, id, lines), left.encounter.notes if left else (), told, standing)


def _players_chapter(store: Store, seen: Campaign | None, id: str, lines: list[LogLine]) -> Chapter:
    lines = [replace(each, encounter="") for each in lines]
    left = _as_left(store, seen, id) if seen else None
    now = store.campaign.encounters.get(id)
    if now and now.preparing:  # it was made of an unnamed one, in which something had been said
        return Chapter("", (), lines, [])
    people = people_in(left) if left else ()
    standing = [
        Standing(
            each.name,
            [
                *filter(None, [_points(*each.points, each.status) if each.points else each.health]),
                *each.facts,
            ],
        )
        for each in people
    ]
    return Chapter(title_of(_title(store, id, lines)), (), lines, standing)


def save_beside(campaign: Path, text: str, *, for_players: bool) -> Path:
    """Under a name that is free. Only its owner may read one that has the secrets."""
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
