"""The translatable messages in the source. As a program, it updates and compiles the Spanish catalogue."""

import ast
import io

from babel.messages import Catalog, mofile, pofile
from jinja2 import Environment, nodes

from tests.support.program import ROOT
from tui.words.catalogue import DOMAIN, LOCALES

SOURCE = LOCALES / "es" / "LC_MESSAGES" / f"{DOMAIN}.po"
COMPILED = SOURCE.with_suffix(".mo")
_MARKERS = ("_", "N_", "tr", "Message", "Refusal", "Incomplete", "Nobody", "Lacking", "Unclear")
# argparse asks gettext for these itself.
_FROM_ARGPARSE = (
    "usage: ",
    "options",
    "positional arguments",
    "show this help message and exit",
    "%(prog)s: error: %(message)s\n",
    "the following arguments are required: %s",
    "unrecognized arguments: %s",
    "invalid choice: %(value)r (choose from %(choices)s)",
    "invalid %(type)s value: %(value)r",
    "argument %(argument_name)s: %(message)s",
    "expected one argument",
)


def _marked(file):
    """Not Babel's extractor, which cannot see into f-strings on Python 3.11."""
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
            name = getattr(node.func, "id", "")
            if name == "ngettext":
                yield node.args[0].value, node.args[1].value
            elif name in _MARKERS:
                yield node.args[0].value


def extracted():
    catalog = Catalog()
    for file in sorted(
        file for package in ("rules", "campaigns", "tui") for file in (ROOT / package).rglob("*.py")
    ):
        for message in _marked(file):
            catalog.add(message)
    for file in sorted((ROOT / "tui" / "web" / "templates").glob("*.html")):
        for call in Environment().parse(file.read_text("utf-8")).find_all(nodes.Call):
            if getattr(call.node, "name", "") in _MARKERS:
                catalog.add(call.args[0].value)
    for message in _FROM_ARGPARSE:
        catalog.add(message)
    return catalog


def translated():
    with SOURCE.open("rb") as file:
        return pofile.read_po(file)


def compiled(catalog):
    mofile.write_mo(buffer := io.BytesIO(), catalog)
    return buffer.getvalue()


if __name__ == "__main__":
    spanish = translated()
    spanish.update(extracted(), no_fuzzy_matching=True, update_creation_date=False)
    for message in spanish:
        message.flags.clear()  # Babel takes `40%)` for a printf field
    with SOURCE.open("wb") as source:
        pofile.write_po(source, spanish, width=110, no_location=True, ignore_obsolete=True, sort_output=True)
    COMPILED.write_bytes(compiled(spanish))
    print(sum(not each.string for each in spanish), "untranslated")
