"""A tunnel on loopback that misbehaves on request."""

import socket
import socketserver
from contextlib import suppress
from threading import Event, Thread

from tests.support.phones import LOOPBACK, connect, read_until


class Proxy(socketserver.ThreadingTCPServer):
    """Its `mood` is "passes", "buffers" (a reply comes only once it is whole), "hangs", "404" or "200"."""

    daemon_threads = True

    def __init__(self, target):
        super().__init__((LOOPBACK, 0), _Handler)
        self.target, self.port, self.mood = target, self.server_address[1], "passes"
        self.closing = Event()
        Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *raised):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(socketserver.BaseRequestHandler):
    def handle(self):
        proxy = self.server
        with suppress(OSError):
            request = read_until(self.request, rb"\r\n\r\n")
            if proxy.mood == "hangs":
                proxy.closing.wait()
            elif proxy.mood.isdigit():
                self.request.sendall(
                    f"HTTP/1.1 {proxy.mood} Tunnel\r\nContent-Length: 4\r\n\r\nDown".encode()
                )
            else:
                self._pass_on(request)

    def _pass_on(self, request):
        proxy, held = self.server, b""
        with connect(proxy.target, request) as upstream:
            Thread(target=self._send_the_rest, args=(upstream,), daemon=True).start()
            while chunk := upstream.recv(1 << 16):
                held += chunk
                if proxy.mood == "passes":
                    self.request.sendall(held)
                    held = b""
            self.request.sendall(held)

    def _send_the_rest(self, upstream):
        with suppress(OSError):
            while chunk := self.request.recv(1 << 16):
                upstream.sendall(chunk)
            upstream.shutdown(socket.SHUT_RDWR)
