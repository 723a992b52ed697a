"""What a campaign file holds."""

from msgspec import Struct

from campaigns.toml.formats import FIRST_FORMAT
from rules.model.messages import Message
from rules.model.state import Campaign


class Document(Struct, frozen=True):
    """The `id` and `step` tie the file to its history. They are not part of the game, so undo leaves them."""

    campaign: Campaign
    id: str = ""
    step: int = 0
    mends: tuple[Message, ...] = ()  # what had to be changed for it to open
    format: int = FIRST_FORMAT  # it never goes down, as undo can bring back whatever raised it
