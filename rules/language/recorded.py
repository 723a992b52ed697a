"""The context in which a line of the history is read."""

from msgspec.structs import asdict

from rules.language.verb import Context


class Recorded(Context):
    """A context for a line that the program spelt. Its names are meant to the letter."""

    def afresh(self, *, numbers_name: bool = False) -> "Recorded":
        """Return a context for reading the whole line again, which is still a recorded one."""
        return Recorded(**asdict(super().afresh(numbers_name=numbers_name)))


def is_literal(context: Context) -> bool:
    """Whether the line is a recorded or a stored one, in which all that was looked up has been spelt out."""
    return context.by_id or isinstance(context, Recorded)
