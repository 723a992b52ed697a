"""The encounter in sentences, which also suits a screen reader."""

from collections.abc import Iterator

from rules.coming import coming
from rules.odds.outlook import Outlook
from rules.odds.work import finish
from rules.scene import Scene
from rules.state import Action, Campaign, Character
from rules.verbs import VERBS
from rules.verbs.hazards import exposure
from tui.words.catalogue import _
from tui.words.phrases import percent, status, title, tr, turns


def describe(campaign: Campaign) -> Iterator[str]:
    outlook = Outlook(scene := Scene(campaign, VERBS))
    heading = (campaign.name, title(scene.encounter.name), tr("Turn {turn}", turn=scene.encounter.turn))
    yield " · ".join(filter(None, heading))
    yield from (f"{each.name}: {'; '.join(_character(outlook, each))}" for each in scene.cast.values())
    yield from (f"{each.name}: {'; '.join(_action(outlook, each))}" for each in scene.actions.values())
    for number, omen in enumerate(coming(outlook)):
        if not number:
            yield f"{_('Next turn')}:"
        yield "  " + tr(
            omen.message.template, **omen.message.values, chance=omen.chance and finish(omen.chance())
        )


def _character(outlook: Outlook, character: Character) -> Iterator[str]:
    yield tr("{points} hp", points=f"{character.hp}/{character.max_hp}")
    if not character.up:
        yield status(character.status)
    if character.place:
        yield tr("in {place}", place=outlook.scene.places[character.place].name)
    for kind, damage in exposure(outlook.scene, character).items():
        yield tr("{kind:term} {damage} a turn", kind=kind, damage=damage)
    if down_in := outlook.down_in(character):
        yield tr("down in {count:turns}", count=down_in)
    if breath := character.breath:
        yield tr("breath held {held}, failures {failures}", held=breath.held, failures=breath.failures)
    for name, left in character.conditions.items():
        yield f"{name} ({turns(left)})" if left else name


def _action(outlook: Outlook, action: Action) -> Iterator[str]:
    cast = outlook.scene.cast
    yield tr(
        "{who:names}, {progress} of {need}",
        who=[cast[id].name for id in action.who],
        progress=action.need - action.remaining,
        need=action.need,
    )
    if not action.running:
        yield status(action.status)
        return
    if action.paused:
        yield _("paused")
    if (chance := finish(outlook.chance(action))) is not None:
        yield tr("{chance:percent} in {count:turns}", chance=chance, count=action.turns)
    elif median := finish(outlook.median(action)):
        yield tr("about {count:turns}", count=median)
    for id, wins in (finish(outlook.chances(action)) or {}).items():
        yield f"{cast[id].name} {percent(wins)}"
