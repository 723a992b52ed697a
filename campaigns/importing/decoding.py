"""Bytes as text."""

from math import inf

from charset_normalizer import from_bytes

from rules.model.messages import Refusal


def decode(data: bytes) -> str:
    # No reading is dropped for looking odd, and UTF-8 ranks first: it is hardly ever valid by chance.
    readings = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=inf, preemptive_behaviour=False
    )
    if not readings:
        raise Refusal("It is not text. Save the sheet as CSV.")
    return str(min(readings, key=lambda each: "utf_8" not in each.could_be_from_charset))
