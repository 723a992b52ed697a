"""Every bundled pack's odds against icepool, with each game's rules written out afresh, and against play."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import sqrt

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import Die, d, d4, d6, d10, d20, d100

from rules.dice.notation import read_amount
from rules.engine.analysis import SceneAnalysis
from rules.engine.prognosis import STAYING_UP, ending_odds
from rules.mechanics import RULEBOOK
from rules.model.records import replace
from rules.model.work import finish
from rules.odds.amounts import chances_of
from tests.support.table import Table

FATE = Die([-1, 0, 1])


def chances(die):
    return {outcome: float(die.probability(outcome)) for outcome in die if die.probability(outcome)}


def agrees(ours, theirs):
    return {key: each for key, each in ours.items() if each > 1e-12} == pytest.approx(
        {key: each for key, each in chances(theirs).items() if each > 1e-12}, abs=1e-9
    )


def passes(die):
    return die.map(lambda so: "success" if so else "failure")


def percentile(extra):
    def read(units, *tens):
        return (min if extra > 0 else max)(10 * each + units or 100 for each in tens)

    return icepool.map(read, *[d10 - 1] * (2 + abs(extra)))


def d100_degree(face, skill):
    if face == 100 or (face >= 96 and skill < 50):
        return "fumble"
    limits = {"critical": 1, "extreme": skill // 5, "hard": skill // 2, "success": skill}
    return next((name for name, limit in limits.items() if face <= limit), "failure")


def storyteller(dice, difficulty=6):
    """Net successes, or -1."""
    counts = dice @ d10.map(lambda face: icepool.Vector((face >= difficulty, face == 1)))
    return counts.map(lambda both: -1 if both[1] and not both[0] else max(0, both[0] - both[1]), star=False)


def blades(dice):
    def degree(*best):
        return "critical" if best == (6, 6) else ["bad", "partial", "full"][(best[-1] > 3) + (best[-1] > 5)]

    if dice < 2:
        return (d6 if dice else d6.lowest(2)).map(lambda face: degree(face))
    return d6.pool(dice).highest(2).expand().map(degree, star=True)


def fate_degree(shifts):
    return "fail" if shifts < 0 else "tie" if shifts == 0 else "success" if shifts < 3 else "style"


def standard_pool(dice, again, cancel):
    worth = [(face >= 6) - (cancel and face == 1) for face in range(1, 10)]
    die = (
        Die([*worth, 1 + icepool.Again if again else 1], again_depth=20, again_end=0)
        if again
        else Die([*worth, 1])
    )
    return (dice @ die).clip(0)


def rolls():
    for dice in (1, 4, 9):
        yield "standard", f"x={dice}", "x need=2", passes(dice @ (d10 >= 6) >= 2)
        yield "standard", f"x={dice}", "x test", passes(dice @ (d6 >= 4) >= 3)
        for again, cancel in ((True, False), (False, True), (True, True)):
            rules = f"x={dice}; rule pool_again={again} pool_cancel={cancel}"
            yield "standard", rules, "x need=2", passes(standard_pool(dice, again, cancel) >= 2)
    yield "standard", "x=40%", "x difficulty=10", passes(d100 + 10 <= 40)
    for game in ("srd51", "srd52"):
        for words, die in (("", d20), ("adv", d20.highest(2)), ("dis", d20.lowest(2)), ("adv dis", d20)):
            yield game, "dex=7", f"dex dc=9 {words}", passes(die - 2 >= 9)
            yield game, "dex=+3; condition A blessed bonus=1", f"stealth 22 {words}", passes(die + 4 >= 22)
    for skill in (1, 4, 45, 50, 99, 120):
        for words, extra in (("", 0), ("adv", 1), ("dis", -1)):
            degrees = percentile(extra).map(lambda face, skill=skill: d100_degree(face, skill))
            yield "d100", f"x={skill}%", f"x {words}", degrees
    for dice, difficulty in ((1, 6), (5, 6), (7, 9), (3, 2)):
        degrees = storyteller(dice, difficulty).map(
            lambda net: "botch" if net < 0 else "success" if net else "failure"
        )
        yield "d10", f"x={dice}", f"x difficulty={difficulty}", degrees
    for dice in range(6):
        yield "blades", f"x={dice}", "x", blades(dice)
    for skill in (-1, 0, 4):
        yield "fate", f"x={skill:+}", "x dc=2", (4 @ FATE + skill - 2).map(fate_degree)


ROLLS = [pytest.param(*each, id=" ".join(each[:3])) for each in rolls()]


def with_seed(table, seed):
    return Table(campaign=replace(table.campaign, seed=seed))


def is_near(seen, trials, chance):
    return (
        abs(seen / trials - chance) <= 4.5 * sqrt(chance * (1 - chance) / trials) + (0 < chance < 1) / trials
    )


@pytest.mark.slow
@pytest.mark.parametrize(("game", "sheet", "line", "expected"), ROLLS)
def test_the_degrees_of_a_roll(game, sheet, line, expected):
    table, seen = Table(f"system {game}; add A {sheet}"), Counter()
    for _ in range(300):
        seen[table.play(f"roll A {line}").verdict["degree"]] += 1
    assert agrees(table.verdict["degrees"], expected)
    assert all(is_near(seen[degree], 300, chance) for degree, chance in table.verdict["degrees"].items())


dice_texts = st.builds(
    "{}d{}{}".format,
    st.integers(3, 5),
    st.sampled_from("2468"),
    st.sampled_from(["", "kh1", "kl2", "dh1", "dl2"]),
)


def as_die(text):
    count, sides, kept = int(text[0]), int(text[2]), text[3:]
    keep = {"": count, "kh1": 1, "kl2": 2, "dh1": count - 1, "dl2": count - 2}[kept]
    return d(sides).lowest(count, keep) if kept in ("kl2", "dh1") else d(sides).highest(count, keep)


@given(dice_texts, dice_texts)
def test_the_totals_of_an_amount(one, other):
    assert agrees(
        chances_of(read_amount(f"({one} * 2 - {other}) / 3")), (as_die(one) * 2 - as_die(other)) // 3
    )


def test_exploding_and_fate_dice():
    assert agrees(chances_of(read_amount("2d4!+3dF")), 2 @ d4.explode(depth=20) + 3 @ FATE)


def _dying(burning):
    @cache
    def turn(state):
        def after(face):
            successes, failures = state[1] + (face >= 10), state[2] + (face < 10) + (face == 1)
            if face == 20 or failures >= 3 or successes >= 3:
                return "end " + ("revived" if face == 20 else "dead" if failures >= 3 else "stable")
            return "end dead" if failures + burning >= 3 else f"on {successes} {failures + burning}"

        return d20.map(after)

    return turn


def follow(turn, start):
    """A state is text: `end WAY`, or `on` and its numbers."""

    def step(state):
        word, *numbers = state.split()
        return state if word == "end" else turn((word, *map(int, numbers)))

    return (
        Die([start]).map(step, repeat=70).map(lambda state: state.split()[1] if "end" in state else "running")
    )


def _poisoned(damage, save):
    def turn(state):
        def after(points, passed):
            if points >= state[1]:  # harm comes before the save
                return "end down"
            return "end saved" if passed else f"on {state[1] - points}"

        return icepool.map(after, damage, save)

    return cache(turn)


def _held(save, turns):
    return lambda state: save.map(
        lambda passed: "end saved" if passed else "end over" if state[1] == turns else f"on {state[1] + 1}"
    )


POISON = "add A player dice=auto hp=9 x={}; hazard A poison 1d4 save=x {}"
HELD = "add A x={}; condition A held 3 save=x {}"
EFFECTS = [
    *(
        (game, "add A player dice=auto hp=9; damage A 9", "dying", follow(_dying(0), "on 0 0"))
        for game in ("srd51", "srd52")
    ),
    ("srd52", "add A player dice=auto hp=9; damage A 9; hazard A fire", "dying", follow(_dying(1), "on 0 0")),
    (
        "standard",
        "rule hazard_reroll=true;" + POISON.format(4, ""),
        "poison",
        follow(_poisoned(d4, 4 @ (d6 >= 4) >= 3), "on 9"),
    ),
    ("srd51", POISON.format("+1", "dc=17"), "poison", follow(_poisoned(d4, d20 >= 16), "on 9")),
    ("srd52", POISON.format("+1", "dc=12 dis"), "poison", follow(_poisoned(d4, d20.lowest(2) >= 11), "on 9")),
    ("d100", POISON.format("30%", ""), "poison", follow(_poisoned(d4, d100 <= 30), "on 9")),
    ("d10", POISON.format(1, "difficulty=8"), "poison", follow(_poisoned(d4, d10 >= 8), "on 9")),
    ("blades", HELD.format(0, ""), "held", follow(_held(d6.lowest(2) >= 4, 3), "on 1")),
    ("fate", HELD.format(1, "dc=2"), "held", follow(_held(4 @ FATE >= 1, 3), "on 1")),
]


def way_it_ended(table, name):
    while name in (character := table["A"])["effects"]:
        table.play("next")
        if name == "poison" and table["A"]["status"] == "down":
            return "down"
    codes = [each.code for each in table.events]
    if name == "dying":
        return (
            "dead"
            if character["status"] == "dead"
            else "stable"
            if "stable" in character["conditions"]
            else "revived"
        )
    return "saved" if "save-passed" in codes else "over"


@pytest.mark.slow
@pytest.mark.parametrize(("game", "script", "name", "expected"), EFFECTS)
def test_the_ends_of_an_effect(game, script, name, expected):
    table = Table(f"system {game}; {script}")
    ours = table["A"]["effects"][name]["chances"]
    assert agrees(ours, expected)
    if "hazard A fire" not in script:  # there it may end and begin again within one turn
        seen = Counter(way_it_ended(with_seed(table, seed), name) for seed in range(150))
        assert all(is_near(seen[way], 150, chance) for way, chance in ours.items())


def turns_to_deal(points, die, turns=40):
    return next(n for n in range(1, turns) if (n @ die).probability(">=", points) >= Fraction(1, 2))


@pytest.mark.slow
@pytest.mark.parametrize("hp", [1, 7, 10, 31])
def test_the_median_turns_until_down(hp):
    burning = f"system srd52; add A hp={hp} resist.acid=50%; temp A 2; hazard A fire; hazard A acid 2d6"
    assert Table(burning)["A"]["down_in"] == turns_to_deal(hp + 2, d4 + (2 @ d6) // 2)
    assert Table(burning + " 30")["A"]["down_in"] == turns_to_deal(hp + 2, d4 + (2 @ d6) // 2)


@pytest.mark.parametrize("hp", [1, 20, 50])
@pytest.mark.parametrize(("blessing", "bonus"), [("", Die([0])), ("condition A blessed +1d4 for 10 min", d4)])
def test_the_median_turns_until_down_in_an_aura(hp, blessing, bonus):
    aura = f"system srd52; add A hp={hp} wis=10; hazard A radiant 3d8 save=wis dc=13 saved=half; {blessing}"
    each_turn = (d20 + bonus >= 13).if_else((3 @ d(8)) // 2, 3 @ d(8))
    assert Table(aura)["A"]["down_in"] == turns_to_deal(hp, each_turn)


@pytest.mark.parametrize("hp", [3, 9, 17])
@pytest.mark.parametrize(
    "given",
    [
        "hazard A acid 1d6 save=con dc=19",
        "hazard A acid 1d6 3; hazard A fire 1; temp A 4",
        "hazard A acid 2d4 save=con dc=11 saved=none; condition A petrified 2",
        "hazard A acid 1d4 save=con dc=20; condition A aided 2 max_hp+=9; heal A 9",
    ],
)
def test_the_median_turns_until_down_are_those_of_playing_every_hit_point(hp, given):
    table = Table(f"system srd52; add A hp={hp} con=10; {given}")
    [character] = table.scene.cast.values()
    odds = finish(ending_odds(SceneAnalysis(table.scene, RULEBOOK), character, STAYING_UP))
    assert table["A"]["down_in"] == odds.median


def test_drowning_under_d100():
    def turn(state):
        choking = d6.map(lambda points: "end down" if points >= state[1] else f"on {state[1] - points} 1")
        return choking if state[2] else (d100 <= 70).if_else(f"on {state[1]} 0", choking)

    def step(state):
        return state if "end" in state else turn(("on", *map(int, state.split()[1:])))

    down_by = (Die(["on 12 0"]).map(step, repeat=turns).probability("end down") for turns in range(30))
    breath = Table("system d100; add A hp=12 con=70%; choke A")["A"]["effects"]["breath"]
    assert breath["median_turns"] == next(
        turns for turns, chance in enumerate(down_by) if chance >= Fraction(1, 2)
    )
    assert breath["chances"] == {"down": 1}


@pytest.mark.parametrize(
    ("game", "way", "turns"), [("srd51", "down", 33), ("srd52", "dead", 36), ("d10", "down", 29)]
)
def test_breath_that_no_die_decides(game, way, turns):
    table = Table(f"system {game}; add A player dice=auto hp=9 con=14 stamina=2; hold A")
    breath = table["A"]["effects"]["breath"]
    assert (breath["chances"], breath["median_turns"]) == ({way: 1}, turns)
    assert table.play(f"next {turns - 1}")["A"]["status"] == "up"
    assert table.play("next")["A"]["status"] == way


def reaches(gain, need, turns):
    """A gain of -1 wipes."""
    after = Die([0]).map(
        lambda at, more: at if at >= need else 0 if more < 0 else at + more, gain, repeat=turns
    )
    return float(after.probability(">=", need))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "sheet", "options", "gain"),
    [
        ("standard", "x=3; rule pool_again=true pool_cancel=true", "", standard_pool(3, True, True)),
        ("srd52", "x=+2", "dc=11 adv", (d20.highest(2) >= 9).if_else(1, 0)),
        ("d100", "x=70%", "", (d100 <= 70).if_else(1, 0)),
        ("d10", "x=3", "difficulty=7", storyteller(3, 7)),
        ("blades", "x=0", "", blades(0).map({"bad": 1, "partial": 2, "full": 3})),
        ("fate", "x=1", "dc=1", (4 @ FATE).map(lambda shifts: (shifts > 0) + (shifts > 2))),
    ],
)
def test_an_action(game, sheet, options, gain):
    table = Table(f"system {game}; add A {sheet}; prolonged A x 5 6 as=Job {options}")
    assert table["Job"]["chance"] == pytest.approx(reaches(gain, 5, 6), abs=1e-9)
    assert table.play("condition A dazed 2 idle")["Job"]["chance"] == pytest.approx(
        reaches(gain, 5, 4), abs=1e-9
    )
    done = sum(with_seed(table, seed).play("next 6")["Job"]["status"] == "succeeded" for seed in range(150))
    assert is_near(done, 150, reaches(gain, 5, 4))


SIDES = {"srd51": ("+3", "+1"), "d100": ("60%", "45%"), "d10": (4, 3), "blades": (2, 1), "fate": (2, 1)}


@pytest.mark.slow
@pytest.mark.parametrize("game", SIDES)
def test_opposed_rolls_groups_and_races_come_out_as_foretold(game):
    table = Table("system {}; add A x={}; add B x={}".format(game, *SIDES[game]))
    winners = Counter(table.play("oppose A x B").verdict.get("winner") for _ in range(300))
    assert all(is_near(winners[name], 300, chance) for name, chance in table.verdict["chances"].items())
    passed = sum(table.play("joint all x" + " 3" * (game == "d10")).verdict["success"] for _ in range(300))
    assert is_near(passed, 300, table.verdict["chance"])
    table.play("race all x need=3 turns=5 start=0,1 as=Run")
    winners = Counter(with_seed(table, seed).play("next 5")["Run"]["winner"] for seed in range(200))
    assert all(is_near(winners[name], 200, chance) for name, chance in table["Run"]["chances"].items())


def test_opposed_and_group_rolls_exactly():
    table = Table("system srd51; add A x=+3; add B x=+1; add C x=-1")
    assert table.play("oppose A x B adv").verdict["chances"]["A"] == pytest.approx(
        chances(d20.highest(2) + 3 > d20 + 1)[True]
    )
    half = sum((d20 + each >= 12).if_else(1, 0) for each in (3, 1, -1)) >= 2
    assert table.play("joint all x 12").verdict["chance"] == pytest.approx(chances(half)[True])
    assert agrees(
        Table("system blades; add A x=1; add B x=0; joint all x").verdict["degrees"],
        icepool.highest(d6, d6.lowest(2)).map(
            lambda face: ["bad", "partial", "full"][(face > 3) + (face > 5)]
        ),
    )


@pytest.mark.parametrize("dc", [None, 1])
def test_a_contest(dc):
    def marks(best, other):
        has_style = best - other >= 3 if dc is None else best >= dc + 3 > other
        return (best > other) * (1 + has_style)

    def turn(state, a, b):
        return state if max(state) >= 3 else (state[0] + marks(a, b), state[1] + marks(b, a))

    end = Die([(0, 0)]).map(turn, 4 @ FATE + 2, 4 @ FATE + 1, repeat=6, star=False)
    table = Table(f"system fate; add A x=2; add B x=1; race all x turns=6 as=Run {f'dc={dc}' if dc else ''}")
    assert table["Run"]["chances"]["A"] == pytest.approx(chances(end.marginals[0] >= 3)[True], abs=1e-9)
