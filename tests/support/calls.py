"""The program's calls, made in the test's own process, which is far quicker than `program.py`."""

import io
import sys
from subprocess import CompletedProcess
from unittest import mock

from tui import cli
from tui.words.catalogue import language, use_language


def turnkeeper(*arguments, stdin=""):
    """Carry out a call that prints, and return its exit status and output as `subprocess.run` does."""
    arguments, spoken = list(map(str, arguments)), language()
    given, out, errors = (io.TextIOWrapper(io.BytesIO(held), "utf-8") for held in (stdin.encode(), b"", b""))
    with mock.patch.multiple(sys, stdin=given, stdout=out, stderr=errors):
        try:
            status = cli.main(arguments)
        except SystemExit as ended:  # as argparse does
            status = ended.code
        finally:
            use_language(spoken)
    out.seek(0)
    errors.seek(0)
    return CompletedProcess(arguments, status, out.read(), errors.read())
