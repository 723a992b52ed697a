"""The library's parts, what goes into each, and what each campaign may use of them."""

import errno
import json
import shutil
from codecs import BOM_UTF8
from hashlib import sha256
from pathlib import Path

import pytest

from campaigns import Game, bestiary, create, disk, library_files, srd_files, srd_marks
from campaigns.importing import import_files
from campaigns.importing.into_library import import_to_library, read_for_the_library
from campaigns.library_files import OWN, Bestiary
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.state import Character, new_campaign
from rules.packs.shelf import bundled_text
from tests.support.blocks import HEXER, SPELLS, WYRM
from tests.support.table import play
from tui.words.phrases import say

RELEASED = Path(__file__).with_name("format-2-commands") / "library.json"
MANY = 21


def keep(edition, **hit_points):
    library_files.path().parent.mkdir(parents=True, exist_ok=True)
    sheets = {name: Character(name, name, max_hp=hp, text=(name,)) for name, hp in hit_points.items()}
    library_files.save(Bestiary(templates=sheets), edition)


def usable_in(system, **more):
    return bestiary.for_campaign(replace(new_campaign(), system=system, **more))


def hit_points_in(system, **more):
    return {name: sheet.max_hp for name, sheet in usable_in(system, **more).templates.items()}


def imported(*paths, **options):
    return [say(line) for line in import_to_library(paths, **options)]


def stored():
    return {file.name: file.read_bytes() for file in library_files.path().parent.glob("library*.[jn]*")}


def hexers(count=MANY):
    return "\n".join(HEXER.replace("\n", f" {number}\n", 1) for number in range(count))


@pytest.fixture
def written(tmp_path):
    def write(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


@pytest.fixture
def published(written, monkeypatch):
    """Write a file, and have it count as one of an edition's downloads."""
    editions = {}
    monkeypatch.setattr(srd_files, "edition_of", editions.get)

    def publish(edition, name, text):
        editions[sha256(text.encode()).hexdigest()] = edition
        return written(name, text)

    return publish


@pytest.fixture
def known(written, monkeypatch):
    """Have the hexers count as monsters of the SRD 5.1, and return their sheets."""
    sheets = read_for_the_library(written("known.txt", hexers()))[-1].source.templates
    monkeypatch.setattr(srd_marks, "known_marks", lambda: {"srd51": set(map(srd_marks.mark_of, sheets))})
    return sheets


@pytest.fixture
def game(tmp_path):
    create(tmp_path / "game.toml", replace(new_campaign(), system="srd52"))
    return Game(tmp_path / "game.toml")


def test_a_campaign_has_the_gms_own_first_and_then_its_edition():
    keep("srd51", ogre=59, imp=10)
    assert library_files.has_srd("srd51") and not library_files.has_srd("srd52")
    keep("srd52", ogre=68, imp=21)
    keep(OWN, imp=3)
    assert hit_points_in("srd51") == {"ogre": 59, "imp": 3}
    assert hit_points_in("srd52") == {"ogre": 68, "imp": 3}
    assert hit_points_in("mine", pack=('extends = "srd52"', 'title = "Mine"')) == {"ogre": 68, "imp": 3}
    for edition, ogre in (("srd51", 59), ("srd52", 68)):
        assert hit_points_in("copy", pack=tuple(bundled_text(edition).splitlines()))["ogre"] == ogre
    assert hit_points_in(new_campaign().system) == {}


def test_a_monster_that_only_the_other_edition_has_is_added_openly(game):
    keep("srd51", ogre=59, goblin=7)
    keep("srd52", ogre=68)
    for line in ("add goblin x2", "add goblin x1", "add ogre"):
        said = " ".join(say(event.message) for event in game.play(line)[0].events)
        assert ("is from the SRD 5.1" in said) == ("goblin" in line)


def test_a_campaign_gets_only_the_spells_of_its_own_edition(published, written):
    imported(
        published("srd52", "new.txt", hexers(1)),
        published("srd51", "old.txt", hexers(2)),
        written("mine.txt", HEXER),
    )
    imported(published("srd51", "spells.json", json.dumps(SPELLS)))
    assert "mendflesh" in usable_in("srd51").spells
    assert not usable_in("srd52").spells


def test_a_downloaded_file_is_known_after_an_editor_has_saved_it(published):
    file = published("srd52", "monsters.txt", HEXER)
    file.write_bytes(BOM_UTF8 + HEXER.replace("\n", "\r\n").encode())
    imported(file)
    assert list(library_files.load("srd52").templates) == ["boghexer"] and not library_files.path().exists()


def test_another_copy_fills_the_gaps_in_its_edition_and_the_rest_is_the_gms(known, written):
    keep("srd51", boghexer0=99)
    said = imported(written("copy.md", f"{hexers()}\n{WYRM}"))
    assert "has 21 entries of the SRD 5.1, which go with that edition. New there: 20." in said[0]
    assert said[1] == "Not as in the SRD, so kept as your own: Marsh Wyrm."
    assert list(library_files.load().templates) == ["marshwyrm"]
    assert hit_points_in("srd51")["boghexer0"] == 99


def test_a_few_blocks_of_the_srd_are_the_gms_own(known, written):
    imported(written("few.txt", hexers(3)))
    assert len(library_files.load().templates) == 3 and not library_files.has_srd("srd51")


def test_a_monster_taken_out_of_the_srds_json_is_the_gms_own_and_its_spells_are_the_editions(written):
    imp = {"index": "imp", "name": "Imp", "hit_points": 99, "armor_class": 13, "url": "/api/2014/imp"}
    spells = [spell | {"url": "/api/2014/spell"} for spell in SPELLS]
    imported(written("imp.json", json.dumps([imp])), written("spells.json", json.dumps(spells)))
    assert list(library_files.load().templates) == ["imp"] and not library_files.load().spells
    assert len(library_files.load("srd51").spells) == len(SPELLS)


def test_a_campaign_says_what_it_cannot_keep_and_what_is_of_the_other_edition(written, game):
    prone = {"index": "prone", "name": "Prone", "desc": ["- It crawls."], "url": "/api/2014/conditions/prone"}
    left_out, edition = map(say, import_files(game, [written("conditions.json", json.dumps([prone]))]))
    assert "only the library keeps conditions" in left_out and "is of the SRD 5.1" in edition


def test_a_fix_plays_an_add_again_without_the_damaged_library(game):
    keep("srd52", ogre=68)
    play(game, "add Bob hp=5; add ogre")
    library_files.path("srd52").write_text("{")
    play(game, "fix 2 add Bob hp=6")
    assert [character.hp for character in game.campaign.encounter.characters.values()] == [6, 68]


def test_importing_again_replaces_a_monster_but_not_a_campaigns_copy(written, game):
    imported(written("mine.txt", HEXER))
    game.play("add Bog Hexer")
    said = imported(written("mine.txt", HEXER.replace("33", "44")))
    assert "Replaced in the library: Bog Hexer. Campaigns keep the copies that they took." in said
    assert hit_points_in("srd52") == {"boghexer": 44}
    assert Game(game.path).campaign.templates["Bog Hexer"].max_hp == 33


def test_the_report_counts_an_edition_and_names_all_of_a_few_blocks(published, written):
    said = imported(published("srd52", "all.txt", hexers()))
    assert len(said) < 6 and "monsters: 21" in said[0] and "yourself: 21" in said[1] and "*" in said[1]
    assert any("Bog Hexer: you play" in line and "glow" in line for line in imported(written("a.txt", HEXER)))


@pytest.mark.parametrize("part", [OWN, "srd52", "srd51"])
@pytest.mark.parametrize("damage", [b"{", b'{"format": 9}', b'{"rules": {"\xff": 1}}'])
def test_damage_stops_only_an_add_that_needs_the_part(game, written, part, damage):
    keep(part)
    library_files.path(part).write_bytes(damage)
    for line in ("add Ana player", "add Bob hp=5", "add Imp blank", "template Rat hp=2", "add Rat"):
        game.play(line)
    with pytest.raises(Refusal) as refused:
        game.play("add Goblin")
    said = say(refused.value.message)
    assert library_files.path(part).name in said and (f"download {part}" if part else "move it away") in said
    report = import_files(game, [written("notes.md", "## Gate\n- Guard x2, hp 5\n- Ogre: hidden\n")])
    assert len(game.campaign.encounters) == 2 and library_files.path(part).name in say(report[-1])


def test_a_part_that_comes_first_is_used_although_a_later_one_is_damaged(game):
    keep(OWN, imp=3)
    library_files.path("srd52").write_text("{")
    game.play("add imp")
    assert [character.hp for character in game.campaign.encounter.characters.values()] == [3]


def test_an_edition_is_mended_by_its_files_and_the_gms_own_is_never_written_over(published, written):
    keep(OWN)
    for part in (OWN, "srd52"):
        library_files.path(part).write_text("{")
    assert "was damaged" in imported(published("srd52", "all.txt", HEXER))[0]
    with pytest.raises(Refusal):
        imported(written("mine.md", WYRM))
    assert hit_points_in("srd52") == {"boghexer": 33} and library_files.path().read_text() == "{"


def test_a_full_disk_or_a_cancel_leaves_every_part_as_it_was(published, written, monkeypatch):
    keep(OWN, imp=3)
    before, files = stored(), (published("srd52", "all.txt", HEXER), written("mine.md", WYRM))
    chances = iter(range(len(files)))  # so that it is cancelled at the last moment
    with pytest.raises(StopIteration):
        imported(*files, check_cancelled=lambda: next(chances))
    room = iter([True, False])

    def sync(file):
        if not next(room):
            raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(disk, "_sync", sync)
    with pytest.raises(Refusal) as refused:
        imported(*files)
    assert "the disk is full" in say(refused.value.message) and stored() == before


def test_a_released_library_opens_whole_in_both_editions_and_after_an_import(written):
    keep(OWN)
    shutil.copy(RELEASED, library_files.path())
    held = json.loads(RELEASED.read_bytes())
    assert held["format"] == 1 and held["templates"]
    for _ in range(2):
        for edition in ("srd51", "srd52"):
            usable = usable_in(edition)
            assert usable.templates.keys() >= held["templates"].keys()
            assert usable.spells.keys() == held["spells"].keys()
        imported(written("mine.txt", hexers(1)))


def test_old_copies_of_the_srd_serve_both_editions_until_a_download_has_better(known, published):
    keep(OWN)
    sheets = {f"boghexer{number}": sheet for number, sheet in enumerate(known)}
    sheets["boghexer1"] = replace(sheets["boghexer1"], max_hp=70)
    library_files.save(Bestiary(format=1, templates=sheets))
    assert hit_points_in("srd51") == hit_points_in("srd52") and len(hit_points_in("srd52")) == MANY
    said = imported(published("srd51", "all.txt", hexers(2).replace("33", "44")))
    assert "Your own come first: Bog Hexer 1." in said
    assert [hit_points_in("srd51")[f"boghexer{number}"] for number in range(3)] == [44, 70, 33]
