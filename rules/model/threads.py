"""Open threads, such as a promise or a question, which the campaign keeps until the GM closes them."""

from rules.model.fields import Record, Tally


class Thread(Record, frozen=True, kw_only=True):
    """One open thread. No other is ever given its number."""

    number: Tally = 0
    text: str
    visible: bool = False
    scene: str = ""  # the id of the prepared encounter that must open before the players see it
    debt: str = ""  # if it is what timers could not pay: whose it is, and of what
    owed: Tally = 0  # and how many that comes to
