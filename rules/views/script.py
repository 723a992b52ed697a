"""The encounter as scripts see it. Keys and status words are English in every language."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.dice.rolls import Roll
from rules.engine.analysis import SceneAnalysis
from rules.mechanics import RULEBOOK
from rules.model.scene import Scene
from rules.model.state import Campaign, Character
from rules.odds.at_once import single


def report(campaign: Campaign) -> dict[str, Any]:
    """The current encounter and its odds, as plain values."""
    analysis = SceneAnalysis(Scene(campaign), RULEBOOK)
    characters = {each.name: _character(analysis, each) for each in analysis.scene.cast.values()}
    whole = {key: value for each in RULEBOOK.mechanics for key, value in each.report(analysis).items()}
    return {key: whole[key] for key in ("campaign", "encounter", "turn")} | {"characters": characters} | whole


def report_step(campaign: Campaign, rolls: Iterable[Roll], verdict: Mapping[str, Any]) -> dict[str, Any]:
    judged = dict.fromkeys(
        ("success", "winner", "chance", "chances", "degree", "degrees", "total", "margin")
    ) | dict(verdict)
    made = [_roll(each) for each in rolls if each.request.asks not in ("verdict", "number")]
    return report(campaign) | {"rolls": made, "blows": []} | judged


def _character(analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
    reports = (each.report_character(analysis, character) for each in RULEBOOK.mechanics)
    effects = {name: odds for each in RULEBOOK.mechanics for name, odds in each.effects(analysis, character)}
    return {key: value for each in reports for key, value in each.items()} | {"effects": effects}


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
        "degree": roll.outcome.degree,
        "faces": roll.faces,
    }
