"""Fetches files into memory, and checks each one against its size and hash."""

import hashlib
import socket
import ssl
from collections.abc import Callable, Sequence
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from threading import Thread
from time import monotonic
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, OpenerDirector, ProxyHandler, Request, build_opener

from campaigns import disk
from campaigns.downloading import addresses
from campaigns.srd_files import SrdFile
from rules.model.messages import Message, Refusal

# A download has stalled if it takes this long to bring so few bytes.
PATIENCE_S, _LEAST_BYTES = 20.0, 16_000
_BETWEEN_LOOKS_S = 0.05
_CHUNK_BYTES = 65_536
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")

_STALLED = Message("the download has stalled")
_CUT = Message("the connection was cut")


def fetch(files: Sequence[SrdFile], progress: Callable[[int], None]) -> list[bytes]:
    """Return each file's bytes, and meanwhile call `progress` with how many have arrived. Raises `Refusal`.

    A thread does the fetching, so that neither a slow name server nor a trickle can outlast our patience.
    """
    transfer = _Transfer(files, addresses.base())
    thread = Thread(target=transfer.run, daemon=True)
    thread.start()
    marked_bytes, marked_at = 0, monotonic()
    try:
        while thread.is_alive():
            thread.join(_BETWEEN_LOOKS_S)
            progress(transfer.arrived)
            if transfer.arrived - marked_bytes >= _LEAST_BYTES:
                marked_bytes, marked_at = transfer.arrived, monotonic()
            elif thread.is_alive() and monotonic() - marked_at > PATIENCE_S:
                raise _cannot_fetch(transfer.file, _STALLED)
    finally:
        transfer.is_wanted = False
    if len(transfer.contents) < len(files):
        raise _cannot_fetch(transfer.file, transfer.cause)
    return transfer.contents


def _cannot_fetch(file: SrdFile, cause: Message | str) -> Refusal:
    """Return the refusal that says why a file did not arrive."""
    return Refusal(
        "Cannot fetch {file} from {server}: {cause}.", file=file.name, server=addresses.server(), cause=cause
    )


class _Transfer:
    """The fetching of some files in turn, which one thread runs while another watches it."""

    def __init__(self, files: Sequence[SrdFile], base: str) -> None:
        self._files = files
        self._base = base
        self.file = files[0]  # the one that is on its way
        self.arrived = 0  # bytes, of all the files
        self.contents: list[bytes] = []  # of those that have passed their checks
        self.cause: Message | str = _CUT  # why the rest are missing
        self.is_wanted = True

    def run(self) -> None:
        """Fetch the files until one fails, and then note the cause."""
        try:
            opener = _opener(self._base)
            for file in self._files:
                if not self.is_wanted:
                    return
                self.file = file
                request = Request(addresses.address(file, self._base), headers={"User-Agent": "turnkeeper"})
                with opener.open(request, timeout=PATIENCE_S) as response:
                    self.contents.append(self._checked_body(response))
        except Refusal as refusal:
            self.cause = refusal.message
        except HTTPError as error:
            error.close()
            self.cause = _cause_of_status(error.code)
        except (OSError, HTTPException, ValueError) as error:
            self.cause = _cause_of_error(error.reason if isinstance(error, URLError) else error)

    def _checked_body(self, response: HTTPResponse) -> bytes:
        """Return a response's body, if it is the file. At most one byte more than the file's size is read."""
        body, size = bytearray(), self.file.size
        while self.is_wanted and (chunk := response.read1(min(_CHUNK_BYTES, size + 1 - len(body)))):
            body += chunk
            if len(body) > size:
                raise Refusal("what arrived is larger than the expected file")
            self.arrived += len(chunk)
        # `length` is what the server still owes, or None if it never said how much it would send.
        if len(body) < size and response.length != 0:
            raise ConnectionResetError
        if hashlib.sha256(body).hexdigest() != self.file.sha256:
            raise Refusal("what arrived is not the expected file, as its SHA-256 differs")
        return bytes(body)


class _NoRedirects(HTTPRedirectHandler):
    """Follows no redirect, since the GM has been told which server is asked."""

    def redirect_request(self, *ignored: object, **also_ignored: object) -> None:
        """Return no new request, so that the redirect is an `HTTPError`."""


def _opener(base: str) -> OpenerDirector:
    """Return what opens addresses: through the system's proxy, unless the mirror is on this machine."""
    is_local = urlsplit(base).hostname in _THIS_MACHINE
    return build_opener(_NoRedirects, ProxyHandler({} if is_local else None))


def _cause_of_status(status: int) -> Message:
    """Return in words what an HTTP status means for the download."""
    if status == HTTPStatus.NOT_FOUND:
        return Message("the server does not have it (404)")
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return Message("the server has had too many requests (429), so try again later")
    if HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.BAD_REQUEST:
        return Message(
            "the server points to another address ({status}), which is not followed", status=status
        )
    return Message("the server answered with error {status}", status=status)


def _cause_of_error(error: BaseException | str) -> Message | str:
    """Return in words why a connection failed."""
    match error:
        case TimeoutError():
            return _STALLED
        case ConnectionRefusedError():
            return Message("the connection was refused")
        case socket.gaierror():
            return Message("the server's name was not found, so this machine may be offline")
        case ssl.SSLCertVerificationError():
            return Message("the server's certificate is not trusted")
        case ssl.SSLError():
            return Message("the secure connection failed")
        case ConnectionError() | HTTPException():
            return _CUT
        case OSError():
            return disk.cause(error)
    return str(error)
