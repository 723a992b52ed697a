"""The encounter as scripts see it. Keys and status words are English in every language."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.dice.rolls import Roll
from rules.engine.analysis import SceneAnalysis
from rules.mechanics import RULEBOOK
from rules.model.scene import Scene
from rules.model.state import Campaign, Character
from rules.odds.at_once import single

# Every step's report has these keys, with null for those that do not apply.
_VERDICT_KEYS = ("success", "winner", "chance", "chances", "degree", "degrees", "total", "margin")


def report(campaign: Campaign) -> dict[str, Any]:
    """Return the current encounter and its odds as plain values for JSON."""
    analysis = SceneAnalysis(Scene(campaign), RULEBOOK)
    characters = {
        character.name: _character_report(analysis, character) for character in analysis.scene.cast.values()
    }
    whole: dict[str, Any] = {}
    for mechanic in RULEBOOK.mechanics:
        whole.update(mechanic.report(analysis))
    heading = {key: whole[key] for key in ("campaign", "encounter", "turn")}  # these keys come first
    return heading | {"characters": characters} | whole


def report_step(campaign: Campaign, rolls: Iterable[Roll], verdict: Mapping[str, Any]) -> dict[str, Any]:
    """Return the encounter's report after a step, with the step's rolls and its verdict."""
    judged = dict.fromkeys(_VERDICT_KEYS) | dict(verdict)
    made = [_roll_report(roll) for roll in rolls if roll.request.asks not in ("verdict", "number")]
    return report(campaign) | {"rolls": made, "blows": []} | judged


def _character_report(analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
    """Return what every mechanic reports of one character, as plain values."""
    facts: dict[str, Any] = {}
    effects: dict[str, Any] = {}
    for mechanic in RULEBOOK.mechanics:
        facts.update(mechanic.report_character(analysis, character))
        effects.update(mechanic.effects(analysis, character))
    return facts | {"effects": effects}


def _roll_report(roll: Roll) -> dict[str, Any]:
    """Return one roll that was made, and the chance that it had, as plain values."""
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
        "degree": roll.outcome.degree,
        "faces": roll.faces,
    }
