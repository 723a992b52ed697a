"""The GM's last word on a running action or a breath counter."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace

from rules.events import EventKind
from rules.grammar.kinds import Either
from rules.grammar.numbers import Changeable, Number, Shift, settled
from rules.grammar.params import (
    ACTION,
    AS,
    BONUS,
    DIFFICULTY,
    DROP,
    NEED,
    TRAIT,
    TURNS,
    WHO,
    changeable,
    flag,
    option,
)
from rules.grammar.verb import Verb
from rules.grammar.who import Who
from rules.messages import N_, Refusal
from rules.scene import Scene
from rules.state import Action, Breath, Character, Racer
from rules.terms import BREATH, NONE, Term
from rules.verbs import progress
from rules.verbs.breath import BREATH_KEY
from rules.verbs.ongoing import ADJUST_KEY, SPECTACULAR, check_action, check_free, claim_name

ADJUSTED = EventKind(
    "adjusted", N_("{action} ({who:names}) is adjusted: {progress} of {need}{turns:within}.")
)
PAUSED = EventKind("paused", N_("{action} is paused."), public=True)
RESUMED = EventKind("resumed", N_("{action} goes on."), public=True)
RECOUNTED = EventKind("breath-set", N_("{who}'s breath: held {held}, failures {failures}{paused:paused}."))

_OWN_TO_A_RACER = ("trait", "bonus", "progress")


def _settled(scene: Scene, record: Action | Racer | Breath, changes: dict[str, Any]) -> dict[str, Any]:
    if isinstance(changes.get("turns"), Shift) and isinstance(record, Action) and record.turns is None:
        raise Refusal("{action} has no deadline to change. Give `turns=N`.", action=record.name)
    if isinstance(record, Action) and record.difficulty is None:
        rules = scene.rules
        record = replace(
            record, difficulty=rules.pool_difficulty if record.kind == "prolonged" else rules.test_difficulty
        )
    return {key: settled(scene, value, getattr(record, key)) for key, value in changes.items()}


def adjust(
    scene: Scene,
    action: Action,
    join: Iterable[Character] = (),
    leave: Iterable[Character] = (),
    racer: Iterable[Character] = (),
    **changes: Any,
) -> None:
    joining = [each for each in join if each.id not in action.who]
    check_free(scene, joining)
    changes["who"] = (*action.who, *(each.id for each in joining))
    if changes.get("turns") is NONE:
        changes |= {"turns": None, "endure": False}
    if changes.get("name", action.name) != action.name:
        scene.put_action(action, name="")
        claim_name(scene, changes["name"])
    if outsiders := [each.name for each in racer if each.id not in changes["who"] or not action.racers]:
        raise Refusal("{who} is not racing in {action}.", who=outsiders[0], action=action.name)
    if action.racers:
        own = {key: changes.pop(key) for key in _OWN_TO_A_RACER if key in changes}
        racers = action.racers | {each.id: Racer(action.trait) for each in joining}
        meant = [each.id for each in racer or joining] or action.who
        changes["racers"] = racers | {
            who: replace(racers[who], **_settled(scene, racers[who], own)) for who in meant
        }
    scene.put_action(action, **_settled(scene, action, changes))
    progress.withdraw(scene, scene.actions[action.id], {each.id for each in leave})
    changed = scene.actions[action.id]
    if changed.running and changed != action:
        check_action(scene, changed)
        if "drop" in changes:
            progress.remark_on_drop(scene, [scene.cast[id] for id in changed.who], changed.drop)
        scene.tell(
            ADJUSTED,
            action=changed,
            who=[scene.cast[id] for id in changed.who],
            progress=changed.need - changed.remaining,
            need=changed.need,
            turns=changed.turns or 0,
        )
        if not changed.endure:
            progress.judge(scene, changed)


def _set_paused(scene: Scene, action: Action, paused: bool) -> None:
    if action.paused != paused:
        scene.tell(PAUSED if paused else RESUMED, action=scene.put_action(action, paused=paused))


def recount(scene: Scene, who: list[Character], **changes: Any) -> None:
    most = scene.rules.failures_survived
    for character in who:
        if not character.breath:
            raise Refusal("{who} is breathing. `hold` or `choke` starts a counter.", who=character.name)
        breath = replace(character.breath, **_settled(scene, character.breath, changes))
        if "failures" in changes and breath.failures > most:
            raise Refusal("Nobody lives past {most} failures. Give fewer, or `kill`.", most=most)
        if breath != character.breath:
            scene.put(character, breath=breath)
            scene.tell(
                RECOUNTED, who=character, held=breath.held, failures=breath.failures, paused=breath.paused
            )


VERBS = (
    Verb(
        Term("adjust", "ajustar"),
        N_("Change a running action's numbers or members."),
        (
            ACTION,
            changeable(replace(NEED, required=False, bare=False)),
            option(Term("progress", "progreso"), Changeable(Number(0)), N_("successes so far")),
            option(TURNS.term, Either(Changeable(Number()), NONE), N_("turns left")),
            DIFFICULTY,
            option(Term("join", "unir"), Who(), N_("who joins")),
            option(Term("leave", "sacar"), Who(), N_("who leaves")),
            option(Term("racer", "corredor"), Who(), N_("whose trait, bonus or progress")),
            option(TRAIT.term, TRAIT.kind, TRAIT.ask),
            changeable(BONUS),
            changeable(DROP),
            replace(SPECTACULAR, bare=False),
            replace(AS, bare=False),
        ),
        adjust,
        ADJUST_KEY,
    ),
    Verb(
        Term("pause", "pausar"),
        N_("Suspend an action and its deadline."),
        (ACTION,),
        partial(_set_paused, paused=True),
        ADJUST_KEY,
    ),
    Verb(
        Term("resume", "reanudar"),
        N_("Go on with a paused action."),
        (ACTION,),
        partial(_set_paused, paused=False),
        ADJUST_KEY,
    ),
    Verb(
        BREATH,
        N_("Change or pause a breath counter."),
        (
            WHO,
            option(Term("held", "aire"), Changeable(Number(0)), N_("turns of breath left"), bare=True),
            option(Term("failures", "fallos"), Changeable(Number(0)), N_("failures so far"), bare=True),
            flag(Term("paused", "pausado", "en pausa"), N_("stop counting")),
        ),
        recount,
        BREATH_KEY,
    ),
)
