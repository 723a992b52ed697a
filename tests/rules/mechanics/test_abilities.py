from random import Random

import pytest

from rules import Refusal, RollsNeeded, parse
from rules.language.spelling import spell
from rules.language.verb import Context
from tests.support.table import Table, play, refusal_of
from tui.words.phrases import say

DRAGON = "system srd51; add Dragon hp=200 ac=10 wis=10; add Ana hp=90 ac=10; add Bo hp=90 ac=10"
HOLD = "ability Ana hold uses=2 concentration do condition them paralyzed unless=wis dc=15 by=self"


def state(game, name):
    return Table(campaign=game.campaign)[name]


def test_a_refused_use_says_what_is_left_and_costs_nothing():
    table = Table(
        f"{DRAGON}; track Dragon legendary 3; ability Dragon wing from=legendary cost=2 do damage them 5"
    )
    before = table.play("use Dragon wing Ana").campaign
    assert "only 1 legendary left, not 2" in table.refusal("use Dragon wing Ana")
    table.play("regain Dragon legendary all")
    assert "Say whom wing is for" in table.refusal("use Dragon wing")
    assert (table["Dragon"]["traits"]["legendary"], before.encounter.characters["Ana"].hp) == (3, 85)


def test_one_with_no_command_only_pays_and_shows_its_text():
    table = Table('add Imp; ability Imp vanish uses=2 text="It is [b]gone[/b]."; use Imp vanish')
    assert "It is [b]gone[/b]." in table.said
    assert table["Imp"]["abilities"]["vanish"] == {"ready": True, "do": None, "timing": "action", "uses": 1}


@pytest.mark.parametrize(
    ("terms", "too_little", "enough"),
    [
        ("uses=1", "rest Ana short", "rest Ana long"),
        ("uses=1", "wait 2 hours", "days 1"),
        ("uses=1 back=short", "wait 2 hours", "rest Ana short"),
        ("uses=1 back=turn", "say hm", "next"),
        ("uses=1 back=scene", "next", "end"),
        ("uses=1 back=session", "days 2", "session"),
        ("recharge=5-6", "rolled Ana 4; next", "rest Ana short"),
    ],
)
def test_uses_come_back_when_they_say(terms, too_little, enough):
    table = Table(f"add Ana player dice=auto; ability Ana shout {terms}; use Ana shout; {too_little}")
    assert not table["Ana"]["abilities"]["shout"]["ready"]
    assert table.play(enough)["Ana"]["abilities"]["shout"]["ready"]


def test_two_breaths_can_share_one_recharge():
    table = Table(
        f"{DRAGON}; ability Dragon fire breath recharge=5 do damage them 9;"
        'ability Dragon sleep breath from="fire breath" do condition them asleep; use Dragon sleep Ana'
    )
    assert "no use of fire breath left" in table.refusal("use Dragon fire breath Bo")
    table.play("rolled Dragon 6; next")
    assert [each["ready"] for each in table["Dragon"]["abilities"].values()] == [True, True]


def test_given_again_it_changes_only_in_what_is_named():
    table = Table("add Imp; ability Imp sting uses=3 do damage them 2; add Ana; use Imp sting Ana")
    assert table.play("ability Imp sting timing=extra")["Imp"]["abilities"]["sting"] == {
        "ready": True,
        "do": "damage them 2",
        "timing": "extra",
        "uses": 2,
    }
    assert table.play("ability Imp sting left=3")["Imp"]["abilities"]["sting"]["uses"] == 3
    assert table.play("ability Imp sting none")["Imp"]["abilities"] == {}


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("ability Ana shove condition them prone", "ability Ana shove do condition them prone"),
        ("ability Ana x from=mana", "No track is called mana"),
        ("ability Ana x cost=2", "Say which track"),
        ("ability Ana x uses=2 recharge=5", "not both"),
        ("ability Ana x do attack self them with=tail", "single out a weapon"),
        ("damage Ana 4 fire + 3", "an amount and its kind"),
        ("damage Ana 4 saved=none", "belongs to a save"),
        ("roll Ana dex then damage them 4 save=dex else condition them prone", "either of two commands"),
        ("damage Ana result", "not an amount"),
        ("use Ana juggle", "has no abilities"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(line, told):
    assert told in Table(DRAGON).refusal(line)


@pytest.mark.parametrize(
    "command",
    [
        "undo",
        "next",
        "wait 1 hour",
        "switch 1",
        "end",
        "system fate",
        "system ./mine.toml",
        "in 2 say hm",
    ],
)
def test_it_can_do_nothing_that_its_own_step_could_not(command):
    table = Table(DRAGON)
    assert "cannot go inside another command" in table.refusal(f"ability Ana x do {command}")
    assert "cannot go inside another command" in table.refusal(f"weapon Ana x 1 then {command}")


def test_one_that_uses_itself_or_goes_too_deep_is_refused():
    table = Table("add Ana; ability Ana a do say a; ability Ana b do use self a")
    assert "would use itself" in table.refusal("ability Ana a do use self a")
    assert "would use itself" in table.refusal("ability Ana a do use self b")
    table.play("ability Ana c do use self b; ability Ana d do use self c")
    assert "4 deep" in table.refusal("ability Ana e do use self d")


def test_abilities_that_multiply_are_refused():
    table = Table("add Imp x40; ability imp a do say a; ability imp b do use all a")
    assert "500 abilities at most" in table.refusal("use all b")


def test_self_is_a_word_only_inside_an_ability():
    table = Table("add Selfish Giant; add Ana; damage self 3; ability Ana nap do damage self 1; use Ana nap")
    assert (table["Selfish Giant"]["hp"], table["Ana"]["hp"]) == (17, 19)


def test_an_amount_can_name_each_ones_own_result():
    table = Table(f"{DRAGON}; rolled Ana 18; rolled Bo 12; roll Ana,Bo dex dc=10 then damage them result-15")
    assert (table["Ana"]["hp"], table["Bo"]["hp"]) == (87, 90)


def test_a_critical_doubles_the_dice_of_both_kinds_and_each_meets_its_resistance():
    table = Table(
        f"{DRAGON}; set Ana immune.piercing; weapon Dragon bite 9d10 piercing + 3d2 fire; rolled Dragon 20!"
    )
    table.play("attack Dragon Ana")
    assert 6 <= 90 - table["Ana"]["hp"] <= 12
    assert "piercing and fire damage" in table.said


def test_a_poisoned_blade_and_a_collapsing_floor_in_the_standard_game():
    table = Table(
        "add Thug dexterity=5 strength=5; add Ana hp=50 fortitude=2 dexterity=3;"
        "rolled Thug 3 2; rolled Ana 0 0;"
        "weapon Thug knife 1 then hazard them poison 2 turns=3; attack Thug Ana"
    )
    assert table["Ana"]["hazards"] == {"poison": 2}
    table.play("roll Ana dexterity else fall them 3")
    assert table["Ana"]["hp"] < 47


def test_a_troll_dies_only_if_it_starts_its_turn_down_and_does_not_regenerate():
    table = Table(
        "system srd51; add Troll hp=30 regen=10 stopped_by=fire,acid at_zero=down; damage Troll 40; next"
    )
    assert table["Troll"]["hp"] == 10
    assert table.play("damage Troll 1 slashing + 1 fire; next")["Troll"]["hp"] == 8
    assert table.play("next")["Troll"]["hp"] == 18
    assert table.play("damage Troll 40 acid; next")["Troll"]["status"] == "dead"


@pytest.mark.parametrize(
    "given", ["ability Dragon legendary resistance uses=3", "track Dragon legendary-resistance 3"]
)
def test_legendary_resistance_turns_the_save_and_all_that_followed(game, given):
    (applied,) = play(game, f"{DRAGON}; {given}; {HOLD}; rolled Dragon 3").play("use Ana hold Dragon")
    assert state(game, "Dragon")["conditions"] == {"paralyzed": None}
    assert say(applied.offers[0].label) == "Dragon: legendary resistance (3)"
    (applied,) = game.play(applied.offers[0].line)
    assert state(game, "Dragon")["conditions"] == {}
    assert [each.line for each in applied.offers] == ["clear Ana concentrating"]
    assert state(game, "Ana")["abilities"]["hold"]["uses"] == 1
    assert "failed no save" in refusal_of(game.play, "use Dragon legendary")
    (applied,) = play(game, "rolled Dragon 3").play("damage Dragon 40 save=wis dc=15")
    assert say(applied.offers[0].label) == "Dragon: legendary resistance (2)"
    assert state(play(game, applied.offers[0].line), "Dragon")["hp"] == 180


def test_a_save_at_the_end_of_a_turn_can_be_turned_too_and_the_turn_passes_once(game):
    play(
        game, f"{DRAGON}; ability Dragon legendary resistance uses=1; condition Dragon stunned save=wis dc=30"
    )
    play(game, "next; use Dragon legendary")
    report = Table(campaign=game.campaign).report
    assert (report["characters"]["Dragon"]["conditions"], report["turn"], report["seconds"]) == ({}, 1, 6)


@pytest.mark.parametrize("typed", ["rolled Zoe 1", "set Zoe dice=auto"])
def test_an_invoke_adds_two_to_the_roll_just_made_and_it_is_judged_again(game, typed):
    play(game, f"system fate; add Zoe player fight=2; add Thug; {typed}; rolled Thug 2")
    (first,) = game.play("oppose Zoe fight Thug")
    (once,), (twice,) = game.play("use Zoe invoke"), game.play("use Zoe invoke")
    assert [each.verdict["margin"] - first.verdict["margin"] for each in (once, twice)] == [2, 4]
    assert state(game, "Zoe")["traits"]["fate"] == 1
    assert "made no roll" in refusal_of(play, game, "say hm; use Zoe invoke")


def test_a_blow_of_an_ability_can_be_settled_again_and_its_price_stays_paid(game):
    play(game, f"{DRAGON}; weapon Dragon tail 6 bludgeoning + 4 fire then condition them prone")
    play(game, "ability Dragon swipe uses=2 do attack self them with=tail; condition Dragon keen +1 once")
    play(game, "rolled Dragon 15; use Dragon swipe Ana; blow half")
    assert (state(game, "Ana")["hp"], state(game, "Ana")["conditions"]) == (85, {"prone": None})
    play(game, "blow miss")
    assert (state(game, "Ana")["hp"], state(game, "Ana")["conditions"]) == (90, {})
    assert (state(game, "Dragon")["abilities"]["swipe"]["uses"], state(game, "Dragon")["conditions"]) == (
        1,
        {},
    )


def test_assisting_and_indulging_a_vice():
    table = Table(
        "system blades; add Ana player dice=auto; add Bo player dice=auto prowl=1; use Ana assist Bo"
    )
    assert [each.request.dice for each in table.play("roll Bo prowl").rolls] == [2]
    table.play("mark Ana stress 5; rolled Ana 4; use Ana vice insight")
    assert table["Ana"]["tracks"]["stress"]["now"] == 2


def test_a_pack_gives_its_own_to_every_player(game, tmp_path):
    pack = tmp_path / "mine.toml"
    pack.write_text('extends = "srd51"\n[abilities.rally]\nplayers = true\nuses = 1\ndo = "temp self 4"\n')
    play(game, f"system {pack}; add Ana player; add Orc; use Ana rally")
    assert (state(game, "Ana")["temp_hp"], state(game, "Orc")["abilities"]) == (4, {})
    assert "no use of rally left" in refusal_of(game.play, "use Ana rally")
    pack.write_text(pack.read_text().replace("temp self", "undo"))
    assert "abilities.rally.do" in refusal_of(game.play, f"system {pack}")


_PIECES = [
    *(
        "roll them dex",
        "roll self trait",
        "damage them 1d4 fire",
        "damage all result",
        "+ 2 cold",
        "save=dex",
    ),
    *(
        "then",
        "then",
        "else",
        "else",
        "do",
        "use self a",
        "use all b them",
        "attack self them",
        "boost self pass",
    ),
    *(
        "condition them prone",
        'say "a else b"',
        "remove them",
        "remove self",
        "kill self",
        "spend self x 6-result",
    ),
    *("add Imp x2", "heal them critical", "undo", "in 1", '"', "none", "saved=none", "by=self", "flee self"),
]


@pytest.mark.slow
def test_any_nest_of_commands_is_carried_out_or_refused():
    random, done = Random(22), 0
    start = Table(
        f"{DRAGON}; track all x 9; weapon all claw 2; ability all a do say a; ability all b do heal them 1"
    )
    for _ in range(400):
        table = Table(campaign=start.campaign)
        for lead in ("ability all a do", "weapon all claw 1 then", "ability all b do", ""):
            line = " ".join([lead, *random.choices(_PIECES, k=random.choice([1, 1, 3, 3, 5, 9]))]).strip()
            try:
                command = parse(table.campaign, line)
                assert parse(table.campaign, spell(command, Context(table.scene))).args == command.args, line
            except (Refusal, RollsNeeded):
                continue
            table.attempt(line)
        uses = ("use Ana a", "use all b Bo,Ana", "use Bo a Ana trait=dex", "attack Dragon Ana")
        done += sum(map(table.attempt, uses))
    assert done > 400


def test_a_spanish_name_may_hold_the_word_for_from():
    table = Table("add Inés; habilidad Inés frasco de aceite usos=2 hace daño ellos 5 fuego")
    assert list(table["Inés"]["abilities"]) == ["frasco de aceite"]


def test_a_slip_in_a_name_and_a_wasted_use_are_pointed_out():
    assert "Did you mean fireball?" in Table("add Ana; ability Ana fireball; ability Ana firebal uses=5").said
    assert "changes nothing" in Table("system blades; add Ana player; use Ana push; use Ana push").said


def test_one_whose_uses_another_shares_cannot_be_dropped():
    table = Table("add Imp; ability Imp fire recharge=5; ability Imp frost from=fire")
    assert "shared by frost" in table.refusal("ability Imp fire none")
