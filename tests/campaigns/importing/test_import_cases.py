"""Whole files of notes, as scripts with the values that they must give."""

import json
import tomllib
from pathlib import Path

import pytest

from tests.rules.test_cases import look_up
from tests.support.calls import turnkeeper
from tests.support.table import play

SAMPLES = Path(__file__).parents[1] / "notebook" / "samples"
CASES = tomllib.loads(Path(__file__).with_name("importing.toml").read_text("utf-8"))


@pytest.mark.parametrize("name", CASES)
def test_case(name, game, imported):
    case = CASES[name] if isinstance(CASES[name], dict) else {"script": CASES[name]}
    for step in case["script"].strip().replace("\n->", "\t").splitlines():
        command, *claims = map(str.strip, step.split("\t"))
        output = ""
        if command.startswith("@ import "):
            file = command.removeprefix("@ import ")
            output = imported(case.get(file) or (SAMPLES / file).read_bytes(), file)
        else:
            play(game, command)
        view = (
            json.loads(turnkeeper("show", game.path, "--json").stdout) | {"output": output} if claims else {}
        )
        for claim in claims:
            keys, has, text = claim.partition(" has ")
            if has:
                assert text in json.dumps(look_up(view, keys.split("/")), ensure_ascii=False), claim
            else:
                keys, _, text = claim.partition(" = ")
                assert look_up(view, keys.split("/")) == json.loads(text), claim
