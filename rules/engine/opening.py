"""Whether a command would show the players a scene that is being prepared."""

from rules.language.verb import Command
from rules.language.who import members
from rules.model.scene import Scene


def is_play(command: Command, scene: Scene) -> bool:
    """Return whether a command counts as play, and so opens a prepared scene to the players.

    What only hidden characters do opens nothing.
    """
    who = members(scene, command.args.get("who", ()))
    return command.verb.opens and not (who and all(character.hidden for character in who))
