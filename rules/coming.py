"""What the next turn will do, most urgent first."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from rules import limits
from rules.events import Tone
from rules.messages import N_, Message
from rules.odds.outlook import Outlook
from rules.odds.work import Work
from rules.preview import effect
from rules.state import Action, Character, Timer
from rules.verbs import hazards, progress, timers
from rules.verbs.damage import dies_at_zero


class Omen(Struct):
    """`chance` is still to be worked out, and fills the message's `{chance}`."""

    tone: Tone
    message: Message
    chance: Callable[[], Work[float]] | None = None


def coming(outlook: Outlook) -> Iterator[Omen]:
    """Lazy, as a screen has room for only a few."""
    scene = outlook.scene
    harmed = [(each, harm) for each in scene.cast.values() if (harm := outlook.harm(each))]
    falling = [each for each, harm in harmed if harm >= each.hp]
    yield from _group(
        Tone.BAD, N_("Dies: {who:names}."), [each for each in falling if dies_at_zero(scene.rules, each)]
    )
    counting = [(each, each.breath) for each in scene.cast.values() if each.breath and not each.breath.paused]
    for character, breath in counting:
        if not breath.held and breath.failures >= scene.rules.failures_survived:
            yield _suffocation(outlook, character)
    going_down = [each for each in falling if each.up and not dies_at_zero(scene.rules, each)]
    yield from _group(Tone.BAD, N_("Goes down: {who:names}."), going_down)
    due = [each for each in progress.active(scene) if each.turns == 1]
    yield from (_timer(outlook, each, Tone.BAD) for each in scene.timers if each.turns == 1)
    for action in due:
        yield _deadline(outlook, action)
        yield from (_timer(outlook, each, Tone.NOTICE) for each in scene.timers if each.action == action.id)
    for action in progress.active(scene):
        if action.turns != 1 and (turns := _outlasts_its_members(outlook, action)):
            yield Omen(
                Tone.NOTICE,
                Message(
                    "{action} fails in {count:turns}, unless someone is kept up.",
                    action=action.name,
                    count=turns,
                ),
            )
    out_of_breath = [character for character, breath in counting if breath.held == 1]
    yield from _group(Tone.NOTICE, N_("Runs out of breath: {who:names}."), out_of_breath)
    owing = {outlook.requests[at].who: scene.cast[outlook.requests[at].who] for at in outlook.owed}
    yield from _group(Tone.NOTICE, N_("Must roll: {who:names}."), list(owing.values()))
    due_ids = {each.id for each in due}
    later = [each for each in scene.timers if each.turns != 1 and each.action not in due_ids]
    later.sort(key=lambda each: (each.turns is None, each.turns))
    yield from (_timer(outlook, each, Tone.ROUTINE) for each in later)
    if going_on := [each.name for each in progress.active(scene) if each.id not in due_ids]:
        yield Omen(Tone.QUIET, Message("Goes on: {actions:names}.", actions=going_on))
    if scene.places:
        yield Omen(Tone.QUIET, Message("Places: {places:places}.", places=list(scene.places.values())))
    yield from _group(
        Tone.QUIET, N_("Takes damage: {who:names}."), [each for each, harm in harmed if harm < each.hp]
    )


def _group(tone: Tone, template: str, who: list[Character]) -> Iterator[Omen]:
    if who:
        yield Omen(tone, Message(template, who=[each.name for each in who]))


def _suffocation(outlook: Outlook, character: Character) -> Omen:
    message = Message("{who} may suffocate: {chance:percent}.", who=character.name)
    return Omen(Tone.BAD, message, lambda: outlook.dead_by(character, 1))


def _outlasts_its_members(outlook: Outlook, action: Action) -> int | None:
    """The turn on which hazards will leave nobody up to endure it. Its chance counts only the dice."""
    if not action.endure:
        return None
    members = [outlook.scene.cast[who] for who in action.who]
    last = max((outlook.down_in(each) or limits.COUNT + 1) if each.up else 1 for each in members)
    return last if last <= (action.turns or 0) else None


def _deadline(outlook: Outlook, action: Action) -> Omen:
    if _outlasts_its_members(outlook, action):
        return Omen(Tone.BAD, Message("{action} fails: nobody will be left up.", action=action.name))
    message = Message(
        "Last turn of {action}: needs {remaining} more ({chance:percent}).",
        action=action.name,
        remaining=action.remaining,
    )
    return Omen(Tone.NOTICE, message, lambda: outlook.done_by(action, 1))


def _timer(outlook: Outlook, timer: Timer, tone: Tone) -> Omen:
    scene, told = outlook.scene, []
    if timers.has_lost_source(scene, timer):
        told = [Message("It will be skipped: whom it adds was forgotten.")]
    elif tone is not Tone.ROUTINE:
        after_hazards = scene.rehearsal()
        hazards.hurt_all_exposed(after_hazards)
        told = effect(after_hazards, timers.command_of(scene, timer))
    return Omen(
        tone,
        Message(
            "#{number} {timer}{told:effects}",
            number=timer.number,
            timer=timers.describe(scene, timer),
            told=told,
        ),
    )
