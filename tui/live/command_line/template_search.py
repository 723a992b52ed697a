"""Finding a template for `add` by a few letters of any of its words."""

from rules.model.state import Campaign, Character
from rules.model.text import fold
from rules.views.commands import ADD


def templates_meant(campaign: Campaign, typed: str) -> tuple[int, list[Character]]:
    """Return where the name begins in an `add` line, and the templates that it may be, likeliest first."""
    verb, _space, name = typed.lstrip().partition(" ")
    if not (name.strip(' "') and ADD.term.matches(verb)) or name.count('"') > 1:
        return 0, []
    parts, whole = [fold(word) for word in name.replace('"', "").split()], fold(name.replace('"', ""))
    found = [
        template
        for template in campaign.templates.values()
        if parts[0] in fold(template.name)
        and _has_words(template.name, parts, is_last_whole=name.endswith(" "))
    ]
    found.sort(key=lambda template: (not fold(template.name).startswith(whole), len(template.name)))
    is_settled = name.endswith(" ") and found and fold(found[0].name) == whole
    return len(typed) - len(name), [] if is_settled else found


def _has_words(name: str, parts: list[str], *, is_last_whole: bool) -> bool:
    """Return whether each typed part begins a word of a name, or they all run together begin the name.

    With `is_last_whole`, the last part must be a whole word of it.
    """
    words = [fold(word) for word in name.replace("-", " ").replace("(", " ").split()]
    has_all = all(any(word.startswith(part) for word in words) for part in parts)
    return (has_all or fold(name).startswith("".join(parts))) and (not is_last_whole or parts[-1] in words)
