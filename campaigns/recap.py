"""What a recap tells, for the GM or for the players."""

from pathlib import Path

from msgspec import Struct

from campaigns.store import Store
from rules.mechanics.encounters import ENDED, ENTERED
from rules.model.messages import Message, Refusal, Wording
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Campaign
from rules.packs.shelf import pack_of
from rules.views.log import LogLine, gms_log, story
from rules.views.players import people_in, players_log, title_of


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


class Recap(Struct, frozen=True):
    title: str
    notes: tuple[str, ...]
    chapters: list[Chapter]
    notices: list[Message]


def read_recap(path: Path, *, for_players: bool) -> Recap:
    store = Store(path)
    store.look()
    campaign, whole = store.campaign, list(story(store.folder.history.steps(store.head)))
    told: dict[str, list[LogLine]] = {}
    for line in reversed(list(players_log(campaign, whole) if for_players else gms_log(whole))):
        if line.event.code != ENTERED.code:
            told.setdefault(line.encounter, []).append(line)
    order = _in_order_of_play(campaign, whole)
    if for_players:
        # An encounter that was only prepared is itself a secret, unless it is on their screen.
        ids = order or [campaign.current] * (not campaign.encounter.preparing and not campaign.ended)
        chapters = [_players_chapter(store, id, told.get(id, [])) for id in ids]
        return Recap(campaign.name, (), chapters, [])
    ids = list(dict.fromkeys((*order, *told, *campaign.ended, *campaign.encounters)))
    chapters = [_gms_chapter(store, id, told.get(id, [])) for id in ids]
    return Recap(campaign.name, campaign.notes, chapters, store.notices)


def _in_order_of_play(campaign: Campaign, whole: list[LogLine]) -> list[str]:
    played = [each.encounter for each in reversed(whole) if each.event.is_seen_play]
    before_the_history = [id for id, each in campaign.encounters.items() if each.turn and id not in played]
    return list(dict.fromkeys((*before_the_history, *played)))


def _as_left(store: Store, id: str) -> Campaign | None:
    """The campaign with this encounter current. None if it has been forgotten, or its file cannot be read."""
    campaign = store.campaign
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
    return replace(campaign, encounters={id: ended}, current=id)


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
    left = _as_left(store, id)
    has_health = bool(pack_of(store.campaign).health)
    standing = [
        Standing(
            each.name,
            [*[_points(each.hp, each.max_hp, each.status)] * has_health, *each.conditions, *each.notes],
        )
        for each in (Scene(left).cast.values() if left else ())
    ]
    told = [each for each in lines if each.event.code != ENDED.code]
    return Chapter(_title(store, id, lines), left.encounter.notes if left else (), told, standing)


def _players_chapter(store: Store, id: str, lines: list[LogLine]) -> Chapter:
    left = _as_left(store, id)
    standing = [
        Standing(
            each.name,
            [
                *filter(None, [_points(*each.points, each.status) if each.points else each.health]),
                *each.facts,
            ],
        )
        for each in (people_in(left) if left else ())
    ]
    lines = [replace(each, encounter="") for each in lines]
    return Chapter(title_of(_title(store, id, lines)), (), lines, standing)
