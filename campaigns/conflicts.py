"""A history that git has tried to merge. Two games cannot be one, so one side is kept."""

import re

from campaigns.folder import Folder
from campaigns.history import last_entry
from rules.model.messages import Message

_BEGINS = b"\n<<<<<<< "
_CONFLICT = rb"(?ms)^<{7} [^\n]*\n(?P<ours>.*?)(?:^\|{7} .*?)?^={7}\n(?P<theirs>.*?)^>{7} [^\n]*\n?"


def resolve(folder: Folder, file_digest: str) -> Message | None:
    """Clear git's conflict markers from the history, and return a notice for the GM, or None if it did not.

    The side that leads to the campaign file is kept, or else ours. A backup holds both.
    """
    if not folder.history.holds(_BEGINS):
        return None
    merged = folder.history.path.read_bytes()
    ours, theirs = (re.sub(_CONFLICT, side, merged).rstrip(b"\n") for side in (rb"\g<ours>", rb"\g<theirs>"))
    if _BEGINS in ours:
        return None
    their_last = last_entry(theirs)
    both = folder.back_up("merge-conflict", merged, "log")
    folder.write(folder.history.path, theirs if their_last and their_last.digest == file_digest else ours)
    folder.history.forget()
    return Message(
        "A merge left a conflict in the history. One branch's steps are kept; both are in {file}", file=both
    )
