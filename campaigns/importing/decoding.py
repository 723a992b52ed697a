"""Turns a file's bytes into text."""

from math import inf

from charset_normalizer import from_bytes

from rules.model.messages import Refusal


def decode(data: bytes) -> str:
    """Return the text of UTF-8, of UTF-16 with its byte-order mark, or else of Windows-1252."""
    # Only one byte is sampled for odd signs, so validity decides. With more, UTF-8 `✗` can become `âœ—`.
    reading = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=inf,
        preemptive_behaviour=False,
    ).best()
    if reading is None:
        raise Refusal("It is not text. Save the sheet as CSV.")
    return str(reading)
