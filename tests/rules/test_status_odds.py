"""The odds of an effect, against the turns themselves, under any mix of conditions and durations."""

from collections import Counter
from math import sqrt

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.dice.generator import Generator
from rules.engine.dice import ThrownDice
from rules.engine.step import Step
from rules.mechanics import RULEBOOK
from tests.support.table import Table

RUNS, LONGEST = 200, 200

DURATIONS = ["", "1", "3", "days=1", "until=Ana", "through=Ana", "until=Orc", "through=Orc", "2 through=Elf"]
DETAILS = ["bonus=-10", "bonus=-3", "bonus=6", "idle", "bonus=-6 save=con dc=14"]
conditions = st.lists(st.tuples(st.sampled_from(DURATIONS), st.sampled_from(DETAILS)), min_size=1, max_size=3)
EFFECTS = [
    ("poison", "hazard Ana poison 4 save=con dc=12"),
    ("poison", "hazard Ana poison 1d6 turns=3 save=con dc=15"),
    ("poison", "place Pit fire 5 turns=2; move Ana Pit; hazard Ana poison 2 save=con dc=12"),
    ("held", "condition Ana held 4 save=con dc=14"),
    ("held", "condition Ana held through=Orc save=con dc=10"),
    ("dying", "damage Ana 10"),
]


def how_it_ends(campaign, name, seed):
    """Played in the whole scene, and judged by the log alone."""
    step = Step(campaign, RULEBOOK, dice=ThrownDice(Generator(seed, 0)))
    for _ in range(LONGEST):
        RULEBOOK.play_turn(step)
        for event in (each for each in step.events if each.about[:1] == ("Ana",)):
            if way := way_told(event, name):
                return way
        step.events.clear()
    return "never"


def way_told(event, name):
    subject = next((event.values[key] for key in ("name", "kind", "condition") if key in event.values), "")
    if event.code in ("died", "overkilled"):
        return "dead"
    if name == "dying":
        return {"risen": "revived", "condition": "stable"}.get(event.code)
    if name == "poison" and event.code == "down":
        return "down"
    ways = {"save-passed": "saved", "hazard-spent": "over", "condition-ended": "over"}
    return ways.get(event.code) if subject == name else None


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 2)
@given(st.sampled_from(EFFECTS), conditions, st.integers(0, 3), st.booleans())
@example(EFFECTS[0], [("through=Ana", "bonus=-10")], 0, True)
@example(EFFECTS[2], [("until=Orc", "bonus=-10")], 2, True)
def test_the_odds_of_an_effect_agree_with_play(effect, conditions, passes, own_turns):
    name, begin = effect
    table = Table(f"system srd52; rule own_turns={own_turns}; add Elf; add Ana player dice=auto hp=10 con=14")
    table.play("add Orc" + "; pass" * passes + f"; {begin}")
    for at, (lasts, does) in enumerate(conditions):
        table.play(f"condition Ana {'xyz'[at]} {lasts} {does}")
    chances = table["Ana"]["effects"][name]["chances"]
    seen = Counter(how_it_ends(table.campaign, name, seed) for seed in range(RUNS))
    chances["never"] = max(0.0, 1 - sum(chances.values()))
    for way in {*chances, *seen}:
        chance = chances.get(way, 0.0)
        assert seen[way] / RUNS == pytest.approx(chance, abs=4 * sqrt(chance * (1 - chance) / RUNS) + 0.01), (
            way
        )
