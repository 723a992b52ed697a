"""Installed outside the checkout, the demo opens and steps."""

import subprocess
import sys

import pytest

from tests.support.program import ROOT
from tests.support.terminal import Terminal


@pytest.mark.install
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_demo_opens_and_space_steps_it(source, tmp_path, monkeypatch):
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
