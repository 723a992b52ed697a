"""The import contract with Textual: its public modules, and never its driver.

import-linter sees another package only as a whole, so this contract is a test.
"""

import ast

import pytest

from tests.support.program import ROOT

SOURCES = sorted((ROOT / "tui/terminal").rglob("*.py"))


def breaches(source):
    nodes = list(ast.walk(ast.parse(source)))
    imported = [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    imported += [
        f"{node.module}.{each.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        for each in node.names
    ]
    found = [
        name for name in imported if name.startswith("textual") and ("._" in name or "driver" in name.lower())
    ]
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)}
    own |= {node.attr for node in attributes if isinstance(node.ctx, ast.Store)} | {"_exit"}
    return found + [
        node.attr
        for node in attributes
        if node.attr[0] == "_" and node.attr[1] != "_" and node.attr not in own
    ]


@pytest.mark.parametrize("file", SOURCES, ids=lambda file: file.name)
def test_only_textuals_public_parts_are_used(file):
    assert not breaches(file.read_text("utf-8"))


@pytest.mark.parametrize(
    "source",
    [
        "from textual._xterm_parser import XTermParser",
        "import textual.drivers.linux_driver",
        "app._driver.write('')",
    ],
)
def test_a_breach_is_found(source):
    assert breaches(source)
