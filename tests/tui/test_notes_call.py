"""`turnkeeper notes`, and a folder given to `turnkeeper import`."""

import json

from campaigns import load
from tests.support.calls import turnkeeper


def test_a_folder_is_only_remembered_and_its_sections_are_printed(path, tmp_path):
    (tmp_path / "vault").mkdir()
    (tmp_path / "vault/crypt.md").write_text("# Crypt\n\n## Hall\n- Rat: hp 3\n\nTreasure: 40 gp\n")
    before = load(path)
    assert "Files of notes at vault: 1." in turnkeeper("import", path, tmp_path / "vault").stdout
    assert (load(path).notebooks, load(path).encounters) == (("vault",), before.encounters)

    saved = path.read_bytes()
    crypt, hall = json.loads(turnkeeper("notes", path, "--json").stdout)["sections"]
    assert crypt == {"file": "vault/crypt.md", "line": 1, "title": "Crypt", "offers": []}
    (loot,) = (offer for offer in hall["offers"] if offer["kind"] == "loot")
    assert (loot["line"], loot["text"], loot["amount"], loot["thing"]) == (6, "40 gp", 40, "gp")
    assert f"  6: 40 gp\n      {loot['command']}\n" in turnkeeper("notes", path).stdout
    assert path.read_bytes() == saved

    assert "forgotten" in turnkeeper("import", path, tmp_path / "vault", "--forget").stdout
    assert "There are no notes." in turnkeeper("notes", path).stdout


def test_a_path_is_printed_without_being_remembered_and_a_missing_one_is_refused(path, tmp_path):
    (tmp_path / "inn.txt").write_text("Warm.")
    assert turnkeeper("notes", path, tmp_path / "inn.txt").stdout == "inn.txt:1: inn\n"
    assert not load(path).notebooks
    refused = turnkeeper("notes", path, tmp_path / "gone")
    assert (refused.returncode, refused.stderr) == (1, "The notes at gone are missing.\n")
