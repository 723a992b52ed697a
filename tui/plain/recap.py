"""What happened, as Markdown, by encounter and turn."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from campaigns import log
from campaigns.log import LogLine
from campaigns.store import Store
from rules import party
from rules.events import Tone
from rules.messages import Refusal
from rules.state import Campaign, Encounter
from rules.verbs.encounters import ENDED, ENTERED
from tui.words.catalogue import _
from tui.words.health import wounds
from tui.words.phrases import say, status, title, tr

_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&$]|^[-+=]|(?<=:)/|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^([0-9]+)([.)])")


def _escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def recap(store: Store, *, for_players: bool) -> Iterator[str]:
    campaign = store.campaign
    titles = {id: each.name for id, each in (*campaign.ended.items(), *campaign.encounters.items())}
    everything = list(log.everything(store))
    lines = log.for_players(campaign, everything) if for_players else everything
    told: dict[str, list[LogLine]] = {}
    for line in reversed(
        [each for each in lines if each.event.kind.tone and each.event.code != ENTERED.code]
    ):
        told.setdefault(line.encounter, []).append(line)
    # An encounter that was only prepared is itself a secret.
    played = {each.encounter for each in everything if each.event.kind.plays}
    played |= {id for id, each in campaign.encounters.items() if each.turn}
    if not played and not campaign.encounter.preparing and not campaign.ended:
        played = {campaign.current}
    yield f"# {_escaped(campaign.name or _('Recap'))}"
    yield from _notes(() if for_players else campaign.notes)
    for id in sorted(
        dict.fromkeys((*told, *titles)), key=lambda id: (id not in played, _began(told.get(id, [])))
    ):
        if id in played or not for_players:
            yield f"\n## {_escaped(title(titles.get(id) or told[id][0].step.title))}"
            encounter = _encounter(store, id)
            yield from _notes(encounter.notes if encounter and not for_players else ())
            yield from _turns(told.get(id, []))
            yield from _standing(encounter, campaign, for_players) if encounter else ()


def _began(lines: list[LogLine]) -> int:
    """Encounters come in the order in which they were played, not prepared."""
    return next((each.step.step for each in lines if each.step.turn), lines[0].step.step if lines else 0)


def _encounter(store: Store, id: str) -> Encounter | None:
    campaign = store.campaign
    if encounter := campaign.encounters.get(id):
        return Encounter(notes=encounter.notes, characters=party.cast_of(campaign, encounter))
    try:
        return store.read_ended(campaign.ended[id]) if id in campaign.ended else None
    except Refusal as refusal:
        store.notices.append(refusal.message)
        return None


def _notes(notes: Iterable[str]) -> Iterator[str]:
    return (f"\n> {_escaped(each)}" for each in notes)


def _turns(lines: list[LogLine]) -> Iterator[str]:
    in_order = [each for each in lines if each.event.code != ENDED.code]
    for turn, group in groupby(in_order, lambda line: line.step.turn):
        yield f"\n### {tr('Turn {turn}', turn=turn) if turn else _('Setting the scene')}\n"
        for line in group:
            text = _escaped(say(line.message))
            yield f"- **{text}**" if line.event.kind.tone >= Tone.GOOD else f"- {text}"


def _standing(encounter: Encounter, campaign: Campaign, for_players: bool) -> Iterator[str]:
    shown = [
        each
        for each in encounter.characters.values()
        if not (for_players and (each.hidden or campaign.party.get(each.party, each).hidden))
    ]
    if shown:
        yield f"\n### {_('How they stand')}\n\n| {_('Name')} | {_('Health')} |\n|---|---|"
    for each in shown:
        exact = f"{each.hp}/{each.max_hp}" + ("" if each.up else f", {status(each.status)}")
        facts = [wounds(each) if for_players and not each.player else exact, *each.conditions]
        facts += () if for_players else each.notes
        yield f"| {_escaped(each.name)} | {_escaped('; '.join(facts))} |"
