"""What a command does, in words: the one description that sheets, lists, timers and players' pages share."""

from string import Formatter
from typing import Any

from rules.dice.amounts import Amount, Flat, OfRoll
from rules.engine.gist_sentences import CROWDS, sentence_for
from rules.language import spelling
from rules.language.durations import Time
from rules.language.numbers import Shift
from rules.language.verb import Command, Context
from rules.language.who import group_of, members, name_of
from rules.model import terms
from rules.model.messages import N_, Message, Wording
from rules.model.pack import Pack
from rules.model.scene import Scene
from rules.model.text import ranges
from rules.packs.shelf import pack_of

_THEM, _SELF = (terms.THEM.en,), (terms.SELF.en,)
_BRANCHES = {"then": N_("on a success: {effect}"), "otherwise": N_("on a failure: {effect}")}
_OF_A_SAVE = ("save", "unless", "saved", "options.dc")
_SAVED = {"half": N_("half on a success"), "none": N_("none on a success")}
_FLAGS = {"idle": N_("cannot act"), "once": N_("for one roll")}
_NAME_A_WORD_OF_THE_GAME = ("condition", "clear", "spend", "regain", "mark", "use")

_Words = dict[str, list[Wording]]  # the phrases for each argument that has been put into words


def gist_of(command: Command, pack: Pack) -> Message | None:
    """Return what a command does in words that name nobody, as it may name someone hidden.

    They leave out whatever could hold a name. None if nothing is left.
    """
    effect = _effect(command)
    parts = _flat(effect | _terms(command, pack)) if effect else _save(command, pack)
    for branch, template in _BRANCHES.items():
        if branch in command.args and (follows := gist_of(command.args[branch], pack)):
            parts.append(Message(template, effect=follows))
    return _joined(parts) if parts else None


def full_gist(command: Command, scene: Scene, *, is_a_sentence: bool = False) -> Message:
    """Return all that a command does, for the GM, with names for the ids that the scene knows.

    What is aimed at `them` or `self` is told without a subject, unless it `is_a_sentence`.
    """
    args, who = command.args, command.args.get("who")
    if company := args.get("company"):  # the others of `add 3 goblins and a bugbear`
        first = Command(command.verb, {name: value for name, value in args.items() if name != "company"})
        return _joined([full_gist(first, scene), full_gist(company, scene)])
    details = _terms(command, pack_of(scene.campaign))
    effect = _effect(command) if who in (_THEM, _SELF) and not is_a_sentence else {}
    if effect and who == _SELF and command.verb.term.en not in ("smite", "attack", "boost"):
        details["who"] = [Message("on whoever uses it")]
    if args.get("by") == _SELF:
        details["by"] = [Message("kept up by whoever uses it")]
    typed = _as_typed(command, scene, skipped={*effect, *details, *_BRANCHES})
    if effect:
        head, told = _joined(_flat(effect)), set(effect)
    else:
        head, told = _sentence(command, scene, typed, is_alone=is_a_sentence)
    rest = [words for name, words in typed.items() if name not in told] + _flat(details)
    rest += [
        Message(template, effect=full_gist(args[branch], scene))
        for branch, template in _BRANCHES.items()
        if branch in args
    ]
    if effect or not rest:
        return _joined([head, *rest])
    return Message("{name} ({lasts})", name=head, lasts=_joined(rest))


def as_data(value: Any) -> Any:
    """Return a gist as an event can store it, with each message in it as its template and its values."""
    if isinstance(value, Message):
        values = {name: as_data(inner) for name, inner in value.values.items()}
        return {"template": value.template, "values": values}
    return [as_data(item) for item in value] if isinstance(value, list | tuple) else value


def _joined(parts: list[Wording]) -> Message:
    """Return phrases as one, with commas between them."""
    if len(parts) == 1 and isinstance(parts[0], Message):
        return parts[0]
    return Message("{parts:everyone}", parts=parts)


def _flat(words: _Words) -> list[Wording]:
    """Return the phrases of all the arguments, in order."""
    return [phrase for phrases in words.values() for phrase in phrases]


def _effect(command: Command) -> _Words:
    """Return the damage, healing, condition, hazard or roll of a command, with no subject, if it has one."""
    args = command.args
    match command.verb.term.en:
        case "damage":
            blows: list[Wording] = [
                Message("{amount} damage{kind:from}", amount=str(amount), kind=kind)
                for amount, kind in ((args["amount"], args.get("kind", "")), *args.get("more", ()))
            ]
            return {"amount": blows, "kind": [], "more": []}
        case "smite":
            more = Message("{amount} more{kind:from} on a hit", amount=str(args["amount"]), kind=args["kind"])
            return {"amount": [more], "kind": []}
        case "heal" if isinstance(args["amount"], Amount):
            return {"amount": [Message("heals {amount}", amount=str(args["amount"]))]}
        case "temp" if isinstance(args["amount"], Amount):
            return {"amount": [Message("{amount} temporary hit points", amount=str(args["amount"]))]}
        case "condition":
            return {"name": [Message("{name:term}", name=str(args["name"]))]}
        case "hazard" if isinstance(args.get("size"), Amount):
            harm = Message("{amount} damage{kind:from} a turn", amount=str(args["size"]), kind=args["kind"])
            return {"size": [harm], "kind": []}
        case "hazard":
            return {"kind": [Message("{name:term}", name=args["kind"])]}
        case "roll" if "trait" in args:
            return {"trait": [Message("rolls {trait:term}", trait=args["trait"])]}
        case "attack" if args.get("targets") == _THEM and args["who"] == _SELF and "weapon" in args:
            return {"weapon": [Message("attacks{weapon:with}", weapon=str(args["weapon"]))], "targets": []}
        case "boost" if isinstance(args["how"], terms.Term):
            return {"how": [Message("passes a failed save")]}
    return {}


def _terms(command: Command, pack: Pack) -> _Words:
    """Return the phrases for what a command changes, how long it lasts and what save it allows."""
    args, words = command.args, _Words()
    if command.verb.term.en == "condition":
        changes = args.get("changes", {})
        if all(isinstance(change, Shift) and isinstance(change.by, Flat) for change in changes.values()):
            words["changes"] = [
                Message("{trait:term} {change}", trait=trait, change=f"{change.by.value:+}")
                for trait, change in changes.items()
            ]
        if isinstance(bonus := args.get("bonus"), int | str):
            signed = bonus if isinstance(bonus, str) else f"{bonus:+}"
            words["bonus"] = [Message("{bonus} to rolls", bonus=signed)]
        words |= {flag: [Message(template)] for flag, template in _FLAGS.items() if args.get(flag)}
    if command.verb.term.en in ("condition", "hazard", "place"):
        if isinstance(length := args.get("turns"), int | Time) and length:
            lasts = [length.seconds, "seconds"] if isinstance(length, Time) else [length, "turns"]
            words["turns"] = [Message("for {lasts:span}", lasts=lasts)]
        for name, template in (
            ("until", N_("until the next turn of whoever uses it")),
            ("through", N_("through the next turn of whoever uses it")),
        ):
            if args.get(name) == _SELF:
                words[name] = [Message(template)]
    return words | {name: [] for name in _OF_A_SAVE} | {"save": _save(command, pack)}


def _save(command: Command, pack: Pack) -> list[Wording]:
    """Return the phrases for a command's save: its trait, its DC, and what passing it does."""
    args, parts = command.args, list[Wording]()
    first, again = (
        (args.get("save"), None)
        if command.verb.term.en in ("damage", "explode", "fall")
        else (args.get("unless"), args.get("save"))
    )
    first, again = (trait and (pack.saved_trait(trait) or trait) for trait in (first, again))
    if first:
        parts.append(Message("{trait:term} save", trait=first))
    if again and again != first:
        parts.append(Message("{trait:term} save each turn", trait=again))
    if "options.dc" in args:
        parts.append(Message("DC {dc}", dc=str(args["options.dc"])))
    if again and again == first:
        parts.append(Message("repeated each turn"))
    return [*parts, Message(_SAVED[args["saved"]])] if args.get("saved") in _SAVED else parts


def _as_typed(command: Command, scene: Scene, skipped: set[str]) -> dict[str, Wording]:
    """Return each argument but WHO and those `skipped`, in the GM's own words, for either language."""
    args = {name: value for name, value in command.args.items() if name not in skipped}
    english, spanish = (
        spelling.parts(Command(command.verb, args), Context(scene, language)) for language in ("en", "es")
    )
    words: dict[str, Wording] = {}
    for name, text in english.items():
        is_the_games = name in ("kind", "trait") or (
            name == "name" and command.verb.term.en in _NAME_A_WORD_OF_THE_GAME
        )
        if is_the_games and isinstance(args[name], str):
            words[name] = Message("{name:term}", name=args[name])
        elif name == "ticks" and (earned := _earned_by_a_roll(args[name])):
            words[name] = earned
        elif isinstance(args[name], Command):
            words[name] = full_gist(args[name], scene)
        else:
            words[name] = (
                text if text == spanish[name] else Message("{text:both}", text=[text, spanish[name]])
            )
    return words


def _earned_by_a_roll(ticks: object) -> Message | None:
    """Return the words for ticks that hang on how a roll goes, or None if they do not."""
    if not isinstance(ticks, Amount) or ticks.dice or ticks.traits:
        return None
    hangs_on = {part.name for part in ticks.parts() if isinstance(part, OfRoll)}
    if hangs_on == {"critical"} and "-" not in str(ticks):
        return Message("{usual}, or {most} on a critical", usual=ticks.lowest, most=ticks.highest)
    return Message("as much as the roll earns") if hangs_on else None


def _sentence(
    command: Command, scene: Scene, typed: dict[str, Wording], *, is_alone: bool
) -> tuple[Message, set[str]]:
    """Return a command as a sentence, and the arguments that this tells.

    If it `is_alone`, as a timer's is, `them` are those concerned. On a sheet they are its target.
    """
    who, are_several = _subject(scene, command.args.get("who", ()), is_alone=is_alone)
    values: dict[str, Any] = {**typed, "count": 1 + are_several}
    if who:
        values["who"] = Message("{who:all}", who=who)
    if template := sentence_for(command.verb.term.en, list(typed), several=are_several):
        told = {name for _text, name, _style, _conversion in Formatter().parse(template) if name}
        if told <= set(values):  # a verb's variant has other arguments
            return Message(template, **{name: values[name] for name in sorted(told)}), told
    verb = Message("{text:both}", text=[command.verb.term.en, command.verb.term.es])
    return (Message("{who}: {what}", who=values["who"], what=verb) if who else verb), set()


def _subject(scene: Scene, references: tuple[str, ...], *, is_alone: bool) -> tuple[list[Wording], bool]:
    """Return the words for whom a command is about, with a group's members of today, and if they are many."""
    if references == _THEM and not is_alone:
        return [Message("the target")], False
    ids = []
    for reference in references:
        group = members(scene, [reference]) if group_of(reference) else []
        ids += [member.id for member in group] or [reference]
    crowds = [id for id in ids if id in CROWDS]
    places = [scene.places[id].name for id in ids if id in scene.places]
    people = [name_of(scene, id) for id in ids if id not in scene.places and id not in crowds]
    words: list[Wording] = [
        *ranges(people),
        *(Message("those in {place}", place=place) for place in places),
        *(Message(CROWDS[crowd]) for crowd in crowds),
    ]
    return words, len(ids) > 1 or bool(places) or crowds not in ([], [terms.WINNER.en], [terms.SELF.en])
