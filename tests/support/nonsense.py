"""What the screen makes of a line, and of that line with nonsense for one of its words."""

from rules import Refusal
from rules.language.kinds import Text, main_kind
from rules.language.sayings import verbs_begun_by, verbs_said_by
from rules.mechanics.rolls.loose_dice import LooseRoll
from rules.views.gm import GmView

# These begin a command too, though they are no verbs.
OPENINGS = ("pc", "pj", "npc", "pnj", "scene", "escena", "new", "nuevo", "nueva")
NONSENSE = ("zorp", "Zorp", "blargs")


def meaning_of(campaign, typed):
    try:
        return GmView(campaign).understand(typed).reading.command()
    except Refusal:
        return None


def free_texts(command):
    """The texts of its notes and reminders, what a roll is for, and the labels of conditions and marks."""
    for inner in command.and_those_inside():
        for param in inner.verb.params:
            value = inner.args.get(param.name)
            if isinstance(value, str) and isinstance(main_kind(param.kind), Text):
                yield value
            elif isinstance(value, LooseRoll):
                yield value.about
        if inner.verb.term.en == "condition" and not command.new_words:
            yield inner.args["name"]
        if inner.verb.term.en == "mark":
            yield inner.args.get("label", "")


def with_each_word_replaced(line):
    words = line.split()
    for index in range(len(words)):
        for nonsense in NONSENSE:
            yield nonsense, " ".join([*words[:index], nonsense, *words[index + 1 :]])


def check_nonsense_is_not_carried_out(campaign, line):
    """Nonsense goes through only as free text, or as a word that a command is seen to coin."""
    context = GmView(campaign).context()
    for nonsense, typed in with_each_word_replaced(line):
        command = meaning_of(campaign, typed)
        if not command or any(nonsense in text for text in free_texts(command)):
            continue
        if command.verb.term.en == "clock" and nonsense in typed.rpartition(":")[0]:
            continue  # a heading is the GM's own name for a clock
        first = typed.split()[0].rstrip(":")
        assert first in OPENINGS or verbs_said_by(first, context) or verbs_begun_by(first, context), typed
        assert any(nonsense.removesuffix("s").lower() in new.word.lower() for new in command.new_words), typed
