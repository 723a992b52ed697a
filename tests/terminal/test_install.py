"""Installed outside the checkout, every demo opens and the players' page is served."""

import re
import subprocess
import sys

import pytest

from campaigns.files import DEMOS
from tests.support.phones import LOOPBACK, fetch, free_port, request_for
from tests.support.program import ROOT
from tests.support.terminal import Terminal


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_program_plays_and_serves(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True)
        (package,) = tmp_path.glob("*.whl")
    subprocess.run([sys.executable, "-m", "venv", "env"], check=True)
    subprocess.run(["env/bin/pip", "install", "-q", package], check=True)
    for language, turn in (("en", "Turn"), ("es", "Turno")):
        with Terminal([str(tmp_path / "env/bin/turnkeeper"), "demo", "--lang", language]) as terminal:
            terminal.await_text(f"{turn} 1 ")
            assert "Nixmahr" in terminal.text
            terminal.press(" ", f"{turn} 2 ")
    for demo in DEMOS:
        port = free_port()
        with Terminal(["env/bin/turnkeeper", "demo", demo, "--serve", f"{LOOPBACK}:{port}"]) as terminal:
            terminal.await_text("0 online")
            terminal.press("P", "http://")
            page = fetch(port, request_for(re.search(f"{port}(/\\w+)", terminal.text)[1]))
            assert (page.status, "The scene" in page.text) == (200, True)
