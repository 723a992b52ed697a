"""The argument that names who is given something: some characters, or a template and its copies."""

from collections.abc import Iterable

from msgspec import Struct

from rules.language.directory import Directory
from rules.language.params import WHO
from rules.language.verb import Context, Kind, Pointer
from rules.language.who import Who, members
from rules.language.words import Words, quote
from rules.model import limits
from rules.model.messages import N_
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character
from rules.model.text import fold


class Bearers(Struct, frozen=True):
    """Those who are given a weapon or an ability: references to characters, and the id of any template."""

    who: tuple[str, ...]
    template: str = ""


class WhoOrTemplate(Kind):
    """WHO, or a template, whose name means its numbered copies too.

    Someone of exactly that name comes first.
    """

    _who = Who(dead_too=True)

    def take(self, words: Words, context: Context) -> Bearers:
        """Take the words that name characters or a template, and return whichever they name, or both."""
        templates = {fold(template.name): template for template in context.scene.campaign.templates.values()}
        typed = [word.text for word in words.ahead(limits.NAME_WORDS)]
        count = next(
            (length for length in range(len(typed), 0, -1) if fold("".join(typed[:length])) in templates), 0
        )
        name, directory = " ".join(typed[:count]), Directory(context.scene)
        if not count or directory.knows(name):
            return Bearers(self._who.take(words, context))
        template, left = templates[fold(name)].id, len(words)
        goes_on = any(directory.is_spelt_by(typed[:length]) for length in range(count + 1, len(typed) + 1))
        if directory.is_group(name) or goes_on:
            who = self._who.take(words, context)
            return Bearers(who, template if left - len(words) == count else "")
        for _ in range(count):
            words.pop()
        return Bearers((), template)

    def choices(self, context: Context) -> Iterable[str]:
        """Return the words that WHO offers, and then the name of each template."""
        return [
            *self._who.choices(context),
            *(quote(template.name) for template in context.scene.campaign.templates.values()),
        ]

    def spell(self, value: Bearers, context: Context) -> str:
        """Return the template's name if there is a template, or else the characters as they are typed."""
        if value.template:
            return quote(context.scene.campaign.templates[value.template].name)
        return self._who.spell(value.who, context)

    def resolve(self, value: Bearers, scene: Scene) -> tuple[list[Character], Character | None]:
        """Return the characters that the value names, and its template or None."""
        return self._who.resolve(value.who, scene) if value.who else [], scene.campaign.templates.get(
            value.template
        )

    def repointed(self, value: Bearers, pointer: Pointer) -> Bearers:
        """Return the value with its template, or else its characters, replaced as the pointer says."""
        if value.template:  # it is spelt by the template's name alone
            return Bearers((), pointer.id("templates", value.template))
        return Bearers(self._who.repointed(value.who, pointer))


BEARERS = replace(WHO, kind=WhoOrTemplate(), ask=N_("who, or a template"), keyword="bearers")


def first_bearer(context: Context) -> Character | None:
    """Return the first character or template to whom the line gives something, if it is such a line."""
    if not (bearers := context.args.get(BEARERS.name)):
        return None
    return next(
        iter(members(context.scene, bearers.who)), context.scene.campaign.templates.get(bearers.template)
    )
