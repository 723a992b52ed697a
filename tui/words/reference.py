"""A game's rules in brief, from its pack and with one campaign's numbers."""

import re
from collections.abc import Iterator

from rules.model.house_rules import HouseRules, house_numbers
from rules.model.pack import Pack, Text, both
from tui.words.catalogue import _
from tui.words.phrases import tr

_HOUSE_RULE = re.compile(r"\{(\w+)\}")


def packs_own(text: Text) -> str:
    """Return a pack's text in the display language."""
    return tr("{text:both}", text=both(text))


def rules_in_brief(pack: Pack, rules: HouseRules) -> Iterator[tuple[str, str]]:
    """Yield the heading and text of each note of a pack, with house rules filled in, and its source."""
    numbers = house_numbers(rules)
    for topic, note in pack.notes.items():
        heading = tr("{text:both}", text=pack.both(topic))
        assumed = packs_own(note.assumed)
        text = " ".join(filter(None, (packs_own(note.printed), assumed and f"{_('Assumed:')} {assumed}")))
        yield (
            heading[:1].upper() + heading[1:],
            _HOUSE_RULE.sub(lambda name: str(numbers.get(name[1], name[0])), text),
        )
    if pack.credit:
        yield _("Source"), packs_own(pack.credit)
