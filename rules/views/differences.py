"""What is different between two states of a campaign, as far as a GM would look for it."""

from collections.abc import Iterator

from rules.model import party
from rules.model.messages import N_, Message
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Action, Campaign, Character

_BECOMES = {"up": N_("{who} is up"), "down": N_("{who} is down"), "dead": N_("{who} is dead")}


def _everyone(campaign: Campaign) -> dict[tuple[str, str], Character]:
    """Someone of the party is met once, as they are in the current scene if they are in it."""
    people = {("", id): each for id, each in campaign.party.items()}
    for encounter in sorted(campaign.encounters.values(), key=lambda each: each.id == campaign.current):
        for id, each in party.cast_of(campaign, encounter).items():
            people[("", each.party) if each.party else (encounter.id, id)] = each
    return people


def _of_someone(was: Character, now: Character) -> Iterator[Message]:
    if was.hp != now.hp:
        yield Message("{who} has {hp} hp, not {before}", who=now.name, hp=now.hp, before=was.hp)
    if was.status != now.status:
        yield Message(_BECOMES[now.status], who=now.name)
    if was.hidden != now.hidden:
        yield Message(N_("{who} is hidden") if now.hidden else N_("{who} is in sight"), who=now.name)
    had, has = ([each.name for each in it.statuses] for it in (was, now))
    if gained := [each for each in has if each not in had]:
        yield Message("{who} gains {names:terms}", who=now.name, names=gained)
    if lost := [each for each in had if each not in has]:
        yield Message("{who} loses {names:terms}", who=now.name, names=lost)
    for name, value in now.traits.items():
        if was.traits.get(name, value) != value:
            yield Message(
                "{who}'s {trait:term} is {value}, not {before}",
                who=now.name,
                trait=name,
                value=value,
                before=was.traits[name],
            )


def _of_an_action(was: Action | None, now: Action) -> Iterator[Message]:
    if not now.running and (not was or was.status != now.status):
        yield Message("{who}: {status:status}", who=now.name, status=now.status)
    elif now.running and (not was or (was.remaining, was.running) != (now.remaining, True)):
        yield Message("{action} still needs {count}", action=now.name, count=now.remaining)


def differences(before: Campaign, after: Campaign) -> Iterator[Message]:
    were, are = _everyone(before), _everyone(after)
    for key in [each for each in are if each in were]:
        yield from _of_someone(were[key], are[key])
    gone = [each.name for key, each in were.items() if key not in are]
    new = [each.name for key, each in are.items() if key not in were]
    if moved := [each for each in new if each in gone]:
        yield Message("{who:names} {who:is/are} in another scene", who=moved)
    if gone := [each for each in gone if each not in moved]:
        yield Message("{who:names} {who:is/are} no longer here", who=gone)
    if new := [each for each in new if each not in moved]:
        yield Message("{who:names} {who:is/are} here", who=new)
    if before.current != after.current:
        yield Message("you are in {encounter:title}", encounter=after.encounter.name)
    now = Scene(after)
    was = Scene(replace(before, current=after.current)) if after.current in before.encounters else now
    for id, action in now.actions.items():
        yield from _of_an_action(was.actions.get(id), action)
    if dropped := [each.name for id, each in was.actions.items() if id not in now.actions]:
        yield Message("{who:names} {who:is/are} no longer here", who=dropped)
    for id, clock in now.clocks.items():
        if id in was.clocks and was.clocks[id].filled != clock.filled:
            yield Message(
                "{action}: {progress} of {need}", action=clock.name, progress=clock.filled, need=clock.size
            )
    if (was.encounter.turn, before.day) != (now.encounter.turn, after.day):
        yield Message("it is turn {turn} of day {day}", turn=now.encounter.turn, day=after.day)
