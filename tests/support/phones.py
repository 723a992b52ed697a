"""The players' page without a browser: plain HTTP to a server on loopback."""

import html
import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from threading import Thread
from urllib.parse import urlencode

from tests.support.calls import turnkeeper
from tests.support.program import PATIENCE_S, until
from tests.support.screen import Screen
from tui.web.addresses import listen

LOOPBACK = "127.0.0.1"


def free_port():
    with socket.create_server((LOOPBACK, 0)) as listener:
        return listener.getsockname()[1]


def paths_of(campaign):
    seats = json.loads(turnkeeper("seats", campaign, "--json").stdout)
    return seats["players"] | {"table": seats["table"]}


def connect(port, request=b""):
    connection = socket.create_connection((LOOPBACK, port), timeout=PATIENCE_S)
    connection.sendall(request)
    return connection


def request_for(path, form=None, language="en"):
    body = urlencode(form or {})
    head = (
        f"{'GET' if form is None else 'POST'} {path} HTTP/1.1\r\nHost: table\r\nAccept-Language: {language}"
    )
    return f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()


def read_until(connection, wanted=None):
    """To the end, if nothing is wanted."""
    received = b""
    while not (wanted and re.search(wanted, received, re.DOTALL)) and (chunk := connection.recv(1 << 16)):
        received += chunk
    return received


class Reply:
    def __init__(self, raw):
        self.raw, self.status = raw, int(raw.split()[1])
        body = re.sub(r"<(style|script)>.*?</\1>", "", raw.decode().partition("\r\n\r\n")[2], flags=re.DOTALL)
        self.text = " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())
        self.token = "".join(re.findall(r'name="asked" value="([^"]*)"', body))


def fetch(port, request):
    with connect(port, request) as connection:
        return Reply(read_until(connection))


class Hosted(Screen):
    """A live screen that serves. It looks for answers while a test waits for a reply."""

    def __init__(self, path, **options):
        super().__init__(path, **options)
        self.serving.start(listen(LOOPBACK, 0))
        self.hosting, self.port = self.serving.hosting, self.serving.hosting.server.port

    def close(self):
        server = self.hosting.server
        server.stop = Thread(target=server.stop).start  # uvicorn takes 0.2 s to end, and no test need wait
        self.serving.stop()
        super().close()

    def path_of(self, seat):
        return f"/{self.hosting.seats.codes.get(seat, seat)}"

    def get(self, seat, language="en"):
        self.poll()
        return fetch(self.port, request_for(self.path_of(seat), None, language))

    def post(self, seat, **form):
        with ThreadPoolExecutor() as pool:
            reply = pool.submit(fetch, self.port, request_for(self.path_of(seat), form))
            until(lambda: self.poll() and reply.done())
        return reply.result()

    def answer(self, seat, result, **more):
        return self.post(seat, asked=self.get(seat).token, result=result, **more)

    def follow(self, seat):
        """The open stream, once its first scene has come."""
        connection = connect(self.port, request_for(f"{self.path_of(seat)}/events"))
        assert b"event: scene" in read_until(connection, rb"event: scene.*\n\n")
        return connection
