"""What a command does, in words for a player. They name nobody, as the command may name someone hidden."""

from rules.dice.amounts import Amount
from rules.language.numbers import Shift
from rules.language.verb import Command
from rules.model.messages import Message


def gist_of(command: Command) -> Message | None:
    """Return what a command does, with its save and what follows its roll. None if there are no words."""
    args = command.args
    parts = [_own_gist(command)]
    if save := args.get("save") or args.get("unless"):
        parts.append(Message("{trait:term} save", trait=save))
    if "then" in args and (on_success := gist_of(args["then"])):
        parts.append(Message("on a success: {effect}", effect=on_success))
    if "otherwise" in args and (on_failure := gist_of(args["otherwise"])):
        parts.append(Message("on a failure: {effect}", effect=on_failure))
    said = [part for part in parts if part]
    return Message("{parts:everyone}", parts=said) if said else None


def _own_gist(command: Command) -> Message | None:
    """Return the damage, healing, condition, hazard or roll of the command itself."""
    args = command.args
    match command.verb.term.en:
        case "damage":
            parts = [
                Message("{amount} damage{kind:from}", amount=str(amount), kind=kind)
                for amount, kind in ((args["amount"], args.get("kind", "")), *args.get("more", ()))
            ]
            return Message("{parts:everyone}", parts=parts)
        case "smite":
            return Message("{amount} more{kind:from} on a hit", amount=str(args["amount"]), kind=args["kind"])
        case "heal" if isinstance(args["amount"], Amount):
            return Message("heals {amount}", amount=str(args["amount"]))
        case "condition":
            changes = [
                Message("{trait:term} {change}", trait=trait, change=f"{change.by.highest:+}")
                for trait, change in args.get("changes", {}).items()
                if isinstance(change, Shift) and not change.by.dice
            ]
            return Message(
                "{parts:everyone}", parts=[Message("{name:term}", name=str(args["name"])), *changes]
            )
        case "hazard" if isinstance(args.get("size"), Amount):
            return Message("{amount} damage{kind:from} a turn", amount=str(args["size"]), kind=args["kind"])
        case "hazard":
            return Message("{name:term}", name=args["kind"])
        case "roll" if "trait" in args:
            return Message("rolls {trait:term}", trait=args["trait"])
    return None
