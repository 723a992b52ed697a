"""What follows a hit only for some targets, which is offered and never applied unasked."""

from textwrap import shorten

from rules.engine.step import Offer, Step
from rules.engine.stored import StoredCommand
from rules.language.spelling import spell
from rules.language.verb import Command
from rules.mechanics.fights.planning import PlannedBlow
from rules.model import terms
from rules.model.messages import Refusal
from rules.model.records import replace

# In letters. The footer leaves out what does not fit, and the weapon's text above it has the whole proviso.
_LONGEST_LABEL, _SHORTEST_PROVISO = 62, 20


def _aimed(command: Command, names: dict[str, str]) -> Command:
    """Return a command with ids in place of `them` and `self`. Inside it, `them` has a meaning of its own."""
    args: dict[str, object] = {}
    for name, value in command.args.items():
        if isinstance(value, Command):
            args[name] = _aimed(value, {terms.SELF.en: names[terms.SELF.en]})
        elif isinstance(value, tuple) and len(value) == 1 and value[0] in names:
            args[name] = (names[value[0]],)
        else:
            args[name] = value
    return replace(command, args=args)


def offer_what_may_follow(step: Step, planned: PlannedBlow) -> None:
    """Offer the command that a weapon has for some of those whom it hits, with its proviso in words."""
    if not (planned.offers and step.dice.has_table) or step.cast[planned.target].dead:
        return
    context, proviso = step.context(), planned.offers
    try:
        command = StoredCommand.of_weapon(proviso.do).bound(context)
    except Refusal:  # the weapon's text still says what follows
        return
    line = spell(_aimed(command, {terms.THEM.en: planned.target, terms.SELF.en: planned.by}), context)
    name, what = (
        step.cast[planned.target].name,
        command.args.get("name") or command.verb.term.spoken(step.language),
    )
    what = step.pack.in_language(what, step.language)
    when = shorten(proviso.when, max(_SHORTEST_PROVISO, _LONGEST_LABEL - len(name + what)), placeholder="…")
    offer = Offer(line, label=f"{name}, {what}? {when}")
    if offer not in step.offers:
        step.offers.append(offer)
