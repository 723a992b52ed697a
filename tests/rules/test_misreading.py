"""Commands as busy people type them: each is understood, refused, or carried out with a remark."""

import pytest

from rules import parse
from rules.foresight.preview import preview
from tests.support.table import Table
from tui.words.phrases import say

CAST = """
add Ana strength=5 dexterity=4 fortitude=3 blood=6 lute=40%; add Odo armour=3; add Imp resist.fire=4
add Guard x5 strength=3 fortitude=2; add "Old Tom"; place Hall; template Orc hp=9
prolonged Ana strength 50 9 as=Wall; adjust Wall progress=9; hold Ana; in 9 "dawn"
"""


@pytest.mark.parametrize(
    ("careless", "clean"),
    [
        ("damage Odo 14 half", "damage Odo 7"),
        ("damage Odo 7 x2", "damage Odo 14"),
        ("damage Odo 7 (2d6)", "damage Odo 7"),
        ("damage Odo 4d6 kh3", "damage Odo 4d6kh3"),
        ("damage Odo 7 damage", "damage Odo 7"),
        ("damage Imp 7 fire damage", "damage Imp 7 fire"),
        ("daño Imp 7 de daño por fuego", "damage Imp 7 fire"),
        ("heal Ana +5 hp", "heal Ana 5"),
        ("add Ogre hp=7d10 + 21", "add Ogre hp=7d10+21"),
        ("add Ogre hp = 59 speed = 4", "add Ogre hp=59 speed=4"),
        ("add Ogre AC 11 HP 59 (7d10 + 21)", "add Ogre ac=11 hp=59"),
        ("add Ogre hit points 59 resists fire 3", "add Ogre hp=59 resist.fire=3"),
        ("add Wolf hp=2d6 x 3", "add Wolf x3 hp=2d6"),
        ("add Wolf npc", "add Wolf"),
        ("add Mad Max hp=5", 'add "Mad Max" hp=5'),
        ("add Police Car 2", 'add "Police Car 2"'),
        ("añadir Eva pg=35", "add Eva hp=35"),
        ("add Rat vida 7", "add Rat hp=7"),
        ("add Bat health=5", "add Bat hp=5"),
        ("add tree of life hp=9", 'add "tree of life" hp=9'),
        ("damage Odo 7 vida", "damage Odo 7"),
        ("set Ana blood-=1", "set Ana blood=5"),
        ("set Ana blood -= 9", "set Ana blood=0"),
        ("set Ana lute+=5%", "set Ana lute=45%"),
        ("set Ana dex=3 FUE=2", "set Ana dexterity=3 strength=2"),
        ("set Ana hp=-5", "set Ana hp=15"),
        ("set Ana hp+=5", "set Ana hp=20"),
        ("set Odo armour=+2", "set Odo armour=5"),
        ("set Imp resist.fire+=1", "set Imp resist.fire=5"),
        ("adjust Wall progress=+5", "adjust Wall progress=14"),
        ("adjust Wall turns=\u22122 need+=5", "adjust Wall turns=7 need=55"),
        ("adjust Wall difficulty=+1 bonus=+1", "adjust Wall difficulty=7 bonus=1"),
        ("roll Ana strength difficulty=+1", "roll Ana strength difficulty=7"),
        ("breath Ana held=-1", "breath Ana held=2"),
        ("rule fire_small=+2", "rule fire_small=12"),
        ("order Ana +2", "order Ana 3"),
        ("note Guard 2 has the key", "note guard2 has the key"),
        ("note gu 2 has the key", "note guard2 has the key"),
        ("note Old Tom owes 3", 'note "Old Tom" owes 3'),
        ("rename Guard 2 Grak", "rename guard2 Grak"),
        ("condition Old Tom dazed for 3 turns", 'condition "Old Tom" dazed 3'),
        ("condition Ana , Old Tom,Odo dazed", 'condition Ana,"Old Tom",Odo dazed'),
        ("condition Ana ready for battle", 'condition Ana "ready for battle"'),
        ("damage guard 2", "damage guard1-5 2"),
        ("damage Guard 1-3 5", "damage guard1-3 5"),
        ("damage Guard ×5 5", "damage guard 5"),
        ("damage guards 3", "damage guard 3"),
        ("damage g4 3", "damage guard4 3"),
        ("oppose guard 1 strength guard 2", "oppose guard1 strength guard2"),
        ("move Ana @Hall", "move Ana Hall"),
        ("lugar Pozo sin aire", "place Pozo airless"),
        ("place Hall no air", "place Hall airless"),
        ("place Hall on fire small", "place Hall fire small"),
        ("hazard Odo fire 10 a turn for 3 turns", "hazard Odo fire 10 turns=3"),
        ("caer Odo 3 metros", "fall Odo 3"),
        ("cuando Wall tiene éxito caer Odo 3 m", "when Wall succeeds fall Odo 3"),
        ("in 2 turns: kill Odo", "in 2 kill Odo"),
        ("cancel #1", "cancel 1"),
        ("dual Ana parry off hand", "dual Ana parry off"),
    ],
)
def test_what_was_meant_is_done(careless, clean):
    assert Table(CAST).play(careless).campaign == Table(CAST).play(clean).campaign


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("add Ogre hp=7d10 +=21", "needs a name"),
        ("add Ogre strength=3 + 2", '"+"'),
        ("add Ogre 7d10", "what it is for"),
        ("add Ogre 59", "hp=59"),
        ("condition Ana very dazed", "condition Ana dazed"),
        ("add Ogre hp", "hp=N"),
        ("add Ogre hiden", "hidden"),
        ("add Ogre hp=+5", "no sign"),
        ("add Ogre dex=3 dexterity=4", "twice"),
        ("add Bea strength=+2", "`add Bea strength=2`"),
        ("set Ana luck+=2", "has no luck"),
        ("set Ana dice+=2", "cannot be added to"),
        ("adjust Wall need=-50", "from 1 to 999"),
        ("damage Odo 2 d6", "d6"),
        ("damage Odo 7 twice", "not understood"),
        ("damage Odo 7 fire+2", "not understood"),
        ("damage Odo 7 fire half", "half"),
        ("damage Odo 7 Imp", "not understood"),
        ("damage Odo 2d6 r1", "disagree"),
        ("damage Odo 3-5", "less than 0"),
        ("hazard Odo fire +5", "no sign"),
        ("fall Odo 10 feet", "feet"),
        ("initiative Ana +3", "1d20+3"),
        ("rolled Ana -1", "not a result"),
        ("kill g9", "Nobody here"),
        ("parry", "Try dual."),
        ("ini", "Try initiative."),
    ],
)
def test_what_is_not_understood_is_refused(line, named):
    assert named in Table(CAST).refusal(line)


@pytest.mark.parametrize(
    ("line", "remark"),
    [
        ("damage Imp 6 frie", "Did you mean fire?"),
        ("damage Imp 6 fuejo", "Did you mean fire?"),
        ("damage Odo 8 sword", "Armour does not stop sword"),
        ("damage Odo 2d6+3 x2", "Only 3*2"),
        ("damage Odo 2 (4d6)", "does not average"),
        ("set Ana strenght=4", "Did you mean strength?"),
        ("set Ana armuor=4", "Did you mean armour?"),
        ("prolonged guard1 strength 9 Hang on 3", "taken as the name"),
        ("place Hal fire small", "Did you mean Hall?"),
        ("rolled guard 2 3", "write guard2"),
        ("note Guard 7 has the key", "There is no Guard 7"),
        ("rolled Ana 9", "9 successes is more than the 5 dice"),
        ("prolonged guard1 strength 9 drop=2", "still rolls 2 dice fewer"),
        ("in 2 damage Imp 6 frie", "Did you mean fire?"),
        ("end", "Left unfinished there: Wall. Left waiting there: 1 timer."),
    ],
)
def test_a_suspicious_line_goes_through_and_both_the_preview_and_the_log_say_so(line, remark):
    table = Table(CAST)
    assert remark in " ".join(map(say, preview(table.analysis, parse(table.campaign, line)).remarks))
    assert remark in table.play(line).said


@pytest.mark.parametrize(
    "line",
    [
        "damage Imp 6 fire",
        "damage Odo 8",
        "add Guard 6",
        "add Giant slayer",
        'add "Ogre 59"',
        "place Room 12",
    ],
)
def test_an_ordinary_line_draws_no_remark(line):
    assert not any(each.is_remark for each in Table(CAST).play(line).events)


def test_a_result_typed_ahead_is_remarked_on_when_it_is_used():
    assert "more than the 5 dice" in Table(CAST).play("rolled Ana 9; next").said


def test_a_head_count_may_be_rolled():
    assert 1 <= len(Table("add Wolf x1d6").report["characters"]) <= 6
    assert "Wolf 1" in Table("add Wolf x1d6").report["characters"]


@pytest.mark.parametrize(
    ("script", "line", "refusal"),
    [
        (
            "add Goblin x10; remove goblin1",
            "kill goblin1",
            'Nobody here is called "goblin1". Try Goblin 10, Goblin 9 or Goblin 8.',
        ),
        ("add Orc; add Orc Chief; remove Orc", "kill Orc", "Orc is not in this scene."),
        ("add Ana player; add Anastasia; remove Ana", "kill Ana", "Ana is not in this scene."),
        (
            "add Guard x4; add Goblin x4",
            "kill g4",
            '"g4" fits several: Guard 4 or Goblin 4. Type more of the name.',
        ),
        (
            'add A s=1; prolonged A s 9 as="Climb 10"',
            'stop "Climb 1"',
            '"Climb 1" does not fit here. Try Climb 10.',
        ),
    ],
)
def test_a_command_never_lands_on_someone_else(script, line, refusal):
    assert Table(script).refusal(line) == refusal


def test_a_range_that_would_read_as_other_people_is_never_offered():
    table = Table('add "Squad 1" x3; add Squad x4; in 1 kill Squad11,Squad12,Squad13')
    assert table.report["timers"][0]["command"] == "kill Squad11,Squad12,Squad13"


@pytest.mark.parametrize(
    ("group", "plural"), [("Guardia", "guardias"), ("Ladrón", "ladrones"), ("Wolf", "wolves")]
)
def test_a_group_answers_to_its_plural(group, plural):
    assert Table(f"add {group} x2; damage {plural} 3")[f"{group} 2"]["hp"] == 17


def test_an_abbreviation_keeps_its_spelling_and_is_the_trait():
    table = Table("add Orc DEX=18; initiative all")
    assert (table["Orc"]["traits"], table["Orc"]["initiative"] > 18) == ({"DEX": 18}, True)
    assert table.play("set Orc dexterity=2")["Orc"]["traits"] == {"DEX": 2}


def test_a_whole_name_comes_before_a_fixed_word():
    table = Table("add Campaign; rename Campaign X")
    assert (table.campaign.name, list(table.report["characters"])) == ("Test", ["X"])
    assert Table("add Campaign; rename campaign X").campaign.name == "X"


def test_a_trait_that_is_called_by_a_word_for_hit_points_can_be_reached():
    table = Table('add Eva hp=9 "vida"=3; set Eva vida+=2; condition Eva blessed vida+=1; spotlight Eva')
    assert (table["Eva"]["traits"], table["Eva"]["max_hp"]) == ({"vida": 5}, 9)
    assert "set Eva vida-=1" in table.refusal("damage Eva 1 vida")


def test_a_timer_keeps_such_a_trait_apart_from_hit_points():
    table = Table('in 1 add Eva hp=9 "vida"=3; next')
    assert (table["Eva"]["traits"], table["Eva"]["max_hp"]) == ({"vida": 3}, 9)


def test_a_trait_may_be_called_resistencia():
    assert Table("añadir Eva resistencia=3")["Eva"]["traits"] == {"resistencia": 3}


@pytest.mark.parametrize("title", ['"Encounter 1"', "Encounter 1", "encuentro 1", "Scene 1", "escena 1"])
def test_an_unnamed_encounter_answers_to_its_title(title):
    assert Table(f"add Orc; prepare Two; switch {title}").report["encounter"] == "1"


@pytest.mark.parametrize("line", ["note Orc hates elves", "add Orc x2; note template Orc hates elves"])
def test_a_template_takes_a_note(line):
    assert Table(f"template Orc hp=9; {line}").campaign.templates["Orc"].notes == ("hates elves",)


def test_a_timer_whose_template_is_forgotten_is_skipped():
    table = Table("template Orc hp=99; in 1 add Orc x2; forget Orc; next")
    assert (table.report["characters"], "Skipped" in table.said) == ({}, True)


def test_a_timer_follows_a_kept_npc_who_is_renamed():
    table = Table(
        "add Bob hp=7; keep Bob; remove Bob; in 1 add Bob; add Bob; rename Bob Rob; remove Rob; next"
    )
    assert {name: each["hp"] for name, each in table.report["characters"].items()} == {"Rob": 7}


def test_a_timer_follows_a_player_who_is_removed_and_added_again():
    assert Table("add Ana player; in 1 damage Ana 5; remove Ana; add Ana; next")["Ana"]["hp"] == 15


def test_removing_the_spotlights_holder_says_who_has_it_now():
    assert "it is Beto's turn" in Table("add Ana; add Beto; spotlight Ana; remove Ana").said


def test_a_member_who_is_left_alone_is_told_that_the_drop_stays():
    table = Table("add Ana s=5; add Beto s=5; prolonged all s 9 drop=2; kill Beto")
    assert "Ana works alone, but still rolls 2 dice fewer" in table.said


def test_someone_down_in_a_fire_does_not_fill_the_log():
    table = Table("add Ana hp=5; hazard Ana fire small; next; next")
    assert table.said == "Turn 2."
    assert table.play("rule zero_hp=dead; next")["Ana"]["status"] == "dead"
