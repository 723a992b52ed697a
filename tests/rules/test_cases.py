"""The rule text's worked examples and the settled edge cases, as scripts with the values they must give."""

import json
import tomllib
from pathlib import Path

import pytest

from rules import Refusal
from tui.plain.run import carry_out
from tui.words.phrases import say

CASES = {
    name: script
    for file in sorted(Path(__file__).with_name("cases").glob("*.toml"))
    for name, script in tomllib.loads(file.read_text("utf-8")).items()
}


def look_up(value, keys):
    if not keys:
        return value
    if keys[0] == "*":
        return [look_up(each, keys[1:]) for each in value]
    return look_up(value[keys[0]], keys[1:]) if keys[0] in value else "<absent>"


def _has_floats(value):
    return any(isinstance(each, float) for each in (value.values() if isinstance(value, dict) else [value]))


@pytest.mark.parametrize("name", CASES)
def test_case(name, game, capsys):
    for step in CASES[name].strip().replace("\n->", "\t").splitlines():
        command, *claims = map(str.strip, step.split("\t"))
        if claims and claims[0].startswith("refused"):
            before = game.store.path.read_bytes()
            with pytest.raises(Refusal) as caught:
                carry_out(game, command, as_json=True, interactive=False)
            assert claims[0].removeprefix("refused").strip() in say(caught.value.message)
            assert game.store.path.read_bytes() == before
            return
        carry_out(game, command, as_json=True, interactive=False)
        view = json.loads(capsys.readouterr().out)
        for claim in claims:
            if " = " not in claim:
                keys, _, span = claim.rpartition(" in ")
                low, high = map(float, span.split(".."))
                assert low <= look_up(view, keys.split("/")) <= high, f"after `{command}`: {keys}"
                continue
            keys, _, text = claim.partition(" = ")
            wanted = json.loads(text)
            wanted = pytest.approx(wanted, abs=1e-6) if _has_floats(wanted) else wanted
            assert look_up(view, keys.split("/")) == wanted, f"after `{command}`: {keys}"
