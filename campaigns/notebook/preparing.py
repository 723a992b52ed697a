"""Prepares a section of the notes as a secret scene, with the monsters that the GM has ticked."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec import Struct

from campaigns.batch import Batch
from campaigns.game import Game
from campaigns.importing.into_campaign import take_templates
from campaigns.notebook.blocks import blocks_of
from campaigns.notebook.copies import copy_of, storable_lines
from campaigns.notebook.in_scene import added_by, everyone_in, scene_of, those_called, title_of
from campaigns.notebook.offers.characters import Mention
from campaigns.notebook.offers.finding import offers_in
from campaigns.notebook.offers.newcomers import Newcomer, lines_to_add
from campaigns.notebook.offers.surroundings import Surroundings
from campaigns.notebook.principals import principals_among
from campaigns.notebook.text import Block, Section, Span
from rules.engine.step import Step
from rules.language.words import in_quotes
from rules.model.messages import Refusal
from rules.model.records import replace
from rules.model.state import Campaign, Encounter
from rules.model.text import fold, unused


class Foe(Struct, frozen=True, kw_only=True):
    """One row of the list from which a scene is prepared."""

    newcomer: Newcomer
    is_ticked: bool = False
    counts: tuple[str, ...] = ()  # each that the text gives
    is_in_a_table: bool = False


def foes_in(section: Section, surroundings: Surroundings) -> list[Foe]:
    """Return a row for each monster of a section, and for each turn on which more of them arrive.

    Those with a plain count, which the text does not contradict and no table holds, are ticked. One named
    person is a count of one if the section lists them as an enemy or opens with them. If the
    section has been prepared before, the rows are as that scene now has them.
    """
    scene = scene_of(section, surroundings)
    section = _as_its_scene_has_it(section, surroundings)
    blocks = blocks_of(section)
    tables = (offer for offer in offers_in(section, blocks, surroundings) if offer.is_lit)
    rolled_for = {row.block for table in tables for row in table.rows}
    in_tables = rolled_for | {index for index, block in enumerate(blocks) if block.kind == "row"}
    by_name: dict[str, list[Mention]] = {}
    everyone = everyone_in(section, blocks, surroundings)
    principals = {(mention.block, mention.start) for mention in principals_among(everyone, blocks)}
    for mention in everyone:
        if (mention.block, mention.start) in principals:
            mention = replace(mention, newcomer=replace(mention.newcomer, count="1"), is_sure=True)
        by_name.setdefault(fold(mention.newcomer.name), []).append(mention)
    foes = [foe for mentions in by_name.values() for foe in _rows_for(mentions, in_tables)]
    return _as_prepared(foes, scene, surroundings.campaign) if scene and scene.section else foes


def _as_its_scene_has_it(section: Section, surroundings: Surroundings) -> Section:
    """Return a section with the text of the subsections that an import made part of its scene."""
    scene = scene_of(section, surroundings)
    held = {line.strip() for line in scene.section.text} if scene and scene.section else set()
    later = (
        other for other in surroundings.sections if other.file == section.file and other.line > section.line
    )
    inside = takewhile(lambda other: other.level > section.level, later)
    parts = [part.source for part in inside if part.source.partition("\n")[0].strip() in held]
    if not parts:
        return section
    return replace(section, source="\n".join(text.removesuffix("\n") for text in (section.source, *parts)))


def _rows_for(mentions: list[Mention], in_tables: set[int]) -> list[Foe]:
    """Return the rows for all that a section says of one name."""
    outside = [mention for mention in mentions if mention.block not in in_tables]
    counted = [mention for mention in outside or mentions if mention.newcomer.count]
    told = counted or outside or mentions
    turns = list(dict.fromkeys(mention.newcomer.turn for mention in told))
    later = {mention.newcomer.turn for mention in outside} - {0}
    rows = []
    for turn in turns if counted else [max(turns)]:
        alike = [mention for mention in told if mention.newcomer.turn == turn]
        counts = tuple(dict.fromkeys(mention.newcomer.count for mention in alike if mention.newcomer.count))
        is_plain = len(counts) == 1 and all(mention.is_sure and not mention.is_a_range for mention in alike)
        newcomer = replace(alike[0].newcomer, is_hidden=any(mention.newcomer.is_hidden for mention in alike))
        if turns == [0] and len(later) == 1:  # one sentence counts them, and another says when they come
            newcomer = replace(newcomer, turn=min(later))
        rows.append(
            Foe(
                newcomer=newcomer,
                is_ticked=is_plain and bool(outside),
                counts=counts,
                is_in_a_table=not outside,
            )
        )
    return rows


def foes_typed(text: str, section: Section, surroundings: Surroundings) -> list[Foe]:
    """Return ticked rows for what the GM has typed, which is read as the notes are."""
    blocks = [Block("paragraph", 0, (Span(text),))]
    return [
        Foe(newcomer=mention.newcomer, is_ticked=True)
        for mention in everyone_in(section, blocks, surroundings)
    ]


def _as_prepared(foes: list[Foe], scene: Encounter, campaign: Campaign) -> list[Foe]:
    """Return rows that are ticked, counted and timed as a scene has them."""
    rows = []
    for name in dict.fromkeys(foe.newcomer.name for foe in foes):
        alike = [foe for foe in foes if foe.newcomer.name == name]
        here = len(those_called(name, campaign, scene))
        had = {0: str(here)} if here else {}
        had |= {
            timer.turns: count for timer in scene.timers if timer.turns and (count := added_by(timer, name))
        }
        others = [foe for foe in alike if foe.newcomer.turn not in had]
        for turn, count in had.items():
            foe = next((foe for foe in alike if foe.newcomer.turn == turn), None)
            foe = foe or (others.pop(0) if others else alike[0])
            rows.append(replace(foe, newcomer=replace(foe.newcomer, count=count, turn=turn), is_ticked=True))
        # An import reads less than this list does, so nobody has yet decided against those that it left.
        rows += [replace(foe, is_ticked=foe.is_ticked and bool(scene.imported)) for foe in others]
    return rows


def prepare_section(game: Game, section: Section, foes: Sequence[Foe], surroundings: Surroundings) -> str:
    """Prepare a section as a secret scene in one step, go to it, and return its name. Raises `Refusal`.

    If it has been prepared before, that scene is made to agree with the rows, and all else in it stays.
    """
    whole = _as_its_scene_has_it(section, surroundings)
    offers = offers_in(whole, blocks_of(whole), surroundings)
    passages = [" ".join(offer.text.split()) for offer in offers if offer.kind == "passage"]
    aloud = tuple(piece for passage in passages for piece in storable_lines(passage) if piece)

    def keep_the_text(step: Step) -> None:
        """Give the scene its copy of the section, and the passages."""
        read = min(step.encounter.read, len(aloud))
        step.encounter = replace(step.encounter, section=copy_of(whole), aloud=aloud, read=read, imported="")

    with game.batch() as batch:
        campaign = batch.campaign
        earlier = scene_of(section, Surroundings(campaign, surroundings.shelf))
        if earlier and not earlier.is_unplayed:
            raise Refusal("{name} is being played, so it is left as it is.", name=earlier.name)
        taken = {fold(scene.name) for scene in (*campaign.encounters.values(), *campaign.ended.values())}
        name = earlier.name if earlier else unused(title_of(section), taken)
        batch.command(batch.parse(f"prepare {in_quotes(name)}"))
        batch.change(keep_the_text)
        for group in dict.fromkeys(foe.newcomer.name for foe in foes):
            wanted = [foe.newcomer for foe in foes if foe.is_ticked and foe.newcomer.name == group]
            for newcomer in _still_to_add(batch, group, wanted, may_remove=bool(earlier and earlier.section)):
                _add(batch, game, newcomer)
    return name


def _still_to_add(batch: Batch, name: str, wanted: list[Newcomer], *, may_remove: bool) -> list[Newcomer]:
    """Return what the scene lacks of those wanted by one name, once it is rid of any that are too many."""

    def cancel_arrivals(step: Step) -> None:
        """Drop the timers that add them, which are set afresh."""
        step.timers = [timer for timer in step.timers if not (timer.turns and added_by(timer, name))]

    if not (wanted or may_remove):
        return []
    if batch.campaign.encounter.timers:
        batch.change(cancel_arrivals)
    here, lacking = those_called(name, batch.campaign, batch.campaign.encounter), []
    for newcomer in wanted:
        count = newcomer.count or "1"
        if newcomer.turn or not here:
            lacking.append(newcomer)
        elif not count.isdigit():  # the dice have been rolled already
            here = []
        else:
            if int(count) > len(here):
                lacking.append(replace(newcomer, count=str(int(count) - len(here))))
            here = here[int(count) :]
    for character in here:
        batch.command(batch.parse(f"remove {in_quotes(character.name)}"))
    return lacking


def _add(batch: Batch, game: Game, newcomer: Newcomer) -> None:
    """Put a newcomer in the scene, or set the timer that will."""
    model = newcomer.model
    sheet = model.block or model.saved
    if sheet and newcomer.own_name and newcomer.turn:  # a timer can add only by a template's name
        model = replace(
            model, name=newcomer.own_name, saved=None, block=replace(sheet, name=newcomer.own_name)
        )
        newcomer = replace(newcomer, model=replace(model, may_be_someone=True), own_name="")
    if block := model.block:  # stored whole, with the prose that no command could give it
        batch.change(lambda step: list(take_templates(step, block.name, [block])))
    for line in lines_to_add(newcomer, batch.campaign, game.ended):
        batch.command(batch.parse(line))
