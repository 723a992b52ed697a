import pytest

from tests.support.notes_game import NotesGame


def found(notes, index=0):
    return [tuple(offer.details[key] for key in ("name", "count", "sure")) for offer in notes.monsters(index)]


@pytest.mark.parametrize(
    ("text", "name", "count"),
    [
        ("Four goblins wait.", "Goblin", 4),
        ("Wolves (2)", "Wolf", 2),
        ("- 3: Goblin", "Goblin", 3),
        ("- 3x Ogre", "Ogre", 3),
        ("Guard ×6", "Guard", 6),
        ("1d4+1\u00a0giant rats", "Giant Rat", "1d4+1"),
        ("2-3 wolves", "Wolf", "1d2+1"),
        ("half a dozen hungry wolves", "Wolf", 6),
        ("2 swarms of rats", "Swarm of Rats", 2),
        ("3 goblin archers", "Goblin", 3),
        ("2 werewolves", "Werewolf", 2),
        ("An **ogre** waits.", "Ogre", None),
        ("See [[Ogre]].", "Ogre", None),
        ("```encounter\nname: Camp\ncreatures:\n  - Ogre\n```", "Ogre", 1),
        ("| Monster | Count |\n|---|---|\n| goblin | 6 |", "Goblin", 6),
    ],
)
def test_a_marked_name_is_lit_and_can_be_added(tmp_path, text, name, count):
    notes = NotesGame(tmp_path, text)
    assert found(notes) == [(name, count, True)]
    notes.play(notes.monsters()[0].command)
    assert all(added.startswith(name) for added in notes.cast)
    assert len(notes.cast) == (count or 1) or isinstance(count, str)


@pytest.mark.parametrize(
    "text",
    [
        *("A shadow falls.", "3 wolf pelts", "a level 3 mage", "**Goblin Ambush**", "a will o' wisp"),
        *("Room 4 guards", "30 feet away goblins sing", "Once guards stood here."),
    ],
)
def test_any_other_name_is_only_listed(tmp_path, text):
    assert [(count, sure) for _, count, sure in found(NotesGame(tmp_path, text))] == [(None, False)]


def test_the_library_is_only_for_fifth_edition_and_a_comment_names_nobody(tmp_path):
    notes = NotesGame(tmp_path, "4 goblins y dos ratas gigantes %% 3 ratas gigantes %%", "standard")
    notes.play('template "Rata gigante" hp=6')
    assert found(notes) == [("Rata gigante", 2, True)]


def test_someone_with_a_name_of_their_own_is_made_once(tmp_path):
    notes = NotesGame(tmp_path, "Corvin (mage) chants.\n\n**Encounter:** Skarn, adult white dragon (in lair)")
    notes.play("add Mage")
    notes.play(*(offer.command for offer in notes.monsters()))
    assert list(notes.cast) == ["Mage", "Corvin", "Skarn"]
    assert [offer.command for offer in notes.monsters()] == [None, None]
    notes.play("damage Corvin 4", "prepare Hall", "switch Hall")
    notes.play(notes.monsters()[0].command)
    assert notes.cast["Corvin"].hp == 6


def test_an_arrival_belongs_to_its_own_monster_and_is_counted_from_the_start(tmp_path):
    notes = NotesGame(tmp_path, "2 goblins, 1 troll (arrives round 2)")
    assert [offer.command for offer in notes.monsters()] == ['add "Goblin" x2', 'in 1 add "Troll"']
    notes.play("next")
    assert notes.monsters()[1].command == 'add "Troll"'


def test_numbers_anywhere_in_the_notes_make_a_monster_and_follow_an_edit(tmp_path):
    text = "# Muelle\nHay tres matones.\n# Bar\nLa jefa y 4 matones (Fuerza 6, PV 12)."
    notes = NotesGame(tmp_path, text, "standard")
    notes.rewrite(text.replace("12", "150"))
    notes.play(notes.monsters()[0].command)
    assert {name: sheet.hp for name, sheet in notes.cast.items()} == {f"Matón {n}": 150 for n in (1, 2, 3)}


def test_a_stat_block_is_made_by_the_command_that_adds_it(tmp_path):
    block = (
        "## Bog Hound\nMedium beast, unaligned\n\n**Armor Class** 13\n\n**Hit Points** 22 (4d8 + 4)\n\n"
        "### Actions\n***Bite.*** Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) "
        "piercing damage. The target must succeed on a DC 11 Strength saving throw or be knocked prone.\n"
    )
    notes = NotesGame(tmp_path, f"## Marsh\nTwo bog hounds bay.\n\n{block}")
    notes.play(notes.monsters()[0].command)
    hound = notes.cast["Bog Hound 2"]
    assert (hound.hp, hound.traits["ac"], hound.weapons["bite"].bonus) == (22, 13, 4)
    assert "prone" in hound.weapons["bite"].then


@pytest.mark.parametrize(
    "text",
    ["one goblin boss", "2 goblin shamans", "1 goblin chief", "the **goblin** king", "2 goblins jefes"],
)
def test_a_monster_with_a_rank_is_only_listed(tmp_path, text):
    assert found(NotesGame(tmp_path, text)) == [("Goblin", None, False)]


def test_a_swarm_is_listed_by_its_whole_name(tmp_path):
    assert found(NotesGame(tmp_path, "Under it is a swarm of rats.")) == [("Swarm of Rats", None, False)]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("3 wolves shadow the party, led by an ogre.", ("Ogre", 1, True)),
        ("4 goblins and an ogre.", ("Ogre", 1, True)),
        ("4 goblins and a wolf pelt.", ("Wolf", None, False)),
        ("4 goblins sleep. Once they were led by an ogre.", ("Ogre", None, False)),
    ],
)
def test_one_who_leads_or_joins_those_counted_is_counted_too(tmp_path, text, last):
    assert found(NotesGame(tmp_path, text))[-1] == last
