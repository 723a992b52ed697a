"""Play through a real OpenSSH server on loopback, with throwaway keys."""

import os
import shlex
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from campaigns import load
from tests.support.program import PROGRAM, until
from tests.support.terminal import Terminal

pytestmark = pytest.mark.slow

SSHD = shutil.which("sshd", path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"]))


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


@pytest.fixture
def ssh(tmp_path):
    if not SSHD or (os.geteuid() == 0 and not Path("/run/sshd").is_dir()):
        (pytest.fail if os.environ.get("TURNKEEPER_REQUIRE_SSH") else pytest.skip)("there is no usable sshd")
    for name in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / name], check=True)
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    (tmp_path / "known").write_text(f"[127.0.0.1]:{port} {(tmp_path / 'host.pub').read_text()}")
    (tmp_path / "sshd_config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {tmp_path}/host\nAuthorizedKeysFile {tmp_path}/user.pub\n"
        "PidFile none\nStrictModes no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n"
    )
    server = subprocess.Popen([SSHD, "-D", "-e", "-f", tmp_path / "sshd_config"], stderr=subprocess.DEVNULL)
    try:
        until(lambda: listening(port), pause_s=0.05)
        options = ["-F", "none", "-o", f"UserKnownHostsFile={tmp_path}/known", "-o", "IdentitiesOnly=yes"]
        yield ["ssh", "-tt", "-p", str(port), "-i", f"{tmp_path}/user", *options, "127.0.0.1"]
    finally:
        server.terminate()
        server.wait()


def test_a_dropped_connection_loses_nothing_and_undo_works_after_reconnecting(ssh, path, tmp_path):
    pid_file, program = tmp_path / "pid", shlex.join([*PROGRAM, "--lang", "en", str(path)])
    login = [*ssh, f"echo $$ > {pid_file}; XDG_CONFIG_HOME={tmp_path} LC_ALL=C.UTF-8 exec {program}"]
    with Terminal(login) as terminal:
        terminal.await_text("Turn 0 ")
        terminal.press("aAna hp 50\rzfs\r   ", "Turn 3 ")
    # Leaving the block killed the client outright.
    until(lambda: not running(pid_file.read_text().strip()), pause_s=0.05)
    with Terminal(login) as terminal:
        terminal.await_text("Turn 3 ")
        terminal.press("uu", "Turn 1 ")
    assert load(path).encounter.characters["Ana"].hp == 40
