from campaigns import files
from campaigns.game import Game
from campaigns.notebook.copies import as_section, copy_of, original_of
from campaigns.notebook.text import Section
from rules.model.records import replace
from rules.model.state import new_campaign

HALL = Section("keep.md", 3, 2, "Hall", "## Hall\n\nTwo guards.")


def test_a_copy_reads_as_its_section():
    assert as_section(copy_of(HALL)) == HALL


def test_a_copy_of_odd_text_is_saved_and_opens_whole(tmp_path):
    copy = copy_of(replace(HALL, source="## Hall\r\n\r\n\t- a\x1b[2J\r\n" + "word " * 900))
    game = Game(files.create_in(tmp_path, new_campaign("Keep")))

    def keep_it(step):
        step.encounter = replace(step.encounter, section=copy)

    game.change(keep_it)
    assert files.load(game.path).encounter.section == copy
    assert " ".join(copy.text).count("word") == 900


def test_the_original_is_found_after_it_has_moved_and_among_namesakes():
    moved, other = replace(HALL, line=40), replace(HALL, source="## Hall\n\nEmpty.")
    elsewhere = replace(HALL, file="inn.md")
    assert original_of(copy_of(HALL), [elsewhere, other, moved]) == moved
    assert original_of(copy_of(HALL), [elsewhere]) is None
