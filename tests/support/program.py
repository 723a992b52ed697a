"""The program as a user calls it."""

import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROGRAM = [str(Path(sys.executable).with_name("turnkeeper"))]
PATIENCE_S = 300  # only ever to end a test that hangs, so that a busy machine fails none


def turnkeeper(*arguments, stdin="", **options):
    given = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(
        [*PROGRAM, *map(str, arguments)], input=given, capture_output=True, timeout=PATIENCE_S, **options
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


def until(holds, pause_s=0.002):
    deadline = time.monotonic() + PATIENCE_S
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(pause_s)
