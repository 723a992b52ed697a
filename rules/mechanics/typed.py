"""Table rolls typed in before they are needed."""

import re
from collections.abc import Iterable
from typing import Any

from rules.dice.notation import PLAIN_SIGNS, read_amount
from rules.dice.rolls import Request, borne_name, is_own_purpose, take_typed
from rules.engine.facts import BEARER, Fact
from rules.engine.mechanic import Mechanic, Section
from rules.engine.outlook import Outlook
from rules.engine.rolling import ODD_RESULT, SURPLUS, doubt_about, typed_ahead
from rules.engine.step import Step
from rules.language.kinds import Either
from rules.language.params import WHO, flag, option
from rules.language.references import RUNNING_ACTION, Reference, kinds_of, subjects
from rules.language.verb import Context, Kind, Param, Verb
from rules.language.words import Word, Words
from rules.mechanics.effects.running import EFFECT
from rules.mechanics.instant import ROLL_KEY
from rules.mechanics.saves import CONDITION_SAVE, HAZARD_SAVE
from rules.model import limits, terms
from rules.model.events import EventKind, Remark, Tone
from rules.model.invalid import check_known
from rules.model.messages import N_, Message, Refusal, does_not_fit
from rules.model.pack import Pack
from rules.model.records import replace
from rules.model.scene import Scene
from rules.model.state import Action, Character, Encounter, Typed
from rules.model.terms import BREATH, NONE, Term
from rules.model.text import closest

NOTED = EventKind("typed", N_("{who}'s next rolls: {results:all}."), Tone.QUIET)
CLEARED = EventKind("typed-cleared", N_("{who} has no rolls typed ahead."), Tone.QUIET)
# The log is told when the result is used.
SURPLUS_AHEAD = Remark("surplus-ahead", SURPLUS.template, Tone.QUIET)
ODD_AHEAD = Remark("odd-result-ahead", ODD_RESULT.template, Tone.QUIET)

_MOST_TOLD = 8
AUTO = Term("auto", "auto")
_RESULT = re.compile(r"([+-]?)([0-9]{1,3})(!?)")
_SUM = re.compile(r"([0-9]{1,3}(?: *[-+*/] *[0-9]{1,3}){0,20})(!?) *([^\W\d_][\w-]*)?")
HIT, MISS = Term("hit", "acierta", "acierto", "hits"), Term("miss", "falla", "fallo", "misses")
CRITICAL = Term("critical", "crítico", "crit")


def _read_call(text: str, pack: Pack) -> Typed | None:
    """What is called out in a fight: `hit`, `miss`, or a sum with a kind, as in `9+11 fire`."""
    word = text.removesuffix("!")
    if verdict := next((each for each in (HIT, MISS, CRITICAL) if each.matches(word)), None):
        return Typed(
            None,
            verdict is CRITICAL or (verdict is HIT and word != text),
            verdict="miss" if verdict is MISS else "hit",
        )
    if not (match := _SUM.fullmatch(text.translate(PLAIN_SIGNS))):
        return None
    amount = read_amount(match[1])
    if amount.highest > limits.COUNT:
        raise Refusal("{word} is past the limit of {limit}.", word=match[1], limit=limits.COUNT)
    return Typed(amount.bounds()[0], bool(match[2]), kind=_kind_called(match[3], pack) if match[3] else "")


def _kinds_begun(word: str, pack: Pack) -> list[str]:
    whole = [each for each in kinds_of(pack) if pack.find(terms.canonical(word), [each])]
    spelt = {each: terms.match(each, terms.DAMAGE_KINDS) or pack.term(each) for each in kinds_of(pack)}
    return whole or [each for each, term in spelt.items() if term.starts_with(word)]


def _kind_called(word: str, pack: Pack) -> str:
    if len(begun := _kinds_begun(word, pack)) == 1:
        return begun[0]
    near = begun or closest(word, kinds_of(pack))
    raise does_not_fit(word, near)


def read_result(text: str, pack: Pack) -> Typed:
    match = _RESULT.fullmatch(text.translate(PLAIN_SIGNS))
    if match and (pack.has("signed results") or not match[1]):
        return Typed(int(match[1] + match[2]), bool(match[3]))
    if AUTO.matches(text):
        return Typed()
    if pack.has("called") and (called := _read_call(text, pack)):
        return called
    if pack.has("spectacular"):
        raise Refusal(
            '"{word}" is not a result. Give 0 to {limit}, with ! if it was spectacular.',
            word=text,
            limit=limits.COUNT,
        )
    raise Refusal('"{word}" is not a result. Give a whole number, with ! if it was a critical.', word=text)


def spell_result(typed: Typed, language: str = "en") -> str:
    if typed.verdict:
        return (HIT if typed.verdict == HIT.en else MISS).spoken(language) + "!" * typed.spectacular
    if typed.result is None:
        return AUTO.en
    return f"{typed.result}{'!' * typed.spectacular} {typed.kind}".rstrip()


class Results(Kind):
    def take(self, words: Words, context: Context) -> tuple[Typed, ...]:
        results: list[Typed] = []
        while not results or (words and self.fits(words.peek(), context)):
            results += self.read(words.pop(), context)
            if words and context.pack.has("called") and self._names_kind(words.peek(), results[-1], context):
                results[-1] = replace(results[-1], kind=_kind_called(words.pop().text, context.pack))
        return tuple(results)

    def _names_kind(self, word: Word, last: Typed, context: Context) -> bool:
        is_an_option = context.verb and any(each.term.matches(word.text) for each in context.verb.params)
        is_open = last.result is not None and not last.kind and not is_an_option
        return is_open and not self.fits(word, context) and bool(_kinds_begun(word.text, context.pack))

    def read(self, word: Word, context: Context) -> tuple[Typed, ...]:
        return tuple(read_result(item.text, context.pack) for item in word.items or [word])

    def spell(self, value: Iterable[Typed], context: Context) -> str:
        return " ".join(map(spell_result, value))


def _own_purposes(character: Character) -> list[str]:
    """Of their saves, and of their effects that may roll."""
    return [
        *(HAZARD_SAVE + kind for kind in character.hazards),
        *(CONDITION_SAVE + name for name in character.riders),
        *(EFFECT + name for name in character.effects),
    ]


class Purpose(Reference):
    """A running action, or else something that a roll of theirs may end."""

    def read(self, word: Word, context: Context) -> str:
        own = [purpose for each in subjects(context) for purpose in _own_purposes(each)]
        named = (
            each for each in own if word.text == each or context.pack.find(word.text, [borne_name(each)])
        )
        is_action = self.is_whole_name(word.text, context)
        return (not is_action and next(named, "")) or super().read(word, context)

    def resolve(self, value: str, scene: Scene) -> Any:
        return value if is_own_purpose(value, scene.actions) else super().resolve(value, scene)


def _purpose(step: Step, character: Character, target: Action | Term | str | None) -> str:
    if isinstance(target, str):
        if target not in dict(step.rulebook.rolls_ahead(step, character)):
            raise Refusal("{who} makes no roll for {name}.", who=character.name, name=borne_name(target))
        return target
    if isinstance(target, Action) and character.id not in target.who:
        raise Refusal("{who} has no part in {action}.", who=character.name, action=target.name)
    if target is BREATH and not character.breath:
        raise Refusal("{who} is breathing. `hold` or `choke` starts a counter.", who=character.name)
    return target.id if isinstance(target, Action) else target.en if target else ""


def _without_next(step: Step, character: Character, purpose: str) -> list[Typed]:
    """Their queue, less the result that would have fed this roll on the coming turn."""
    queue = list(character.rolled)
    left = [replace(each) for each in queue]  # copies, to tell equal results apart
    places = {id(each): index for index, each in enumerate(left)}
    for request in step.rulebook.rolls(step):
        if (
            request.who == character.id
            and (fed := take_typed(left, request.purpose))
            and request.purpose == purpose
        ):
            del queue[places[id(fed)]]
            break
    return queue


def rolled(
    step: Step,
    who: list[Character],
    result: tuple[Typed, ...] | Term,
    target: Action | Term | str | None = None,
    instead: bool = False,
) -> None:
    for character in who:
        purpose = _purpose(step, character, target)
        given = [] if isinstance(result, Term) else [replace(each, purpose=purpose) for each in result]
        if instead:
            queue = given + (
                _without_next(step, character, purpose) if purpose else list(character.rolled[1:])
            )
        elif purpose:
            queue = [each for each in character.rolled if each.purpose != purpose] + given
        else:
            queue = [*character.rolled, *given] if given else []
        if len(queue) > limits.COUNT:
            raise Refusal("At most {limit} results can be typed ahead.", limit=limits.COUNT)
        step.put(replace(character, rolled=tuple(queue)))
        more = [f"+{len(queue) - _MOST_TOLD}"] if len(queue) > _MOST_TOLD else []
        results = [*map(spell_result, queue[:_MOST_TOLD]), *more]
        if queue:
            step.tell(NOTED, who=character, results=results)
        else:
            step.tell(CLEARED, who=character)
    _remark_on_surplus(step, {each.id for each in who}, () if isinstance(result, Term) else result)


def _remark_on_surplus(step: Step, ids: set[str], given: Iterable[Typed]) -> None:
    requests, results = (
        [each for each in step.rulebook.rolls(step) if each.who in ids],
        {e.result for e in given},
    )
    for request, typed in zip(requests, typed_ahead(step, requests), strict=True):
        if (
            typed
            and typed.result in results
            and (doubt := doubt_about(request, typed, step.cast[request.who].name))
        ):
            step.remark(replace(doubt, code=(SURPLUS_AHEAD if request.is_pool else ODD_AHEAD).code))


def fed_next_turn(outlook: Outlook) -> dict[str, list[tuple[Request, Typed]]]:
    """For each character, the rolls of the coming turn that a typed result will feed."""
    fed: dict[str, list[tuple[Request, Typed]]] = {}
    for request, typed in zip(outlook.requests, outlook.known, strict=True):
        if typed:
            fed.setdefault(request.who, []).append((request, typed))
    return fed


def _without_breath(verb: Verb, pack: Pack) -> Verb:
    params = (replace(each, kind=_PURPOSE) if each.name == "target" else each for each in verb.params)
    return verb if pack.breath else replace(verb, params=tuple(params))


_PURPOSE = Purpose(RUNNING_ACTION.table, RUNNING_ACTION.if_none)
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
            Either(_PURPOSE, BREATH),
            N_("the roll it is for"),
            keyword="target",
        ),
        flag(Term("instead", "corrige"), N_("replace the result typed before")),
    ),
    rolled,
    ROLL_KEY,
    "ls",
    fit=_without_breath,
    deferrable=False,
)

VERBS = (ROLLED,)


class TypedRolls(Mechanic):
    section = Section.ROLLS
    verbs = VERBS

    def on_death(self, character: Character) -> Character:
        return replace(character, rolled=())

    def settle(self, step: Step) -> None:
        """A result typed for a save or an effect goes when that ends."""
        for character in [each for each in step.cast.values() if each.rolled]:
            live = {"", BREATH.en, *step.actions, *_own_purposes(character)}
            stale = [each for each in character.rolled if ":" in each.purpose and each.purpose not in live]
            if stale:
                step.put(
                    replace(character, rolled=tuple(each for each in character.rolled if each not in stale))
                )

    def check(self, context: Context, earlier: Encounter | None) -> None:
        for character in context.scene.cast.values():
            for typed in character.rolled:
                if not is_own_purpose(typed.purpose, context.scene.actions):
                    check_known(typed.purpose, context.scene.actions, ("characters", character.id, "rolled"))

    def facts(self, outlook: Outlook, character: Character) -> Iterable[Fact]:
        if not character.rolled:
            return
        later, tags = list(character.rolled), []
        for request, typed in outlook.once(fed_next_turn).get(character.id, ()):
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
