"""Plays commands against the rules alone, with no file."""

import pytest

from rules import Refusal, RollsNeeded, apply, new_campaign, parse, report
from rules.engine.analysis import SceneAnalysis
from rules.mechanics import RULEBOOK
from rules.model.scene import Scene
from tui.words.phrases import say

DIVERS = "add Ana fortitude=3 strength=5; add Guard hp=10 strength=5; place Well airless"


class Table:
    def __init__(self, script="", seed=1, campaign=None):
        self.campaign = campaign or new_campaign("Test", seed)
        self.ended = {}
        self.events, self.rolls, self.verdict = [], [], {}
        self.play(script)

    def play(self, script):
        for line in filter(None, map(str.strip, script.replace(";", "\n").splitlines())):
            self.play_line(line)
        return self

    def play_line(self, line):
        command = parse(self.campaign, line)
        self.events, self.rolls = [], []
        while command:
            outcome = apply(self.campaign, command, archive=self._archived)
            if isinstance(outcome, Exception):
                raise outcome
            self.campaign, self.verdict, command = outcome.campaign, outcome.verdict, outcome.then
            self.events += outcome.events
            self.rolls += outcome.rolls
            self.ended |= outcome.archived

    def _archived(self, ended):
        if ended.file not in self.ended:
            raise Refusal("It is not there.")
        return self.ended[ended.file]

    def attempt(self, line):
        """Whether it was carried out. Either way, it can be put into words."""
        try:
            self.play_line(line)
        except Refusal as refusal:
            assert say(refusal.message)
            return False
        except RollsNeeded:
            return False
        assert self.said
        return True

    def refusal(self, line):
        with pytest.raises(Refusal) as caught:
            self.play_line(line)
        return say(caught.value.message)

    @property
    def scene(self):
        return Scene(self.campaign)

    @property
    def analysis(self):
        return SceneAnalysis(self.scene, RULEBOOK)

    @property
    def said(self):
        return " ".join(say(each.message) for each in self.events)

    @property
    def report(self):
        return report(self.campaign)

    @property
    def names(self):
        return list(self.report["characters"])

    def __getitem__(self, name):
        whole = self.report
        return whole["characters"].get(name) or whole["actions"][name]


def play(game, script):
    for line in filter(None, map(str.strip, script.replace(";", "\n").splitlines())):
        game.play(line)
    return game


def refusal_of(call, *arguments):
    with pytest.raises(Refusal) as caught:
        call(*arguments)
    return say(caught.value.message)
