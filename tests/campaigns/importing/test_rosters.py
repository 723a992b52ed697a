import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns import Game, create, load
from campaigns.importing import import_files
from campaigns.importing.decoding import decode
from rules import new_campaign, report
from rules.model.scene import scene_of
from rules.model.state import Weapon
from tests.support.calls import turnkeeper
from tests.support.table import play, refusal_of
from tui.words.phrases import say

CLEAN = (
    "name,hp,armour,player,notes,strength,laúd,class\n"
    "Nbâssea,22,1,yes,owes money,10,40%,bard\nNúñez,8,,,,4,,thug\n"
)
SPANISH = (
    "Nombre;PV;Armadura;Jugador;Notas;Fuerza;laúd;Clase\r\n"
    "Nbâssea;22,0;1;Marta;owes money;10;40 %;bard\r\nNúñez;8;-;no;;4;;thug\r\n"
)


def cast(game):
    return {each.name: each for each in scene_of(game.campaign, game.campaign.encounter).cast.values()}


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", " , ").replace("22", "22.0").encode("utf-8-sig"),
        CLEAN.replace("name,hp", "NAME,Hp").replace("\n", "\r"),
        "Friday's party, week 3\n,,,\n\n" + CLEAN.replace("\n", ",,\n,,,\n"),
        "\n".join(f",{line}" for line in CLEAN.splitlines()),
        SPANISH.encode("cp1252"),
        "sep=;\n" + SPANISH,
    ],
)
def test_a_roster_reads_alike_however_it_was_saved(game, imported, data):
    said = imported(data)
    people = report(game.campaign)["characters"]
    assert {
        name: (each["hp"], each["armour"], each["player"], each["traits"]) for name, each in people.items()
    } == {
        "Nbâssea": (22, 1, True, {"strength": 10, "laúd": "40%"}),
        "Núñez": (8, 0, False, {"strength": 4}),
    }
    assert game.campaign.party["Nbâssea"].notes == ("owes money",)
    assert "took 2 characters" in said
    assert "columns cla" in said.lower()


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (CLEAN + "Orc,lots\n", 'Line 4: column hp: Give a whole number from 0 to 999999, not "lots"'),
        (CLEAN + "Orc,12 20\n", "Line 4: column hp"),
        (CLEAN + "Orc,12 (20)\n", "Line 4: column hp"),
        (CLEAN + "Orc,20-Dec\n", "is a date"),
        (CLEAN + "Orc,21/20\n", "more than the maximum"),
        ("name,hp,max hp\nAna,12/20,25\n", "disagree"),
        ("name,ac,level\nAna,9,1\nname,level,ac\n", "Line 3: A second table"),
        (
            "Monster,Creature,HP\nOrc,Big,3\n",
            "Monster or Creature. Pick one, by heading or number, with --name",
        ),
        ("", "It is empty"),
        (CLEAN + "Orc,5.5\n", "Line 4"),
        (CLEAN + "Orc,1.000\n", "thousands or decimals"),
        (CLEAN + ",5\n", "Line 4: A name needs"),
        (CLEAN + "nunez,5\n", "Line 4: nunez is given twice"),
        (CLEAN + "Or\x1bc,5\n", "Line 4: There is a control character"),
        (CLEAN + "Orc,5,,,a,b,c,d,e\n", "Line 4: It has more cells"),
        (CLEAN + '"Orc,5\n', "Line 4 has a stray or unclosed quote"),
        ("name,hp\nGuard,10\nGuard,10\n", "Line 3: Guard is given twice"),
        ("name,hp,max_hp\nAna,5,2d6\n", "not both"),
        ("who,hp\nAna,3\n", "“name” or “nombre”"),
        ("name,hp,pv\nAna,3,4\n", "Two columns mean hp"),
        ("name\n" + "".join(f"Rat {n}\n" for n in range(2001)), "more than 2000"),
        (b"PK\x03\x04\x81\x8d\x00\x00\xff", "not text"),
    ],
    ids=lambda value: ascii(value[-20:]),
)
def test_a_bad_row_is_named_and_nothing_is_imported(game, imported, data, named):
    assert named in refusal_of(imported, data)
    assert not load(game.store.path).encounter.characters


def test_importing_twice_duplicates_nobody_and_one_undo_takes_it_back(game, imported):
    imported(CLEAN)
    once = game.campaign
    assert "already in use: Nbâssea, Núñez" in imported(CLEAN)
    assert game.campaign == once
    assert not play(game, "undo").campaign.encounter.characters


def test_another_campaign_gives_its_characters_and_templates(game, tmp_path):
    create(other := tmp_path / "other.toml", new_campaign())
    play(Game(other), "add Ana player hp=30; add Orc; damage Ana 4; hazard all fire 1; template Rat hp=1d4")
    said = " ".join(map(say, import_files(game, [other, other])))
    state = report(game.campaign)
    assert {name: (each["hp"], each["hazards"]) for name, each in state["characters"].items()} == {
        "Ana": (26, {}),
        "Orc": (20, {}),
    }
    assert state["templates"] == ["Rat"]
    assert "Templates: Rat." in said


def test_the_report_owns_up_to_every_guess(game, imported):
    said = imported("name,player,resist.fuego\nAna,Marta,3\nOrc,DM,\nRat,none,\nTotal,,3\n")
    assert game.campaign.party["Ana"].resist == {"fire": 3}
    for text in ("took 3 characters", "players: Ana.", "no character: line 5", "no “hp” or “pv” column"):
        assert text in said


def test_valid_utf8_is_never_taken_for_another_encoding(game, imported):
    imported("Nombre;PV;Notas\nAna™;22;coding: cp1252\nBo;3;\n")
    assert list(cast(game)) == ["Ana™", "Bo"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(("✗ Ñ ≥ ½ año", encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16")),
        *(("¿Él? “Núñez” — 5 €", encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
    ],
)
def test_spanish_and_signs_are_decoded_as_they_were_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


@given(st.text(st.characters(codec="utf-8")))
def test_any_utf8_comes_back_as_it_was(name):
    text = f"name,hp\n{name},3\n"
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    ("data", "now", "most"),
    [
        ("Monster,Hit Points\nOgre,59 (7d10 + 21)", 59, 59),
        ("Criatura;Puntos de golpe\nOgre;12 de 20", 12, 20),
        ("Creature Name,hit_points\nOgre,0/20", 0, 20),
        ("Party Member Name,Current HP,Max HP\nOgre,12,20", 12, 20),
        ("name,HP,HP (current)\nOgre,20,12", 12, 20),
        ("name,HP,Maximum Hit Points\nOgre,12,20", 12, 20),
        ("Nombre;PV actuales;PV máximos\nOgre;12;59 (7d10+21)", 12, 59),
        ("name,hp\nOgre,1 200 hp", 1200, 1200),
        ("name,hp\nOgre,1.20E+01", 12, 12),
        ("| Name | HP |\n|---|---:|\n| Ogre | 7 |", 7, 7),
        ("Name:,Friday\nMonster,HP\nOgre,7", 7, 7),
    ],
)
def test_hit_points_under_the_usual_headings(game, imported, data, now, most):
    imported(data)
    assert [(each.name, each.hp, each.max_hp) for each in cast(game).values()] == [("Ogre", now, most)]


@pytest.mark.parametrize(
    ("data", "told"),
    [
        ("name,hp\nAna,\nBo,3", "empty, so the default applies: Ana."),
        ("name,current hp,max hp\nAna,,9\nBo,3,\nCy,1,2", "hit points are given: Ana, Bo."),
        ("name,hp,Damage taken\nAna,9,4", "Not counted in hit points: Damage taken."),
        ("name,hp,HP %\nAna,9,50", "Not counted in hit points: HP %."),
        ("name,level,Level\nAna,1,2", "an earlier column means the same: Level."),
        ("name,level\nAna,1\n\nname,hp\nBo,2\n,0", "no characters: lines 1, 2 and 6."),
    ],
)
def test_nothing_is_lost_or_invented_in_silence(imported, data, told):
    assert told in imported(data)


def test_odd_cells_are_left_and_all_reported(game, imported):
    said = imported(
        'name,hp,CR,xp,str,notes\nAna,5,1/4,"1,800",-1,a\x1bb\nBo,6,2,50,"61,5"\nCy,7,3,9,19 (+4)'
    )
    assert [each.traits for each in cast(game).values()] == [
        {},
        {"CR": 2, "xp": 50},
        {"CR": 3, "xp": 9, "str": 19},
    ]
    for text in ('"1/4" (line 2)', '"1,800" (line 2)', '"-1" (line 2) and "61,5" (line 3)', '"a?b"'):
        assert text in said


def test_bad_rows_are_listed_together_up_to_a_cap(imported):
    said = refusal_of(imported, "name,hp\n" + "".join(f"Rat {n},x\n" for n in range(25)))
    assert "Line 2:" in said
    assert "Line 21:" in said
    assert said.endswith("More like these: Line 22, Line 23, Line 24, Line 25, Line 26.")


def test_a_modifier_is_not_taken_for_a_score(srd, imported):
    said = imported("name,str,dex,Armor,Initiative\nAna,-1,14,13 (hide),+2\nBo,2,-1,9,0")
    assert [each.traits for each in cast(srd).values()] == [
        {"str": "-1", "dex": 14, "ac": 13, "initiative": "+2"},
        {"str": "+2", "dex": "-1", "ac": 9, "initiative": "+0"},
    ]
    assert "is a score, not a modifier, in: dex." in said


def test_initiative_sorts_newcomers_among_those_present(game, imported):
    play(game, "add Cy; add Di; initiative Di 10")
    imported("name,init,player\nAna,5,yes\nBeto,18,")
    assert list(cast(game)) == ["Beto", "Di", "Ana", "Cy"]


@pytest.mark.parametrize("column", ["who", "2"])
def test_flags_pick_the_names_and_make_a_bestiary(path, column):
    (source := path.with_name("b.csv")).write_text("Type,Who,HP\nMonster,Orc,4/15\nMonster,Rat,1d4\n")
    assert "Type, Who and HP" in turnkeeper("import", path, source).stderr
    said = turnkeeper("import", path, source, "--templates", "--name", column).stdout
    assert "at their maximum: Orc." in said
    assert not load(path).encounter.characters
    assert {name: (each.hp, each.hp_dice) for name, each in load(path).templates.items()} == {
        "Orc": (15, ""),
        "Rat": (0, "1d4"),
    }


def test_a_large_bestiary_leaves_one_log_line_and_a_short_report(game, imported):
    data = "name,hp\n" + "".join(f"Rat{n}x,3\n" for n in range(2000))
    assert len(imported(data, templates=True)) < 400
    assert [say(event.message) for event in next(game.past_steps()).events] == ["Templates imported: 2000."]
    assert len(imported(data, templates=True)) < 400
    assert "at most 2000 templates" in refusal_of(lambda: imported("name\nOrc", templates=True))


def test_a_game_with_no_hit_points_says_so(game, imported):
    play(game, "system fate")
    assert "This game has no hit points" in imported("name,hp,fight\nAna,3/9,+2\nBo,,-1")
    assert cast(game)["Bo"].traits == {"fight": "-1"}


def test_a_column_of_players_names_them_and_a_score_is_its_ability(srd, imported):
    imported("Players,Health,Dex Score\rAna,12,16\r")
    assert (srd.campaign.party["Ana"].hp, srd.campaign.party["Ana"].traits) == (12, {"dex": 16})


def test_columns_give_a_weapon_and_resistances(srd, imported):
    said = imported(
        "name,hp,Weapon,To hit,Damage,Resistances,Immunities\n"
        'Imp,9,sting,+5,1d4+3 piercing,"cold, slashing from nonmagical attacks","fire, poisoned"\n'
        "Rat,1,bite,,a nip,,\n"
    )
    imp, rat = srd.campaign.encounter.characters.values()
    assert imp.weapons == {"sting": Weapon("1d4+3", bonus=5, kind="piercing")}
    assert (imp.resist, imp.immune, imp.traits) == ({"cold": "50%", "fire": "100%"}, ("poisoned",), {})
    assert not rat.weapons
    assert '"a nip" (line 3)' in said
    assert "only at times are in the notes, for you to apply: Imp." in said


@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_stray_quote_never_swallows_rows(game, imported, separator):
    rows = 'name,hp,notes\nOrc,5,"Fear me\nImp,6,\nElf,7,5\'10"\n'.replace(",", separator)
    assert "Line 2 has a stray" in refusal_of(imported, rows)
    imported(rows.replace('"Fear', "Fear"))
    assert [each.notes for each in cast(game).values()] == [("Fear me",), (), ("5'10\"",)]


def test_odd_rows_do_not_keep_other_templates_out(game, imported):
    said = imported("name,hp\nOrc,5\nGhost,0\nSwarm,varies\n,4\n", templates=True)
    assert list(game.campaign.templates) == ["Orc"]
    assert [line for line in "2345" if f"Left out. Line {line}:" in said] == ["3", "4", "5"]
