"""What is different between two states of a campaign, for the GM and for the players."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from msgspec import structs

from rules.engine.analysis import SceneAnalysis
from rules.language.tallies import tallies_kept, tally_called
from rules.mechanics import RULEBOOK
from rules.mechanics.notes import SAID
from rules.mechanics.timers.waiting import describe
from rules.model import party
from rules.model.events import Event
from rules.model.fields import Named
from rules.model.identity import Identity, Sort, timers_of
from rules.model.messages import N_, Message, Wording
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Action, Bearer, Campaign, Character, Clock, Encounter, Place, Timer
from rules.packs.shelf import pack_of
from rules.views.log import PREPARATION
from rules.views.players import players_view

Counterpart = Callable[[Identity], Identity | None]

_MOST_TOLD = 30
_BECOMES = {"up": N_("{who} is up"), "down": N_("{who} is down"), "dead": N_("{who} is dead")}
# What a field is called, where the GM is only told that it differs. Any other is part of the sheet or scene.
_CALLED = {
    "temp_hp": N_("temporary hit points"),
    "armour": N_("armour"),
    "traits": N_("traits"),
    "things": N_("things"),
    "stash": N_("the stash"),
    "weapons": N_("weapons"),
    "abilities": N_("abilities"),
    "notes": N_("notes"),
    "initiative": N_("initiative"),
    "breath": N_("breath"),
    "rolled": N_("rolls typed ahead"),
    "statuses": N_("conditions and hazards"),
    "rules": N_("house rules"),
    "system": N_("the game"),
    "pack": N_("the game"),
    "sessions": N_("sessions"),
    "threads": N_("open threads"),
    "waited": N_("the time of day"),
}
_OTHER = N_("other details")
# These are told in words of their own, or hold only ids and counts that change with those.
_TOLD_APART = {
    *("id", "handle", "name", "hp", "dead", "hidden", "party", "place", "targets", "initiative_group"),
    *("characters", "places", "actions", "clocks", "timers", "turn", "gone", "left", "folded", "round"),
    *("reacted", "lairs_spent"),
    *("seen_spotlight", "leftovers", "absent", "opened", "who", "racers", "winner", "progress", "status"),
    *(
        "filled",
        "position",
        "current",
        "day",
        "played",
        "handles",
        "last_thread",
        "last_day",
        "erased",
        "words",
        "projects",
        "encounters",
        "templates",
    ),
    *("dropped", "unseen_things"),
    *("hazards", "ended", "forgotten", "untold_days", "max_hp", "hp_dice", "split", "file", "spotlight"),
}


def differences(before: Campaign, after: Campaign, counterpart: Counterpart) -> Iterator[Message]:
    """Yield each thing that is different. `counterpart` says what each thing of `before` is in `after`."""
    were, are = _everything(before), _everything(after)
    pairs = {old: new for old in were if (new := counterpart(old)) and new in are}
    for old, new in pairs.items():
        for change in _of_one(were[old], are[new]):
            if new.scene in ("", after.current):
                yield change
            else:
                scene, stored = after.encounters[new.scene].name, [change.template, change.values]
                yield Message("in {encounter:title}, {change:clause}", encounter=scene, change=stored)
        yield from _of_whereabouts(before, after, old, new, counterpart)
    kept = set(pairs.values())
    gone = [thing.name for identity, thing in were.items() if identity not in pairs]
    come = [thing.name for identity, thing in are.items() if identity not in kept]
    if gone:
        yield Message("{who:names} {who:is/are} no longer here", who=gone)
    if come:
        yield Message("{who:names} {who:is/are} here", who=come)
    yield from _of_timers(before, after, counterpart)
    if counterpart(Identity("encounters", before.current)) != Identity("encounters", after.current):
        yield Message("you are in {encounter:title}", encounter=after.encounter.name)
    if _acting(before, counterpart) != _acting(after, lambda identity: identity):
        yield Message("it is someone else's turn")
    if (before.encounter.turn, before.day) != (after.encounter.turn, after.day):
        yield Message("it is turn {turn} of day {day}", turn=after.encounter.turn, day=after.day)
    if tallies := list(_of_tallies(before, after)):
        yield from tallies
        before, after = _without_tallies(before), _without_tallies(after)
    if details := _other_details(before, after):
        yield Message("the campaign differs in {details:facts}", details=details)


def _acting(campaign: Campaign, counterpart: Counterpart) -> Identity | None:
    """Return the counterpart of whoever has the spotlight, if anyone does."""
    scene = campaign.encounter
    return counterpart(Identity("characters", scene.spotlight, scene.id)) if scene.spotlight else None


def in_brief(changes: Iterable[Message]) -> list[list[Any]]:
    """Return the first of the differences, as an event stores them, and how many more there are."""
    told = list(changes)
    if (more := len(told) - _MOST_TOLD) > 0:
        told[_MOST_TOLD:] = [Message("{count} more things differ", count=more)]
    return [[message.template, message.values] for message in told]


def _everything(campaign: Campaign) -> dict[Identity, Named]:
    """Return all but the timers. Someone of the party comes once, as in the current scene if there."""
    tables: list[tuple[Sort, str, Mapping[str, Named]]] = [
        ("party", "", campaign.party),
        ("templates", "", campaign.templates),
        ("hazards", "", campaign.hazards),
        ("clocks", "", campaign.clocks),
        ("encounters", "", {**campaign.ended, **campaign.encounters}),
        ("actions", "", {id: action for id, action in Scene(campaign).actions.items() if action.daily}),
    ]
    for scene in sorted(campaign.encounters.values(), key=lambda scene: scene.id == campaign.current):
        cast = party.cast_of(campaign, scene).values()
        tables += [
            ("party", "", {character.party: character for character in cast if character.party}),
            ("characters", scene.id, {character.id: character for character in cast if not character.party}),
            ("places", scene.id, scene.places),
            ("actions", scene.id, scene.actions),
            ("clocks", scene.id, scene.clocks),
        ]
    return {Identity(sort, id, scene): thing for sort, scene, table in tables for id, thing in table.items()}


def _of_one(was: Named, now: Named) -> Iterator[Message]:
    """Yield how one thing differs from its counterpart."""
    if was == now:
        return
    if was.name != now.name:
        yield Message("{before} is called {who}", before=was.name, who=now.name)
    if type(was) is not type(now):
        yield Message(
            N_("{who} is open") if isinstance(now, Encounter) else N_("{who} has ended"), who=now.name
        )
        return
    if isinstance(was, Character) and isinstance(now, Character):
        yield from _of_someone(was, now)
        now = replace(now, traits=was.traits)  # each has been told
    if isinstance(was, Character | Place) and isinstance(now, Character | Place):
        told = list(_of_statuses(was, now))
        yield from told
        now = replace(now, statuses=was.statuses) if told else now
    if isinstance(was, Action) and isinstance(now, Action):
        yield from _of_an_action(was, now)
    if isinstance(was, Clock) and isinstance(now, Clock) and was.filled != now.filled:
        yield Message("{action}: {progress} of {need}", action=now.name, progress=now.filled, need=now.size)
    if details := _other_details(was, now):
        yield Message("{who:title} differs in {details:facts}", who=now.name, details=details)


def _of_someone(was: Character, now: Character) -> Iterator[Message]:
    """Yield how a character's health, secrecy, whereabouts and traits differ."""
    if was.hp != now.hp:
        yield Message("{who} has {hp} hp, not {before}", who=now.name, hp=now.hp, before=was.hp)
    if was.status != now.status:
        yield Message(_BECOMES[now.status], who=now.name)
    if was.hidden != now.hidden:
        yield Message(N_("{who} is hidden") if now.hidden else N_("{who} is in sight"), who=now.name)
    if was.max_hp != now.max_hp:
        yield Message("{who}'s maximum is {hp}, not {before}", who=now.name, hp=now.max_hp, before=was.max_hp)
    for name in was.traits:
        if name not in now.traits:
            yield Message("{who} has no {trait:term}", who=now.name, trait=name)
    for name, value in now.traits.items():
        if name not in was.traits:
            yield Message("{who}'s {trait:term} is {value}", who=now.name, trait=name, value=value)
        elif was.traits[name] != value:
            yield Message(
                "{who}'s {trait:term} is {value}, not {before}",
                who=now.name,
                trait=name,
                value=value,
                before=was.traits[name],
            )


def _of_whereabouts(
    before: Campaign, after: Campaign, old: Identity, new: Identity, counterpart: Counterpart
) -> Iterator[Message]:
    """Yield the scenes that a character is in, or their place in one, if those differ."""
    were, are = _places_of(before, old), _places_of(after, new)
    scenes = {scene: counterpart(Identity("encounters", scene)) for scene in were}
    if new.sort == "party" and {now.id for now in scenes.values() if now} != set(are):
        if not are:
            yield Message("{who} is in no scene", who=after.party[new.id].name)
        for scene in are:
            yield Message(
                "{who} is in {encounter:title}",
                who=after.party[new.id].name,
                encounter=after.encounters[scene].name,
            )
        return
    for scene, now in scenes.items():
        place = counterpart(Identity("places", were[scene], scene)) if were[scene] else None
        if now and now.id in are and (place.id if place else "") != are[now.id]:
            sheet = (
                after.party[new.id] if new.sort == "party" else after.encounters[now.id].characters[new.id]
            )
            yield Message("{who} is in another place", who=sheet.name)


def _places_of(campaign: Campaign, who: Identity) -> dict[str, str]:
    """Return the id of a character's place in each scene that they are in. It is empty for anything else."""
    if who.sort == "characters":
        return {who.scene: campaign.encounters[who.scene].characters[who.id].place}
    if who.sort != "party":
        return {}
    return {
        scene.id: seat.place
        for scene in campaign.encounters.values()
        for seat in scene.characters.values()
        if seat.party == who.id
    }


def _of_statuses(was: Bearer, now: Bearer) -> Iterator[Message]:
    """Yield the statuses that a character or a place has gained and lost."""
    had, has = [status.name for status in was.statuses], [status.name for status in now.statuses]
    if gained := [name for name in has if name not in had]:
        yield Message("{who} gains {names:terms}", who=now.name, names=gained)
    if lost := [name for name in had if name not in has]:
        yield Message("{who} loses {names:terms}", who=now.name, names=lost)


def _of_an_action(was: Action, now: Action) -> Iterator[Message]:
    """Yield how an action has ended, or what it still needs, if that differs."""
    if not now.running and was.status != now.status:
        yield Message("{who}: {status:status}", who=now.name, status=now.status)
    elif now.running and (was.remaining != now.remaining or not was.running):
        yield Message("{action} still needs {count}", action=now.name, count=now.remaining)


def _other_details(was: Named | Campaign, now: Named | Campaign) -> list[list[Any]]:
    """Return what each differing field is called, apart from those that are told in words of their own."""
    fields = (field.name for field in structs.fields(was) if field.name not in _TOLD_APART)
    called = {_CALLED.get(name, _OTHER): None for name in fields if getattr(was, name) != getattr(now, name)}
    return [[template, {}] for template in called]


def _of_tallies(before: Campaign, after: Campaign) -> Iterator[Message]:
    """Yield how each of the game's tallies differs, such as heat."""
    pack = pack_of(after)
    were, are = (tallies_kept(Scene(campaign)) if pack.tallies else {} for campaign in (before, after))
    for tally, count in are.items():
        if count != (was := were.get(tally, 0)):
            yield Message(
                "{track:both} is {value}, not {before}", track=pack.both(tally), value=count, before=was
            )


def _without_tallies(campaign: Campaign) -> Campaign:
    """Return a campaign with only those things in its stash that are no tally."""
    scene = Scene(campaign)
    stash = {name: count for name, count in campaign.stash.items() if not tally_called(scene, name)}
    return replace(campaign, stash=stash)


def _of_timers(before: Campaign, after: Campaign, counterpart: Counterpart) -> Iterator[Message]:
    """Yield the timers that are no longer set, and those that are new or have changed."""
    were, are = timers_of(before), timers_of(after)
    unchanged = set()
    for identity, timer in were.items():
        new = counterpart(identity)
        if not new or new not in are:
            yield Message("this timer is gone: {timer:clause}", timer=_described(before, identity, timer))
        elif _wherever_kept(timer) == _wherever_kept(are[new]):
            unchanged.add(new)
    for identity, timer in are.items():
        if identity not in unchanged:
            described = _described(after, identity, timer)
            yield Message("timer {number} is: {timer:clause}", number=timer.number, timer=described)


def _wherever_kept(timer: Timer) -> Timer:
    """Return a timer without its number and its scene, which make no difference to what it does."""
    return replace(timer, number=0, first_number=0, scene="")


def _described(campaign: Campaign, identity: Identity, timer: Timer) -> list[Any]:
    """Return a timer's description, as an event stores a message."""
    scene = Scene(campaign if timer.scene else replace(campaign, current=identity.scene))
    message = describe(SceneAnalysis(scene, RULEBOOK), timer)
    return [message.template, message.values]


def newly_shown(
    before: Campaign, told: Iterable[list[Event]], after: Campaign, retold: Iterable[list[Event]]
) -> list[Wording]:
    """Return the scene, the names and the narration that a fix would show the players for the first time.

    They see the campaign as it is `before`, and were `told` the events of the steps that the fix replaces.
    """
    known = {*_on_screen(before), *_in_the_log(told)}
    new = [shown for shown in _on_screen(after) if shown not in known]
    new += [shown for shown in _in_the_log(retold) if shown not in known]
    return list(dict.fromkeys(new))


def _on_screen(campaign: Campaign) -> list[Wording]:
    """Return the scene, the people, the clocks and the threads that the players see."""
    view = players_view(campaign)
    scene: list[Wording] = [view.encounter] if view.encounter else []
    names = [*(person.name for person in view.people), *(clock.name for clock in view.clocks)]
    return [*scene, *names, *(f'"{text}"' for text in view.threads)]


def _in_the_log(steps: Iterable[list[Event]]) -> Iterator[Wording]:
    """Yield the narration and the names in those events of some steps that the players see played."""
    for events in steps:
        if any(event.code == PREPARATION.code for event in events):
            continue
        for event in events:
            if event.kind is SAID:
                yield f'"{event.values["text"]}"'
            elif event.is_seen_play and event.about:
                who = event.values.get("who", [])
                yield from [who] if isinstance(who, str) else who
