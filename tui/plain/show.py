"""The encounter in sentences, which also suits a screen reader."""

from collections.abc import Iterator

from rules.engine.facts import Counter, Fact, Task
from rules.model.state import Campaign, Character
from rules.model.work import finish
from rules.views.gm import GmView
from tui.words.catalogue import _, language
from tui.words.phrases import say, status, title, tr


def describe(campaign: Campaign) -> Iterator[str]:
    view = GmView(campaign, language())
    encounter = view.scene.encounter
    yield " · ".join(
        filter(None, (campaign.name, title(encounter.name), tr("Turn {turn}", turn=encounter.turn)))
    )
    yield from (f"{each.name}: {'; '.join(_character(view, each))}" for each in view.scene.cast.values())
    ended = (each for each in view.scene.actions.values() if not each.running)
    yield from (f"{each.name}: {status(each.status)}" for each in ended)
    for number, omen in enumerate(view.next_turn()):
        if not number:
            yield f"{_('Next turn')}:"
        yield "  " + tr(
            omen.message.template, **omen.message.values, chance=omen.chance and finish(omen.chance())
        )


def _character(view: GmView, character: Character) -> Iterator[str]:
    yield tr("{points} hp", points=f"{character.hp}/{character.max_hp}")
    if not character.up:
        yield status(character.status)
    for fact in view.facts[character.id]:
        yield f"{say(fact.label)}: {', '.join(filter(None, _details(fact)))}"
    if down_in := view.down_in(character):
        yield tr("down in {count:turns}", count=down_in)


def _details(fact: Fact) -> Iterator[str]:
    if isinstance(fact, Task):
        yield tr("{progress} of {need}", progress=fact.progress, need=fact.need)
        if (chance := finish(fact.chance())) is not None:
            yield tr("chance {chance:percent}{turns:within}", chance=chance, turns=fact.turns)
        elif median := finish(fact.median()):
            yield tr("about {count:turns}", count=median)
    yield say(fact.spoken if isinstance(fact, Counter) else fact.value)
    if isinstance(fact, Task | Counter) and fact.paused:
        yield _("paused")
