"""The one way through: a command applied to a campaign."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from rules.dice.generator import DiceSource, Generator
from rules.dice.rolls import Roll, RollsNeeded
from rules.engine import validity
from rules.engine.dice import StepDice, ThrownDice
from rules.engine.opening import is_play
from rules.engine.played import Played, Recalled, Rolled
from rules.engine.replaying import Again, replay
from rules.engine.step import UNCHANGED, Archive, LastStep, Offer, Outside, SpellText, Step, no_spell_text
from rules.language import parser, spelling
from rules.language.verb import Command, Context
from rules.mechanics import RULEBOOK
from rules.model.ended import EndedScenes
from rules.model.events import Event
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.scene import Scene
from rules.model.state import Campaign, Encounter
from rules.model.time import with_turns_counted
from rules.model.whereabouts import without_a_split_that_is_over
from rules.packs.shelf import Finder, find_bundled, pack_of
from rules.views.log import PREPARATION
from rules.views.players import opening


class Applied(Struct, frozen=True):
    """A command's outcome: the new campaign, and what happened."""

    campaign: Campaign
    events: list[Event]
    rolls: list[Roll] = []
    verdict: dict[str, Any] = {}
    then: Command | None = None  # what is left of `next 5` or `until`, each turn being its own step
    archived: dict[str, Encounter] = {}  # ended encounters, by the name of the file that is to hold them
    opening: list[Event] = []  # for the players' log: how the scene stood, or that it is a secret
    revises: bool = False  # it stands in for the last step
    amounts: list[Rolled] = []
    offers: list[Offer] = []
    record: list[Rolled] = []  # of its rolls, for the history
    replayed: list[Played] = []  # the commands of the step that it stands in for, as they have now gone
    recalled: list[Recalled] = []  # the dice that were played again
    is_in_the_replay: bool = False  # as a reaction, which `replayed` holds
    is_afterthought: bool = False  # if it `revises`, undo takes it back by itself

    @property
    def rest(self) -> str:
        """The line that carries out what is left of the command, if anything is."""
        return spelling.spell(self.then, Context(Scene(self.campaign))) if self.then else ""


def parse(campaign: Campaign, line: str, language: str = "en", ended: EndedScenes | None = None) -> Command:
    """Read a line in either language. Raises `Refusal`."""
    from rules.language.search import check_screen_agrees  # the first frame reads no typed line

    context = Context(Scene(campaign), language, verbs=RULEBOOK.lexicon(pack_of(campaign)), ended=ended)
    command = parser.parse(line, context)
    check_screen_agrees(line, command, context)
    return command


def parse_recorded(campaign: Campaign, line: str) -> Command:
    """Read a line of the history as it was meant when it was played. Raises `Refusal`."""
    return parser.parse_recorded(line, Context(Scene(campaign), verbs=RULEBOOK.lexicon(pack_of(campaign))))


def apply(
    campaign: Campaign,
    command: Command,
    *,
    answers: Mapping[int, TableResult] | None = None,
    archive: Archive | None = None,
    language: str = "en",
    dice: DiceSource | None = None,
    find_pack: Finder = find_bundled,
    last_step: LastStep | None = None,
    last_played: Callable[[], list[Played]] = list,
    spell_text: SpellText = no_spell_text,
) -> Applied | Refusal | RollsNeeded:
    """Carry out a command, and return its outcome or what prevents it. Nothing is changed in place.

    `answers` fill the gaps of an earlier `RollsNeeded`, by position. With None, a player is not asked for
    the damage or healing of their own ability. Given other `dice`, the campaign's own
    are neither read nor moved on.
    """

    generator, outside = (
        _generator_of(campaign),
        Outside(archive, find_pack, last_step, last_played, spell_text),
    )
    try:
        step = _begin(campaign, language, ThrownDice(dice or generator, answers), outside)
        step.typed = command
        step.run(command)
        return _complete(step, campaign, generator, command)
    except (Refusal, RollsNeeded) as obstacle:
        return obstacle


def carry_out(campaign: Campaign, change: Callable[[Step], object], language: str = "en") -> Applied:
    """Make a change that is no command, such as an import, as one step. Raises `Refusal`."""
    generator = _generator_of(campaign)
    step = _begin(campaign, language, ThrownDice(generator), Outside())
    change(step)
    return _complete(step, campaign, generator)


def in_language(campaign: Campaign, line: str, language: str) -> str:
    """Return a line of the history as the GM would type it."""
    try:
        return spelling.spell(parse_recorded(campaign, line), Context(Scene(campaign), language))
    except Refusal:
        return line


def check_campaign(campaign: Campaign, before: Campaign) -> None:
    """Check that a campaign is valid after a change that was no step. Raises `Refusal`."""
    validity.check(campaign, RULEBOOK, before)


def as_played(before: Campaign, command: Command, applied: Applied, language: str) -> Played:
    """Return the record of a command that has just been carried out, for the history."""
    line = "" if applied.is_in_the_replay else spelling.spell(command, Context(Scene(before)))
    return Played(line, language, applied.record, applied.amounts)


def play_again(
    before: Campaign,
    played: Played,
    outside: Outside,
    again: Again | None = None,
    answers: Mapping[int, TableResult] | None = None,
    spare: dict[str, tuple[TableResult, ...]] | None = None,
) -> Applied:
    """Replay a recorded command with its dice as they fell. Raises `Refusal` or `RollsNeeded`.

    Any new rolls use up the results that are `spare`.
    """
    generator = _generator_of(before)
    step = _begin(before, played.language, ThrownDice(generator, answers), outside)
    step.dice.spare = spare
    return _complete(step, before, generator, replay(step, played, again))


def _generator_of(campaign: Campaign) -> Generator:
    """Return the campaign's own dice, at the point that they have reached."""
    return Generator(campaign.seed, campaign.position)


def _begin(campaign: Campaign, language: str, dice: StepDice, outside: Outside) -> Step:
    """Return a fresh step on a campaign, under the one rulebook."""
    step = Step(campaign, RULEBOOK, language, dice)
    step.outside = outside
    RULEBOOK.put_in_order(step)
    return step


def _complete(
    step: Step, campaign: Campaign, generator: Generator, command: Command | None = None
) -> Applied:
    """Finish a step: settle what follows from it, count its time, check the result, and pack it up."""
    RULEBOOK.finish(step)
    RULEBOOK.offer(step)
    opened = _open_if_played(step, campaign, command)
    RULEBOOK.put_in_order(step)
    if not step.events:
        step.tell(UNCHANGED)
    after = replace(
        without_a_split_that_is_over(step.snapshot()), position=campaign.position + generator.was_used
    )
    lengths = pack_of(campaign).turn_seconds, step.pack.turn_seconds
    after = with_turns_counted(step.revises or campaign, after, step.new_turns, lengths)
    validity.check(after, RULEBOOK, campaign)
    return Applied(
        after,
        step.events + step.remarks,
        step.shown_rolls or step.rolls,
        step.verdict,
        step.then,
        step.archived,
        opened,
        bool(step.revises),
        step.amounts,
        step.offers,
        step.record,
        step.replayed,
        step.as_recalled,
        step.is_in_the_replay,
        step.is_afterthought,
    )


def _open_if_played(step: Step, before: Campaign, command: Command | None) -> list[Event]:
    """Open the scene to the players if the step was play, and return how their log of it begins."""
    encounter = step.encounter
    if encounter.preparing:
        if not (command and command.verb.opens and is_play(command, Scene(before))):
            return [PREPARATION()]
    elif encounter.opened or not any(event.is_seen_play for event in step.events):
        return []
    step.encounter = replace(encounter, preparing=False, opened=True, unseen_things={})
    # In an older file, an encounter may be past turn 0 and yet not marked as opened.
    return [] if before.encounter.turn else opening(before)
