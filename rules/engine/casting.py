"""Whether the commands that are running belong to a spell."""

from rules.engine.step import Scratch


class Casting(Scratch):
    """What the step knows of the ability whose command is running."""

    lasts = "nesting"
    spell: str = ""  # its name, if it is a spell

    @property
    def is_spell(self) -> bool:
        """Whether the ability is a spell."""
        return bool(self.spell)
