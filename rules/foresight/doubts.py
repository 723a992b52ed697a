"""Reasons to doubt a reading that could be carried out: whom it names, whom it catches, what it coins."""

import re

from rules.language import spelling
from rules.language.deed_words import others_than
from rules.language.new_words import is_known
from rules.language.reading import Reading
from rules.language.slots.table import matches
from rules.language.verb import Command, Context
from rules.language.who import Who, members
from rules.language.words import Words
from rules.model.messages import Unclear
from rules.model.records import replace
from rules.model.terms import ALL, QUALIFYING_WORDS
from rules.packs.abilities import usable_called

SECRECY = re.compile(
    r"\b(?:secretly|privately|secretamente|in (?:secret|private)|en (?:secreto|privado)|a escondidas)\b",
    re.IGNORECASE,
)
# In an ability's command. One that only asks for a save leaves its harm to the GM.
_HARMS = re.compile(r"^(?:damage|attack|hazard|kill|roll them .*\bdc=[0-9]+)\b| (?:save|unless)=")


def check_user_is_spared(command: Command, context: Context) -> None:
    """Refuse a harmful ability that is aimed at `all`, and offer the lists that may be meant."""
    if command.verb.term.en != "use" or ALL.en not in (command.args.get("targets") or ()):
        return
    user, *more = members(context.scene, command.args["who"])
    ability = usable_called(context.pack, user, command.args["name"])
    if more or not ability or not _HARMS.search(ability.rule.do):
        return
    others = others_than(user, context)
    foes = [other for other in others if other.is_on_players_side != user.is_on_players_side]
    lists = dict.fromkeys(tuple(one.id for one in some) for some in (foes, others, [*others, user]) if some)
    aimed = (replace(command, args=command.args | {"targets": ids}) for ids in lists)
    raise Unclear(
        "That would catch {who} too. Do you mean {lines:commands}?",
        who=user.name,
        lines=[spelling.spell(other, context) for other in aimed],
    )


def names_someone_by_chance(line: str, reading: Reading) -> bool:
    """Whether a reading takes a word that has a meaning of its own, such as `no`, for the start of a name."""
    context = reading.context
    lists = (
        line[mention.start : mention.end] for mention in context.mentions if isinstance(mention.kind, Who)
    )
    names = (Words(name) for listed in lists for name in listed.split(","))
    return any(name and Who().starts_only_by_chance(name, context) for name in names)


def coins_a_qualifier(command: Command) -> bool:
    """Whether a new word holds one such as `if` or `secretly`, as in `Ana takes 5 if she fails`."""
    coined = " ".join(new.word for new in command.new_words)
    return any(map(QUALIFYING_WORDS.matches, coined.split())) or bool(SECRECY.search(coined))


def coins_nonsense(command: Command, typed: str, context: Context) -> bool:
    """Whether a sentence would make a condition of `-2`, or a kind of damage of `arrows` or `+1 sword`."""
    is_a_sentence = bool(matches("one", Words(typed), context))
    return any(
        (new.sort == "condition" and not any(map(str.isalpha, new.word)))
        or (new.sort == "kind" and is_a_sentence and is_known("thing", new.word, context))
        or (new.sort == "kind" and re.search(rf"\+[0-9] {re.escape(new.word)}", typed, re.IGNORECASE))
        for new in command.new_words
    )


def coins_rashly(command: Command, context: Context) -> bool:
    """Whether a new word should be asked about, even in a sentence of a form that may coin one.

    That is a thing as a kind of damage, as in `take 3 gp from Ana`. It is also what an NPC is doing, such as
    `lying`, since the players would see that condition.
    """
    for new in command.new_words:
        if new.sort == "kind" and is_known("thing", new.word, context):
            return True
        if new.sort == "condition" and new.word.endswith(("ing", "ndo")):
            return not all(one.player for one in members(context.scene, command.args.get("who", ())))
    return False
