"""A misspelt field, in an event or in a change of state, fails these."""

import ast
import subprocess
import sys
from importlib import import_module
from string import Formatter

import pytest

from rules.model.events import EventKind, Remark
from tests.support.program import ROOT

MODULES = {
    ".".join(each.relative_to(ROOT).with_suffix("").parts): each for each in ROOT.glob("rules/**/*.py")
}


def fields_of(kind):
    wordings = (kind.template, kind.without_numbers, kind.brief, kind.crowd)
    return {name for each in wordings for _, name, _, _ in Formatter().parse(each) if name} | set(kind.also)


def kinds_in(node, names):
    """The kinds of event that an expression may stand for."""
    match node:
        case ast.IfExp(body=one, orelse=other):
            return kinds_in(one, names) + kinds_in(other, names)
        case ast.Name(id=name):
            found = names.get(name)
        case ast.Attribute(value=ast.Name(id=owner), attr=name):
            found = getattr(names.get(owner), name, None)
        case _:
            found = None
    return [found] if isinstance(found, EventKind) else []


def mistakes(source, names):
    for call in (each for each in ast.walk(ast.parse(source)) if isinstance(each, ast.Call)):
        if isinstance(call.func, ast.Attribute) and call.func.attr == "tell":
            kinds = kinds_in(call.args[0], names)
        else:
            kinds = [each for each in kinds_in(call.func, names) if isinstance(each, Remark)]
        given = {each.arg for each in call.keywords} - {"faces"}  # which any event may have
        wanted = set().union(*map(fields_of, kinds)) - {"faces"}
        # With `**values`, only the names that are spelt out can be judged.
        wrong = given - wanted - {None} if None in given else given ^ wanted
        if kinds and wrong:
            yield call.lineno, sorted(wrong)


def test_every_event_is_told_with_the_fields_that_it_declares():
    found = {
        name: list(mistakes(file.read_text("utf-8"), vars(import_module(name.removesuffix(".__init__")))))
        for name, file in MODULES.items()
    }
    assert {name: each for name, each in found.items() if each} == {}


@pytest.mark.parametrize(
    ("call", "wrong"),
    [
        ("step.tell(DIED, woh=x)", ["who", "woh"]),
        ("step.tell(RISEN if x else DOWN, who=x, daed=True)", ["daed"]),
        ("BYPASSED(who=x)", ["kind"]),
    ],
)
def test_a_misspelt_or_missing_field_of_an_event_is_found(call, wrong):
    names = vars(import_module("rules.mechanics.core.damage.wounds")) | vars(
        import_module("rules.mechanics.core.damage.dealing")
    )
    assert list(mistakes(call, names)) == [(1, wrong)]


@pytest.mark.slow
def test_mypy_finds_a_misspelt_or_mistyped_change_of_state(tmp_path):
    program = """
from rules.model.records import replace
from rules.model.state import Character

replace(Character(), hp=3)
replace(Character(), daed=True)
replace(Character(), hp="x")
"""
    (tmp_path / "trial.py").write_text(program)
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path, tmp_path / "trial.py"]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert [line.split(":")[1] for line in said.splitlines() if ": error:" in line] == ["6", "7"]
