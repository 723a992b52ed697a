from pathlib import Path
from random import Random

import pytest

from campaigns import Game
from campaigns.importing import import_files, request_for, take_in
from campaigns.importing.text_kinds import read_text
from campaigns.recap import read_recap
from rules import Refusal
from rules.model import limits
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Weapon
from tests.support.blocks import HEXER, NOTES, WYRM_IN_MARKDOWN
from tests.support.table import play, refusal_of
from tui.plain.recap import markdown
from tui.words.phrases import say


@pytest.fixture
def read(imported):
    return lambda text=NOTES: imported(text, "notes.md")


def written(game):
    return "\n".join(game.campaign.encounter.section.text)


def cast(game, scene):
    return {each.name: each for each in Scene(replace(game.campaign, current=scene)).cast.values()}


@pytest.mark.parametrize("text", [NOTES, "\ufeff" + NOTES.replace("\n", "\r\n"), NOTES.replace("\n", "  \n")])
def test_notes_become_a_party_and_secret_scenes_in_one_step(game, read, text):
    said, campaign = read(text), game.campaign
    assert [(each.name, each.preparing) for each in campaign.encounters.values()] == [
        ("The ford", True),
        ("The mill", True),
    ]
    assert campaign.notes == ("The Salt Road", "The carter owes the party a favour.")
    assert campaign.notebooks == ("notes.md",)
    assert (campaign.current, campaign.encounter.aloud) == ("The ford", ("The water is up to the axles.",))
    assert "The chief yields below 8 hit points." in written(game)
    assert campaign.encounter.notes == ()
    ford = cast(game, "The ford")
    assert {name: each.hp for name, each in ford.items()} == {
        "Ana": 30,
        "Beto": 23,
        "Raider 1": 12,
        "Raider 2": 7,
    } | {f"Thief {n}": 9 for n in (1, 2, 3)}
    assert [(each.player, each.weapons) for each in campaign.party.values()] == [
        (True, {"sword": Weapon(5)}),
        (True, {"bow": Weapon(4)}),
    ]
    assert 'Thief 1-3: 9 hp, str 3, dex 4, rusty knife 2, note "limps. They want the salt."' in said
    assert cast(game, "The mill")["Miller"].ally
    assert not play(game, "undo").campaign.party


def test_a_scene_in_play_stays_current_and_the_players_see_nothing(game, read):
    play(game, "add Cy player; next")
    seen = list(markdown(read_recap(game.path, for_players=True)))
    read()
    assert (game.campaign.current, list(game.campaign.encounter.characters)) == ("1", ["Cy"])
    assert list(markdown(read_recap(game.path, for_players=True))) == seen


def test_reading_them_again_changes_nothing(game, read):
    read()
    before, game = game.campaign, Game(game.path)
    said = " ".join(map(say, import_files(game, [game.path.with_name("notes.md")])))
    assert said.count("prepared afresh") == 2
    assert (game.campaign, game.undo_depth) == (before, 1)


def test_read_again_they_replace_only_what_is_untouched_and_never_reset_the_party(game, read):
    read()
    play(game, "damage Ana 9; set Ana strength=9; next; template Raider hp=15; add Dee player")
    said = read(NOTES.replace("pv 14", "pv 20").replace("3 thieves", "5 thieves"))
    assert "played or changed: The ford. The mill is prepared afresh." in said
    assert (len(cast(game, "The ford")), cast(game, "The mill")["Miller"].hp) == (8, 20)
    party = game.campaign.party
    assert (party["Ana"].hp, party["Ana"].traits["strength"], party["Beto"].hp) == (21, 9, 23)
    assert (game.campaign.templates["Raider"].max_hp, len(game.campaign.notes)) == (15, 2)
    play(game, "end")
    assert "played or changed: The ford" in read()
    assert "The ford" not in game.campaign.encounters


def test_every_bad_line_is_listed_and_nothing_is_applied(game, read):
    bad = "damage raider2 5\nnext\nundo\nswitch 1\nfrobnicate\nsystem ./mine.toml\nsay hello"
    told = refusal_of(
        read, NOTES.replace("damage raider2 5", bad).replace("weapon Raider", "place Well\nweapon Raider")
    )
    assert [line for line in range(50) if f"Line {line}:" in told] == [15, 29, 30, 31, 32, 33, 34]
    assert (game.undo_depth, game.campaign.party) == (0, {})


def test_stat_blocks_are_templates_and_what_follows_one_is_the_scenes(srd, read):
    read(
        f"## Monsters\n\n{WYRM_IN_MARKDOWN}\n\n## The bog\n\n{HEXER}\nShe sings first.\n\n"
        "2 bog hexers: hp 20\n\n> Something moves.\n"
    )
    here = srd.campaign.encounter
    assert (list(srd.campaign.templates), list(srd.campaign.encounters)) == (
        ["Marsh Wyrm", "Bog Hexer"],
        ["The bog"],
    )
    assert (here.aloud, srd.campaign.notes) == (("Something moves.",), ())
    assert "She sings first." in written(srd)
    assert [(each.hp, list(each.weapons)) for each in here.characters.values()] == [(20, ["thorn"])] * 2


@pytest.mark.parametrize(
    "line",
    [
        "The door has 10 hp, and is locked.",
        "Warning: at 8 hp he flees",
        "If Ana is hurt: hp 3 is enough to scare her",
        "Potion: heals 2d4 hp",
        "- **Stable:** The smugglers keep 3 mastiffs (hp 7, 5, 4) behind a gate.",
        "- In the chest: a potion of healing (2d4+2 HP)",
        "| 34 | The lieutenant, a hero | Ftr 4, hp 31 |",
    ],
)
def test_a_sentence_about_hit_points_is_only_a_note(game, read, line):
    read(f"## Hall\n\n{line}\n\n> Hush.")
    assert (game.campaign.encounter.characters, line in written(game)) == ({}, True)


def test_bare_commands_are_one_step_or_none(game, imported):
    assert "Line 3" in refusal_of(imported, "# set up\nadd Orc\ndamage Elf 3\n", "a.txt")
    imported("add Orc\ndamage Orc 3\nnext 2\n", "a.txt")
    assert (game.campaign.encounter.characters["Orc"].hp, game.campaign.encounter.turn, game.undo_depth) == (
        17,
        2,
        1,
    )


@pytest.mark.parametrize(
    "text",
    [
        "x" * (limits.NOTES_BYTES + 1),
        "\n" * limits.NOTES_LINES,
        "".join(f"## {n}\n> a\n\n" for n in range(201)),
    ],
    ids=["bytes", "lines", "scenes"],
)
def test_notes_past_a_limit_are_refused(read, text):
    assert "which is the limit" in refusal_of(read, text)


@pytest.mark.slow
def test_mangled_notes_are_refused_or_reported(game):
    random, lines, taken = Random(23), (NOTES + HEXER).splitlines(), 0
    odd = [
        "```",
        "```turnkeeper",
        "---",
        "> ",
        "## ",
        "# Party",
        "|",
        "0 orcs: hp 0",
        "Ana: hp 5/3",
        "(: hp 3",
        "\x1b",
    ]
    for _ in range(60):
        mangled = list(lines)
        for _change in range(random.randint(1, 6)):
            at, other = random.randrange(len(mangled)), random.choice(odd + lines)
            mangled[at : at + random.randint(0, 2)] = [other[: random.choice([None, None, 9])]]
        request = request_for(game.campaign)
        try:
            assert all(
                map(
                    say,
                    take_in(game.trial(), read_text("", "\n".join(mangled), Path("a.md"), request), request),
                )
            )
            taken += 1
        except Refusal as refusal:
            assert say(refusal.message)
    assert taken > 10


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("- Capitán Vorn (oculto): pv 28, armadura 2", "Capitán Vorn: 28 hp, hidden, armour 2"),
        ("* **Ana** (Marta): PV 32", 'Ana: 32 hp, note "Marta"'),
        ("- Thorin (Dave) - AC 18, HP 31", 'Thorin: 31 hp, ac 18, note "Dave"'),
        ("- dos perros, 8 pv cada uno, mordisco 3", "Perro 1, Perro 2: 8 hp, mordisco 3"),
        ("- 2 wolves AC 13 HP 11 bite +4 2d4+2", "Wolf 1, Wolf 2: 11 hp, ac 13, bite +4 2d4+2"),
        ("- Thief: hp 10, hiding behind the door", 'Thief: 10 hp, hidden, note "hiding behind the door"'),
        ("- Orc (hp 9, axe +4, 1d6+2, bow +5 (1d8))", "Orc: 9 hp, axe +4 1d6+2, bow +5 1d8"),
        ("- Orc: hp 9, xp 100", "Orc: 9 hp, xp 100"),
        ("- Sombra (escondida): pv 18, oculta", "Sombra: 18 hp, hidden"),
        ("- Lucía, la molinera: vida 12", 'Lucía: 12 hp, note "la molinera"'),
        ("- Imp: hp 9, resistant to fire", "Imp: 9 hp, resists fire 50%"),
        ("- Mage: hp 9, spell slots 4/3/2", "slots1 4/4, slots2 3/3, slots3 2/2"),
        ("- Alarm: 6-clock", "Also here: Alarm."),
        ("- 2 ghouls", "No template or monster of the library is called ghoul."),
        ("- 1d4 rats: hp 1", "- Rat 1"),
        ("The ogre has HP 30 or so", "Line 3 is only a note"),
    ],
)
def test_a_character_is_read_as_gms_write_one(read, line, told):
    assert told in read(f"## Hall\n\n{line}\n\n> Hush.")


def test_comments_and_asides_to_the_gm_reach_no_player(game, read):
    read(
        "## Party\n- Ana: hp 9\n### NPCs\n- Duke: hp 5\n"
        "## Hall\n<!--\n- Lich: hp 99\n-->\n> **GM only:** he lies\n\n> Hush."
    )
    here = game.campaign.encounter
    assert (list(here.characters), here.aloud) == (["Ana"], ("Hush.",))
    assert not game.campaign.party["Duke"].player


def test_an_edited_note_takes_the_place_of_the_old_one(game, read):
    read()
    play(game, "note campaign Mine.")
    read(NOTES.replace("a favour", "a horse"))
    assert game.campaign.notes == ("The Salt Road", "Mine.", "The carter owes the party a horse.")


def test_a_game_without_hit_points_has_characters_too(game, read):
    crew = "## The crew\n\n- Arlyn (Lurk): prowl 2, prowess 3, stress 4\nCross: acechar 1\n- Oskarr\n\n"
    report = read(f"```turnkeeper\nsystem blades\n```\n{crew}## Vault\n\n- 2 guards: skirmish 1\n")
    arlyn, cross = game.campaign.party.values()
    assert (arlyn.player, arlyn.notes, cross.name) == (True, ("Lurk",), "Cross")
    assert arlyn.traits == {"prowl": 2, "prowess": 3, "stress": 4}
    assert "Guard 2" in cast(game, "Vault")
    assert "Line 8 is only a note" in report


def test_ratings_alone_make_nobody_where_there_are_hit_points(game, read):
    assert "Line 3 is only a note" in read("## Hall\n\n- The wall: athletics 3\n\n> Hush.")
    assert not cast(game, "Hall")


def test_a_players_line_holds_tracks_and_slots_come_back_with_a_long_rest(srd, read):
    read("## Party\n\n- Bo: hp 27, hit dice 5/5, slots1 1/4, arrows 12/20, lost boots 2\n\n## Hall\n> Hush.")
    bo = play(srd, "rest players long").campaign.party["Bo"]
    assert (bo.traits, bo.notes) == ({"hit-dice": 5, "slots1": 4, "arrows": 12}, ("lost boots 2",))


def test_the_report_names_what_commands_made(read):
    report = read("## Hall\n```turnkeeper\nplace Loft fire 3\nclock Roof 4\nin 3 explode Loft\n```")
    assert "Also here: Loft, Roof." in report
    assert "Timers and consequences: 1." in report


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("- 2 guards, asleep", ["Guard 1", "Guard 2"]),
        ("- Guard", ["Guard"]),
        ("- Guard (hidden)", ["Guard"]),
        ("- Guard: a word for a fencer's stance\n- Guard (an easy choice)\n> Hush.", []),
        ("- 2 guards\n- Guard: runs at once", ["Guard 1", "Guard 2"]),
        ("- Guard: runs at once\n```turnkeeper\nadd Guard\n```", ["Guard"]),
        ("- Door: a guard\n- Guards run at once\n> Hush.", []),
    ],
)
def test_a_line_that_names_a_template_needs_no_numbers(game, read, lines, names):
    play(game, "template Guard hp=7")
    read(f"## Hall\n\n{lines}\n")
    assert {name: each.hp for name, each in cast(game, "Hall").items()} == dict.fromkeys(names, 7)


def test_extras_need_no_numbers_where_there_are_no_hit_points(game, read):
    play(game, "system blades")
    report = read("## Docks\n- 2 Bluecoats, bored\n- The Ghost: hidden\n- 2 ways in\n## Downtime\nPay them.")
    assert list(cast(game, "Docks")) == ["Bluecoat 1", "Bluecoat 2", "The Ghost"]
    assert "or a quotation: Downtime." in report


def test_empty_notes_say_so(read):
    assert read("").startswith("It prepares no scene, and adds nobody. “N” shows all of")


def test_a_foe_above_the_first_scene_keeps_their_wounds_from_scene_to_scene(game, read):
    read(
        "- Vorn: hp 20\n" + "".join(f"## {each}\n```turnkeeper\nadd Vorn\n```\n" for each in ("Inn", "Dock"))
    )
    play(game, "damage Vorn 13; switch Dock")
    assert cast(game, "Dock")["Vorn"].hp == 7


def test_thieves_tools_are_a_skill_under_skills_and_a_thing_under_gear(game, read):
    game.play("system srd51")
    read(
        "## Party\n\n### Tobin\nAC 16, HP 45\nSkills: Stealth +9, Thieves' tools +10\nGear: thieves' tools\n"
    )
    tobin = game.campaign.party["Tobin"]
    assert (tobin.traits["thieves-tools"], tobin.things) == ("+10", {"thieves' tools": 1})
