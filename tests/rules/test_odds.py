"""Every kind of odds against icepool, and against the real turn."""

from functools import cache
from itertools import product
from math import prod, sqrt
from random import Random

import icepool
import pytest

from rules import parse
from rules.foresight.preview import suggested_needs
from rules.mechanics.breath.odds import overcome_by
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.work import finish
from rules.odds.extended import FinishingOdds
from rules.odds.runner import Runner
from rules.odds.runner import Test as ExtendedTest
from tests.support.sweeps import sampled
from tests.support.table import Table
from tui.words.phrases import percent

SEEDS = range(25)


def close(value):
    return pytest.approx(float(value), abs=1e-9)


@cache
def successes(dice, sides, difficulty):
    return dice @ (icepool.d(sides) >= min(difficulty, sides)).if_else(1, 0)


def house(random):
    rules = {
        "pool_sides": random.choice([6, 10, 12]),
        "pool_difficulty": random.randint(2, 7),
        "test_sides": random.choice([4, 6, 8]),
        "test_difficulty": random.randint(2, 5),
        "test_needed": random.randint(1, 3),
        "test_spectacular": random.choice([0, 2, 4, 6]),
        "failures_survived": random.randint(0, 4),
    }
    table = Table("rule " + " ".join(f"{key}={value}" for key, value in rules.items()))
    return table, table.campaign.rules


def a_test(rules, dice, harder=0):
    return successes(dice, rules.test_sides, rules.test_difficulty + harder)


def after(rules, effect, remaining, result, spectacular=None):
    if result < rules.test_needed:
        return remaining
    remaining = max(0, remaining - 1 - (result - rules.test_needed))
    if spectacular is None:
        spectacular = 0 < rules.test_spectacular <= result
    return (0 if effect == "finish" else -(-remaining // 2)) if spectacular else remaining


def median(chances):
    return next((turn for turn, chance in enumerate(chances, 1) if 2 * chance >= 1), None)


@pytest.mark.parametrize("seed", SEEDS)
def test_prolonged_joint_divided_and_typed_ahead(seed):
    random = Random(seed)
    table, rules = house(random)
    a, b, c, drop, turns, typed = (random.randint(*each) for each in [(1, 9)] * 3 + [(0, 2), (1, 5), (0, 5)])
    need = random.randint(1, (a + b + c) * turns // 2 + 1)
    table.play(f"""
        add A s={a}; add B s={b}; add C s={c}; prolonged B s 999 as=Older
        prolonged A,B,C s {need} {turns} drop={drop} as=Job; prolonged C s 999 as=Newer; rolled A {typed}
    """)
    first, second, third = (
        successes(max(0, dice - drop), rules.pool_sides, rules.pool_difficulty + harder)
        for dice, harder in ((a, 0), (b, 2), (c, 1))
    )
    chances = [
        (typed + (n - 1) @ first + n @ second + n @ third).probability(">=", need)
        for n in range(1, turns + 1)
    ]
    assert table["Job"]["chance"] == close(chances[-1])
    assert table["Job"]["median_turns"] == median(chances)
    assert (table["Job"]["chance"] in (0, 1)) == (chances[-1] in (0, 1))


@pytest.mark.parametrize("seed", sampled(range(60), one_in=3))
def test_extended(seed):
    random = Random(seed)
    table, rules = house(random)
    dice, need, turns = random.randint(1, 9), random.choice([1, 2, 5, 9, 17, 40]), random.randint(1, 12)
    effect, typed, divided = random.choice(["halve", "finish"]), random.choice(["", "4", "3!"]), seed % 3 == 0
    table.play(f"add A s={dice}; extended A s {need} {turns} {effect} as=Job")
    table.play(f"rolled A {typed}" * bool(typed) + "; rule divided_tests=true; extended A s 999" * divided)
    remaining, chances = icepool.Die([need]), []
    for turn in range(turns):
        roll, flag = (
            (int(typed[0]), "!" in typed) if typed and not turn else (a_test(rules, dice, divided), None)
        )
        remaining = icepool.map(
            lambda left, result, flag=flag: after(rules, effect, left, result, flag), remaining, roll
        )
        chances.append(remaining.probability(0))
    assert table["Job"]["chance"] == close(chances[-1])
    assert table["Job"]["median_turns"] == median(chances)
    assert (table["Job"]["chance"] in (0, 1)) == (chances[-1] in (0, 1))


@pytest.mark.parametrize("seed", SEEDS)
def test_race_with_tie_breaks_bonuses_and_head_starts(seed):
    random = Random(seed)
    table, rules = house(random)
    names = "ABC"[: random.randint(2, 3)]
    traits, bonuses, starts = ([random.randint(*each) for _ in names] for each in ((3, 4), (0, 1), (0, 1)))
    need, turns, effect = random.randint(2, 4), random.randint(1, 5), random.choice(["halve", "finish"])
    table.play(";".join(f"add {name} s={trait}" for name, trait in zip(names, traits, strict=True)))
    listed = [",".join(map(str, each)) for each in (names, bonuses, starts)]
    table.play(f"race {listed[0]} s {need} {turns} {effect} bonus={listed[1]} start={listed[2]} as=Job")

    def turn(state, *results):
        if state[0] != "running":
            return state
        left = tuple(after(rules, effect, *each) for each in zip(state[1], results, strict=True))
        ranks = {name: (results[at], traits[at]) for at, name in enumerate(names) if not left[at]}
        best = [name for name in ranks if ranks[name] == max(ranks.values())]
        return ("running", left) if not ranks else (best[0] if len(best) == 1 else "drawn", ())

    state, won = icepool.Die([("running", tuple(need - each for each in starts))]), []
    for _ in range(turns):
        state = icepool.map(
            turn, state, *(a_test(rules, sum(each)) for each in zip(traits, bonuses, strict=True)), star=False
        )
        won.append(sum(state.probability((name, ())) for name in names))
    assert table["Job"]["chances"] == {name: close(state.probability((name, ()))) for name in names}
    assert table["Job"]["chance"] == close(won[-1])
    assert table["Job"]["median_turns"] == median(won)


def test_a_race_with_no_deadline_is_followed_to_its_end():
    table = Table("add A s=3; add B s=4; race A,B s 1 as=Job")
    a, b = 1 / 8, 5 / 16  # whoever passes first wins, and B takes every tie
    assert table["Job"]["chances"] == {
        "A": close(a * (1 - b) / (a + b - a * b)),
        "B": close(b / (a + b - a * b)),
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_suffocation(seed):
    random = Random(seed)
    table, rules = house(random)
    fortitude, verb, typed = random.randint(1, 4), random.choice(["hold", "choke"]), random.randint(0, 3)
    table.play(f"add A fortitude={fortitude}; {verb} A; rolled A {typed}")
    fails, held = (a_test(rules, fortitude) < rules.test_needed).if_else(1, 0), fortitude * (verb == "hold")
    failures, dead = icepool.Die([int(typed < rules.test_needed)]), [0] * held
    while len(dead) < 6 or 2 * dead[-1] < 1:
        dead.append(failures.probability(">", rules.failures_survived))
        failures = (failures + fails).clip(0, 9)
    assert table["A"]["breath"]["median_turns"] == median(dead)
    assert [finish(overcome_by(table.analysis, table.scene.cast["A"], n + 1)) for n in range(6)] == list(
        map(close, dead[:6])
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_rolls_settled_at_once(seed):
    random = Random(seed)
    table, rules = house(random)
    a, b, need, skill = (random.randint(*each) for each in ((0, 9), (1, 9), (1, 6), (0, 120)))
    table.play(f"add A s={a} p={skill}% dexterity={a} strength=3; add B s={b}")

    def pool(dice, harder=0):
        return successes(dice, rules.pool_sides, rules.pool_difficulty + harder)

    def chances(line, key="chance"):
        return [each.values[key] for each in table.play(line).events if key in each.values]

    assert chances(f"roll A s {need}") == [close(pool(a).probability(">=", need))]
    assert chances("roll B s test") == [close(a_test(rules, b).probability(">=", rules.test_needed))]
    assert chances(f"joint A,B s {need} drop=1") == [
        close((pool(max(0, a - 1)) + pool(b - 1)).probability(">=", need))
    ]
    percentage = (icepool.d100 + 10).probability("<=", skill)
    assert chances("divide A p s") == [close(percentage), close(pool(a, 2).probability(">=", 1))]
    assert chances("dual A split", "off") == [close(successes(a, rules.pool_sides, 9).probability(">=", 1))]
    wins = {"A": 0, "B": 0}
    dice = a_test(rules, a), a_test(rules, b)
    for x, y in product(*(each.outcomes() for each in dice)):
        if max(x, y) >= rules.test_needed and (x, a) != (y, b):
            wins["A" if (x, a) > (y, b) else "B"] += prod((dice[0].probability(x), dice[1].probability(y)))
    assert table.play("oppose A s B").verdict["chances"] == {name: close(each) for name, each in wins.items()}


@pytest.mark.parametrize("seed", SEEDS)
def test_turns_until_down_is_when_they_go_down(seed):
    random = Random(seed)
    hp, resist, fire, acid, turns = (
        random.randint(*each) for each in ((1, 90), (0, 12), (0, 12), (0, 9), (1, 6))
    )
    table = Table(f"""
        add A hp={hp} resist.fire={resist}; hazard A fire {fire}; hazard A acid {acid} {turns}
        place Hall fire 11 {seed % 5 + 1}; move A Hall
    """)
    foreseen = table["A"]["down_in"]
    table.play("until")
    assert foreseen == (table.report["turn"] if table["A"]["status"] == "down" else None)


@pytest.mark.slow
def test_the_real_turn_comes_out_as_often_as_the_odds_say():
    table = Table("""
        add A s=7 fortitude=5; add B s=6; add C s=5; add D s=8; choke A; breath A failures=2
        prolonged A,B s 14 3 drop=1 as=Dig; extended D s 7 3 as=Lock; race B,C s 4 3 start=0,1 as=Run
    """)
    foreseen = [table[name]["chance"] for name in ("Lock", "Run")] + list(table["Run"]["chances"].values())
    foreseen.append(finish(overcome_by(table.analysis, table.scene.cast["A"], 3)))
    alone = Table("add A s=7; add B s=6; prolonged A s 99; prolonged A,B s 14 3 drop=1 as=Dig")
    foreseen.append(alone["Dig"]["chance"])
    games, seen = 1500, [0] * 6
    for seed in range(games):
        scene, dug = (
            Table("next 3", campaign=replace(each.campaign, seed=seed)).scene for each in (table, alone)
        )
        lock, run = scene.actions["Lock"], scene.actions["Run"]
        outcomes = [
            lock.status == "succeeded",
            run.status == "succeeded",
            run.winner == "B",
            run.winner == "C",
        ]
        outcomes += [scene.cast["A"].dead, dug.actions["Dig"].status == "succeeded"]
        seen = [count + happened for count, happened in zip(seen, outcomes, strict=True)]
    for chance, count in zip(foreseen, seen, strict=True):
        assert 0.05 < chance < 0.95
        assert abs(count / games - chance) < 4 * sqrt(chance * (1 - chance) / games)


@pytest.mark.parametrize(
    ("script", "shown"),
    [
        ("prolonged A s 1 99", ">99.9%"),
        ("prolonged A s 100 1", "<0.1%"),
        ("prolonged A s 101 1", "0%"),
        ("prolonged A s 100 1 difficulty=1", "100%"),
        ("extended A s 1 99", ">99.9%"),
        ("extended A s 1 1; rolled A 3", "100%"),
        ("add B s=3; race A,B s 9 99", ">99.9%"),
    ],
)
def test_only_certainty_is_shown_as_certain(script, shown):
    assert percent(Table(f"add A s=100; {script}")["S"]["chance"]) == shown


def test_two_dice_never_finish():
    table = Table("add A s=2; add B s=2; extended A s 999 as=Alone; race A,B s 999 as=Both")
    assert table["Alone"]["median_turns"] is None
    assert table["Both"]["chances"] == {"A": 0, "B": 0}


@pytest.mark.parametrize(("line", "dice"), [("prolonged A s 1 3", 30), ("joint A,B s 1 drop=2", 14)])
def test_suggested_needs_are_the_nearest_to_80_50_and_20_percent(line, dice):
    table = Table("add A s=10; add B s=8")
    die = successes(dice, 10, 6)
    nearest = [
        min(range(1, dice), key=lambda n, p=p: abs(die.probability(">=", n) - p)) for p in (0.8, 0.5, 0.2)
    ]
    suggested = finish(suggested_needs(table.analysis, parse(table.campaign, line)))
    assert [suggested[0], suggested[2]] == [nearest[0], nearest[2]]
    assert abs(die.probability(">=", suggested[1]) - 0.5) == close(
        abs(die.probability(">=", nearest[1]) - 0.5)
    )


@pytest.mark.parametrize("effect", ["halve", "finish"])
@pytest.mark.parametrize("need", [7, 32, 33, 90, 999])
def test_a_crowded_race_gets_the_same_odds_from_shared_tables_as_racer_by_racer(effect, need):
    runner = Runner(ExtendedTest(7, 0.5, 3, 6, effect), need, (TableResult(4), TableResult()))
    shared, alone = FinishingOdds(runner, tables=True), FinishingOdds(runner, tables=False)
    for turn in range(1, 80):
        (running, finishing), (expected, results) = finish(shared.on(turn)), finish(alone.on(turn))
        assert running == close(expected)
        assert [finishing.get(n, 0) for n in range(8)] == [close(results.get(n, 0)) for n in range(8)]


@pytest.mark.parametrize("turns", [1, 2, 4])
@pytest.mark.parametrize(
    ("event", "dice", "difficulty"), [("attack A B divided", 5, 7), ("condition A lucky +3 once", 8, 6)]
)
def test_what_lasts_one_roll_counts_for_that_roll_alone(event, dice, difficulty, turns):
    table = Table(f"add A s=5 dexterity=1 strength=1; add B hp=99; prolonged A s {3 * turns} {turns} as=Job")
    total = successes(dice, 10, difficulty) + (turns - 1) @ successes(5, 10, 6)
    assert table.play(event)["Job"]["chance"] == close(total.probability(">=", 3 * turns))


@pytest.mark.parametrize("action", ["extended A s 4 turns=4", "race A,B s need=4 turns=4"])
def test_the_odds_after_a_divided_attack_are_the_mean_of_those_a_turn_later(action):
    start = f"""rule divided_tests=true; rule test_spectacular=0; add A s=6 dexterity=1 strength=1
        add B s=5 hp=99; {action} as=Job; attack A B divided; rolled B 0"""
    later = 0
    for result, ways in successes(6, 6, 5).items():
        job = Table(f"{start}; rolled A {result}; next")["Job"]
        later += (1 if job["status"] == "succeeded" else job["chance"]) * ways
    assert Table(start)["Job"]["chance"] == close(later / successes(6, 6, 5).denominator())


def test_a_divided_attack_costs_nothing_to_someone_who_then_misses_the_turn():
    start = "add A s=5 dexterity=1 strength=1; add B hp=99; prolonged A s 6 3 as=Job; attack A B divided"
    chance = Table(f"{start}; condition A stunned 1 idle")["Job"]["chance"]
    assert chance == close((2 @ successes(5, 10, 6)).probability(">=", 6))
