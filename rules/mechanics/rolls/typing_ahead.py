"""Table rolls typed in before they are needed."""

from collections.abc import Iterable
from typing import Any

from rules.dice.doubts import IDLE_MARK, ODD_RESULT, SURPLUS, doubt_about
from rules.dice.purposes import ACTION_ROLL, Purpose, is_own_key
from rules.dice.rolls import Request, take_typed
from rules.engine.analysis import SceneAnalysis
from rules.engine.facts import BEARER, Fact
from rules.engine.mechanic import Mechanic, Section
from rules.engine.rolling import typed_ahead
from rules.engine.step import Step
from rules.language.kinds import Either
from rules.language.params import WHO, flag, option
from rules.language.references import RUNNING_ACTION, Reference, subjects
from rules.language.results import Results, spell_result
from rules.language.verb import Context, Param, Pointer, Verb
from rules.language.words import Word, quote
from rules.mechanics.core.menus import ROLL_KEY
from rules.model import limits, terms
from rules.model.events import EventKind, Remark, Tone
from rules.model.invalid import check_known
from rules.model.messages import N_, Message, Refusal, does_not_fit
from rules.model.pack import Pack, both
from rules.model.projects import PROJECT
from rules.model.records import replace
from rules.model.results import TableResult
from rules.model.scene import Scene
from rules.model.state import Action, Character, Encounter
from rules.model.terms import NONE, Term

NOTED = EventKind("typed", N_("{who}'s next rolls: {results:all}."), Tone.QUIET)
KEPT = EventKind(
    "typed-for-turn", N_("{who}'s {roll:both} will be {results:all}. It counts as their next turn starts.")
)
CLEARED = EventKind("typed-cleared", N_("{who} has no rolls typed ahead."), Tone.QUIET)
# The log is told when the result is used.
SURPLUS_AHEAD = Remark("surplus-ahead", SURPLUS.template, Tone.QUIET)
ODD_AHEAD = Remark("odd-result-ahead", ODD_RESULT.template, Tone.QUIET)
MARK_AHEAD = Remark("idle-mark-ahead", IDLE_MARK.template, Tone.QUIET)
_AHEAD = {SURPLUS.code: SURPLUS_AHEAD, ODD_RESULT.code: ODD_AHEAD, IDLE_MARK.code: MARK_AHEAD}

_MOST_TOLD = 8


def _name_of(purpose: Purpose, language: str) -> str:
    """Return the word that the GM types, in this language, for a roll that is made turn after turn."""
    term = purpose.kind.term
    return term.spoken(language) if term else terms.spoken(purpose.subject, language)


def _is_called(purpose: Purpose, word: str, pack: Pack) -> bool:
    """Return whether a typed word names the roll with this purpose."""
    if term := purpose.kind.term:
        return term.matches(word)
    return word == purpose.key or bool(pack.find(terms.canonical(word), [purpose.subject]))


class RollMeant(Reference):
    """The argument for which roll a result is for: a running action, or another that is made each turn.

    Its value is that roll's key.
    """

    def _other_rolls(self, context: Context) -> list[Purpose]:
        """Return the purposes of the named characters' recurring rolls, other than those for actions."""
        theirs = (
            purpose for who in subjects(context) for purpose in context.verbs.purposes(context.scene, who)
        )
        return [purpose for purpose in theirs if purpose.kind is not ACTION_ROLL]

    def read(self, word: Word, context: Context) -> str:
        """Return the key of the roll or the action that a word names, or refuse with those that they make."""
        if context.by_id and is_own_key(word.text, context.scene.encounter.gone):
            return word.text
        named = [
            purpose for purpose in self._other_rolls(context) if _is_called(purpose, word.text, context.pack)
        ]
        if named and not self.is_whole_name(word.text, context):
            return named[0].key
        try:
            return super().read(word, context)
        except Refusal:
            if choices := list(self.choices(context)):
                raise does_not_fit(word.text, choices) from None
            who = [character.name for character in subjects(context)]
            raise Refusal("{who:names} makes no roll for {name}.", who=who, name=word.text) from None

    def choices(self, context: Context) -> Iterable[str]:
        """Return the names of the running actions, and of the characters' other recurring rolls."""
        own = (quote(_name_of(purpose, context.language)) for purpose in self._other_rolls(context))
        return list(dict.fromkeys((*super().choices(context), *own)))

    def resolve(self, value: str, scene: Scene) -> Any:
        """Return the action that a key names, or the key itself if its roll is for no action."""
        return value if is_own_key(value, scene.actions) else super().resolve(value, scene)

    def repointed(self, value: str, pointer: Pointer) -> str:
        """Return an action's key replaced as the pointer says, or any other roll's key unchanged."""
        is_an_action = value.startswith(PROJECT) or not is_own_key(value, ())
        return super().repointed(value, pointer) if is_an_action else value


def _key_of(step: Step, character: Character, target: Action | str | None) -> str:
    """Return the key of the roll that a result is typed for, or "" for any.

    Refuse one that they do not make.
    """
    if isinstance(target, Action):
        if character.id not in target.who:
            raise Refusal("{who} has no part in {action}.", who=character.name, action=target.name)
        return target.id
    if target and all(purpose.key != target for purpose in step.rulebook.purposes(step, character)):
        name = target.partition(":")[2] or target
        raise Refusal("{who:names} makes no roll for {name}.", who=[character.name], name=name)
    return target or ""


def _without_next(step: Step, character: Character, purpose: str) -> list[TableResult]:
    """Return a character's typed results, less the one that would feed this roll on the coming turn."""
    queue = list(character.rolled)
    left = [replace(typed) for typed in queue]  # copies, to tell equal results apart
    places = {id(typed): index for index, typed in enumerate(left)}
    for request in step.rulebook.rolls(step):
        if request.who != character.id:
            continue
        fed = take_typed(left, request.purpose)
        if fed and request.purpose.key == purpose:
            del queue[places[id(fed)]]
            break
    return queue


def _title_of_roll(pack: Pack, key: str) -> list[str]:
    """Return both titles of an effect's roll, such as a death save, or none for any other roll's key."""
    kind, _, name = key.partition(":")
    rule = pack.effects.get(name) if kind == "effect" else None
    return list(both(rule.roll_title)) if rule and rule.roll_title else []


def rolled(
    step: Step,
    who: list[Character],
    result: tuple[TableResult, ...] | Term,
    target: Action | str | None = None,
    instead: bool = False,
) -> None:
    """Run `rolled`: queue the table's results for characters' coming rolls, or clear them for `none`.

    Results for a `target` replace those typed for that roll before. With `instead`, they replace only the
    next result.
    """
    for character in who:
        purpose = _key_of(step, character, target)
        given = [] if isinstance(result, Term) else [replace(typed, purpose=purpose) for typed in result]
        if instead and purpose:
            queue = given + _without_next(step, character, purpose)
        elif instead:
            queue = given + list(character.rolled[1:])
        elif purpose:
            queue = [typed for typed in character.rolled if typed.purpose != purpose] + given
        else:
            queue = [*character.rolled, *given] if given else []
        if len(queue) > limits.COUNT:
            raise Refusal("At most {limit} results can be typed ahead.", limit=limits.COUNT)
        step.put(replace(character, rolled=tuple(queue)))
        more = [f"+{len(queue) - _MOST_TOLD}"] if len(queue) > _MOST_TOLD else []
        results = [*map(spell_result, queue[:_MOST_TOLD]), *more]
        if given and (title := _title_of_roll(step.pack, purpose)):
            step.tell(KEPT, who=character, roll=title, results=list(map(spell_result, given[:_MOST_TOLD])))
        elif queue:
            step.tell(NOTED, who=character, results=results)
        else:
            step.tell(CLEARED, who=character)
    is_marked = not isinstance(result, Term) and any(typed.spectacular for typed in result)
    if is_marked and all(rule.critical is None for rule in step.pack.rolls.values()):
        step.remark(*(MARK_AHEAD(who=character.name) for character in who))
    _remark_on_doubts(step, {character.id for character in who}, () if isinstance(result, Term) else result)


def _remark_on_doubts(step: Step, ids: set[str], given: Iterable[TableResult]) -> None:
    """Remark on any result just typed that is doubtful for the coming roll that it will feed."""
    requests = [request for request in step.rulebook.rolls(step) if request.who in ids]
    results = {typed.result for typed in given}
    for request, typed in zip(requests, typed_ahead(step, requests), strict=True):
        if (
            typed
            and typed.result in results
            and (doubt := doubt_about(request, typed, step.cast[request.who].name))
        ):
            step.remark(replace(doubt, code=_AHEAD[doubt.code].code))


def fed_next_turn(analysis: SceneAnalysis) -> dict[str, list[tuple[Request, TableResult]]]:
    """Return, by character, the rolls of the coming turn that a typed result will feed, each with it."""
    fed: dict[str, list[tuple[Request, TableResult]]] = {}
    for request, typed in zip(analysis.requests, analysis.known, strict=True):
        if typed:
            fed.setdefault(request.who, []).append((request, typed))
    return fed


ROLLED = Verb(
    Term("rolled", "sacó", "saca", "anotar"),
    N_("Type table results ahead, as the players call them out."),
    (
        WHO,
        Param(
            Term("result", "resultado"), Either(Results(), NONE), N_("one result or several"), required=True
        ),
        option(
            Term("for", "para"),
            RollMeant(RUNNING_ACTION.sort, RUNNING_ACTION.table, RUNNING_ACTION.if_none),
            N_("the roll it is for"),
            keyword="target",
        ),
        flag(Term("instead", "corrige"), N_("replace the result typed before")),
    ),
    rolled,
    ROLL_KEY,
    "ls",
    deferrable=False,
)

VERBS = (ROLLED,)


class TypedRolls(Mechanic):
    """The `rolled` verb, and the upkeep and display of the results typed ahead."""

    section = Section.ROLLS
    verbs = VERBS

    def on_death(self, character: Character) -> Character:
        """Return a dead character with no results typed ahead."""
        return replace(character, rolled=())

    def settle(self, step: Step) -> None:
        """Drop the results typed for a roll that is no longer made, such as a save that has ended."""
        for character in list(step.cast.values()):
            if character.rolled:
                recurring = (purpose.key for purpose in step.rulebook.purposes(step, character))
                live = {"", *step.actions, *recurring}
                left = tuple(typed for typed in character.rolled if typed.purpose in live)
                if len(left) < len(character.rolled):
                    step.put(replace(character, rolled=left))

    def check(self, context: Context, earlier: Encounter | None) -> None:
        """Raise `Invalid` if a result is typed for an action that does not exist."""
        for character in context.scene.cast.values():
            for typed in character.rolled:
                if not is_own_key(typed.purpose, context.scene.actions):
                    check_known(typed.purpose, context.scene.actions, ("characters", character.id, "rolled"))

    def facts(self, analysis: SceneAnalysis, character: Character) -> Iterable[Fact]:
        """Yield a tag for each typed result that feeds the coming turn, and one for those left for later."""
        if not character.rolled:
            return
        later, tags = list(character.rolled), []
        for request, typed in analysis.once(fed_next_turn).get(character.id, ()):
            later.remove(typed)
            tags.append(Message("[{result} → {purpose}]", result=spell_result(typed), purpose=request.label))
        if later:
            tags.append(
                Message("[later: {results}]", results=" ".join(map(spell_result, later[:_MOST_TOLD])))
            )
        for tag in tags:
            yield Fact(
                label=Message("typed ahead"),
                value=tag,
                tag=tag,
                weight="marked",
                edit=(ROLLED.term, BEARER, NONE),
            )
