"""What a campaign file holds."""

from msgspec import Struct

from rules.model.messages import Message
from rules.model.state import Campaign

FORMAT = 3  # the one that is written. Raise it whenever a release changes what a file can hold


class Document(Struct, frozen=True):
    """A campaign as it is saved.

    The `id` and `step` tie the file to its history. They are not part of the game, so undo leaves them.
    """

    campaign: Campaign
    id: str = ""
    step: int = 0
    repairs: tuple[Message, ...] = ()  # notices of the repairs that it needed to open
