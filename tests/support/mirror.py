"""A mirror of the SRD on loopback, with small files of our own, which can fail in many ways.

Run as a module, it is the screen's worker or the program itself, with these files in place of the real ones.
"""

import hashlib
import json
import sys
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from campaigns import srd_files
from campaigns.srd_files import SrdFile


def _monster(name, hit_points):
    return f"""## {name}

*Small humanoid, neutral evil*

**Armor Class** 15
**Hit Points** {hit_points} (2d6)
**Speed** 30 ft.

| STR | DEX | CON | INT | WIS | CHA |
|---|---|---|---|---|---|
| 8 (-1) | 14 (+2) | 10 (+0) | 10 (+0) | 8 (-1) | 8 (-1) |

**Challenge** 1/4 (50 XP)

### Actions

***Cleaver.*** *Melee Weapon Attack:* +4 to hit, reach 5 ft., one target. *Hit:* 5 (1d6 + 2) slashing damage.
""".encode()


_SPELL = {"index": "spark", "name": "Spark", "level": 0, "desc": ["A spark."], "casting_time": "1 action"}
CONTENTS = {
    "srd51": {"old/monsters.md": _monster("Goblin", 7), "old/spells.json": json.dumps([_SPELL]).encode()},
    "srd52": {"monsters.md": _monster("Goblin Warrior", 10), "animals.md": _monster("Cave Ape", 9)},
}
SMALL_EDITIONS = {
    name: srd_files.EDITIONS[name]._replace(
        files=tuple(
            SrdFile("owner", "books", "c0ffee", path, hashlib.sha256(content).hexdigest(), len(content))
            for path, content in files.items()
        )
    )
    for name, files in CONTENTS.items()
}
_BY_PATH = {
    f"/owner/books/c0ffee/{path}": content for files in CONTENTS.values() for path, content in files.items()
}


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *ignored):
        pass

    def do_GET(self):
        self.server.asked.append(self.path)
        fault = self.server.fault if len(self.server.asked) == 2 else None  # so one file has arrived
        with suppress(ConnectionError):
            self._answer(_BY_PATH[self.path], fault)

    def _answer(self, body, fault):
        if fault == "stall":
            self.server.released.wait()
        if fault == "trickle":
            self.wfile.write(b"HTTP/1.0 200 OK\r\nSlow: ")
            while not self.server.released.wait(0.01):
                self.wfile.write(b"z")
        if fault == "hang up":
            return
        self.send_response(fault if isinstance(fault, int) else 200)
        self.send_header("Location", self.path)
        if fault != "endless":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write({"cut": body[:20], "wrong": body.swapcase()}.get(fault, body))
        while fault == "endless":
            self.wfile.write(body)


@contextmanager
def serving(monkeypatch):
    """Its `fault` strikes the second request, and a stall lasts until it is `released`."""
    from tui.live.core import download_process

    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.asked, server.fault, server.released = [], None, Event()
        server.name = f"127.0.0.1:{server.server_port}"
        monkeypatch.setenv("TURNKEEPER_DOWNLOADS", f"http://{server.name}/")
        monkeypatch.setattr(download_process, "WORKER", [sys.executable, "-m", __name__])
        for name, edition in SMALL_EDITIONS.items():
            monkeypatch.setitem(srd_files.EDITIONS, name, edition)
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.released.set()
            server.shutdown()


if __name__ == "__main__":
    srd_files.EDITIONS.update(SMALL_EDITIONS)
    if sys.argv[1] == "download":
        from tui.cli import main

        sys.exit(main())
    from tui.live.core.download_process import work_for_parent

    work_for_parent()
