"""Whole evenings, written and labelled by a model before it had read the manual.

A file is named for its game. Each row holds what the screen is to do with a line, the line, and the
commands that were meant.
"""

import json
from pathlib import Path

import pytest

from rules import Refusal, RollsNeeded
from rules.model.records import replace
from rules.views.gm import GmView
from tests.support.nonsense import check_nonsense_is_not_carried_out
from tests.support.sweeps import sampled
from tests.support.table import Table

EVENINGS = sorted(Path(__file__).with_name("evenings").glob("*.tsv"))


def after(campaign, script):
    """The table after some commands, for which the program rolls the players' dice."""
    table = Table(campaign=campaign)
    for line in script.split(";"):
        party = {id: replace(sheet, dice="auto") for id, sheet in table.campaign.party.items()}
        table.campaign = replace(table.campaign, party=party)
        table.play_line(line.strip())
    return table


def outcome(campaign, script):
    try:
        table = after(campaign, script)
    except (Refusal, RollsNeeded):
        return None
    return json.loads(json.dumps(table.report).lower()), len(table.rolls)


def rows_of(path):
    """Each row, with the campaign as the commands of the earlier ones have left it."""
    campaign = Table(f"system {path.stem.partition('-')[0]}", seed=2).campaign
    for row in path.read_text("utf-8").splitlines():
        expected, typed, meant = (*row.split("\t"), "")[:3]
        yield campaign, expected, typed, meant
        campaign = after(campaign, meant).campaign if meant else campaign


@pytest.mark.parametrize("path", sampled(EVENINGS, one_in=4), ids=lambda path: path.stem)
def test_each_line_is_done_as_it_was_meant_or_offered_or_refused(path):
    for campaign, expected, typed, meant in rows_of(path):
        view = GmView(campaign)
        try:
            result, lines = "done", [view.understand(typed).line]
        except Refusal as refusal:
            result, lines = "offered", view.suggestions(typed, refusal)
        assert result == ("done" if expected == "done" else "offered"), typed
        if expected != "refused":
            assert outcome(campaign, meant) in [outcome(campaign, line) for line in lines], typed


@pytest.mark.slow
@pytest.mark.parametrize("path", EVENINGS, ids=lambda path: path.stem)
def test_no_line_is_carried_out_with_nonsense_in_it(path):
    for campaign, _, typed, _ in rows_of(path):
        check_nonsense_is_not_carried_out(campaign, typed)
