"""The `clear` verb, which ends conditions, lowers their level, or empties a track that fills."""

from collections.abc import Iterable

from rules.dice.amounts import Amount
from rules.engine.step import CHANGE, Step
from rules.language.kinds import Choice
from rules.language.params import WHO, option
from rules.language.references import subjects
from rules.language.remarks import near_miss
from rules.language.verb import Context, Param, Verb
from rules.language.words import Words
from rules.mechanics.core.menus import CHARACTER_KEY
from rules.mechanics.core.statuses import effect_rules
from rules.mechanics.core.statuses.levels import lower
from rules.mechanics.core.statuses.lifecycle import end
from rules.mechanics.core.statuses.naming import ClearedCondition, answers_to, conditions_among, names_among
from rules.mechanics.core.statuses.showing import CLEAR
from rules.mechanics.core.tracks.verbs import AMOUNT, restore_track, tracks_in_use
from rules.model import terms
from rules.model.messages import N_, Refusal
from rules.model.records import replace
from rules.model.state import Character
from rules.model.status import Status
from rules.model.terms import Term
from rules.packs.conditions import level_of
from rules.packs.sheet import spelling_of
from rules.packs.tracks import track_called


def counted_in_turns(character: Character) -> list[Status]:
    """Return a character's statuses that last some turns, or until someone's turn."""
    return [status for status in character.statuses if status.lasts.turns or status.lasts.until]


def clear(
    step: Step, who: list[Character], name: str = "", amount: Amount | Term | None = None, lasting: str = ""
) -> None:
    """Run `clear`: end the named condition or effect, or all of them if there is no name.

    An amount lowers a condition's level instead. If the name is that of a track and of no status, the track
    is emptied. With `lasting`, only the statuses that are counted in turns end.
    """
    pack = step.pack
    is_status = pack.english(name) in pack.effects or any(
        answers_to(pack, condition, name) for condition in conditions_among(who)
    )
    if name and not is_status:
        if with_track := [character for character in who if track_called(pack, character, name)]:
            restore_track(step, with_track, name, amount or terms.ALL, fills=True)
            return
        step.remark(*near_miss(name, names_among(who)))
    if isinstance(amount, Amount):
        _lower_levels(step, who, name, amount)
        return
    for character in who:
        theirs = counted_in_turns(character) if lasting else character.bearing("condition").values()
        character = end(
            step, character, [status for status in theirs if not name or answers_to(pack, status, name)]
        )
        if not lasting:
            effect_rules.clear(step, character, pack.english(name))


def _lower_levels(step: Step, who: list[Character], name: str, amount: Amount) -> None:
    """Lower the named condition by some levels on each character who has it.

    Refuse if it has no levels, or if nobody has it and the command is not a stored one.
    """
    pack = step.pack
    named = [
        (character, condition)
        for character in who
        for condition in character.bearing("condition").values()
        if answers_to(pack, condition, name)
    ]
    if not named and step.depth and pack.condition(name).levels:
        return
    if not (named and all(level_of(pack, condition) for _, condition in named)):
        raise Refusal("A number goes with a track that fills, or a condition that has levels.")
    levels = step.total(amount, CHANGE())
    for character, condition in named:
        lower(step, step.cast[character.id], condition, levels)


def _clearable_names(context: Context) -> Iterable[str]:
    """Return the names of the conditions, effects and filling tracks of whoever the line names."""
    running = (
        context.pack.spoken(name, context.language)
        for character in subjects(context)
        for name in character.bearing("effect")
    )
    return (*names_among(subjects(context)), *running, *tracks_in_use(context, fills=True))


class Cleared(ClearedCondition):
    """The argument of `clear`: the name of a condition, an effect or a track."""

    def take(self, words: Words, context: Context) -> str:
        """Read the name. A track's name is one word, so `all` may follow it."""
        is_all = len(words) == 2 and AMOUNT.kind.fits(words.peek(1), context)
        if is_all and spelling_of(context.pack, words.peek().text, tracks_in_use(context)):
            return words.pop().text
        return super().take(words, context)


LASTING = replace(
    option(Term("lasting", "duran"), Choice(terms.TURNS), N_("only what is counted in turns")),
    exact=True,
    needs_equals=True,
)
CLEAR_VERB = Verb(
    CLEAR,
    N_("End a condition, or all of them; or empty a track that fills."),
    (
        WHO,
        Param(Term("name", "nombre"), Cleared(_clearable_names), N_("which condition, or track")),
        replace(AMOUNT, ask=N_("how much; all unless given")),
        LASTING,
    ),
    clear,
    CHARACTER_KEY,
    "cl",
)
