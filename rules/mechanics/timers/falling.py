"""Whom `when WHO falls` waits for, and whether they have fallen."""

from collections.abc import Iterable
from typing import Any

from rules.language.params import ACTION
from rules.language.verb import Context
from rules.language.who import Who, members
from rules.language.words import Words
from rules.model import terms
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, Timer
from rules.packs.conditions import has_fled


class WhoFalls(Who):
    """The argument that names whom a `when` waits for. A group stays a group, so newcomers to it count."""

    def starts(self, words: Words, context: Context) -> bool:
        """Return whether names come next and then `falls`, or else nothing more, if they are no action's."""
        rest, trial = words.after(0), Context(context.scene, context.language, context.by_id)
        try:
            self.take(rest, trial)
        except Refusal:  # if a fall is spoken of, the refusal is to be that nobody has this name
            return (
                len(words) > 1
                and bool(words.after(1).spell_out(terms.FALLS_DOWN))
                and not context.scene.actions
            )
        return bool(rest.spell_out(terms.FALLS_DOWN)) if rest else not ACTION.kind.starts(words, trial)

    def take(self, words: Words, context: Context) -> tuple[str, ...]:
        """Take names. No amount can follow them, so a number after a group is always a member's."""
        return super().take(words, replace(context, numbers_name=True))

    def choices(self, context: Context) -> Iterable[str]:
        """Return the names that `Who` offers, if anyone is here."""
        return super().choices(context) if context.scene.cast else ()

    def resolve(self, value: tuple[str, ...], scene: Scene) -> Any:
        """Return the references as they are, or refuse them if they stand for nobody alive."""
        super().resolve(value, scene)
        return value


def fallen(scene: Scene, timer: Timer) -> list[Character]:
    """Return those whom a timer waits for who are down or dead."""
    return [character for character in members(scene, timer.falls) if not character.up]


def have_fallen(scene: Scene, timer: Timer) -> bool:
    """Return whether any whom a timer waits for is down, and none is left standing but those who fled."""
    standing = [character for character in members(scene, timer.falls) if character.up]
    return all(map(has_fled, standing)) and bool(fallen(scene, timer))


def names(scene: Scene, timer: Timer) -> list[str]:
    """Return the names of those whom a timer waits for."""
    return [character.name for character in members(scene, timer.falls)]
