"""Where the SRD's files are fetched from: GitHub, or the mirror that the environment names."""

import os
from urllib.parse import urlsplit

from campaigns.srd_files import SrdFile
from rules.model.messages import Refusal

MIRROR_VARIABLE = "TURNKEEPER_DOWNLOADS"
PUBLIC_BASE = "https://raw.githubusercontent.com"


def base() -> str:
    """Return what every address starts with. A bad mirror is refused, and GitHub never takes its place."""
    value = os.environ.get(MIRROR_VARIABLE, PUBLIC_BASE).strip().rstrip("/")
    if not _is_a_base(value):
        raise Refusal(
            "{variable} must be a plain address, such as https://example.org/srd. Mend it, or unset it.",
            variable=MIRROR_VARIABLE,
        )
    return value


def _is_a_base(value: str) -> bool:
    """Return whether a text is an HTTP or HTTPS address with a host, to which a path can be added."""
    if not (value.isascii() and value.isprintable()) or any(sign in value for sign in " ?#@"):
        return False
    try:
        parts = urlsplit(value)
        host = (parts.hostname or "").encode("idna")  # which refuses an empty or overlong label
        return parts.scheme in ("http", "https") and bool(host) and parts.port != 0
    except ValueError:
        return False


def server() -> str:
    """Return the host and port that would be asked, or the variable's name if it names no mirror."""
    try:
        return urlsplit(base()).netloc
    except Refusal:
        return MIRROR_VARIABLE


def address(file: SrdFile, start: str = PUBLIC_BASE) -> str:
    """Return a file's address on GitHub, or on the mirror whose addresses have this `start`."""
    return f"{start}/{file.owner}/{file.repository}/{file.commit}/{file.path}"
