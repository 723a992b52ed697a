"""The words by which a line switches a game's circumstances on or off."""

from collections.abc import Collection
from typing import Literal

from rules.language import parser
from rules.language.kinds import Flag, Nested
from rules.language.new_words import is_known
from rules.language.params import option
from rules.language.references import subjects
from rules.language.spelling import spell
from rules.language.verb import Context, Param, Verb
from rules.language.words import Words
from rules.model.messages import Message, Refusal
from rules.model.pack import CircumstanceRule, Pack, both
from rules.model.records import replace
from rules.model.terms import Term
from rules.model.text import begins, fold
from rules.packs.circumstances import word_of

SWITCH = "switch."  # what begins the keyword of such an argument
Happening = Literal["attack", "damage", "save", "check"]


class SwitchFlag(Flag):
    """The switch of a circumstance. A weapon or a kind of damage that is called the same keeps its name."""

    def gives_way(self, words: Words, context: Context) -> bool:
        """Whether the next words are a kind of damage that is due, or begin the name of a held weapon."""
        names = [param.name for param in context.verb.params] if context.verb else []
        if "kind" in names and "kind" not in context.args:
            return is_known("kind", words.peek().text, context)
        if "weapon" not in names or "weapon" in context.args or len(words) < 2:
            return False
        typed = f"{words.peek().text} {words.peek(1).text}"
        return any(begins(weapon, typed) for subject in subjects(context) for weapon in subject.weapons)


def term_of(pack: Pack, word: str) -> Term:
    """Return a circumstance's name or word as it is typed: with hyphens, or else with its spaces."""
    spellings = pack.term(word).spellings
    joined = [spelling.replace(" ", "-") for spelling in (word, pack.spoken(word, "es"), *spellings)]
    return Term(*joined, *(spelling for spelling in spellings if " " in spelling))


def _bears_on(rule: CircumstanceRule) -> set[Happening]:
    """Return what a circumstance can change."""
    on = rule.on
    changes: dict[Happening, object] = {
        "attack": rule.reach or rule.adds is not None or (on and (on.attack or on.attacked)),
        "damage": rule.resists or rule.survives or (rule.weapon and not rule.reach),
        "save": on and on.save,
        "check": on and on.check,
    }
    return {happening for happening, is_changed in changes.items() if is_changed}


def switch_for(pack: Pack, name: str) -> Param:
    """Return the argument that switches a circumstance."""
    word = word_of(pack, name)
    about = Message("{text:both}", text=both(pack.circumstances[name].about or name))
    param = option(term_of(pack, word), SwitchFlag(), about, keyword=SWITCH + word)
    return replace(param, lower_case=True, exact=True)


def with_params(verb: Verb, params: Collection[Param]) -> Verb:
    """Return a verb with more options. They go before any command inside it, which takes the line's rest."""
    nested = (index for index, param in enumerate(verb.params) if isinstance(param.kind, Nested))
    place = next(nested, len(verb.params))
    return replace(verb, params=(*verb.params[:place], *params, *verb.params[place:]))


def switches_for(pack: Pack, happenings: Collection[Happening]) -> list[Param]:
    """Return an argument for each of a game's circumstances that can change one of these."""
    params = [
        switch_for(pack, name)
        for name, rule in pack.circumstances.items()
        if _bears_on(rule).intersection(happenings)
    ]
    return list({param.name: param for param in params}.values())


def to_repeat(context: Context, line: str) -> str:
    """Return a line as it is to be repeated: without the switches that are given anew each time."""
    pack = context.pack
    passing = {word_of(pack, name) for name, rule in pack.circumstances.items() if rule.anew}
    if not any(
        fold(spelling) in fold(line) for word in passing for spelling in term_of(pack, word).spellings
    ):
        return line
    try:
        command = parser.parse(line, context)
    except Refusal:
        return line
    kept = {
        name: value for name, value in command.args.items() if name not in {SWITCH + word for word in passing}
    }
    return line if kept == command.args else spell(replace(command, args=kept), context)
