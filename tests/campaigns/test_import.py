import pytest

from campaigns import Game, create, load
from campaigns.importing import import_files
from rules import new_campaign, report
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


def imported(game, data, name="roster.csv"):
    source = game.store.path.with_name(name)
    source.write_bytes(data if isinstance(data, bytes) else data.encode())
    return " ".join(map(say, import_files(game, [source])))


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
def test_a_roster_reads_alike_however_it_was_saved(game, data):
    said = imported(game, data)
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
        (CLEAN + "\nOrc,5,,,,four\n", "Line 5: column strength"),
        (CLEAN + "Orc,5.5\n", "Line 4"),
        (CLEAN + "Orc,1.000\n", "thousands or decimals"),
        (CLEAN + ",5\n", "Line 4: A name needs"),
        (CLEAN + "nunez,5\n", "Line 4: nunez is given twice"),
        (CLEAN + "Or\x1bc,5\n", "Line 4: There is a control character"),
        (CLEAN + "Orc,5,,,a,b,c,d,e\n", "Line 4: It has more cells"),
        (CLEAN + '"Orc,5\n', "Line 4 has a stray or unclosed quote"),
        ("name,strength\nAna,five\nBo,4\nCy,?\n", "Line 2: column strength"),
        ("name,hp\nGuard,10\nGuard,10\n", "Line 3: Guard is given twice"),
        ("name,hp,max_hp\nAna,5,2d6\n", "not both"),
        ("who,hp\nAna,3\n", "“name” or “nombre”"),
        ("name,hp,pv\nAna,3,4\n", "Two columns mean hp"),
        ("name\n" + "".join(f"Rat {n}\n" for n in range(2001)), "more than 2000"),
        (b"PK\x03\x04\x81\x8d\x00\x00\xff", "not text"),
    ],
    ids=lambda value: ascii(value[-20:]),
)
def test_a_bad_row_is_named_and_nothing_is_imported(game, data, named):
    assert named in refusal_of(imported, game, data)
    assert not load(game.store.path).encounter.characters


def test_importing_twice_duplicates_nobody_and_one_undo_takes_it_back(game):
    imported(game, CLEAN)
    once = game.campaign
    assert "already in use: Nbâssea, Núñez" in imported(game, CLEAN)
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


def test_the_report_owns_up_to_every_guess(game):
    said = imported(game, "name,player,resist.fuego\nAna,Marta,3\nOrc,DM,\nRat,none,\nTotal,,3\n")
    assert game.campaign.party["Ana"].resist == {"fire": 3}
    for text in ("took 3 characters", "players: Ana.", "no character: line 5", "no “hp” or “pv” column"):
        assert text in said
