"""The rewrites for a line that has no verb, or has it in another place: `Ana prone`, `2 hours later`."""

from rules.language.action_sentences import ACTION_SENTENCES
from rules.language.attack_sentences import ATTACK_SENTENCES
from rules.language.cast_sentences import CAST_SENTENCES
from rules.language.condition_sentences import CONDITION_SENTENCES
from rules.language.harm_sentences import HARM_SENTENCES
from rules.language.hazard_sentences import HAZARD_SENTENCES
from rules.language.rewrite import Rewrite
from rules.language.roll_sentences import ROLL_SENTENCES
from rules.language.scene_sentences import SCENE_SENTENCES
from rules.language.sheet_sentences import SHEET_SENTENCES
from rules.language.thing_sentences import THING_SENTENCES
from rules.language.thread_sentences import THREAD_SENTENCES
from rules.language.time_sentences import TIME_SENTENCES

# A line's readings are offered in this order, so a subject with looser patterns comes later.
SENTENCES = [
    *ACTION_SENTENCES,
    *THREAD_SENTENCES,
    *HARM_SENTENCES,
    *HAZARD_SENTENCES,
    *SHEET_SENTENCES,
    *TIME_SENTENCES,
    *SCENE_SENTENCES,
    *CAST_SENTENCES,
    *CONDITION_SENTENCES,
    *ATTACK_SENTENCES,
    *ROLL_SENTENCES,
    Rewrite(
        "<who> <amount> [<rest>]", "damage {who} {amount} {rest}", "Ana 4", "damage Ana 4", is_sure=False
    ),
    Rewrite("<who> <amount>", "heal {who} {amount}", "Ana 3", "heal Ana 3", is_sure=False),
    *THING_SENTENCES,
]
