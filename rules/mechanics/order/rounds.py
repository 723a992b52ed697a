"""Passing the turn down the list, and leaving the fight."""

from collections.abc import Collection

from rules.engine.mechanic import Mechanic, Section
from rules.engine.step import Step
from rules.language.params import WHO
from rules.language.verb import Verb
from rules.mechanics.core.menus import CHARACTER_KEY
from rules.mechanics.core.statuses.lifecycle import give, remove, tell_gained
from rules.mechanics.order.initiative import INITIATIVE_KEY, LIT, light, sharing_turn_with
from rules.model.events import EventKind, Remark, Tone
from rules.model.messages import N_
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.scene import OwnTurns, Scene
from rules.model.state import Character, Round
from rules.model.status import UntilTurn, flight
from rules.model.terms import FLED, Term
from rules.packs.conditions import has_fled, idle_turns
from rules.packs.sheet import ruled
from rules.packs.shelf import pack_of

SKIPPED = EventKind("skipped", N_("Skipped: {who:names}."), Tone.QUIET)
CANNOT_FLEE = Remark("cannot-flee", N_("Left behind, as they are down: {who:names}."))
NOBODY_ACTS = EventKind("nobody-acts", N_("Nobody can act."), Tone.QUIET)


def takes_turns(pack: Pack, character: Character) -> bool:
    """Return whether a character gets a turn: they are up and not idle, or are dying and must roll."""
    if character.up:
        return not idle_turns(pack, character)
    return not character.dead and bool(pack.health and pack.health.at_zero in character.bearing("effect"))


def _will_act(scene: Scene, pack: Pack, character: Character) -> bool:
    """Return whether a character will take their coming turn, once its start has been played.

    That start may get a troll up, or end a daze.
    """
    if takes_turns(pack, character):
        return True
    if not character.up:
        regenerates = character.regen and not (character.regen_stopped or character.dead)
        return bool(regenerates and ruled(pack, scene.rules, "own_turns"))
    lasting = tuple(status for status in character.statuses if status.lasts.until != UntilTurn(character.id))
    return lasting != character.statuses and takes_turns(pack, replace(character, statuses=lasting))


def next_up(scene: Scene) -> Character | None:
    """Return the character whom `pass` will light, as things stand, or None if nobody can act."""
    so_far, pack = scene.encounter.round, pack_of(scene.campaign)
    done = {*so_far.acting, *so_far.acted}
    able = [character for character in scene.cast.values() if _will_act(scene, pack, character)]
    return next((character for character in able if character.id not in done), able[0] if able else None)


def _begun_round(step: Step) -> Round:
    """Return the current round. If no turn in it has begun, first fix whether it is played by own turns."""
    so_far = step.encounter.round
    if not so_far.begun:
        so_far = replace(so_far, own_turns=bool(ruled(step.pack, step.rules, "own_turns")))
        step.encounter = replace(step.encounter, round=so_far)
    return so_far


def _play_own_turns(step: Step, ids: list[str], *, to_the_end: bool) -> None:
    """Play the start of these characters' turns, and with `to_the_end` their end, unless already played."""
    so_far = _begun_round(step)
    begun, acted = set(so_far.begun), set(so_far.acted)
    starting = [id for id in ids if id not in begun]
    ending = [id for id in ids if id not in acted and to_the_end]
    if starting or ending:
        step.rulebook.play_own_turns(step, OwnTurns(starting, ending))


def start_turns(step: Step, ids: list[str]) -> None:
    """Play the start of these characters' turns, unless it has been played."""
    _play_own_turns(step, ids, to_the_end=False)


def end_turns(step: Step, ids: list[str]) -> None:
    """Play whatever is left of these characters' turns, through to the end."""
    _play_own_turns(step, ids, to_the_end=True)


def count_as_played(step: Step, begun: list[str], acted: list[str]) -> None:
    """Record some turns as `begun` and some as `acted`, when there was nothing to play in them."""
    so_far = _begun_round(step)
    so_far = replace(so_far, begun=(*so_far.begun, *begun), acted=(*so_far.acted, *acted))
    step.encounter = replace(step.encounter, round=so_far)


def light_next(step: Step) -> list[str]:
    """End the turn that is being taken and start the next, and return the ids of those who take it.

    After the last in the list, nobody does.
    """
    _play_own_turns(step, list(step.encounter.round.acting), to_the_end=True)
    pack = step.pack
    while True:
        acted = set(step.encounter.round.acted)
        waiting = [character for id, character in step.cast.items() if id not in acted]
        first = next(
            (index for index, character in enumerate(waiting) if _will_act(step, pack, character)), None
        )
        if first is None:
            return []
        if first > 0:
            _skip(step, waiting[:first])
            continue
        ids = [character.id for character in sharing_turn_with(step, waiting[0]) if character.id not in acted]
        start_turns(step, ids)
        able = [id for id in ids if id in step.cast and takes_turns(pack, step.cast[id])]
        if able:
            light(step, able[0])
            return able
        _play_own_turns(step, [id for id in ids if id in step.cast], to_the_end=True)


def _skip(step: Step, who: list[Character]) -> None:
    """Play through the turns of characters who cannot act, and tell of those who are merely idle."""
    if idle := [character for character in who if character.up and not has_fled(character)]:
        step.tell(SKIPPED, who=idle)
    _play_own_turns(step, [character.id for character in who], to_the_end=True)


def pass_turn(step: Step) -> None:
    """Run `pass`: go to whoever acts next. After the last, step the turn and start again from the top."""
    if not (acting := light_next(step)):
        step.rulebook.play_turn(step)
        acting = light_next(step)
    if acting:
        step.tell(LIT, who=step.cast[acting[0]])
    else:
        light(step, "")
        step.tell(NOBODY_ACTS)


def flee(step: Step, who: list[Character]) -> None:
    """Run `flee`: take characters who are up out of the fight, though not out of the encounter."""
    if down := [character.name for character in who if not character.up]:
        step.remark(CANNOT_FLEE(who=down))
    leaving = [character.id for character in who if character.up]
    step.rulebook.on_fleeing(step, leaving)
    fled = flight(FLED.spoken(step.language))
    for character in [step.cast[id] for id in leaving if not has_fled(step.cast[id])]:
        tell_gained(step, give(step, character, fled), fled)


PASS = Verb(
    Term("pass", "pasar"),
    N_("Go to whoever acts next. After the last, step the turn."),
    (),
    pass_turn,
    INITIATIVE_KEY,
    "pa",
    opens=True,
    deferrable=False,
    previewed=False,
)
FLEE = Verb(
    Term("flee", "huir"),
    N_("Leave the fight, keeping all wounds. `clear` undoes it."),
    (WHO,),
    flee,
    CHARACTER_KEY,
    "lh",
)


class Rounds(Mechanic):
    """The `pass` and `flee` verbs, and the record of who has had their turn."""

    section = Section.TURN
    verbs = (PASS, FLEE)

    def on_ending(self, step: Step) -> None:
        """Take the mark of having fled off the party."""
        for character in list(step.cast.values()):
            if character.party:
                remove(step, character, [status for status in character.statuses if status.is_flight])

    def on_removal(self, step: Step, leaving: Collection[str]) -> None:
        """Drop those who leave from the record of the round, since a newcomer may get their id.

        A member of the party who comes back has still had their turn.
        """
        so_far, gone = step.encounter.round, {id for id in leaving if not step.cast[id].party}
        so_far = replace(
            so_far,
            acting=tuple(id for id in so_far.acting if id not in leaving),
            begun=tuple(id for id in so_far.begun if id not in gone),
            acted=tuple(id for id in so_far.acted if id not in gone),
        )
        step.encounter = replace(step.encounter, round=so_far)
