"""Adds the marks of copies of the SRD to the list by which the library knows them.

    python -m tests.support.srd_marks EDITION FILE...

A file called `library.json` is taken for a library that a release made of such copies.
"""

import json
import sys
from pathlib import Path
from textwrap import wrap

import msgspec

from campaigns import srd_marks
from campaigns.importing.into_library import read_for_the_library
from campaigns.library_files import Bestiary


def entries_in(file):
    if file.name == "library.json":
        library = msgspec.json.decode(file.read_bytes(), type=Bestiary)
        return [*library.templates.values(), *library.spells.values()]
    sources = [share.source for share in read_for_the_library(file)]
    return [entry for source in sources for entry in (*source.templates, *source.spells)]


def add_marks(edition, files):
    marks = dict(srd_marks.known_marks())
    marks[edition] |= {srd_marks.mark_of(entry) for file in files for entry in entries_in(Path(file))}
    listed = {name: wrap(" ".join(sorted(known)), 100) for name, known in marks.items()}
    Path(srd_marks.__file__).with_suffix(".json").write_text(json.dumps(listed, indent=1) + "\n")


if __name__ == "__main__":
    add_marks(sys.argv[1], sys.argv[2:])
