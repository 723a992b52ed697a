"""Reactions: which take effect inside the step that provoked them, at what moment, and who may use one."""

from msgspec import Struct

from rules.engine.answering import Answering, Blow, Replayed
from rules.engine.played import Played, Reaction
from rules.engine.replaying import revise
from rules.engine.step import Step
from rules.engine.stored import StoredCommand
from rules.language.results import HALF
from rules.language.verb import Command
from rules.language.who import members, only
from rules.mechanics.abilities import lair
from rules.mechanics.abilities.boosting import BOOST, NOT_YET, PASS
from rules.mechanics.abilities.provocation import Provocation, gain, softened
from rules.model import terms
from rules.model.events import Remark
from rules.model.messages import N_, Message, Refusal
from rules.model.records import replace
from rules.model.state import Character
from rules.model.work import Work, finish
from rules.packs.abilities import AbilityState, usable_called, words_of
from rules.packs.conditions import can_act

TOO_LATE = Remark(
    "reaction-too-late", N_("What has just happened stands, even with {ability:both}. It holds from now on.")
)

SELF = (terms.SELF.en,)
_NO_DEFENCES = ("hp", "max_hp", "temp_hp")


class Answer(Struct, frozen=True):
    """The last step's commands with a reaction in them, and what its user gains by that, if anything."""

    commands: list[Played]
    gain: Message | None
    is_used: bool = True  # not if its user was unable at that moment


def rules_on_a_blow(command: Command | None) -> bool:
    """Return whether a command is `blow`."""
    return command is not None and command.verb.term.en == "blow"


def guards(ability: AbilityState, command: Command | None) -> bool:
    """Return whether an ability is a reaction that changes its user's own conditions or defences.

    Whether those count against a step is found by playing it again.
    """
    if not (command and ability.timing == "reaction" and command.args.get("who") == SELF):
        return False
    if command.verb.term.en == "set":
        return not any(name in command.args for name in _NO_DEFENCES)
    return command.verb.term.en == "condition" and not command.takes_targets


def needs_to_act(ability: AbilityState, command: Command | None) -> bool:
    """Return whether an ability's user must be able to act. For most reactions they need not even live."""
    if rules_on_a_blow(command) or guards(ability, command):
        return True
    return ability.timing != "reaction" and not (command and command.verb is BOOST)


def able_to_use(step: Step, who: list[Character], name: str) -> list[Character]:
    """Return the living among those named or, if there are none, the dead for whom it is a reaction."""
    if living := [character for character in who if not character.dead]:
        return living
    theirs = (usable_called(step.pack, character, name) for character in who)
    if all(ability and ability.timing == "reaction" for ability in theirs):
        return who
    raise Refusal("Dead: {who:names}. `revive` brings them back.", who=[character.name for character in who])


def note_use(step: Step, user: Character, ability: AbilityState, command: Command | None) -> None:
    """Note that a character has had the round's reaction or lair action. Making a save pass is neither."""
    if ability.timing == "lair":
        lair.spend(step, user)
    is_free = command and command.verb is BOOST and command.args["how"] is PASS
    if ability.timing == "reaction" and not (is_free or step.dice.past):
        step.is_afterthought = True
    reacted = step.encounter.reacted
    if reaction := step.scratch(Answering).reaction:
        step.scratch(Replayed).answers.append(reaction)
    if ability.timing == "reaction" and step.dice.has_table and not is_free and user.id not in reacted:
        step.encounter = replace(step.encounter, reacted=(*reacted, user.id))


def _blow_meant(last: Provocation, user: str, ability: AbilityState, number: int) -> Blow | None:
    """Return the blow that an ability's `blow` changes: the last that hit its user.

    One that is no reaction, such as a smite, changes the last that they landed, if there is one.
    """
    blows = last.as_it_went.blows
    hits = [blow for blow in (blows[number - 1 : number] if number else blows) if blow.hit]
    landed = [] if ability.timing == "reaction" else [blow for blow in hits if blow.by == user]
    return next(reversed(landed or [blow for blow in hits if blow.target == user]), None)


def find_answer(
    step: Step, last: Provocation, reaction: Reaction, ability: AbilityState, command: Command
) -> Work[Answer | None]:
    """Work out where a guard or a `blow` goes into the last step. None if it has no place there.

    A guard goes ahead of the first blow that it changes, and then holds against the later ones.
    """
    user, words = reaction.who, words_of(step.pack, ability)
    fate = last.as_it_went.fates[user]

    def ahead_of(blow: Blow) -> list[Played]:
        """Return the step's commands with the reaction ahead of a blow."""
        return last.with_reaction(blow.command, replace(reaction, moment=blow.moment))

    def judged(commands: list[Played]) -> Answer:
        """Return these commands with what they gain the user."""
        outcome = last.tried(commands)
        is_used = len(outcome.answers) > len(last.as_it_went.answers)
        return Answer(commands, gain(fate, outcome.fates[user], words), is_used)

    yield
    if rules_on_a_blow(command):
        blow = _blow_meant(last, user, ability, command.args.get("number", 0))
        if blow:
            return judged(ahead_of(blow))
        # A hit that the GM typed as plain `damage` can be halved too. With a save, it was no hit.
        if command.args["how"] is not HALF or fate.command is None or fate.saves:
            return None
        answer = judged(last.with_reaction(fate.command, reaction))
        return answer if answer.gain else None
    if fate.command is None:
        return None
    if not (hits := [blow for blow in fate.blows if blow.hit and blow.command == fate.command]):
        answer = judged(last.with_reaction(fate.command, reaction))
        return answer if answer.gain else None
    reach = step.pack.condition(str(command.args.get("name", ""))).answers
    if not (hits := [blow for blow in hits if not reach or blow.reach in (None, reach)]):
        return None
    tries = hits[:1]
    if len(hits) > 1:
        probed = last.tried(ahead_of(hits[0]), is_probe=True).fates[user]
        changed = {blow.moment for blow in softened(fate, probed)}
        # By the first that it changes they may be stunned, and must then have used it from the start.
        tries = [*[blow for blow in hits if blow.moment in changed][:1], hits[0]]
    for blow in dict.fromkeys(tries):
        yield
        if (answer := judged(ahead_of(blow))).gain:
            return answer
    return None


def as_reaction(step: Step, user: Character, use: Command) -> Reaction:
    """Return the record of a `use` by one character, which has no moment yet."""
    return Reaction(
        user.id, StoredCommand.of(step, replace(use, args=use.args | {"who": SELF}), travels=True).line
    )


def _resist_death(step: Step, user: Character, ability: AbilityState) -> bool:
    """Play the last step again with the condition that killed someone a level lower, so that they can roll.

    Return whether nothing is left to do, which is so only in a rehearsal. The roll itself comes afterwards.
    """
    if step.dice.is_rehearsal:
        step.tell(NOT_YET)
        return True
    last = Provocation.of(step) if _typed(step) else None
    if last and not last.standing_before(user).dead:
        spared = Reaction(user.id, "")
        revise(step, [replace(played, reactions=[*played.reactions, spared]) for played in last.commands])
        step.is_afterthought = True
    if step.cast[user.id].dead:
        raise Refusal(
            "{who} is dead. {ability:both} can only come just after the condition that killed them.",
            who=user.name,
            ability=words_of(step.pack, ability),
        )
    return False


def _typed(step: Step) -> Command | None:
    """Return the command that is running, if the GM has just typed it."""
    return None if step.depth or step.is_timer_running or step.dice.past else step.typed


def goes_back(step: Step, user: Character, ability: AbilityState, command: Command | None) -> bool:
    """Play the last step again with an ability used inside it, if it belongs there. Return whether it did.

    The ability has then been paid for. Only a `use` that the GM has just typed can go back.
    """
    is_a_ruling = rules_on_a_blow(command)
    if user.dead and command and command.verb.term.en == "roll" and command.args.get("who") == SELF:
        return _resist_death(step, user, ability)
    if not (command and (is_a_ruling or guards(ability, command))) or step.scratch(Answering).reaction:
        return False
    typed = _typed(step)
    words = words_of(step.pack, ability)
    # A rehearsal cannot go back, to see the blow or how its target was before it.
    if step.dice.is_rehearsal and (is_a_ruling or not can_act(step.pack, user)):
        step.tell(NOT_YET)
        return True
    last = Provocation.of(step) if typed else None
    answer = (
        typed and last and finish(find_answer(step, last, as_reaction(step, user, typed), ability, command))
    )
    if not (typed and last and answer):
        if is_a_ruling:
            raise Refusal(
                "{ability:both} comes just after a blow that hits. The last step had none for it.",
                ability=words,
            )
        if last and last.as_it_went.fates[user.id].command is not None and can_act(step.pack, user):
            step.remark(TOO_LATE(ability=words))
        return False
    only(members(step, typed.args["who"]))
    if not answer.is_used:
        raise Refusal("{who} could not use {ability:both} when that blow fell.", who=user.name, ability=words)
    revise(step, answer.commands)
    step.is_in_the_replay = step.is_afterthought = True
    return True
