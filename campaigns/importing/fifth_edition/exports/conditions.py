"""Reads the SRD's conditions, in the JSON of the 5e-bits database."""

from typing import Any

from campaigns.importing.fifth_edition.exports.open_data import entries_in
from campaigns.importing.fifth_edition.passages import parted, passage_of
from campaigns.importing.loose_json import text_at, texts_at
from campaigns.library_files import Passage
from rules.model.messages import Refusal


def conditions_in(document: Any) -> list[Any]:
    """Return a document's entries if they are conditions, or else none. Only their address tells."""
    entries = entries_in(document)
    return entries if any("/conditions/" in text_at(entry, "url") for entry in entries) else []


def condition_of(entry: Any) -> Passage:
    """Return the whole text of one entry."""
    if not (paragraphs := texts_at(entry, "desc")):
        raise Refusal("It has no text.")
    return passage_of(text_at(entry, "name"), parted(paragraphs))
