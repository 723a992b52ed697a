"""Whatever the Next turn panel calls certain then happens."""

from collections import Counter

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rules import RollsNeeded
from rules.engine.facts import Urgency
from rules.language.words import in_quotes
from rules.views.gm import GmView
from tests.support.commands import GAMES, runs_of, start_under, templates_under
from tests.support.table import Table

# Enough danger that every kind of line comes up.
DANGERS = [
    "hazard <W> fire 15",
    "rule zero_hp=npcs",
    "hold <W>",
    "breath <O> held=1",
    "choke <O>",
    "prolonged <O> strength 99 3 endure as=<A>",
    "in 1 <X>",
    "next",
]
scripts = st.sampled_from(["standard"] * 3 + GAMES).flatmap(
    lambda game: runs_of([*templates_under(game), *DANGERS * 8], 50).map(lambda run: start_under(game) + run)
)


def turn_after(table):
    """The turn played on a copy, and who had to roll for it."""
    played = Table(campaign=table.campaign)
    try:
        return played.play("next"), set()
    except RollsNeeded as needed:
        owing = {table.scene.cast[needed.requests[at].who].name for at in needed.owed}
    everyone = ",".join(in_quotes(each.name) for each in table.scene.cast.values())
    return played.play(f"set {everyone} dice=auto").play("next"), owing


def told_of(played, *codes):
    return {each.values.get("who") for each in played.events if each.code in codes}


def check(expectation, played, owing):
    values = expectation.message.values
    match expectation.message.template.split(":")[0]:
        case "Dies":
            assert set(values["who"]) <= told_of(played, "died")
        case "Goes down":
            assert set(values["who"]) <= told_of(played, "down", "overkilled")
        case "Takes damage":
            assert set(values["who"]) <= told_of(played, "hurt")
        case "Runs out of breath":
            assert set(values["who"]) <= told_of(played, "breath-out")
        case "Suffocates" | "Drops for lack of air":
            assert values["who"] in told_of(played, "suffocated", "down", "died", "overkilled")
        case "Wears off":
            ended = {
                each.values["who"]
                for each in played.events
                if each.code in ("condition-ended", "condition-over")
                and each.values["condition"] == values["name"]
            }
            assert set(values["who"]) <= ended | told_of(played, "died", "suffocated", "overkilled")
        case "Must roll":
            assert set(values["who"]) == owing
        case "{action} fails":
            assert values["action"] in [e.values["action"] for e in played.events if e.code == "failed"]
        case "#{number} {timer}{told":
            left = [each for each in played.report["timers"] if each["number"] == values["number"]]
            assert all(each["turns"] == each["every"] for each in left)
        case other:
            raise AssertionError(f"nothing checks {other}")


def is_certain(expectation):
    """The others have a chance or a condition, or tell how things stand."""
    if expectation.urgency == Urgency.DEADLINE:
        return "timer" not in expectation.message.values and not expectation.chance
    if expectation.urgency == Urgency.WARNING:
        return "unless" not in expectation.message.template
    return not expectation.chance and expectation.urgency not in (
        Urgency.LATER,
        Urgency.GOING_ON,
        Urgency.BACKGROUND,
    )


@pytest.mark.slow
def test_what_is_called_certain_happens():
    checked = Counter()

    @given(scripts)
    @example(["add Ana strength=1", "prolonged Ana strength 99 1 endure"])
    @example(["add Ana player strength=1", "extended Ana strength 9", "in 1 damage Ana 1"])
    @example(["add Ana strength=1", "prolonged Ana strength 99 3 endure", "hazard Ana fire 99"])
    @example(["rule zero_hp=npcs", "add Orc hp=1", "hazard Orc fire 5"])
    @example(["add Ana fortitude=3", "hold Ana", "breath Ana held=1"])
    @example(["add Ana", "condition Ana dazed 1"])
    @example(["add Ana fortitude=0", "choke Ana", "breath Ana failures=3"])
    @example(["system srd52", "add Ana", "choke Ana", "breath Ana failures=5"])
    @example(["system srd51", "add Ana player", "choke Ana", "breath Ana failures=1"])
    def play_through(script):
        table = Table()
        for line in script:
            if table.attempt(line) and (
                expectations := list(filter(is_certain, GmView(table.campaign).next_turn()))
            ):
                if any(each.result in (0, -1) for who in table.scene.cast.values() for each in who.rolled):
                    continue  # which some games' dice refuse
                played, owing = turn_after(table)
                for expectation in expectations:
                    check(expectation, played, owing)
                    checked[expectation.message.template] += 1

    play_through()
    assert len(checked) >= 9
