"""The encounter as the GM sees it: everything."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial

from msgspec import Struct

from rules.engine.facts import BEARER, Counter, Fact, Omen, Task
from rules.engine.outlook import Outlook
from rules.engine.step import Harm
from rules.mechanics import RULEBOOK
from rules.mechanics.attrition import down_in, is_up_to_dice, likely_down_in, strongest
from rules.mechanics.clocks import dials
from rules.mechanics.initiative import is_lit_with
from rules.mechanics.rounds import next_up, takes_turns
from rules.model.scene import Scene
from rules.model.state import Campaign, Character
from rules.model.terms import Term
from rules.model.text import fold, split_number
from rules.model.work import Work
from rules.packs.sheet import on_sheet

# One character, or every member of a folded group.
Row = list[Character]


class OnBoard(Struct):
    """One character's facts, and then by the part of the board that shows them."""

    facts: list[Fact]
    tasks: list[Task] = []
    counters: list[Counter] = []
    tagged: list[Fact] = []


class GmView:
    """Of one state of the campaign. Each part is worked out when it is first asked for."""

    def __init__(self, campaign: Campaign, language: str = "en") -> None:
        self.campaign = campaign
        self.scene = Scene(campaign)
        self.outlook = Outlook(self.scene, RULEBOOK, language)
        self.pack = self.outlook.pack
        self.verbs = RULEBOOK.lexicon(self.pack)
        self.clocks = dials(self.scene)
        self._sorted_out: dict[str, OnBoard] = {}

    @cached_property
    def rows(self) -> list[Row]:
        folded: dict[str, Row] = {fold(group): [] for group in self.scene.encounter.folded}
        rows: list[Row] = []
        for character in self.scene.cast.values():
            group, number = split_number(character.name) if folded else ("", None)
            row = folded.get(fold(group), []) if number else []
            row.append(character)
            if len(row) == 1:
                rows.append(row)
        return rows

    @cached_property
    def row_of(self) -> dict[str, int]:
        return {each.id: at for at, row in enumerate(self.rows) for each in row}

    @cached_property
    def is_fight(self) -> bool:
        is_armed = any(each.weapons and each.up and not each.player for each in self.scene.cast.values())
        return is_armed or any(each.targets for each in self.scene.cast.values())

    @cached_property
    def next_up(self) -> Character | None:
        """Only once the spotlight is in use."""
        return next_up(self.scene) if self.scene.encounter.spotlight else None

    def is_lit(self, character: Character) -> bool:
        holder = self.scene.cast.get(self.scene.encounter.spotlight)
        return holder is character or (is_lit_with(holder, character) and takes_turns(self.pack, character))

    def is_next(self, character: Character) -> bool:
        return is_lit_with(self.next_up, character) and takes_turns(self.pack, character)

    def acting(self) -> list[Character]:
        return [each for id in self.scene.encounter.round.acting if self.is_lit(each := self.scene.cast[id])]

    def is_in_a_grip(self, id: str) -> bool:
        """As the victim or as the strangler."""
        return id in self._in_grips

    @cached_property
    def _in_grips(self) -> set[str]:
        victims = [
            (each.id, each.breath.by) for each in self.scene.cast.values() if each.breath and each.breath.by
        ]
        return {id for victim, stranglers in victims for id in (victim, *stranglers)}

    def facts(self, id: str) -> list[Fact]:
        return self._on_board(id).facts

    def _on_board(self, id: str) -> OnBoard:
        if id not in self._sorted_out:
            theirs = self._sorted_out[id] = OnBoard(RULEBOOK.facts(self.outlook, self.scene.cast[id]))
            for each in theirs.facts:
                if isinstance(each, Task):
                    theirs.tasks.append(each)
                elif isinstance(each, Counter):
                    theirs.counters.append(each)
                if each.tag:
                    theirs.tagged.append(each)
        return self._sorted_out[id]

    def tasks(self, id: str) -> list[Task]:
        return self._on_board(id).tasks

    def counters(self, id: str) -> list[Counter]:
        return self._on_board(id).counters

    def tagged(self, id: str) -> list[Fact]:
        return self._on_board(id).tagged

    def harm(self, id: str) -> dict[str, Harm]:
        """By kind, on the coming turn."""
        return strongest(self.pack, self.outlook.harms.get(id, ()))

    def down_in(self, character: Character) -> int | None:
        return down_in(self.outlook, character)

    def likely_down_in(self, character: Character) -> Callable[[], Work[int | None]] | None:
        """If dice have a say in it."""
        is_unsure = character.up and is_up_to_dice(self.outlook, character)
        return partial(likely_down_in, self.outlook, character) if is_unsure else None

    def armour(self, character: Character) -> str:
        """What a blow has to get through or past, as the game has it."""
        if not (health := self.pack.health):
            return ""
        trait = health.armour_trait and on_sheet(self.pack, character, health.armour_trait)
        return str(character.traits[trait] if trait else character.armour or "")

    def next_turn(self) -> Iterator[Omen]:
        return RULEBOOK.expects(self.outlook)

    def command_for(self, fact: Fact, bearer: str) -> str:
        """The start of the line that changes a fact. `bearer` is spelt as WHO."""
        words = (each.spoken(self.outlook.language) if isinstance(each, Term) else each for each in fact.edit)
        return " ".join(
            bearer if each is BEARER else word for each, word in zip(fact.edit, words, strict=True)
        )
