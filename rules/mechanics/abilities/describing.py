"""What a spell or one of the pack's abilities does, in words that name nobody."""

from rules.engine.stored import StoredCommand
from rules.language.verb import Context
from rules.mechanics.abilities.showing import terms_of
from rules.model.messages import Message, Wording
from rules.model.pack import Pack, Text, both
from rules.packs.abilities import AbilityState
from rules.packs.spells import TRAITS, Cast


def _said(text: Text) -> list[Wording]:
    """Return a list with a pack's text, to be shown in the reader's language, or an empty one."""
    return (
        [Message("{text:both}", text=[line.removesuffix(".") for line in both(text)])]
        if any(both(text))
        else []
    )


def _of_a_spell(context: Context, cast: Cast) -> list[Wording]:
    """Return what a spell does: its attack, and the gist of each command."""
    parts: list[Wording] = [Message("needs {trait:term}", trait=TRAITS[number]) for number in cast.lacks]
    if cast.hit and cast.attack is not None:
        parts.append(Message("{bonus} to hit", bonus=f"{cast.attack:+}"))
    hit = [f"damage them {cast.hit}"] if cast.hit not in ("", "0") else []
    for line in (*hit, *filter(None, [cast.then]), *cast.lines):
        parts += filter(None, [StoredCommand.of_ability(line).gist(context)])
    return [*parts, f"×{cast.times}"] if cast.times > 1 else parts


def in_words(context: Context, ability: AbilityState) -> list[Wording] | None:
    """Return what a spell or a pack's ability does and on what terms, or None if the ability is the GM's own.

    What is left to the GM comes last, after a `*`.
    """
    if cast := ability.spell:
        parts, partly = (
            [*_of_a_spell(context, cast), *terms_of(context.pack, ability), *_said(cast.rule.only)],
            cast.rule.partly,
        )
    elif (feature := ability.feature) and any(both(feature.about)):
        parts, partly = [*terms_of(context.pack, ability), *_said(feature.about)], feature.partly
        if feature.lacks:
            parts.insert(0, Message("needs {trait:term}", trait=feature.lacks))
    else:
        return None
    return [*parts, *(Message("* {rest}", rest=rest) for rest in _said(partly))]


def what_it_does(context: Context, ability: AbilityState) -> list[Wording]:
    """Return for the GM what any ability does and on what terms, be it the pack's or their own."""
    if (does := in_words(context, ability)) is not None:
        return does
    rule = ability.rule
    gist = StoredCommand.of_ability(rule.do).full_gist(context) or rule.text or rule.amount
    return [*terms_of(context.pack, ability), *filter(None, [gist])]


def is_partly_played(pack: Pack, ability: AbilityState) -> bool:
    """Whether some or all of what an ability does is left to the GM, in a game that has spells."""
    if ability.spell:
        return not ability.spell.is_whole
    if ability.feature:
        return any(both(ability.feature.partly))
    return pack.has("spells") and not (ability.rule.do or ability.rule.text)
