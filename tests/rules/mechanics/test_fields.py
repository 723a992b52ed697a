"""`add`, `set` and `template` read a sheet's fields as GMs write them."""

import pytest

from rules import Refusal, parse
from rules.language import spelling
from rules.language.verb import Context, NewWord
from rules.model.scene import Scene
from rules.model.state import MoreDamage, Weapon
from rules.play import parse_recorded
from tests.support.table import Table

ANA = "add Ana player hp 30, axe +2 8 fire, knife 3 off hand, curar 45%, bow=4; add Bea hp 5"
SRD = "system srd51; add Ana player hp 30"


def sheet(table, name):
    return next(one for one in Scene(table.campaign).cast.values() if one.name == name)


def offered(table, line):
    with pytest.raises(Refusal) as caught:
        parse(table.campaign, line)
    return list(caught.value.lines)


def reads_back(table, line):
    command = parse(table.campaign, line)
    spelt = (spelling.spell(command, Context(Scene(table.campaign), language)) for language in ("en", "es"))
    return all(parse(table.campaign, text).args == command.args for text in spelt)


@pytest.mark.parametrize(
    ("game", "written", "plain"),
    [
        ("", "add Rat pdv 7", "add Rat hp=7"),
        ("", "add Ogre, 59 hp", "add Ogre hp=59"),
        ("", "add Ogre hp:59", "add Ogre hp=59"),
        ("", "add Ogre: hp: 59.", "add Ogre hp=59"),
        ("", "add Ogre 59hp str18", "add Ogre hp=59 str=18"),
        ("", "add Ogre 59 hit points", "add Ogre hp=59"),
        ("", "add Ogre 59 hp 3 armour", "add Ogre hp=59 armour=3"),
        ("", "add Ogre x2 59 hp each", "add Ogre x2 hp=59"),
        ("", "add Ogre hp 20/30, hidden.", "add Ogre hp=20 max_hp=30 hidden"),
        ("", "add Guard 2 hp 14 armour 3", 'add "Guard 2" hp=14 armour=3'),
        ("", "add Guardia 2 con pv 5", 'add "Guardia 2" hp=5'),
        ("", "add Black Knife 3", 'add "Black Knife 3"'),
        ("", "add Dr. Who hp 4", 'add "Dr. Who" hp=4'),
        ("", "add Íñigo FUE 5, DES 5, FOR 5 · 28 PV", "add Íñigo fue=5 des=5 for=5 hp=28"),
        ("", "add Nix, Tocar laúd 40%. Cantar 26%", 'add Nix "Tocar laúd"=40% Cantar=26%'),
        ("", "add Vorn (Fuerza 6, PV 12, porra daño 4).", "add Vorn fuerza=6 hp=12 porra 4"),
        ("", "add Vorn (the elder) hp 3", 'add "Vorn (the elder)" hp=3'),
        ("", "add Nix hp 3 saber=2 daga 4, mano izquierda", "add Nix hp=3 saber=2 daga 4 off"),
        (ANA, "set Ana axe to 9", "set Ana axe 9"),
        ("", "add Vorn, luck 3", "add Vorn luck=3"),
        ("", "add Imp resists fire", "add Imp resist.fire=50%"),
        ("", "add Imp resists fire 3", "add Imp resist.fire=3"),
        (SRD, "add Vex dex save +7 init +2", "add Vex dex_save=+7 initiative=+2"),
        (SRD, "add Vex saves str +7, con +6, con 16", "add Vex str_save=+7 con_save=+6 con=16"),
        (SRD, "add Vex hit dice 5d10", "add Vex hit-dice=5/5 hit-die=10"),
        (SRD, "add Vex spell save DC 15", "add Vex spell-dc=15"),
        (SRD, "add Vex slots 4/3/2", "add Vex slots1=4/4 slots2=3/3 slots3=2/2"),
        (SRD, "add Vex sleight of hand +4", "add Vex sleight-of-hand=+4"),
        (SRD, "add Imp resistant to fire and cold", "add Imp resist.fire=50% resist.cold=50%"),
        (SRD, "add Imp immune to poison, charmed", "add Imp resist.poison=100% immune.charmed"),
        (SRD, "add Imp vulnerable al frío", "add Imp vulnerable.frío=100%"),
        (
            SRD,
            "add Troll regen 9 stopped_by=fire, acid, hidden",
            "add Troll regen=9 hidden stopped_by=fire,acid",
        ),
        (ANA, "set Ana: 12 hp, armour +2", "set Ana hp=12 armour+=2"),
        (ANA, "set Ana, Bea hp 4", "set Ana,Bea hp=4"),
        (ANA, "set Ana curar 55", "set Ana curar=55%"),
    ],
)
def test_a_field_means_what_its_plain_spelling_does(game, written, plain):
    table = Table(game)
    assert parse(table.campaign, written).args == parse(table.campaign, plain).args
    assert reads_back(table, written)


@pytest.mark.parametrize(
    ("game", "line", "name", "weapons"),
    [
        ("", "add Vorn sabre 5", "Vorn", {"sabre": Weapon(5)}),
        ("", "add Vorn espada corta 5", "Vorn", {"espada corta": Weapon(5)}),
        ("", "add Vorn short sword 5", "Vorn", {"short sword": Weapon(5)}),
        ("", "add Giant rat bite 3", "Giant rat", {"bite": Weapon(3)}),
        ("", "add Nix Estoque (daño 5)", "Nix", {"estoque": Weapon(5)}),
        ("", "add Nix Maza daño 5", "Nix", {"maza": Weapon(5)}),
        ("", "add Nix, sartén daño 2", "Nix", {"sartén": Weapon(2)}),
        ("", "add Nix daga 4 mano izquierda", "Nix", {"daga": Weapon(4, off=True)}),
        ("", "add Nix hp 3 spanner 2 off hand", "Nix", {"spanner": Weapon(2, off=True)}),
        ("", "add Ogre smash 2d8", "Ogre", {"smash": Weapon("2d8")}),
        ("", "add Rata daño 2", "Rata", {"arma": Weapon(2)}),
        ("", "add Orc with axe 1d8 + 3 and bow 2", "Orc", {"axe": Weapon("1d8+3"), "bow": Weapon(2)}),
        ("template Cook, ladle damage 2", "add Boy ladle 1", "Boy", {"ladle": Weapon(1)}),
        ("", "add Boy, ladle 1", "Boy", {}),
        ("", "add Boy, sword 45%", "Boy", {}),
        ("system blades", "add Boy, pistol 2", "Boy", {}),
        (
            SRD,
            "add Bo, longsword +7 1d8+6 x2",
            "Bo",
            {"longsword": Weapon("1d8+6", bonus=7, kind="slashing", times=2)},
        ),
        (
            SRD,
            "add Bo fire bolt +7 2d10 fire",
            "Bo",
            {"fire bolt": Weapon("2d10", bonus=7, kind="fire", reach="ranged", circumstances=("magical",))},
        ),
        (
            SRD,
            "add Ogre ac 11 hp 59 greatclub +6 2d8+4 bludgeoning",
            "Ogre",
            {"greatclub": Weapon("2d8+4", bonus=6, kind="bludgeoning")},
        ),
        (
            SRD,
            "add Orc axe +5 to hit, 9 (1d12+3) slashing plus 1d6 fire",
            "Orc",
            {"axe": Weapon(9, bonus=5, kind="slashing", dice="1d12+3", more=(MoreDamage("1d6", "fire"),))},
        ),
    ],
)
def test_a_weapon_is_read_and_the_name_does_not_swallow_it(game, line, name, weapons):
    assert reads_back(Table(game), line)
    assert sheet(Table(game).play(line), name).weapons == weapons


def test_a_line_needs_no_commas_and_no_capitals():
    table = Table("add nix jugadora fuerza 7 destreza 10 pv 30 sigilo 55% daga 4; add vorn sable 5")
    nix, vorn = Scene(table.campaign).cast.values()
    assert (nix.name.lower(), nix.player, nix.hp, nix.weapons) == ("nix", True, 30, {"daga": Weapon(4)})
    assert nix.traits == {"strength": 7, "dexterity": 10, "sigilo": "55%"}
    assert (vorn.name.lower(), vorn.weapons) == ("vorn", {"sable": Weapon(5)})


def test_set_changes_only_the_damage_of_a_weapon_that_is_held():
    table = Table(ANA).play("set Ana knife 4; set Ana axe 9")
    assert list(sheet(table, "Ana").weapons.items()) == [
        ("axe", Weapon(9, bonus=2, kind="fire")),
        ("knife", Weapon(4, off=True)),
    ]
    assert table.said == "Ana: axe (+2 to hit, damage 9, fire)."
    assert list(sheet(table.play("set Ana knife none"), "Ana").weapons) == ["axe"]
    assert table.said == "Ana: no more knife."


def test_a_timer_keeps_a_weapon():
    table = Table(ANA).play("in 1 set Ana axe 9, hp 3; next; next")
    assert (sheet(table, "Ana").weapons["axe"].damage, sheet(table, "Ana").hp) == (9, 3)


def test_a_weapon_on_the_line_takes_the_place_of_a_templates_routine():
    table = Table(f"{SRD}; template Bandit hp 11, scimitar +3 1d6+1 x2; add Bandit hp 14, halberd +4 1d10+2")
    weapons = sheet(table, "Bandit").weapons
    assert [(name, weapon.times) for name, weapon in weapons.items()] == [
        ("halberd", None),
        ("scimitar", None),
    ]
    assert table.campaign.templates["Bandit"].weapons["scimitar"].times == 2


@pytest.mark.parametrize(
    ("game", "line", "lines"),
    [
        (ANA, "set Ana knife=3", ['set Ana "knife"=3', "set Ana knife 3"]),
        (f'{ANA}; set Ana "knife"=1', "set Ana knife+=2", ['set Ana "knife"+=2', "set Ana knife 3+2"]),
        (ANA, "set Ana bow 5", ["set Ana bow=5", "set Ana bow damage 5"]),
        (ANA, "set Ana curar=55", ['set Ana curar="55"', "set Ana curar=55%"]),
        (f"{SRD}; set Ana gp +23", "set Ana gp +10", ['set Ana gp "+10"', "set Ana gp +=10"]),
        (SRD, "set Ana init 12", ["initiative Ana 12", "set Ana init +12"]),
        ("", "add Orc axe 5 x3", ["add Orc axe 5, x3", "add Orc axe 5 times=3"]),
        ("", "add Dire wolves 1d4", ["add Dire, wolves 1d4", "add Dire wolves x1d4"]),
        ("", "add Giant rat damage 2", ["add Giant, rat damage 2", "add Giant rat, weapon damage 2"]),
    ],
)
def test_a_doubtful_field_is_refused_with_both_spellings_and_each_works(game, line, lines):
    assert offered(Table(game), line) == lines
    first, second = (Table(game).play(spelt).campaign for spelt in lines)
    assert first != second
    assert all(reads_back(Table(game), spelt) for spelt in lines)


def test_a_history_keeps_the_traits_that_it_recorded():
    table = Table(f"{SRD}, knife 3, curar 45%, gp +23")
    command = parse_recorded(table.campaign, "set Ana knife=3 curar=55 gp=+10")
    assert command.args["scores"] == {
        ("traits", "knife"): 3,
        ("traits", "curar"): 55,
        ("traits", "gp"): "+10",
    }


def test_with_an_equals_sign_a_weapons_name_is_a_trait():
    bea = sheet(Table(ANA).play("set Bea knife=3"), "Bea")
    assert (bea.traits, bea.weapons) == ({"knife": 3}, {})


@pytest.mark.parametrize("rest", ["blah", "blah strength 3", "blah luck 3", "blah, luck 3", "axe 3 blah"])
def test_a_word_that_is_left_over_is_refused_by_name(rest):
    assert Table().refusal(f"add Orc hp 5 {rest}").startswith('"blah" does not fit here.')


@pytest.mark.parametrize("field", ["axe 1d6x2", "axe (1d6+2)*2", "axe by 2", "club owner 3", "saber más 3"])
def test_what_only_looks_like_a_weapon_is_refused(field):
    with pytest.raises(Refusal):
        parse(Table().campaign, f"add Orc hp 5, {field}")


def test_a_weapons_bonus_alone_is_not_taken_for_a_trait():
    assert "Give the damage too" in Table(SRD).refusal("set Ana longsword +7")


def test_only_what_the_campaign_lacks_is_new():
    command = parse(Table(ANA).campaign, "set Bea axe 2, mace 3, curar 5%, luck 2, str 4")
    assert command.new_words == (NewWord("weapon", "mace"), NewWord("trait", "luck"))


@pytest.mark.parametrize("trait", ["Tocar laúd", "tocar laud", "tocar"])
def test_a_trait_of_two_words_is_rolled_as_it_is_typed(trait):
    table = Table("add Nix, Tocar laúd 40%")
    assert (
        parse(table.campaign, f"roll Nix {trait}").args == parse(table.campaign, 'roll Nix "Tocar laúd"').args
    )


def test_a_weapon_may_be_named_before_the_attacker():
    table = Table(ANA)
    assert parse(table.campaign, "attack with=axe Ana Bea") == parse(
        table.campaign, "attack Ana Bea with=axe"
    )
    assert table.refusal("attack with=sword").startswith("Missing: who")
    assert '"j"' in table.refusal("attack all with=sword j")
