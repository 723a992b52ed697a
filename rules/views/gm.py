"""The encounter as the GM sees it: everything."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from rules.dice.rolls import Request, RollsNeeded
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import BEARER, Counter, Expectation, Fact, Harm, Task
from rules.engine.gist import full_gist
from rules.engine.step import Offer
from rules.foresight.preview import Preview, preview, rolls_called_for, scene_opened_by, suggested_needs
from rules.language import parser
from rules.language.phrasebook import for_the_screen
from rules.language.tallies import tallies_kept
from rules.language.verb import Command, Context
from rules.language.who import spell_names
from rules.mechanics import RULEBOOK
from rules.mechanics.abilities.defining import ABILITY
from rules.mechanics.clocks import dials
from rules.mechanics.core.cast.summaries import summary
from rules.mechanics.core.damage.attrition import by_kind, down_in, is_up_to_dice, likely_down_in
from rules.mechanics.core.damage.wounds import fate_at_zero
from rules.mechanics.fights.attacking import is_in_fight
from rules.mechanics.fights.weapons import WEAPON
from rules.mechanics.order.initiative import is_lit_with, sharing_turn_with
from rules.mechanics.order.rounds import next_up, takes_turns
from rules.mechanics.timers.following import as_seen_here, gathered
from rules.mechanics.timers.waiting import describe
from rules.model.ended import EndedScenes
from rules.model.house_rules import HouseRules
from rules.model.messages import Message, Refusal
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.scene import Scene
from rules.model.state import Action, Campaign, Character
from rules.model.terms import Term
from rules.model.text import fold, split_number
from rules.model.work import Work
from rules.packs.conditions import can_act
from rules.packs.influence import because, cancelling
from rules.packs.sheet import armour_of, as_changed, on_sheet, ruled, worth
from rules.packs.tracks import tracks_of
from rules.views.elsewhere import Elsewhere, those_elsewhere
from rules.views.moves import Move, moves_of
from rules.views.players import Asked
from rules.views.seat import as_asked
from rules.views.unfinished import progress_of

if TYPE_CHECKING:
    from rules.foresight.assumptions import Assumption
    from rules.foresight.meaning import Meaning

# One character, every member of a folded group, or the dead.
Row = list[Character]


class OnBoard(Struct):
    """One character's facts, and then by the part of the board that shows them."""

    facts: list[Fact]
    tasks: list[Task] = []
    counters: list[Counter] = []
    tagged: list[Fact] = []


class ComingRolls(Struct, frozen=True):
    """The rolls of the next turn. `known` has what is typed ahead, and `owed` the positions of the gaps."""

    requests: list[Request]
    known: list[TableResult | None]
    owed: list[int]


class GmView:
    """One state of the campaign as the GM sees it.

    It is all that their screens read of the rules. Each part is worked out when it is first asked for.
    """

    def __init__(
        self,
        campaign: Campaign,
        language: str = "en",
        *,
        folds_the_dead: bool = True,
        ended: EndedScenes | None = None,
    ) -> None:
        self.campaign = campaign
        self.folds_the_dead = folds_the_dead
        self.ended = ended
        self._scene = Scene(campaign)
        self._analysis = SceneAnalysis(self._scene, RULEBOOK, language, ended)
        self.cast: Mapping[str, Character] = self._scene.cast
        self.actions: Mapping[str, Action] = self._scene.actions
        self.encounter = campaign.encounter
        self.pack = self._analysis.pack
        self.verbs = RULEBOOK.lexicon(self.pack)
        self.clocks = dials(self._scene)
        self._sorted_out: dict[str, OnBoard] = {}

    @cached_property
    def dead(self) -> Row:
        """The NPCs who share the last row, if there are several."""
        dead = [character for character in self.cast.values() if character.dead and not character.player]
        return dead if self.folds_the_dead and len(dead) > 1 else []

    @cached_property
    def rows(self) -> list[Row]:
        """The board's rows: a character or a folded group in each, and the dead last."""
        apart = {character.id for character in self.dead}
        folded: dict[str, Row] = {fold(group): [] for group in self.encounter.folded}
        rows: list[Row] = []
        for character in (character for id, character in self.cast.items() if id not in apart):
            group, number = split_number(character.name) if folded else ("", None)
            row = folded.get(fold(group), []) if number else []
            row.append(character)
            if len(row) == 1:
                rows.append(row)
        return [*rows, self.dead] if self.dead else rows

    @cached_property
    def row_of(self) -> dict[str, int]:
        """The index of each character's row, by id."""
        return {character.id: index for index, row in enumerate(self.rows) for character in row}

    @cached_property
    def elsewhere(self) -> list[Elsewhere]:
        """The players who are in other scenes."""
        return those_elsewhere(self.campaign)

    @cached_property
    def is_fight(self) -> bool:
        """Whether an armed foe is standing, or anyone has a target."""
        is_armed = any(
            (character.weapons or character.abilities)
            and is_in_fight(character)
            and not character.is_on_players_side
            for character in self.cast.values()
        )
        return is_armed or any(character.targets for character in self.cast.values())

    @cached_property
    def is_won(self) -> bool:
        """Whether there were foes, and none is left standing."""
        foes = [character for character in self.cast.values() if not character.is_on_players_side]
        return bool(foes) and not any(map(is_in_fight, foes))

    @cached_property
    def has_come_to_blows(self) -> bool:
        """Whether a fight has an order of play or a target. Armed foes in a tavern have neither."""
        cast = self.cast.values()
        has_order = bool(self.encounter.spotlight) or any(
            character.initiative is not None for character in cast
        )
        return self.is_fight and (has_order or any(character.targets for character in cast))

    @cached_property
    def next_up(self) -> Character | None:
        """Whose turn is next, once the spotlight is in use."""
        return next_up(self._scene) if self.encounter.spotlight else None

    def is_lit(self, character: Character) -> bool:
        """Whether a character has the spotlight, or shares the turn of whoever has."""
        holder = self.cast.get(self.encounter.spotlight)
        return holder is character or (is_lit_with(holder, character) and takes_turns(self.pack, character))

    def is_next(self, character: Character) -> bool:
        """Whether a character has the next turn, alone or shared."""
        return is_lit_with(self.next_up, character) and takes_turns(self.pack, character)

    def acting(self) -> list[Character]:
        """Return those who are taking their turn now."""
        return [self.cast[id] for id in self.encounter.round.acting if self.is_lit(self.cast[id])]

    def usual_attack(self) -> list[Offer]:
        """Return the offer to attack again for those whose turn it is, if they all have a target."""
        fighters = [character for character in self.acting() if self.can_act(character)]
        if not (fighters and all(fighter.targets for fighter in fighters)):
            return []
        targets = list({self.cast[id].name: None for fighter in fighters for id in fighter.targets})
        line = self._analysis.context().line("attack", self.spell(fighters))
        return [Offer(line, Message("attack {who:names}", who=targets))]

    def fighting_with(self, character: Character) -> list[Character]:
        """Return all who share a character's turn."""
        return sharing_turn_with(self._scene, character)

    def moves(self, character: Character) -> list[Move]:
        """Return a character's weapons and abilities, as things to choose from."""
        return moves_of(self._analysis, character)

    def way_past_the_dead(self, who: list[Character], direction: int) -> int | None:
        """Return the place in the order just past their living neighbour, if the folded dead lie between."""
        order, dead = list(self.cast), {character.id for character in self.dead}
        first = min(order.index(member.id) for member in who)
        others = [id for id in order if all(id != member.id for member in who)]
        ahead = others[first:] if direction > 0 else others[:first][::-1]
        skipped = len(list(takewhile(dead.__contains__, ahead)))
        return max(1, first + 1 + direction * (skipped + 1)) if skipped else None

    def has_abilities(self, character: Character) -> bool:
        """Whether a character has abilities of their own, or as a player, from the game."""
        is_given_some = character.player and any(ability.players for ability in self.pack.abilities.values())
        return bool(character.abilities or is_given_some)

    @property
    def has_reactions(self) -> bool:
        """Whether anyone here may have a reaction. It is quick, and says yes when in doubt."""
        is_given = any(rule.timing == "reaction" and rule.players for rule in self.pack.abilities.values())
        return is_given or any(character.abilities for character in self.cast.values())

    def can_act(self, character: Character) -> bool:
        """Whether a character is up and no condition keeps them idle."""
        return can_act(self.pack, character)

    def still_stands(self, offer: Offer) -> bool:
        """Whether an offer still applies: its chooser can act, or the condition that it is about remains."""
        if offer.chooser:
            return offer.chooser in self.cast and self.can_act(self.cast[offer.chooser])
        if not offer.about:
            return True
        bearer = self.cast.get(offer.about[0])
        return bool(bearer and bearer.up and offer.about[1] in bearer.bearing("condition"))

    def is_in_a_grip(self, id: str) -> bool:
        """Whether a character is being strangled, or is strangling someone."""
        return id in self._in_grips

    @cached_property
    def _in_grips(self) -> set[str]:
        """The ids of all stranglers and their victims."""
        victims = [
            (character.id, character.breath.by)
            for character in self.cast.values()
            if character.breath and character.breath.by
        ]
        return {id for victim, stranglers in victims for id in (victim, *stranglers)}

    def facts(self, id: str) -> list[Fact]:
        """Return all that the rules have to say of a character."""
        return self._on_board(id).facts

    def facts_beside_moves(self, id: str) -> list[Fact]:
        """Return a character's facts other than their weapons and abilities."""
        return [fact for fact in self.facts(id) if fact.edit[:1] not in ((WEAPON.term,), (ABILITY.term,))]

    def _on_board(self, id: str) -> OnBoard:
        """Return a character's facts, sorted by the part of the board that shows them."""
        if id not in self._sorted_out:
            theirs = self._sorted_out[id] = OnBoard(RULEBOOK.facts(self._analysis, self.cast[id]))
            for fact in theirs.facts:
                if isinstance(fact, Task):
                    theirs.tasks.append(fact)
                elif isinstance(fact, Counter):
                    theirs.counters.append(fact)
                if fact.tag and (fact.edit[:1] != (WEAPON.term,) or self.has_come_to_blows):
                    theirs.tagged.append(fact)
        return self._sorted_out[id]

    def tasks(self, id: str) -> list[Task]:
        """Return the facts about what a character is working at."""
        return self._on_board(id).tasks

    def counters(self, id: str) -> list[Counter]:
        """Return the facts that the board shows as counters."""
        return self._on_board(id).counters

    def tagged(self, id: str) -> list[Fact]:
        """Return the facts that the board shows as tags.

        Weapons are among them only once it has come to blows.
        """
        return self._on_board(id).tagged

    def harm(self, id: str) -> dict[str, Harm]:
        """Return the harm that a character takes on the coming turn, by kind."""
        return by_kind(self.pack, self._analysis.harms.get(id, ()))

    def down_in(self, character: Character) -> int | None:
        """Return the turns until harm brings a character down, or None if it never will or dice decide."""
        return down_in(self._analysis, character)

    def likely_down_in(self, character: Character) -> Callable[[], Work[int | None]] | None:
        """Return the work that finds when a character most likely goes down, if dice have a say in it."""
        is_unsure = character.up and is_up_to_dice(self._analysis, character)
        return partial(likely_down_in, self._analysis, character) if is_unsure else None

    def armour(self, character: Character) -> str:
        """Return what a blow has to get through or past, as the game has it, or ""."""
        if not (health := self.pack.health):
            return ""
        trait = health.armour_trait and on_sheet(self.pack, character, health.armour_trait)
        return str(
            as_changed(self.pack, character, trait) if trait else armour_of(self.pack, character) or ""
        )

    def plain_traits(self, character: Character) -> list[str]:
        """Return a character's traits other than tracks, which are among their facts instead."""
        tracks = tracks_of(self.pack, character)
        return [trait for trait in character.traits if trait not in tracks]

    def causes_of(self, request: Request) -> list[Message]:
        """Return the words for each thing that changes a roll."""
        causes = [
            because(self.pack, self.cast[cause.who], cause)
            for cause in request.causes
            if cause.who in self.cast and not (request.is_open and cause.dice)
        ]
        return causes + cancelling(self.pack, request)

    def worth(self, character: Character, trait: str) -> str:
        """Return a trait as the sheet shows it, with what conditions make of it."""
        return worth(self.pack, character, trait)

    def fate_at_zero(self, character: Character) -> str:
        """Return what 0 hit points does to a character."""
        return fate_at_zero(self._scene, character)

    def trait_on(self, character: Character, trait: str) -> str | None:
        """Return a trait as a character's sheet spells it, if they have it."""
        return on_sheet(self.pack, character, trait)

    def summary(self, sheet: Character) -> dict[str, Any]:
        """Return a sheet as an event stores it, for putting into words."""
        return summary(self.pack, sheet)

    def house_rule(self, key: str) -> tuple[int | bool | str, bool]:
        """Return a house rule's value, and whether this campaign has changed it."""
        value = ruled(self.pack, self.campaign.rules, key)
        return value, value != ruled(self.pack, HouseRules(), key)

    def progress_of(self, action: Action) -> Message:
        """Return the words for how far an action has got."""
        return progress_of(self._scene, action)

    def timers(self) -> Iterator[tuple[int, Message]]:
        """Yield each timer's number and description."""
        analysis = gathered(self._analysis)
        return ((timer.number, describe(analysis, timer)) for timer in as_seen_here(analysis.scene))

    @property
    def coming_rolls(self) -> ComingRolls:
        """Return the next turn's rolls, with the results that are typed ahead and those still owed."""
        return ComingRolls(self._analysis.requests, self._analysis.known, self._analysis.owed)

    def as_asked(self, request: Request) -> Asked:
        """Return a roll as its player may be told of it."""
        return as_asked(self._analysis, request)

    def next_turn(self) -> Iterator[Expectation]:
        """Yield what the rules expect to happen on the coming turn."""
        return RULEBOOK.expects(self._analysis)

    def assumptions(self) -> "list[Assumption]":
        """Return what the forecast assumes about this scene."""
        from rules.foresight.assumptions import assumptions  # only a forecast pays for the import

        return list(assumptions(self._scene))

    def left_out_of_the_forecast(self) -> dict[str, list[str]]:
        """Return the abilities that the forecast cannot play, by the id of their bearer."""
        from rules.foresight.assumptions import ignored

        return ignored(self._scene)

    def tallies(self) -> dict[str, int]:
        """Return what the whole party counts, such as heat, by the game's names."""
        return tallies_kept(self._scene)

    def forget(self) -> None:
        """Drop what the scene's analysis has cached."""
        self._analysis.forget()

    # For a line that is being typed.

    def context(self) -> Context:
        """Return a context in which lines are read with the screen's rewrites."""
        return replace(self._analysis.context(), phrasebook=for_the_screen(self.pack))

    def understand(self, line: str) -> "Meaning":
        """Return what a typed line means on the screen. Raises `Refusal`."""
        from rules.foresight.meaning import understand  # only a typed line pays for the import

        return understand(self._analysis, line)

    def suggestions(self, line: str, refusal: Refusal) -> list[str]:
        """Return lines that would go through in place of a refused one."""
        return list(self.offers(line, refusal))

    def offers(self, line: str, refusal: Refusal) -> dict[str, list[str]]:
        """Return the suggestions for a refused line, each with the typed words that it leaves out."""
        from rules.foresight.suggestions import suggestions

        return suggestions(self._analysis, line, refusal)

    def steps_in(self, line: str) -> list[str]:
        """Return the lines that a refused one is made of, if it says several things."""
        from rules.foresight.steps import steps_in

        return steps_in(self._analysis, line)

    def still_to_do(self, steps: list[str]) -> list[str]:
        """Return those of a line's later steps that an earlier one has not brought about."""
        from rules.foresight.steps import has_come_about

        return [step for step in steps if not has_come_about(self._analysis, step)]

    def spell(self, who: list[Character]) -> str:
        """Return some characters' names as they are typed for WHO."""
        return spell_names(self._scene, who)

    def preview(self, command: Command) -> Preview:
        """Return what a command would do. Raises `Refusal`."""
        return preview(self._analysis, command)

    def as_a_sentence(self, command: Command) -> Message:
        """Return who does what in a command, in words."""
        return full_gist(command, self.context().scene, is_a_sentence=True)

    def scene_opened_by(self, line: str) -> str:
        """Return the name of the prepared scene that a line would show to the players, or ""."""
        if not any(encounter.preparing for encounter in self.campaign.encounters.values()):
            return ""
        try:
            return scene_opened_by(self._analysis, parser.parse(line, self._analysis.context()))
        except Refusal:
            return ""

    def suggested_needs(self, command: Command) -> Work[list[int]]:
        """Return the work that finds how many successes to suggest for an action that is being started."""
        return suggested_needs(self._analysis, command)

    def rolls_called_for(self, command: Command, answers: Mapping[int, TableResult]) -> RollsNeeded | None:
        """Return the rolls that a command still needs from the table, if any. Raises `Refusal`."""
        return rolls_called_for(self._analysis, command, answers)

    def command_for(self, fact: Fact, bearer: str) -> str:
        """Return the start of the line that changes a fact. `bearer` is spelt as WHO."""
        words = (
            part.spoken(self._analysis.language) if isinstance(part, Term) else part for part in fact.edit
        )
        return " ".join(
            bearer if part is BEARER else word for part, word in zip(fact.edit, words, strict=True)
        )
