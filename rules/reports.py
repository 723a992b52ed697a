"""The encounter as scripts see it. Keys and status words are English in every language."""

from typing import Any

from rules.engine import Applied
from rules.grammar.who import name_of
from rules.odds.instant import single
from rules.odds.outlook import Outlook
from rules.odds.work import finish
from rules.rolls import Roll
from rules.scene import Scene
from rules.state import Action, Campaign, Character, Timer
from rules.verbs import VERBS, timers
from rules.verbs.hazards import exposure


def report(campaign: Campaign) -> dict[str, Any]:
    """The current encounter and its odds, as plain values."""
    scene = Scene(campaign, VERBS)
    outlook = Outlook(scene)
    return {
        "campaign": campaign.name,
        "encounter": scene.encounter.name,
        "turn": scene.encounter.turn,
        "characters": {each.name: _character(outlook, each) for each in scene.cast.values()},
        "actions": {each.name: _action(outlook, each) for each in scene.actions.values()},
        "places": {
            each.name: {
                "hazards": {kind: it.damage for kind, it in each.hazards.items()},
                "airless": each.airless,
            }
            for each in scene.places.values()
        },
        "timers": [_timer(scene, each) for each in scene.timers],
        "spotlight": name_of(scene, scene.encounter.spotlight) or None,
        "encounters": [each.name for each in campaign.encounters.values()],
        "ended": [each.name for each in campaign.ended.values()],
        "templates": [each.name for each in campaign.templates.values()],
    }


def report_applied(applied: Applied) -> dict[str, Any]:
    verdict = dict.fromkeys(("success", "winner", "chance", "chances")) | applied.verdict
    return report(applied.campaign) | {"rolls": list(map(_roll, applied.rolls))} | verdict


def _character(outlook: Outlook, character: Character) -> dict[str, Any]:
    scene, breath = outlook.scene, character.breath
    return {
        "hp": character.hp,
        "max_hp": character.max_hp,
        "status": character.status,
        "hazards": exposure(scene, character),
        "breath": breath
        and {
            "held": breath.held,
            "failures": breath.failures,
            "median_turns": outlook.median_death(character),
            "by": [name_of(scene, id) for id in breath.by],
            "paused": breath.paused,
        },
        "conditions": {name: turns or None for name, turns in character.conditions.items()},
        "down_in": outlook.down_in(character),
        "player": character.player,
        "hidden": character.hidden,
        "armour": character.armour,
        "traits": character.traits,
        "place": name_of(scene, character.place) or None,
        "initiative": character.initiative,
    }


def _action(outlook: Outlook, action: Action) -> dict[str, Any]:
    scene, chances = outlook.scene, finish(outlook.chances(action))
    return {
        "status": action.status,
        "remaining": action.remaining,
        "winner": name_of(scene, action.winner) or None,
        "chance": finish(outlook.chance(action)),
        "median_turns": finish(outlook.median(action)),
        "chances": chances and {name_of(scene, id): chance for id, chance in chances.items()},
        "kind": action.kind,
        "who": [name_of(scene, id) for id in action.who],
        "need": action.need,
        "turns": action.turns,
        "paused": action.paused,
    }


def _timer(scene: Scene, timer: Timer) -> dict[str, Any]:
    return {
        "number": timer.number,
        "turns": timer.turns,
        "action": scene.actions[timer.action].name if timer.action else None,
        "outcome": timer.outcome,
        "winner": name_of(scene, timer.winner) or None,
        "command": timers.wording(scene, timer)["en"],
    }


def _roll(roll: Roll) -> dict[str, Any]:
    request = roll.request
    return {
        "who": roll.name,
        "dice": request.dice,
        "difficulty": request.difficulty,
        "result": roll.result,
        "success": roll.success,
        "trait": request.trait,
        "spectacular": roll.spectacular,
        "chance": single(request),
    }
