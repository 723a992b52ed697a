"""The encounter in sentences, which also suits a screen reader."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.engine.facts import Counter, Task
from rules.model.state import Campaign, Character
from rules.model.work import finish
from rules.views.gm import GmView
from rules.views.script import report
from tui.words.catalogue import _, language
from tui.words.phrases import about, day, percent, say, span, status, title, tr
from tui.words.rounds import is_numbered, use_rounds_of


def describe(campaign: Campaign) -> Iterator[str]:
    """Yield the scene in lines of text: its characters, clocks, actions and next turn."""
    view = GmView(campaign, language())
    encounter = view.encounter
    use_rounds_of(view.pack)
    turn = tr("Turn {turn}", turn=encounter.turn) if is_numbered(encounter.turn) else ""
    yield " · ".join(filter(None, (campaign.name, title(encounter.name), day(campaign.day), turn)))
    for character in view.cast.values():
        yield f"{character.name}: {'; '.join(_character_phrases(view, character))}".removesuffix(": ")
    for dial in view.clocks:
        yield tr("Clock {clock}: {filled} of {size}.", clock=dial.name, filled=dial.filled, size=dial.size)
    yield from (
        f"{name}: {'; '.join(_action_phrases(action))}"
        for name, action in report(campaign)["actions"].items()
    )
    for number, expectation in enumerate(view.next_turn()):
        if not number:
            yield f"{_('Next turn')}:"
        yield "  " + tr(
            expectation.message.template,
            **expectation.message.values,
            chance=expectation.chance and finish(expectation.chance()),
        )


def _character_phrases(view: GmView, character: Character) -> Iterator[str]:
    """Yield the phrases that describe a character: hit points, statuses, and when they will go down."""
    if view.pack.health:
        yield tr("{points} hp", points=f"{character.hp}/{character.full_hp}")
    if not character.up:
        yield status(character.status)
    for fact in view.facts(character.id):
        if isinstance(fact, Counter):
            count = f"{say(fact.label)}: {say(fact.spoken)}".removesuffix(": ")
            yield f"{count}, {_('paused')}" if fact.paused else count
        elif not isinstance(fact, Task):  # an action has a line of its own, however many share it
            yield f"{say(fact.label)}: {say(fact.value)}"
    if down_in := view.down_in(character):
        yield tr("down in {count:turns}", count=down_in)
    elif (likely := view.likely_down_in(character)) and (median := finish(likely())):
        yield tr("down in about {count:turns}", count=median)


def _action_phrases(action: Mapping[str, Any]) -> Iterator[str]:
    """Yield the phrases that describe an action, from its JSON report: its progress and its odds."""
    progress = action["need"] - action["remaining"]
    yield tr("{who:names}, {progress} of {need}", who=action["who"], progress=progress, need=action["need"])
    if action["status"] != "running":
        yield status(action["status"])
        return
    if action["paused"]:
        yield _("paused")
    if action["chance"] is not None:
        yield tr(
            "{chance:percent} in {span}",
            chance=action["chance"],
            span=span(action["turns"], daily=action["daily"]),
        )
    elif action["median_turns"]:
        yield about(action["median_turns"], daily=action["daily"])
    for name, wins in (action["chances"] or {}).items():
        yield f"{name} {percent(wins)}"
