"""An ability or a spell as a field of a sheet gives it, and how a circumstance is described."""

from collections.abc import Mapping

from msgspec import Struct, structs

from rules.model import limits
from rules.model.messages import Lacking, Message, Refusal, Wording
from rules.model.pack import Back, Pack, both
from rules.model.records import replace
from rules.model.state import Ability, Character
from rules.packs.circumstances import added_damage


class Grant(Struct, frozen=True):
    """What a field says of an ability. Whatever is None stays as it is on one that is already held."""

    uses: int | None = None
    back: Back | None = None
    amount: str | None = None
    is_listed: bool = False  # among spells

    def applied(self, held: Ability) -> Ability:
        """Return the ability that this makes of one that is held. What has been spent stays spent."""
        given = {key: value for key, value in structs.asdict(self).items() if value is not None}
        del given["is_listed"]
        if self.uses:
            given |= {"recharge": None, "used": min(held.used, self.uses)}
        return replace(held, **given)


def with_abilities(pack: Pack, sheet: Character, given: Mapping[str, Grant]) -> Character:
    """Return a sheet with these abilities given or changed."""
    abilities = dict(sheet.abilities)
    for written, grant in given.items():
        name = pack.find(written, abilities) or written
        abilities[name] = grant.applied(abilities.get(name, Ability()))
    if len(abilities) > limits.ABILITIES:
        raise Refusal("A sheet holds at most {limit} abilities.", limit=limits.ABILITIES)
    return replace(sheet, abilities=abilities)


def circumstance_in_words(pack: Pack, character: Character, name: str) -> list[Wording]:
    """Return what one of a character's circumstances does, after any dice that it adds."""
    rule, parts = pack.circumstances[name], list[Wording]()
    if rule.adds is not None:
        try:
            parts.append(f"+{added_damage(pack, character, name)}")
        except Lacking as refusal:
            parts.append(Message("needs {trait:term}", trait=refusal.message.values["trait"]))
    return [*parts, Message("{text:both}", text=both(rule.about))] if any(both(rule.about)) else parts
