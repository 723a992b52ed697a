"""Whether the commands that are running belong to a spell."""

from rules.engine.step import Scratch


class Casting(Scratch):
    """What the step knows of the ability whose command is running."""

    lasts = "nesting"
    is_spell: bool = False
