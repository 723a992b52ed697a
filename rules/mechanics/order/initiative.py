"""The order of the list, the spotlight that passes along it, and folded groups."""

from collections.abc import Collection, Container, Iterable
from functools import partial
from typing import Any

from rules.dice.amounts import Amount, Arithmetic, Flat
from rules.dice.bonus_dice import with_bonus_dice
from rules.dice.checks import Check, dice_given
from rules.dice.purposes import PurposeKind
from rules.dice.rolls import Cause, Request
from rules.engine.analysis import SceneAnalysis
from rules.engine.mechanic import Mechanic, Section
from rules.engine.rolling import make_rolls, remark_if_missing
from rules.engine.step import CHANGE, Step
from rules.language.kinds import Either
from rules.language.numbers import Changeable, Number, Shift
from rules.language.params import ANYONE, WHO, flag
from rules.language.verb import Context, Key, Param, Shortcut, Verb
from rules.language.who import Who, name_of, only, spell_names
from rules.mechanics.order.score_words import MoreScores, Score
from rules.model import limits
from rules.model.events import EventKind, Remark, Tone
from rules.model.house_rules import house_numbers
from rules.model.invalid import check_known
from rules.model.messages import N_, Message, Refusal
from rules.model.pack import Moment, Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Character, Encounter, Round
from rules.model.terms import ALL, NONE, Term
from rules.model.text import fold, split_number
from rules.packs.bonus_dice import dice_causes, dice_of
from rules.packs.influence import BONUS, causes_from, with_causes
from rules.packs.requests import plain_check
from rules.packs.sheet import is_percentage, on_sheet, points_of

INITIATIVE = PurposeKind("initiative")

RANKED = EventKind("initiative", N_("{who}: initiative {value}."))
RANKED_TOGETHER = EventKind(
    "initiative-shared", N_("{who:names}: initiative {value}, with one turn for all.")
)
TO_ASK = EventKind("initiative-asked", N_("The table rolls: {who:names}."), Tone.QUIET)
TO_ROLL = EventKind("initiative-to-roll", N_("Initiative is rolled for {who:names}."), Tone.QUIET)
DELAYS = EventKind("delays", N_("Waiting, with their turn still to come: {who:names}."), Tone.QUIET)
UNRANKED = EventKind("initiative-cleared", N_("Initiative is cleared: {who:names}."), Tone.QUIET)
FIGHT_OVER = EventKind(
    "fight-over", N_("The fight is over, and initiative is cleared. The scene goes on."), Tone.QUIET
)
REORDERED = EventKind("reordered", N_("Moved to row {row}: {who:names}."), Tone.QUIET)
LIT = EventKind("spotlight", N_("It is {who}'s turn."), Tone.QUIET)
UNLIT = EventKind("spotlight-off", N_("It is nobody's turn."), Tone.QUIET)
FOLDED = EventKind("folded", N_("{group} is folded into one row."), Tone.QUIET)
UNFOLDED = EventKind("unfolded", N_("{group} is unfolded."), Tone.QUIET)
PASSED_ON = Remark("spotlight-passed", N_("Now it is {who}'s turn."))

NEXT, PREVIOUS = Term("next", "siguiente"), Term("previous", "anterior")
ASK = Term("ask", "pedir")
UP, DOWN = Term("up", "arriba"), Term("down", "abajo")


def _usual_points(pack: Pack, character: Character) -> int:
    """Return a character's points in the pack's trait for initiative, or 0 if they have none that counts."""
    trait = pack.initiative.trait
    has_it = on_sheet(pack, character, trait) and (
        pack.traits.percent or not is_percentage(pack, character, trait)
    )
    return points_of(pack, character, trait) if has_it else 0


def _dice_and_bonus(step: Step, character: Character) -> tuple[Amount, int, tuple[Cause, ...]]:
    """Return the dice for a character's initiative, the bonus from their conditions, and the causes."""
    pack, rule = step.pack, step.pack.initiative
    causes = tuple(causes_from(pack, step.rules, character, "initiative", rule.trait))
    names = {**house_numbers(step.rules), **with_causes(pack, {}, causes)}
    bonus = sum(cause.amount for cause in causes if cause.what == BONUS)
    causes += tuple(dice_causes(pack, step.rules, character, "initiative"))
    return dice_given(rule.dice, rule.dice_if, names), bonus, causes


def _initiative_request(step: Step, character: Character) -> Request:
    """Return the request for a character's roll of initiative at the table."""
    dice, bonus, causes = _dice_and_bonus(step, character)
    check = plain_check(str(dice), step.rules, _usual_points(step.pack, character) + bonus)
    if bonus_dice := dice_of(causes):
        check = Check(check.rule, check.names, bonus_dice)
    return Request(character.id, "", "initiative", check, INITIATIVE(), Message("initiative"), causes=causes)


def _roll_score(step: Step, character: Character, score: Amount | None) -> int:
    """Roll a character's initiative: the typed score, or the game's dice and trait if there is none.

    A score of traits without dice is added to the game's dice.
    """
    pack = step.pack
    dice, bonus, causes = _dice_and_bonus(step, character)
    dice = with_bonus_dice(dice, dice_of(causes))
    if score is None:
        points = _usual_points(pack, character) + bonus
        score = Arithmetic(dice, "+", Flat(points)) if points else dice
    elif score.traits and not score.dice:
        score = Arithmetic(dice, "+", score)
    for trait in score.traits:
        remark_if_missing(step, character, trait)
    score = score.with_traits(partial(points_of, pack, character)).checked()
    return step.total(score, INITIATIVE(character.id), announce=False, signed=pack.traits.signed)


def _ask_the_table(step: Step, who: list[Character]) -> dict[str, int]:
    """Ask at once for the initiative of all those who roll at the table, and return it by id."""
    requests = [_initiative_request(step, character) for character in who if character.rolls_at_table]
    if requests and step.dice.is_rehearsal:
        step.tell(TO_ASK, who=[step.cast[request.who] for request in requests])
    return {roll.request.who: roll.result for roll in make_rolls(step, requests)} if requests else {}


def _groups_sharing_a_turn(step: Step, who: list[Character]) -> list[list[Character]]:
    """Split characters into the groups that share one initiative.

    A group that is named whole stays together. Anyone named without the rest of theirs leaves it.
    """
    named = {character.id for character in who}
    groups: dict[int | str, list[Character]] = {}
    left_out = {
        character.initiative_group
        for character in step.cast.values()
        if character.id not in named and not character.dead
    }
    for character in who:
        stays = character.initiative_group and character.initiative_group not in left_out
        groups.setdefault(character.initiative_group if stays else character.id, []).append(character)
    return list(groups.values())


def _take_turn_together(step: Step, ids: list[str]) -> None:
    """If one of these characters has the turn, give it also to the rest who have not had theirs."""
    so_far = step.encounter.round
    if any(id in so_far.acting for id in ids):
        joining = (id for id in ids if id not in (*so_far.acting, *so_far.acted))
        step.encounter = replace(step.encounter, round=replace(so_far, acting=(*so_far.acting, *joining)))


def _is_fighting_in_order(scene: Scene, pack: Pack) -> bool:
    """Return whether someone living has initiative, in a game that plays its fights by that order."""
    return pack.initiative.own_turns and any(
        character.initiative is not None and not character.dead for character in scene.cast.values()
    )


def _clear_initiative(step: Step, who: list[Character]) -> None:
    """Take characters' initiative away. If that ends a fight, it is nobody's turn, and no round is begun.

    If it is taken from everyone, nobody has a target any longer.
    """
    was_fighting = _is_fighting_in_order(step, step.pack)
    ranked = [character for character in who if character.initiative is not None]
    for character in ranked:
        step.put(replace(character, initiative=None, initiative_group=0))
    is_for_all = {id for id, one in step.cast.items() if not one.dead} <= {character.id for character in who}
    aiming = [character for character in step.cast.values() if character.targets and is_for_all]
    for character in aiming:
        step.put(replace(character, targets=()))
    if aiming or (was_fighting and not _is_fighting_in_order(step, step.pack)):
        for fallen in [character for character in step.cast.values() if character.initiative is not None]:
            step.put(replace(fallen, initiative=None, initiative_group=0))
        step.encounter = replace(step.encounter, spotlight="", seen_spotlight="", round=Round())
        step.tell(FIGHT_OVER)
    elif ranked:
        step.tell(UNRANKED, who=[step.cast[character.id] for character in ranked])


def initiative(
    step: Step,
    who: list[Character],
    score: Amount | Term | None = None,
    ask: bool = False,
    shared: bool | None = None,
    others: Iterable[tuple[list[Character], int]] = (),
) -> None:
    """Run `initiative`: set, roll or clear characters' initiative, and sort the list by it.

    With `ask`, those who roll at the table are asked. With `shared`, they all get one roll and one turn.
    `others` are further characters, each with their own number.
    """
    for further, their_score in others:
        initiative(step, further, Flat(their_score))
    if ask and score is not None:
        raise Refusal("Give a score or `ask`, not both.")
    if isinstance(score, Term):
        _clear_initiative(step, who)
        return
    if shared is None:
        groups = _groups_sharing_a_turn(step, who)
    else:
        groups = [who] if shared else [[character] for character in who]
    if step.dice.is_rehearsal and step.dice.has_table and score is None and len(groups) > 1 and not ask:
        step.tell(TO_ROLL, who=who)  # a preview stops at the first die, which would be one character's
        return
    called = _ask_the_table(step, [group[0] for group in groups]) if ask else {}
    for together in groups:
        first = step.cast[together[0].id]
        value = called[first.id] if first.id in called else _roll_score(step, first, score)
        number = first.initiative_group if len(together) > 1 else 0
        if shared:
            number = 1 + max(character.initiative_group for character in step.cast.values())
        ranked = [
            step.put(replace(step.cast[character.id], initiative=value, initiative_group=number))
            for character in together
        ]
        if number:
            step.tell(RANKED_TOGETHER, who=ranked, value=value)
            _take_turn_together(step, [character.id for character in ranked])
        else:
            step.tell(RANKED, who=ranked[0], value=value)
    step.sort_by_initiative()


def order(step: Step, who: list[Character], row: int | Shift | Term) -> None:
    """Run `order`: move characters up, down or to a row of the list."""
    before, moved = list(step.cast), {character.id: character for character in who}
    first = min(before.index(id) for id in moved)
    if isinstance(row, Shift):
        row = first + 1 + step.total(row.by, CHANGE(), signed=True)
    if isinstance(row, int):
        index = max(0, row - 1)
    elif row is DOWN:
        index = first + 1
    else:
        index = max(0, first - 1)
    others = [id for id in before if id not in moved]
    step.cast = {id: step.cast[id] for id in (*others[:index], *moved, *others[index:])}
    if list(step.cast) != before:
        step.tell(REORDERED, who=who, row=min(index, len(others)) + 1)
    if index > first:
        _delay(step, moved, others[first:index])


def _delay(step: Step, moved: Container[str], overtaking: list[str]) -> None:
    """Put off the turn of those acting, if they have moved down past someone who has yet to act."""
    so_far = step.encounter.round
    done = {*so_far.acting, *so_far.acted}
    if so_far.begun and any(id in moved for id in so_far.acting) and not done.issuperset(overtaking):
        step.encounter = replace(step.encounter, round=replace(so_far, acting=()))
        step.tell(DELAYS, who=[step.cast[id] for id in so_far.acting])


def following(scene: Scene, holder: str, direction: int = 1, passing_over: Container[str] = ()) -> str:
    """Return the id of the next living character after `holder`, going round the list, or ""."""
    ids = list(scene.cast)[::direction]
    start = ids.index(holder) + 1 if holder else 0
    return next(
        (id for id in ids[start:] + ids[:start] if not scene.cast[id].dead and id not in passing_over), ""
    )


def _heir(scene: Scene, holder: str, passing_over: Container[str]) -> str:
    """Return the id of whoever gets the spotlight when its holder leaves.

    That is someone who shares the holder's turn, or else the next in the list.
    """
    others = (
        character.id
        for character in sharing_turn_with(scene, scene.cast[holder])
        if character.id not in passing_over
    )
    return next(others, "") or following(scene, holder, passing_over=passing_over)


def sharing_turn_with(scene: Scene, character: Character) -> list[Character]:
    """Return those who share a character's turn, that character included."""
    if not character.initiative_group:
        return [character]
    return [other for other in scene.cast.values() if other.initiative_group == character.initiative_group]


def is_lit_with(holder: Character | None, character: Character) -> bool:
    """Return whether a character is in the spotlight: as its holder, or by sharing the holder's turn."""
    if holder is None:
        return False
    is_same_group = holder.initiative_group != 0 and holder.initiative_group == character.initiative_group
    return holder.id == character.id or is_same_group


def light(scene: Scene, id: str, *, acts: bool = True) -> None:
    """Give the spotlight to this id, or to nobody for "". If `acts`, it is now their turn and their group's.

    While someone hidden has it, the players go on seeing it where it was.
    """
    encounter = scene.encounter
    seen = (encounter.seen_spotlight or encounter.spotlight) if id and scene.cast[id].hidden else ""
    acting = (
        tuple(character.id for character in sharing_turn_with(scene, scene.cast[id])) if id and acts else ()
    )
    so_far = replace(encounter.round, acting=acting)
    scene.encounter = replace(encounter, spotlight=id, seen_spotlight=seen, round=so_far)


def spotlight(step: Step, holder: list[Character] | Term = NEXT) -> None:
    """Run `spotlight`: give it to a character, to the next or previous one, or to nobody."""
    if isinstance(holder, Term):
        id = "" if holder is NONE else following(step, step.encounter.spotlight, 1 if holder is NEXT else -1)
    else:
        id = only(holder).id
    light(step, id, acts=holder is not PREVIOUS)  # a look back costs nobody their turn
    if id:
        step.tell(LIT, who=step.cast[id])
    else:
        step.tell(UNLIT)


def fold_groups(step: Step, who: list[Character]) -> None:
    """Run `fold`: fold each numbered group that these characters are in into one row, or unfold it."""
    groups = {
        fold(group): group for group, number in (split_number(character.name) for character in who) if number
    }
    if not groups:
        raise Refusal("Only numbered copies fold, such as those of `add Guard x4`.")
    folded = {fold(name): name for name in step.encounter.folded}
    for key, group in groups.items():
        if folded.pop(key, None):
            step.tell(UNFOLDED, group=group)
        else:
            folded[key] = group
            step.tell(FOLDED, group=group)
    step.encounter = replace(step.encounter, folded=tuple(folded.values()))


INITIATIVE_KEY = Key("initiative", "v", N_("initiative"), first="initiative")
ORDER = Verb(
    Term("order", "ordenar"),
    N_("Move up, down or to a row of the list."),
    (
        ANYONE,
        Param(
            Term("row", "fila"),
            Either(Changeable(Number(1, limits.CHARACTERS)), UP, DOWN),
            N_("where to"),
            True,
        ),
    ),
    order,
    INITIATIVE_KEY,
    "oo",
)
SPOTLIGHT = Verb(
    Term("spotlight", "foco"),
    N_("Let someone act out of order. It never steps the turn."),
    (Param(WHO.term, Either(Who(), NEXT, PREVIOUS, NONE), N_("who"), keyword="holder"),),
    spotlight,
    INITIATIVE_KEY,
    "sf",
)
FOLD = Verb(
    Term("fold", "plegar"),
    N_("Fold a numbered group into one row, or unfold it."),
    (ANYONE,),
    fold_groups,
    INITIATIVE_KEY,
    "fp",
)

VERBS = (
    Verb(
        Term("initiative", "iniciativa"),
        N_("Type or roll initiative, and sort by it."),
        (
            WHO,
            Param(
                Term("score", "valor"),
                Either(Score(), NONE),
                N_("Enter rolls it; or give a number, dice or a trait"),
            ),
            Param(
                Term("others", "otros"), MoreScores(), N_("more names, each with a number"), only_with="score"
            ),
            flag(ASK, N_("ask the table for theirs")),
            flag(Term("shared", "común", "compartida"), N_("one roll and one turn for them all")),
        ),
        initiative,
        INITIATIVE_KEY,
        "ii",
        owns_numbers=True,
        shortcuts=(
            Shortcut(ALL, "at", names_who=True, help=N_("Roll for everyone.")),
            Shortcut(
                Term("all ask", "todos pedir"),
                "tm",
                names_who=True,
                help=N_("The players roll at the table, and the rest are rolled."),
            ),
        ),
    ),
    ORDER,
    SPOTLIGHT,
    FOLD,
)


class TurnOrder(Mechanic):
    """The verbs for initiative, order, the spotlight and folding, and their checks."""

    section = Section.CAMPAIGN
    verbs = VERBS

    def offer(self, step: Step) -> None:
        """Offer to roll initiative for those who have just joined a fight without it."""
        newcomers = (character for id, character in step.cast.items() if id not in step.encounter.characters)
        unranked = [newcomer for newcomer in newcomers if newcomer.initiative is None and not newcomer.dead]
        if unranked and _is_fighting_in_order(step, step.pack):
            asks = [ASK.spoken(step.language)] if any(one.rolls_at_table for one in unranked) else []
            label = Message("roll initiative for {who:names}", who=[one.name for one in unranked])
            step.offer("initiative", spell_names(step, unranked), *asks, label=label)

    def refresh(self, step: Step, who: Collection[str], moment: Moment) -> None:
        """End the fight if anyone in it has had a rest."""
        has_rested = moment in ("short", "long") and any(step.cast[id].initiative is not None for id in who)
        if has_rested and _is_fighting_in_order(step, step.pack):
            _clear_initiative(step, list(step.cast.values()))

    def on_removal(self, step: Step, leaving: Collection[str]) -> None:
        """Pass the spotlight on from someone who leaves, both the GM's and the one that players see."""
        lit, seen = step.encounter.spotlight, step.encounter.seen_spotlight or step.encounter.spotlight
        if lit in leaving:
            light(step, _heir(step, lit, leaving), acts=bool(step.encounter.round.acting))
            if holder := step.cast.get(step.encounter.spotlight):
                step.remark(PASSED_ON(who=holder.name))
        if seen in leaving and step.encounter.seen_spotlight:
            unseen = {*leaving, *(id for id, character in step.cast.items() if character.hidden)}
            step.encounter = replace(step.encounter, seen_spotlight=_heir(step, seen, unseen))

    def check(self, context: Context, earlier: Encounter | None) -> None:
        """Raise `Invalid` if the spotlight or the turn belongs to someone who is not here."""
        check_known(context.scene.encounter.spotlight, context.scene.cast, ("spotlight",))
        for id in context.scene.encounter.round.acting:
            check_known(id, context.scene.cast, ("round", "acting"))

    def report_character(self, analysis: SceneAnalysis, character: Character) -> dict[str, Any]:
        """Return the JSON key for a character's initiative."""
        return {"initiative": character.initiative}

    def report(self, analysis: SceneAnalysis) -> dict[str, Any]:
        """Return the JSON key for who has the spotlight."""
        return {"spotlight": name_of(analysis.scene, analysis.scene.encounter.spotlight) or None}
