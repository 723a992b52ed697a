"""A known condition's label, which tells it from others of its kind: `on bless`, `by Bo`, `(spider)`."""

from contextlib import suppress

from msgspec import Struct

from rules.language.durations import length_ahead
from rules.language.names import Span
from rules.language.new_words import is_known
from rules.language.numbers import looks_like_amount
from rules.language.params import SAVE
from rules.language.saves import SavingTrait
from rules.language.verb import Context
from rules.language.who import Who, members, spell_names
from rules.language.words import Word, Words, in_quotes, quote
from rules.model import terms
from rules.model.events import Remark
from rules.model.messages import N_, Incomplete, Refusal, unclear
from rules.model.pack import Pack
from rules.model.terms import Term
from rules.model.text import check_name, find, is_slip_for, split_number
from rules.packs.conditions import concentration_of
from rules.packs.influence import turns_on_its_keeper

ONLY_A_LABEL = Remark(
    "only-a-label", N_('"{label}" is only a label. To end it with {who}\'s concentration, add `{option}`.')
)
GIVES_AWAY = Remark("label-gives-away", N_('{who} is hidden, but the players will see "{label}".'))

_BY = Term("by", "por")
_LEADS = Term("on", "en", *_BY.spellings)


class Labelled(Struct, frozen=True):
    """A condition and its label. It has that condition's rules, and all the words are its name."""

    condition: str
    label: str

    def __str__(self) -> str:
        return f"{self.condition} {self.label}"

    def spelt(self, pack: Pack) -> str:
        """Return it as it is typed so as to mean the same in any scene: with the label in quotes."""
        is_bare = is_a_rules_condition(self.condition, pack) and " " not in self.condition
        return f"{quote(self.condition) if is_bare else in_quotes(self.condition)} {in_quotes(self.label)}"


def is_a_rules_condition(name: str, pack: Pack) -> bool:
    """Whether a name is that of one of the game's conditions, or of one that every game knows."""
    is_everyday = find(name, (*terms.EVERYDAY_CONDITIONS, *terms.CONCENTRATING.spellings))
    return bool(is_everyday) or pack.english(name) in pack.main_conditions


def is_known_condition(name: str, context: Context) -> bool:
    """Whether a name is that of a condition which can take a label. A pack's effect cannot."""
    pack = context.pack
    is_met = is_known("condition", name, context) and pack.english(name) not in pack.effects
    return is_met or is_a_rules_condition(name, pack)


def is_a_lead(word: str) -> bool:
    """Whether a label may begin with this word."""
    return _LEADS.matches(word)


def labelled(condition: str, label: str, pack: Pack) -> str | Labelled:
    """Return a condition with a label. `harm (leg)` stays a plain name, which the pack knows."""
    name = check_name(f"{condition} {label}")
    return name if pack.kind_of(name) else Labelled(condition, check_name(label))


def in_brackets(label: str) -> str:
    """Return a label as it is kept when it follows a level: in brackets, unless it has a lead of its own."""
    return label if is_a_label(label) else f"({label})"


def is_a_label(text: str) -> bool:
    """Whether a text is in brackets, or is `on`, `by` or the like and then something more."""
    first, *others = text.split()
    return (text.startswith("(") and text.endswith(")")) or (is_a_lead(first) and bool(others))


def read_label(name: str, span: Span, context: Context) -> str | Labelled:
    """Return a name that was typed without quotes as a known condition and its label, or else as it is.

    Refuses one of the rules' conditions with other words beside it, unless the whole is a known name.
    """
    pack, words = context.pack, name.replace("(", " (").split()
    if len(words) == 1 or pack.english(name) in (*pack.conditions, *pack.effects):
        return name
    is_met = is_known("condition", name, context)
    splits = [(" ".join(words[:count]), " ".join(words[count:])) for count in range(1, len(words))]
    for condition, rest in splits:
        if is_a_label(rest) and is_known_condition(condition, context):
            if " " not in name:  # histories hold `poisoned(spider)` with no quotes, and it had no rules
                raise unclear(span.as_line(in_quotes(name)), span.as_line(f"{condition} {rest}"))
            if not is_met:
                check_label(condition, rest, span, context)
            return _with_its_keeper(condition, rest, context)
    for condition, rest in reversed(splits):
        if is_a_rules_condition(condition, pack) and (not is_met or _is_borne_with_a_label(name, context)):
            is_unfinished = rest in ("up", "down") or _without_a_loose_end(rest) != rest
            if is_unfinished and not SavingTrait().fits(Word(rest, 0), context):  # as `con` does
                raise Refusal("Not all of that fits. `help` lists the commands.")  # `harm drops to 1`
            raise unclear(
                span.as_line(in_quotes(name)), span.as_line(_likely_meant(condition, rest, context))
            )
    for word in words[1:]:
        if word.islower() and is_a_rules_condition(word, pack) and not is_met:  # as in `very dazed`
            raise unclear(span.as_line(in_quotes(name)), span.as_line(word))
    return name


def _without_a_loose_end(label: str) -> str:
    """Return a label without the small words at its end. One with a capital stays, as in `by vitamin A`."""
    words = label.split()
    while words and words[-1].islower() and terms.SMALL_WORDS.matches(words[-1]):
        words.pop()
    return " ".join(words)


def _likely_meant(condition: str, rest: str, context: Context) -> str:
    """Return what to offer for a condition and some other words: a save, the condition alone, or a label."""
    if SavingTrait().fits(Word(rest, 0), context):
        return f"{condition} {SAVE.term.spoken(context.language)}={quote(rest)}"
    if is_a_rules_condition(rest, context.pack):
        return condition
    return f"{condition} ({rest.strip('()')})"


def _is_borne_with_a_label(name: str, context: Context) -> bool:
    """Whether someone here has a labelled condition of this whole name."""
    borne = (status for character in context.scene.cast.values() for status in character.statuses)
    return bool(find(name, (status.name for status in borne if status.counts_as)))


def check_label(condition: str, label: str, span: Span, context: Context) -> None:
    """Refuse a label that holds a number, an end or a second condition, trails off, or misspells a name."""
    inner, as_typed = label.strip("()"), span.as_line(f"{condition} {in_quotes(label)}")
    words = Words(inner)
    if not words:
        raise Refusal("A name needs at least one letter.")
    for count in range(len(words)):
        rest = words.after(count)
        is_a_member = count > 0 and _is_a_members_number(words.peek(count - 1).raw, rest, context)
        if (looks_like_amount(rest.peek()) or length_ahead(rest)) and not is_a_member:
            before = inner[: words.peek(count).start].strip(" ,")
            is_said_of_it = not before or _is_a_key(before, context)
            meant = inner if is_said_of_it else f"{in_brackets(before)} {rest.line}"
            raise unclear(as_typed, span.as_line(f"{condition} {meant}"))
        word, is_a_second = rest.peek().raw, count > 0 and terms.AND.matches(words.peek(count - 1).raw)
        says_when_it_ends = word.islower() and terms.match(word, (terms.TURNS, terms.ROUNDS, SAVE.term))
        if says_when_it_ends or (is_a_second and is_a_rules_condition(word, context.pack)):
            raise unclear(as_typed, span.as_line(condition))
    if (agent := _agent_in(label)) and _named_by(agent, context):
        return
    if (finished := _without_a_loose_end(label)) != label:
        raise unclear(as_typed, span.as_line(f"{condition} {finished}".strip()))
    if agent:
        lead = label.removesuffix(agent)
        if near := [span.as_line(f"{condition} {lead}{name}") for name in _slips_for(agent, context)]:
            raise unclear(as_typed, *near)


def _is_a_key(text: str, context: Context) -> bool:
    """Whether a text begins with the key of one of the verb's options, as `dc` and `save wis` do."""
    return bool(context.verb and context.verb.option(text.split()[0]))


def with_its_end(name: str, words: Words, context: Context) -> str:
    """Return a name with the next words, if they close its bracket or are a number as in `by goblin 2`."""
    while f" {name}".count(" (") > name.count(")"):
        if not words:
            raise Incomplete('The bracket in "{name}" is never closed.', name=name)
        name = check_name(f"{name} {words.pop().raw}")
    *before, group = name.split()
    is_led = bool(before) and terms.SMALL_WORDS.matches(before[-1])
    if words and is_led and _is_a_members_number(group, words, context):
        return check_name(f"{name} {words.pop().raw}")
    return name


def _is_a_members_number(group: str, words: Words, context: Context) -> bool:
    """Whether the next word is the number of a member of a group, as in `goblin 2`, and begins no length."""
    number = words.peek().raw.rstrip(")")
    if not number.isdecimal() or length_ahead(words):
        return False
    return Who().surely_starts(Words(group.lstrip("(") + number), context)


def _agent_in(label: str) -> str:
    """Return whom or what a label blames, as `dragon` in `by the dragon`, or "" if it is no such label."""
    lead, *words = label.split()
    if len(words) > 1 and terms.DEFINITE_ARTICLE.matches(words[0]):
        words = words[1:]
    return " ".join(words) if _BY.matches(lead) else ""


def _named_by(agent: str, context: Context) -> tuple[str, ...]:
    """Return whom a text names, if it holds nothing but names."""
    with suppress(Refusal):  # as for `vines`
        return Who().read_whole(agent, context)
    return ()


def _slips_for(agent: str, context: Context) -> list[str]:
    """Return the names of those here, and of their groups, that a text is one letter from."""
    names = [character.name for character in context.scene.cast.values()]
    groups = [split_number(name)[0] for name in names]
    parts = [part for group in groups for part in group.split()]
    for candidates in (groups, parts, names):
        if near := [name for name in dict.fromkeys(candidates) if is_slip_for(agent, name)]:
            return near
    return []


def _with_its_keeper(condition: str, label: str, context: Context) -> str | Labelled:
    """Return a condition with its label, or set `by` instead in a game where it matters who grapples.

    Any other label ties the condition to nobody. One that blames someone who is concentrating or hidden
    draws a remark.
    """
    agent = _agent_in(label)
    named = _named_by(agent, context) if agent else ()
    if named and turns_on_its_keeper(context.pack.condition(condition)):
        context.args["by"] = named
        return condition
    for keeper in members(context.scene, named):
        if keeper.hidden:
            context.remarks.append(GIVES_AWAY(label=label, who=keeper.name))
        if concentration_of(context.pack, keeper):
            option = f"{_BY.spoken(context.language)}={spell_names(context.scene, [keeper])}"
            context.remarks.append(ONLY_A_LABEL(label=label, who=keeper.name, option=option))
    return labelled(condition, label, context.pack)
